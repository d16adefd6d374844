/* One bot's results over many games, and what they say about its strength. */
#pragma once

#include "sim/play.h"

/* All zeroes is a tally of no games. */
struct tally {
    int64_t games, won, drawn, lost, stopped;
    int64_t turns_of_wins;
    double score, score_squares;
    int64_t timeouts, faults, forfeits;
};

/* A figure with its 95% confidence interval. */
struct estimate {
    double value, low, high;
};

/* How the game went for a bot that played in it. To forfeit is to lose. */
enum outcome tally_outcome(const struct plan *plan, const struct report *report, int bot);

void tally_add(struct tally *tally, const struct plan *plan, const struct report *report, int bot);

/* A percentage, with Wilson's interval, which stays sound near 0 and 100. */
struct estimate estimate_share(double successes, int64_t trials);

struct estimate tally_mean_score(const struct tally *tally);

/* 0 if there is no win. */
double tally_turns_of_a_win(const struct tally *tally);
