/* The store's CPU cost under the two loads that a busy server gives it.
 *
 *     store_speed DIRECTORY ROOMS SECONDS    a sweep of ROOMS live matches twice a second
 *     store_speed DIRECTORY 0 SECONDS        700 short matches finishing each second */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "seconds.h"
#include "store/store.h"

enum {
    SWEEP_MS = 500,
    SWEEPS_PER_CHECKPOINT = 20,
    SWEEPS_PER_MATCH = 120,
    FINISHES_PER_SECOND = 700,
    NAMES = 10000,
};

static struct store *store;
static uv_loop_t loop;
static uint8_t filler[2048];
static uint64_t worst_lag_ms;

static void ignore(void *context, const struct store_reply *reply)
{
    (void)context;
    (void)reply;
}

static void count_down(void *context, const struct store_reply *reply)
{
    (void)reply;
    --*(int *)context;
}

static void claim_names(void)
{
    double start = seconds_on(CLOCK_MONOTONIC);
    int left = NAMES;
    for (int i = 0; i < NAMES; i++) {
        char name[NAME_SIZE];
        name_numbered("bot", i + 1, name);
        store_check_name(store, name, slice_of_text(name), true,
                         (struct store_callback){count_down, &left});
    }
    while (left > 0)
        uv_run(&loop, UV_RUN_ONCE);
    printf("%d name claims: %.0f ms\n", NAMES, (seconds_on(CLOCK_MONOTONIC) - start) * 1000);
}

static void finish(struct store_match *match, int room, size_t log_size)
{
    struct match_outcome outcome = {.summary = {.game = "hunt", .time = time(NULL), .turn = 20},
                                    .keep_replay = true,
                                    .ranking = RANKING_FEWEST_TURNS};
    for (int seat = 0; seat < 2; seat++) {
        name_numbered("bot", 2 * room + seat + 1, outcome.entrants[seat].name);
        outcome.entrants[seat].won = true;
    }
    store_match_finish(match, (struct slice){filler, log_size}, &outcome,
                       (struct store_callback){ignore, NULL});
}

static void rest(unsigned ms)
{
    uv_sleep(ms);
    uv_run(&loop, UV_RUN_NOWAIT);
    uint64_t lag = store_lag_ms(store);
    worst_lag_ms = lag > worst_lag_ms ? lag : worst_lag_ms;
}

/* Most updates are a move or two of Hunt; one in eight is half a second of a busy Snake room. */
static void sweep_rooms(int rooms, double until)
{
    struct store_match **matches = memory_new((size_t)rooms, sizeof *matches);
    for (int sweep = 0; seconds_on(CLOCK_MONOTONIC) < until; sweep++) {
        for (int room = 0; room < rooms; room++) {
            struct match_update update = {.log = {filler, room % 8 ? 60 : 1500}};
            if (!matches[room]) {
                matches[room] = store_match_begin(store);
                update.room = (struct slice){filler, 200};
            }
            if ((sweep + room) % SWEEPS_PER_CHECKPOINT == 0)
                update.checkpoint = (struct slice){filler, 200};
            store_match_update(matches[room], &update);
            if ((sweep + room) % SWEEPS_PER_MATCH == 0) {
                finish(matches[room], room, 20);
                matches[room] = NULL;
            }
        }
        rest(SWEEP_MS);
    }
    free(matches);
}

static void finish_matches(double start, double until)
{
    for (int finished = 0; seconds_on(CLOCK_MONOTONIC) < until; rest(3))
        for (; finished < (seconds_on(CLOCK_MONOTONIC) - start) * (double)FINISHES_PER_SECOND;
             finished++)
            finish(store_match_begin(store), finished % 50, sizeof filler);
}

int main(int count, char **arguments)
{
    if (count != 4) {
        fputs("usage: store_speed DIRECTORY ROOMS SECONDS\n", stderr);
        return 2;
    }
    uv_loop_init(&loop);
    struct failure why;
    struct store_config config = {.directory = arguments[1], .replay_bytes = 16 << 20};
    store = store_open(&loop, &config, &why);
    if (!store) {
        fprintf(stderr, "%s\n", why.text);
        return 1;
    }
    claim_names();
    int rooms = (int)strtol(arguments[2], NULL, 10);
    double start = seconds_on(CLOCK_MONOTONIC), cpu = cpu_seconds();
    double until = start + strtod(arguments[3], NULL);
    if (rooms > 0)
        sweep_rooms(rooms, until);
    else
        finish_matches(start, until);
    printf("%.1f%% of a core; worst lag %llu ms\n",
           100 * (cpu_seconds() - cpu) / (seconds_on(CLOCK_MONOTONIC) - start),
           (unsigned long long)worst_lag_ms);
    store_close(store);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop) != 0;
}
