/* Hunt's options, and the first board that they give: scattered at random, or drawn in a map. */
#pragma once

#include "games/game.h"
#include "games/hunt/board.h"

enum hunt_option {
    HUNT_OPTION_WIDTH,
    HUNT_OPTION_HEIGHT,
    HUNT_OPTION_COUNTS, /* One for each kind, in their order. */
    HUNT_OPTION_PREY_BREED = HUNT_OPTION_COUNTS + HUNT_KINDS,
    HUNT_OPTION_PREDATOR_BREED,
    HUNT_OPTION_STARVE,
    HUNT_OPTION_MAP,
    HUNT_OPTION_SKITTISH,
    HUNT_OPTION_PLAYERS,
    HUNT_OPTION_RIVALS,
    HUNT_OPTION_MAX_TURNS,
    HUNT_OPTION_BUG_POINTS,
    HUNT_OPTION_LEVEL,
    HUNT_OPTIONS,
};

extern const struct option_spec hunt_options[HUNT_OPTIONS];
extern const struct game_map hunt_maps[]; /* In maps.c. */

/* Returns a match at its first prompt, or one that is over if its map decides it at once. Whether
 * this fails depends on the options alone, never on the seed. */
void *hunt_start(const struct options *options, uint64_t seed, enum game_host host,
                 struct failure *why);
