/* A room's score: the wins of everyone who has played there, in whichever games, and their wins in
 * the present series of first to N. A score stays when its player gives up their seat. */
#pragma once

#include "host/rooms/room.h"

/* Adds the room's match, which is over. One that was stopped counts for nobody, and nor does a
 * stand-in's win for someone who is still away. */
void scoreboard_add_result(struct room *room);

/* Call this as a match starts. If the last one decided a series, a new series begins. */
void scoreboard_begin_match(struct room *room);

void scoreboard_reset_series(struct scoreboard *board);

/* The matches that the seat's holder has won in this room. */
int scoreboard_wins(const struct room *room, int seat);

/* Call this once a stored room's seats are filled. */
void scoreboard_restore(struct room *room, const struct saved_room *saved);
