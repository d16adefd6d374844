/* Coming into a room, moving between its seats and its audience, and going out. Each reviews it. */
#pragma once

#include "host/rooms/room.h"

struct seat_wish {
    int count;                   /* 0 to watch. */
    int seat;                    /* The first of them; SEAT_NONE for any. */
    const struct strategy *bots; /* To fill the rest with; NULL for none. */
};

/* Seats that are being held for the session come back to it, in place of its wish. */
void members_enter(struct room *room, struct session *session, struct seat_wish wish);

enum exit_kind { EXIT_LEFT, EXIT_DROPPED };

/* After a drop, seats in a live match are held. Does nothing outside a room. */
void members_exit(struct session *session, enum exit_kind kind);

void members_sit(struct session *session, int seat);
void members_stand(struct session *session);

/* Sends a stale member the room's state and a snapshot: at once, or for a world with its next
 * frame. */
void members_bring_up_to_date(struct session *session);

/* The same for every stale member that can take it, with a snapshot frame made elsewhere. */
void members_refresh_stale(struct room *room, struct slice snapshot);

/* Tells everyone the room's state, and after it a new match's snapshot. */
void members_announce(struct room *room, bool with_snapshot);
