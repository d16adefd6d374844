/* One run of an experiment: advances a world that nobody steers, and sums up its statistics. */
#pragma once

#include "sim/args.h"
#include "sim/progress.h"
#include "sim/trend.h"

/* Whether a column of the history is a measure, which can be averaged. A genome is not, and nor
 * are the columns that count turns: the first one (`era`) and a twin world's (`walled_era`). */
bool column_is_measure(const struct schema *schema, int column);

/* Converts a stored measure to the number that people read. Returns false if it has no value. */
bool column_value(const struct schema *schema, int column, int64_t stored, double *value);

struct experiment_run {
    /* The caller sets these three. `on_row` may be NULL, and is called when `last` is new. */
    int combination;
    int64_t seed;
    bool (*on_row)(struct experiment_run *run, struct failure *why);

    bool failed; /* It could not start or `on_row` failed, and `why` has the reason. */
    struct failure why;
    struct result result; /* OUTCOME_NONE if it ran for as long as it was asked to. */
    int64_t turns;
    int64_t last[SCHEMA_COLUMNS_MAX];
    double sums[SCHEMA_COLUMNS_MAX]; /* Over the rows in which the measure has a value. */
    int64_t counts[SCHEMA_COLUMNS_MAX];
    double lowest[SCHEMA_COLUMNS_MAX], highest[SCHEMA_COLUMNS_MAX];
    struct trend trend; /* Empty, unless a report will chart it. The caller frees it. */
};

/* Whether --every wants a row for the run's latest turn. A last turn that it passes over is wanted
 * too, once the run has ended. */
static inline bool experiment_run_is_on_row(const struct experiment_run *run,
                                            const struct sim_args *args)
{
    return args->every <= 1 || run->turns % args->every == 0;
}

/* Runs on any thread. Returns false if a request to stop cut it short, in which case `run` covers
 * the rows so far. */
bool experiment_run_play(struct experiment_run *run, const struct sim_args *args,
                         struct progress *progress);
