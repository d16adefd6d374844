#include "sim/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "base/macros.h"
#include "io/nanoseconds.h"

#define WIPE_LINE "\r\033[K"

static const char filled[] = "########################";

void progress_begin(struct progress *progress, int64_t total, const char *unit, bool uses_stdout)
{
    uint64_t now = uv_hrtime();
    *progress = (struct progress){
        .unit = unit,
        .total = total,
        .enabled = isatty(STDERR_FILENO) && !(uses_stdout && isatty(STDOUT_FILENO)),
        .began = now,
        .next_draw = now + SECOND_NS / 4,
    };
}

static void draw(struct progress *progress, int64_t done, uint64_t now)
{
    int width = sizeof filled - 1;
    double share = MIN_OF((double)done / (double)progress->total, 1);
    int64_t left = (int64_t)((double)(now - progress->began) / SECOND_NS * (1 - share) / share);
    flockfile(stderr);
    fprintf(stderr, WIPE_LINE "[%-*.*s] %3d%%  %" PRId64 "/%" PRId64 " %s  %" PRId64 ":%02d left",
            width, (int)(share * width), filled, (int)(share * 100), done, progress->total,
            progress->unit, left / 60, (int)(left % 60));
    progress->drawn = true;
    funlockfile(stderr);
}

void progress_add(struct progress *progress, int64_t amount)
{
    if (!progress->enabled || amount <= 0)
        return;
    int64_t done = atomic_fetch_add(&progress->done, amount) + amount;
    uint64_t now = uv_hrtime();
    uint64_t due = progress->next_draw;
    if (now >= due &&
        atomic_compare_exchange_strong(&progress->next_draw, &due, now + SECOND_NS / 10))
        draw(progress, done, now);
}

void progress_clear(struct progress *progress)
{
    flockfile(stderr);
    if (progress->drawn)
        fputs(WIPE_LINE, stderr);
    progress->drawn = false;
    funlockfile(stderr);
}
