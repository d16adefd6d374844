/* All of a server's rooms: finding them, limiting them, and the list that clients page through. */
#pragma once

#include "host/rooms/backlogs.h"
#include "host/rooms/people.h"

#define SERVER_IS_DRAINING "the server is about to stop, so no new match can start"

struct lobby {
    struct services *services;
    struct room **rooms; /* Oldest first. */
    size_t count, capacity;
    struct room *by_name;
    int worlds; /* Rooms that run off the loop. */

    struct listing listing;
    struct people people;

    /* What the rooms share. */
    struct absence *absences; /* For seats.c. */
    struct backlogs backlogs;
    int bots;
    struct recorder *recorder;
    struct fan_out fan_out;
    struct match_scratch scratch;
};

void lobby_init(struct lobby *lobby, struct services *services, struct recorder *recorder);

/* Every room must have been closed. */
void lobby_free(struct lobby *lobby);

/* Finds a room by its name in any letter case, or returns NULL. */
struct room *lobby_find(const struct lobby *lobby, const char *name);

/* An unlocked room with that game, those options and enough empty seats, which is waiting or lets
 * players drop in; or NULL. It prefers one that has a player. */
struct room *lobby_find_waiting(const struct lobby *lobby, const struct game *game,
                                const struct options *options, int seats);

bool lobby_may_open(const struct lobby *lobby, const struct peer_address *creator,
                    const struct game *game, struct failure *why);

/* The same for a room that is to take the place of this one. */
bool lobby_may_replace(const struct room *room, const struct peer_address *creator,
                       const struct game *game, struct failure *why);

/* Names the room and lists it. A name that is taken gets a number. */
void lobby_add(struct lobby *lobby, struct room *room, const char *name);
void lobby_remove(struct room *room);

/* Sends that page of the rooms now and whenever it changes. A negative page stops that. */
void lobby_follow(struct lobby *lobby, struct member *member, int page);

/* Call this when a room has changed, or who is in it. */
void lobby_note_change(struct lobby *lobby);

/* The name to try when `wanted` is taken, for rooms and players alike. Attempt 1 is the name
 * itself. Later ones count up and then turn random, so that a popular name needs few attempts. */
void name_for_attempt(const char *wanted, int attempt, char name[NAME_SIZE]);

/* What a room that nobody names is called: its game's title in lower case. A safari has Life's
 * name, but a title of its own. */
void name_for_game(const struct game *game, char name[NAME_SIZE]);
