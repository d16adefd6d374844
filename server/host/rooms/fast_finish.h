/* Runs a real-time match at many times its speed once only the server's bots are left in it.
 *
 * It is still the match that would have been played: a tick is brought forward only when every bot
 * has made its move, and only while the bots are well within their share of the CPU. */
#pragma once

#include "host/rooms/room.h"

/* If only the server's bots are left, and they have moved, hurries the next tick. */
void fast_finish_update(struct room *room);

/* Brings the next tick forward to now, or sets the room's timer for when it may be. Ticks stay at
 * least `shortest_ms` apart. */
void fast_finish_hurry(struct room *room, int shortest_ms);
