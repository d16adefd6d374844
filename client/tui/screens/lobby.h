/* The lobby: a server's rooms, people and chat, and the ways to enter a room. */
#pragma once

#include "tui/session.h"

/* If a seat is being held for the user, this goes straight on to that room. In a session that was
 * opened for watching it does not, and Enter takes no seat. */
void lobby_open(struct client_session *session);
