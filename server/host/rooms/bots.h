/* The server's own players: seated bots, stand-ins, and hints. They think off the loop, on a copy
 * of the view, and an answer that the match has moved past is dropped. */
#pragma once

#include "host/rooms/room.h"

/* Has a bot take the seat's current decision, unless one has it already or there is none. */
void bots_think(struct room *room, int seat);

/* Tells the session what the game's strongest strategy would do with that seat. */
void bots_hint(struct session *session, int seat);
