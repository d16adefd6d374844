/* The screen of a room: a painter's picture between a top and a bottom line, and all that players
 * of every game do, from waiting for each other to voting for a rematch. */
#pragma once

#include "tui/session.h"

/* Opens it, unless the session already has it open. It closes when the room is left. */
void match_show(struct session *session);
