/* The expert's quick judgement: a good step with no looking ahead.
 *
 * It betters greedy in three ways. It closes in on the diagonal, where two of a prey's four steps
 * lead into reach rather than one. It leaves a prey to a rival that is nearer, so the predators
 * spread out. And it keeps bugs for last, because either side can live on them. */
#pragma once

#include "games/hunt/board.h"

/* With more creatures than this, weighing each against the others costs more than it gains. */
enum { HUNT_CROWD = 200 };

/* An open step for the prompted predator. */
enum direction hunt_instinct(const struct hunt *hunt, struct rng *rng);
