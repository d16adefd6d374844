/* The page about one or many runs of Life. */
#pragma once

#include "sim/experiment_tally.h"

/* The work was to be `wanted` runs, or turns of a single run, and `done` of them were finished. */
bool experiment_report_write(const struct experiment_tally *tally, const char *subtitle,
                             int64_t done, int64_t wanted, struct failure *why);
