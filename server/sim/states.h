/* terrarium-sim states: prints what a replay shows, as lines of JSON. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"

/* Calls `take` with each line. With a NULL `seat` they are all the states, as --trace gives them.
 * Otherwise it is a seat's number or its player's name, and they are the states in which that seat
 * had to decide, as its bot was sent them. The states before a cut or a damaged place are given
 * before it fails. */
bool states_read(struct slice replay, const char *seat,
                 bool (*take)(struct slice line, struct failure *why), struct failure *why);
