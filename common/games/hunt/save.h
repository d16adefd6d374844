/* A match of Hunt as bytes: a run of numbers, laid out in docs/hunt.md. */
#pragma once

#include "games/hunt/board.h"

void hunt_save(const struct hunt *hunt, struct bytes *out);

/* Trusts nothing: NULL unless the bytes are a whole match that the rules can carry on with. */
struct hunt *hunt_load(struct slice saved, struct failure *why);
