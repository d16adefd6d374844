/* A room's seats: who holds each one, and who may take it back. The caller reviews the room. */
#pragma once

#include "host/rooms/room.h"

/* The server's own bots are named with this, and nobody else may be. */
#define SERVER_BOT_PREFIX "cpu-"

/* The lowest empty seat, or else the lowest open one, or SEAT_NONE. */
int seats_find_open(const struct room *room);

/* Gives an open seat to a member of the room. */
void seats_give(struct room *room, int seat, struct session *session);

/* The seats being held for that session, a bit for each: by its token, or by its proven name. */
unsigned seats_held_for(const struct room *room, const struct session *session);
void seats_give_back(struct room *room, int seat, struct session *session);

/* Keeps a seat for `holder`, who is not here. */
void seats_hold(struct room *room, int seat, const struct identity *holder);

/* Keeps a seat for the session in it, whose connection has ended. */
void seats_drop(struct room *room, int seat);

/* The room where a seat is being held for that session, or NULL. */
struct room *seats_find_held(const struct session *session);

/* Someone with that name key for whom a seat is being held, or NULL. */
const struct identity *seats_find_absent(const struct server *server, const char *key);

/* Puts one of the server's bots in an empty seat. */
bool seats_may_add_bot(const struct room *room, struct failure *why);
void seats_add_bot(struct room *room, int seat, const struct strategy *strategy);

/* Empties a seat. In a ranked match its entrant has then left. */
void seats_clear(struct room *room, int seat);

/* Counts the seat's entrant as having left, unless its place is already decided. One who is away
 * left when they dropped. */
void seats_forfeit(struct room *room, int seat, int order);
int seats_next_left_order(const struct room *room);

/* Whether the seat's holder is here, and holds no lower seat: true once for each player. */
static inline bool seats_is_first_of_session(const struct room *room, int seat)
{
    const struct session *session = room->seats[seat].session;
    return session && (session->seats & ((1U << seat) - 1)) == 0;
}

/* The lowest seat that the session holds, or SEAT_NONE. */
static inline int seats_first_of(const struct session *session)
{
    return session->seats ? __builtin_ctz(session->seats) : SEAT_NONE;
}
