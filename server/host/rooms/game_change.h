/* Changing what a room plays, while everyone stays.
 *
 * Jobs and drivers rely on a room's game, seats and pace never changing. So a change makes a new
 * `struct room`, which takes over the name, the password, the party and the members of the old one.
 * To its members it is the same room, which they are told that they have entered again. */
#pragma once

#include "host/rooms/lifecycle.h"

/* The room must be between matches, and may be freed. The plan gives the game, its settings and the
 * creator. `bots` is a valid strategy to fill the seats that are left over, or NULL. A failure
 * changes nothing. */
bool game_change(struct room *room, const struct room_plan *plan, const char *bots,
                 struct failure *why);
