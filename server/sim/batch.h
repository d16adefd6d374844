/* Plays many matches on all cores, for a plain series or for a tournament.
 *
 * It shows progress, prints states, and reports each kind of fault once for each bot. It withdraws
 * a bot that keeps forfeiting or timing out, so that such a bot costs little time. */
#pragma once

#include "sim/bot_stats.h"
#include "sim/progress.h"

enum { HEADING_SIZE = 128 };

/* Set the first five members and leave the rest zero. */
struct batch {
    const struct sim_args *args;
    int64_t count;

    /* Says who plays in match number `index`. It is called on any thread. */
    struct match_setup (*setup)(const struct sim_args *args, int64_t index);

    /* Is given the reports one at a time, in order. */
    bool (*take)(struct batch *batch, const struct match_report *report, struct failure *why);

    /* May be NULL. Fills in a report whose setup is set, and returns true, if the match need not be
     * played. It is called on any thread. */
    bool (*recall)(struct batch *batch, int64_t index, struct match_report *report);

    /* These describe the matches that have been taken. The arrays follow the list of bots. */
    int64_t played;
    struct bot_stats stats[BOTS_MAX];
    atomic_bool withdrawn[BOTS_MAX];

    /* These last through all the runs of a sweep. */
    int64_t played_in_all, total, last_seed;
    bool reported[BOTS_MAX][COMPLAINT_COUNT];
    bool has_suggested_folder;
    struct progress progress;
};

/* Starts the progress bar for `total` matches, of which an earlier run has played `recalled`. */
void batch_begin(struct batch *batch, int64_t total, int64_t recalled);

/* An interruption counts as a failure. The reports before a failure have all been taken. It may be
 * called again with other `args`, and then counts its matches and statistics afresh. */
bool batch_run(struct batch *batch, struct failure *why);

/* Writes "20 games, seeds 1 to 20". */
void batch_describe(const struct batch *batch, char text[HEADING_SIZE]);

/* A `path` of "-" is stdout. */
bool batch_save_replay(const struct match_report *report, const char *path, struct failure *why);
