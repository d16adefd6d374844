/* A replay as a JSON array of the messages that show it: replay_start, the snapshots and diffs, the
 * bots' answers and replay_end. The inputs, which only the rules could use, are left out. */
#pragma once

#include "proto/replay.h"

/* Appends the array for a whole replay. One that is cut short gives what it has. */
bool replay_to_json(struct slice replay, struct bytes *json, struct failure *why);

/* For a replay that comes in pieces. Takes the whole frames off the front of `rest`, and appends
 * their array. `is_start` says that `rest` begins at the replay's first byte. */
bool replay_take_json(struct slice *rest, bool is_start, struct bytes *json, struct failure *why);
