/* Finds the ranked match that a save was made from, among the live matches of other servers. A
 * loaded copy has the same RNG, and so would show that match's future. */
#pragma once

#include "store/request.h"

/* Whether another running server has the match. `room` is the save's. Call it in a transaction. */
bool original_is_being_played(struct store *store, struct slice room);
