/* Matches that a server takes up as it starts: ones left live in the store, or a replay's branch.
 */
#pragma once

#include "host/server.h"

/* Each comes back paused in its room. On a private server, whose player has gone, it becomes a
 * save. */
void recovery_adopt_orphans(struct server *server);

/* If the config names a replay, opens the standing room at that step of it. */
bool recovery_open_branch(struct server *server, struct failure *why);
