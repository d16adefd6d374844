/* The server's rooms: finding them, limiting them, and the live list that clients page through. */
#pragma once

#include <uv.h>

#include "games/game.h"

struct room;
struct server;
struct session;

struct lobby {
    struct room **rooms; /* Oldest first. */
    size_t count, capacity;
    struct room *by_key;
    struct absence *absences; /* seats.c's. */
    int worlds, bots;

    struct session *followers;
    uv_timer_t refresh;
};

void lobby_init(struct server *server);
void lobby_close(struct server *server);

/* Unless a recovered match is using its name. */
bool lobby_open_standing_room(struct server *server, struct failure *why);

/* In any letter case; NULL if there is none. */
struct room *lobby_find(const struct server *server, const char *name);

/* A waiting, unlocked room of that game and those options, with enough empty seats; or NULL. */
struct room *lobby_find_waiting(const struct server *server, const struct game *game,
                                const struct options *options, int seats);

bool lobby_may_open(const struct session *session, const struct game *game, struct failure *why);

/* Closes an empty room. The standing room comes back as new. */
void lobby_close_room(struct room *room);

/* For room.c. Adding names the room, numbering the name if it is taken. */
void lobby_add(struct room *room, const char *name);
void lobby_remove(struct room *room);

/* Sends that page of the list now and whenever it changes; -1 stops. */
void lobby_follow(struct session *session, int page);
void lobby_note_change(struct server *server);
