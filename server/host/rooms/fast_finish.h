/* Runs a real-time match at many times its speed once only the server's bots are left in it.
 *
 * It is still the match that would have been played: a tick is brought forward only when every bot
 * has made its move, and only while the bots are well within their share of the CPU. */
#pragma once

#include "host/rooms/room.h"

/* Brings the next tick forward to now, or sets the room's timer for when it may be. */
void fast_finish_update(struct room *room);

/* Does that whoever is left, but leaves at least `shortest_ms` since the last tick. */
void fast_finish_hurry(struct room *room, int shortest_ms);
