/* The list of games: with the client's list of painters, the only place that names them. */
#include "games/game.h"
#include "games/hunt/hunt.h"
#include "games/life/life.h"
#include "games/snake/snake.h"

const struct game *const games[] = {
    &hunt_game,
    &snake_game,
    &life_game,
    NULL,
};
