/* Keeping live matches in the store, so that a crash loses at most a second of them.
 *
 * A move only marks its room. Each marked room's new log goes to the store within half a second,
 * and now and then a checkpoint of its state, which bounds the work of recovering it. */
#pragma once

#include "store/store.h"

struct room;
struct server;

struct recorder {
    uv_timer_t timer;
    struct room *marked; /* Oldest mark first. */
};

struct recording {
    struct store_match *stored; /* NULL unless a match is live. */
    struct room *prev, *next;
    int64_t marked_at; /* 0 if it is not marked. */
    int64_t checkpointed_at;
    bool roster_changed;
};

void recorder_init(struct server *server);

/* Writes out every live match with a checkpoint. */
void recorder_close(struct server *server);

/* Starts recording the room's match. */
void recorder_begin(struct room *room);

void recorder_note_change(struct room *room);

/* The seats, or something else in the kept_room message, changed. */
void recorder_note_roster(struct room *room);

/* For a world, whose job makes its checkpoints and may be running when its write falls due. */
bool recorder_checkpoint_is_due(const struct room *room);
void recorder_catch_up(struct room *room, struct slice checkpoint);

void recorder_finish(struct room *room, const struct match_outcome *outcome,
                     struct store_callback callback);

/* Stops writing for a room that is closing. */
void recorder_forget(struct room *room);
