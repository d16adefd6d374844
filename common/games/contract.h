/* Checks that a game keeps the promises in game.h and view.h, which all other code relies on. */
#pragma once

#include "games/game.h"

/* Checks the game's table, and the first view of a match with the default options. */
bool game_check(const struct game *game, struct failure *why);

/* Runs game_check on each of `games`. A program that runs rules calls this when it starts. */
bool games_check(struct failure *why);

/* Checks a view that the game has shown against the one that it showed before, which is NULL for
 * the first. The sanitizer build checks every view of every match. */
bool game_check_shown(const struct game *game, const struct view *before, const struct view *view,
                      struct failure *why);
