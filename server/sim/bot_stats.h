/* One bot's results over many games, and what they say about its strength. */
#pragma once

#include "sim/moments.h"
#include "sim/play_match.h"

/* All zeroes is a record of no games. */
struct bot_stats {
    int64_t games, won, drawn, lost, stopped;
    int64_t turns_of_wins;
    double score, score_squares;
    int64_t timeouts, faults, forfeits;
};

/* How the game went for a bot that played in it. A forfeit counts as a loss. */
enum outcome bot_stats_outcome(const struct sim_args *args, const struct match_report *report,
                               int bot);

void bot_stats_add(struct bot_stats *stats, const struct sim_args *args,
                   const struct match_report *report, int bot);

/* A percentage, with Wilson's 95% interval, which stays sound near 0 and 100. */
struct estimate estimate_share(double successes, int64_t trials);

struct estimate bot_stats_mean_score(const struct bot_stats *stats);

/* The mean length of its wins, or 0 if it has none. */
double bot_stats_turns_of_a_win(const struct bot_stats *stats);
