/* A tournament's table, best first, from one tally for each of the plan's bots. */
#pragma once

#include "sim/tally.h"

void standings_print(const struct plan *plan, const struct tally *tallies);
void standings_put_csv(struct bytes *out, const struct plan *plan, const struct tally *tallies);
