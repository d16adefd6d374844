/* The server's own players: seated bots, stand-ins and hints. Each thinks in a job, on a copy of
 * the view, and an answer that the match has moved past is dropped.
 *
 * Their time is charged to the room, and to the address that opened it. When either has used its
 * share of the CPU, the stand-in strategy takes over. That may be costly too, so a little further
 * on the bots stop thinking until the share has recovered, and the match waits for them. */
#pragma once

#include "host/rooms/room.h"

/* Has a bot take the seat's current decision, unless there is none or one has already. */
void bots_decide(struct room *room, int seat);

/* Whether every seat that the server steers has made its move. */
bool bots_have_moved(const struct room *room);

/* Whether a job may start now. */
bool bots_may_think(const struct room *room);

/* Whether the bots are so far within their share that more work would weaken none of them. */
bool bots_have_time_to_spare(const struct room *room);

/* Finds what the game's hard strategy would do with that seat, and passes it to `on_hint`. The game
 * must have strategies, and bots_may_think must allow it. */
void bots_hint(struct room *room, int seat, void (*on_hint)(void *context, struct hinted hint),
               void *context);
