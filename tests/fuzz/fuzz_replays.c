/* A replay file: watched, printed, verified, branched from, and taken as a live match's log or a
 * compact one. */
#include "fuzz.h"
#include "match/expansion.h"
#include "match/rerun.h"
#include "proto/replay.h"
#include "sim/states.h"

enum { ADVANCES_MAX = 200, BRANCH_STEP = 2 };

/* Returns how many advances it asks for, since a few bytes may honestly ask for a million. */
static int64_t watch(struct slice bytes)
{
    struct replay replay;
    struct message message;
    struct mirror mirror = {0};
    struct failure why = {""};
    int64_t advances = 0;
    bool mirror_is_valid = true;
    bool more = replay_open(&replay, bytes, &message, &why);
    while (more) {
        mirror_is_valid = mirror_is_valid && mirror_apply(&mirror, &message, &why);
        advances += message.type == MESSAGE_REPLAY_ADVANCE ? message.advances : 0;
        if (message.type == MESSAGE_REPLAY_SHOWN)
            advances += message.shown.frames * MAX_OF(message.shown.advances, 1);
        more = replay_next(&replay, &message, &why) == REPLAY_MESSAGE;
    }
    fuzz_check_text(why.text);
    if (mirror_is_valid)
        fuzz_use_mirror(&mirror);
    mirror_free(&mirror);
    replay_close(&replay);
    return advances;
}

static bool always(const void *context)
{
    (void)context;
    return true;
}

static void expand(struct slice bytes)
{
    struct expansion *expansion = expansion_new(bytes, (int64_t)bytes.size * 2);
    struct expansion_piece piece;
    struct failure why;
    if (!expansion_read(expansion, 0, (struct patience){always}, &piece, &why))
        fuzz_check_text(why.text);
    expansion_free(expansion);
}

static bool check_line(struct slice line, struct failure *why)
{
    (void)why;
    assert(memchr(line.data, '\n', line.size) == line.data + line.size - 1);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice bytes = {data, size};
    if (watch(bytes) > ADVANCES_MAX)
        return 0;
    struct failure why;
    if (!states_read(bytes, size % 2 ? "0" : NULL, check_line, &why))
        fuzz_check_text(why.text);
    int64_t turns;
    if (!rerun_verify(bytes, &turns, &why))
        fuzz_check_text(why.text);

    struct match match = {0};
    struct settings settings = {0};
    struct player players[SEATS_MAX];
    if (rerun_branch(bytes, BRANCH_STEP, &match, &settings, players, &why))
        match_free(&match);
    settings_free(&settings);
    if (rerun_recover(bytes, (struct slice){0}, 0, &match, &why))
        match_free(&match);
    expand(bytes);
    return 0;
}
