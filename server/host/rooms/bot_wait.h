/* Makes a real-time match wait for its bots' answers, each up to the room's `bot_time`.
 *
 * Such a match is never faster than real time while a person plays or anyone watches. Among bots
 * alone it goes on as soon as all have answered. */
#pragma once

#include "host/rooms/room.h"

/* Whether the next tick must wait. If it need not, it may be brought forward. */
bool bot_wait_holds_tick(struct room *room);

/* Notes a move as its seat's answer. Returns false if it answers an earlier step, and must be
 * dropped. A move that names no step is taken as it comes. */
bool bot_wait_take_answer(struct room *room, const struct move *move);
