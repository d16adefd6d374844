/* The page about a series of Hunt or Snake, with or without a sweep. */
#pragma once

#include "sim/series_tally.h"

/* There is a tally for every combination, and `played` games have been added to them in order. */
bool series_report_write(const struct sim_args *args, const struct series_tally *tallies,
                         int64_t played, const char *subtitle, struct failure *why);
