/* The plain run: the same bots in the same seats, on one seed after another. */
#pragma once

#include "sim/plan.h"

/* If it fails part of the way, the games before that are still in the summary and the CSV. */
bool series_run(const struct plan *plan, struct failure *why);

/* "Hunt: 20 games, seeds 1 to 20", with no line break. */
void series_print_heading(const struct plan *plan, int64_t game_count, int64_t last_seed);
