/* Hunt: snakes and scorpions clear a board of prey together, turn by turn. */
#pragma once

#include "games/game.h"

extern const struct game hunt_game;
