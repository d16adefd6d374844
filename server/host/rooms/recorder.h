/* Keeping live matches in the store, so that a crash loses at most a second of them.
 *
 * A change marks its room. The new part of a marked room's log goes to the store at once if the
 * room has been quiet, and otherwise within half a second, together with the changes that follow.
 * Now and then a checkpoint of the state goes with it, which bounds the work of recovery. A world's
 * frames are far larger than its inputs, so its log is compact. */
#pragma once

#include "host/rooms/lobby.h"

/* All zeroes to start. */
struct recorder {
    struct timer timer;
    struct room *marked; /* Oldest mark first. */
};

/* Writes out every live match with a checkpoint, and stops recording. */
void recorder_close(struct lobby *lobby);

/* Starts recording the room's match. */
void recorder_begin(struct room *room);

/* Marks a room that has something new for the store. */
void recorder_note_change(struct room *room);

/* Writes a marked room now, unless it was written a moment ago. No change may be half made. */
void recorder_update(struct room *room);

/* Writes the room now, if its match is live, so that the store's later answers allow for it. */
void recorder_flush(struct room *room);

/* For a match that runs off the loop, whose job makes its checkpoints. */
bool recorder_checkpoint_is_due(const struct room *room);
void recorder_write_checkpoint(struct room *room, struct slice checkpoint);

/* Hands the rest of the log and the outcome to the store. */
void recorder_finish(struct room *room, const struct match_outcome *outcome,
                     struct store_callback callback);

/* Stops writing for a room that is closing. */
void recorder_forget(struct room *room);
