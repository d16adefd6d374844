/* What the games of a series add up to, for each combination of a sweep. */
#pragma once

#include "sim/play_match.h"
#include "sim/table.h"

enum { OUTCOME_COUNT = OUTCOME_STOPPED + 1, LENGTH_BARS = 32 };

/* All zeroes is a tally of no games. */
struct series_tally {
    int seat_count;
    bool is_competitive;
    int64_t outcomes[OUTCOME_COUNT];
    struct moments turns;
    int64_t wins[SEATS_MAX];
    struct moments scores[SEATS_MAX];
    int64_t faults; /* With the time-outs. */

    /* How many games took each number of turns. A bar is 2^length_shift turns wide. */
    int64_t lengths[LENGTH_BARS];
    int length_shift;
};

void series_tally_add(struct series_tally *tally, const struct sim_args *args,
                      const struct match_report *report);

/* Fills a table with a row for each of the first `count` combinations. */
void series_tally_table(const struct sim_args *args, const struct series_tally *tallies, int count,
                        struct table *table);

/* Says what that table's columns mean. */
const char *series_tally_legend(const struct series_tally *tallies, int count);

bool series_tally_any_competitive(const struct series_tally *tallies, int count);
