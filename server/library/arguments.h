/* Checks what the library's callers give it. A function here that fails fills library_failure. */
#pragma once

#include "games/game.h"
#include "library/terrarium.h"

/* This thread's latest failure, which terrarium_error returns. */
struct failure *library_failure(void);

/* Finds a game that the library can play. */
const struct game *library_find_game(const char *name);

/* Returns the game, and the options for the caller to free. */
const struct game *library_read_rules(const struct terrarium_rules *rules, struct options *options);

bool library_check_seed(int64_t seed);
bool library_check_seat(const struct view *view, int seat);
bool library_check_window(int window);
