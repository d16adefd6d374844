/* A room's life from its opening to its closing, and the rules for when its status changes. */
#pragma once

#include "host/rooms/lobby.h"

struct room_plan {
    const char *name; /* It gets a number if it is taken. */
    const struct game *game;
    const struct settings *settings;
    bool has_seed;
    int64_t seed;
    struct match *match; /* To go on from, taken over even on failure; NULL for a new match. */
    const struct password_hash *password;
    struct peer_address *creator;
};

/* Makes a waiting room and lists it. Returns NULL if the settings cannot make a match. */
struct room *lifecycle_open(struct lobby *lobby, const struct room_plan *plan, struct failure *why);

/* The two halves of lifecycle_open. A room that has been made must be listed. */
struct room *lifecycle_make(struct lobby *lobby, const struct room_plan *plan, struct failure *why);
void lifecycle_list(struct room *room, const char *name);

/* Opens the room that the configuration describes, unless a recovered match is using its name. */
bool lifecycle_open_standing_room(struct lobby *lobby, struct failure *why);

/* Works out everything that follows from the room as it now is: it starts, suspends, resumes or
 * stops the match, appoints stand-ins, tells the members, runs the driver and sets the timer.
 * Requests, timers and jobs all end with this, so each of those rules is written once.
 *
 * A room that nobody is in or expected in is closed, and may be freed before this returns. */
void lifecycle_update(struct room *room);

/* Unlists a room that has no members. It is freed as soon as no job or store request needs it. */
void lifecycle_close(struct room *room, const char *reason);
