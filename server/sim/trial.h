/* One run of an experiment: a world left to itself, and what its statistics came to. */
#pragma once

#include "sim/plan.h"
#include "sim/progress.h"

/* The mean and spread of some numbers, by Welford's method. All zeroes to start. */
struct moments {
    int64_t count;
    double mean, squares;
};

void moments_add(struct moments *moments, double value);
double moments_deviation(const struct moments *moments); /* Of a sample; 0 for fewer than two. */

/* Whether a column of the history can be averaged. The first is the clock, as is any other whose
 * name ends the same way. */
bool column_is_measure(const struct schema *schema, int column);

/* A measure as people read it. False if it has no value. */
bool column_value(const struct schema *schema, int column, int64_t stored, double *value);

struct trial {
    /* Set by the caller. */
    int combination;
    int64_t seed;

    bool failed; /* It could not start, and `why` says so. */
    struct failure why;
    struct result result; /* OUTCOME_NONE if it ran for as long as it was asked to. */
    int64_t turns;
    int64_t last[SCHEMA_COLUMNS_MAX];
    double sums[SCHEMA_COLUMNS_MAX]; /* Of each measure, over the rows where it has a value. */
    int64_t counts[SCHEMA_COLUMNS_MAX];
};

/* Is given every row from the first. Returning false ends the trial. */
struct row_reader {
    bool (*take)(void *context, const int64_t *row);
    void *context;
};

/* On any thread; `reader` may be NULL. Returns false if it was cut short by the reader or by
 * Ctrl-C, and the trial then covers the rows so far. */
bool trial_run(struct trial *trial, const struct plan *plan, const struct row_reader *reader,
               struct progress *progress);
