/* What someone asks a game to do. With the seed, a match's intents are enough to run it again. */
#pragma once

#include <stdint.h>

/* Every game's action 0. Its other actions are its commands, numbered from 1. */
enum { ACTION_MOVE = 0 };

struct intent {
    int seat; /* SEAT_NONE from a spectator. */
    int action;
    int64_t value; /* For a move, an enum direction. */
};
