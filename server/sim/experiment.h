/* Experiments, for a game that keeps statistics: one run turn by turn, or many runs compared.
 *
 * If one fails part of the way, what was finished is still in the summary and the CSV. */
#pragma once

#include "sim/plan.h"

/* Checks that every combination of options makes a match, and sets the plan's `columns`. */
bool experiment_prepare(struct plan *plan, struct failure *why);

/* One seed: a CSV row for each turn, and unless `quiet`, averages and charts. */
bool experiment_follow(const struct plan *plan, bool quiet, struct failure *why);

/* Every combination on every seed: a CSV row for each run, and unless `quiet`, a table. */
bool experiment_compare(const struct plan *plan, bool quiet, struct failure *why);
