/* Plays many matches on all cores, for a plain series or for a tournament.
 *
 * It shows progress, prints states, and reports each kind of fault once for each bot. It withdraws
 * a bot that keeps forfeiting or timing out, so that such a bot costs little time. */
#pragma once

#include "sim/bot_stats.h"
#include "sim/progress.h"

/* Set the first four members and leave the rest zero. */
struct batch {
    const struct sim_args *args;
    int64_t count;

    /* Says who plays in match number `index`. It is called on any thread. */
    struct match_setup (*setup)(const struct sim_args *args, int64_t index);

    /* Is given the reports one at a time, in order. */
    bool (*take)(struct batch *batch, const struct match_report *report, struct failure *why);

    /* These describe the matches that have been taken. The arrays follow the list of bots. */
    int64_t played, last_seed;
    struct bot_stats stats[BOTS_MAX];
    atomic_bool withdrawn[BOTS_MAX];
    bool reported[BOTS_MAX][COMPLAINT_COUNT];
    bool has_suggested_folder;
    struct progress progress;
};

/* An interruption counts as a failure. The reports before a failure have all been taken. */
bool batch_run(struct batch *batch, struct failure *why);

/* Prints "Hunt: 20 games, seeds 1 to 20", with no line break. */
void batch_print_heading(const struct batch *batch);

/* A `path` of "-" is stdout. */
bool batch_save_replay(const struct match_report *report, const char *path, struct failure *why);
