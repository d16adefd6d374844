/* A server's rooms, a page at a time and kept up to date, and the ways into one. */
#pragma once

#include "tui/session.h"

/* If a seat is being held for the user, it goes straight on to that room. With `watching`, Enter
 * takes no seat. */
void lobby_open(struct session *session, bool watching);
