/* Ranking many bots on the same seeds. In a game of opponents every pair plays each seed twice,
 * with seats exchanged. In any other, each bot plays each seed once, in every seat. */
#pragma once

#include "sim/plan.h"

/* If it fails part of the way, the games before that are still in the table and the CSV. */
bool tournament_run(const struct plan *plan, struct failure *why);
