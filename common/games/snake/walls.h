/* The walls of a board that has no map. */
#pragma once

#include "games/snake/match.h"

/* Builds short walls at random, of at most `bricks` bricks in all, clear of the snakes' starts.
 * They look the same upside down. They touch neither each other nor the edge, so they enclose
 * nothing. */
void snake_build_walls(struct snake_match *match, int bricks);
