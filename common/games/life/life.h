/* Life: an evolving world, to watch and to experiment with. */
#pragma once

#include "games/game.h"

extern const struct game life_game;
