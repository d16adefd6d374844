/* Turns the flags as they were typed into a run that can start. It applies the defaults and the
 * preset, seats the bots, and tries every combination of a sweep, so that a mistake is reported
 * before any time is spent. */
#pragma once

#include "sim/args.h"

/* Fills in the rest of `args`. A failure is a mistake in the command line. */
bool prepare_run(struct sim_args *args, struct failure *why);

/* Makes the arguments for one combination of a sweep of Hunt or Snake, as if it had been given with
 * --set. `chosen` borrows all but its bots from `args`. Free those even if this fails. */
bool prepare_combination(const struct sim_args *args, int combination, struct sim_args *chosen,
                         struct failure *why);
