/* A match of Hunt as a view, and back again. */
#pragma once

#include "games/hunt/board.h"

extern const struct schema hunt_schema;

void hunt_show(const struct hunt *hunt, struct view *view);

/* The match that shows as `view`, with chance of its own; NULL if there could be none. */
struct hunt *hunt_from_view(const struct view *view, uint64_t seed, struct failure *why);
