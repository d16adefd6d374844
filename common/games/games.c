/* The list of games: with the client's list of painters, the only place that names them. */
#include "games/game.h"

const struct game *const games[] = {
    NULL,
};
