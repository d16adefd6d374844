/* How a world's statistics go through time: their mean and spread over some runs, at evenly spaced
 * turns. The spacing doubles as a run goes on, so a run of any length fits in little memory. */
#pragma once

#include "base/schema.h"
#include "sim/moments.h"

enum { TREND_POINTS_MAX = 512 };

/* The first column counts turns, so its `count` is the number of runs that came this far. */
struct trend_point {
    struct moments columns[SCHEMA_COLUMNS_MAX];
};

/* All zeroes is a trend of no runs. */
struct trend {
    int shift; /* Point i is at turn i * 2^shift. */
    struct trend_point *points;
    size_t count, capacity;
};

/* For the trend of one run, which calls it with every turn in order. Returns the point to fill in,
 * or NULL if none falls on this turn. */
struct trend_point *trend_point_at(struct trend *trend, int64_t turn);

/* Adds the trend of one run to that of several. */
void trend_add_run(struct trend *trend, const struct trend *run);

void trend_free(struct trend *trend);
