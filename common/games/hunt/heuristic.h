/* A good step for the prompted predator, found without looking ahead.
 *
 * It improves on greedy in three ways. It approaches a prey diagonally, where two of the prey's
 * four steps lead into reach rather than one. It leaves a prey to another predator that is nearer,
 * so the predators spread out. And it keeps bugs for last, because either side can live on them.
 *
 * A rival takes the bugs first instead, and keeps clear of its herd until that has doubled. */
#pragma once

#include "games/hunt/paths.h"

/* With more creatures than this, weighing each against the others costs more than it gains. */
enum { HUNT_CROWD_SIZE = 200 };

enum direction hunt_heuristic_move(const struct hunt *hunt, struct hunt_paths *paths,
                                   struct rng *rng);
