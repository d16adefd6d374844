/* Entering a room, moving between its seats and its spectators, and leaving it. Each of these
 * updates the room, unless it says otherwise. */
#pragma once

#include "host/rooms/room.h"

struct seat_request {
    int count;        /* 0 to watch. */
    int seat;         /* A seat of the side that the first should be on, or SEAT_NONE for any. */
    const char *bots; /* A valid strategy or level to fill the other seats with, or NULL. */
};

/* Leaves any room that the member is in. If seats are held for it here, it gets those back in place
 * of the ones that it asks for. */
void membership_enter(struct room *room, struct member *member, struct seat_request request);

enum exit_kind { EXIT_LEFT, EXIT_DROPPED };

/* Does nothing outside a room. After a drop in the middle of a match, the seats are held. */
void membership_exit(struct member *member, enum exit_kind kind);

/* The halves of entering and leaving that change the room, for a caller that moves many members and
 * then updates it once. After that update, each who arrived needs membership_refresh. */
void membership_arrive(struct room *room, struct member *member, struct seat_request request);
void membership_depart(struct member *member, enum exit_kind kind);

/* Puts the server's bots in the empty seats of the member's room, without updating it. The member
 * is told if a limit stops that. */
void membership_fill_with_bots(struct member *member, const char *strategy);

void membership_sit(struct member *member, int seat);
void membership_stand(struct member *member);

/* Sends a stale member the room's state and a snapshot. If the match runs off the loop, they come
 * when its next job ends. */
void membership_refresh(struct member *member);
