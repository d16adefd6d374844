/* A copy of one room, kept up to date from the server's messages or a replay's. */
#pragma once

#include "proto/message.h"

/* All zeroes is a mirror of no room. */
struct mirror {
    struct entered *entered; /* The room's name and schema; NULL outside a room. */
    struct room_state room;
    unsigned seats; /* A bit for each seat that this client holds. */
    struct view view;
    int64_t step;
    bool has_view; /* False until the snapshot of the room's current match is here. */
};

/* Takes any message, and ignores those that are not about the room. It fails on one that
 * contradicts what came before, such as a diff out of order. */
bool mirror_apply(struct mirror *mirror, const struct message *message, struct failure *why);

/* Whether there is a view, and it agrees with the room's phase. They disagree between a match's
 * last diff and the `room` message which says that the result is on disk. */
bool mirror_is_settled(const struct mirror *mirror);

static inline bool mirror_holds_seat(const struct mirror *mirror, int seat)
{
    return seat >= 0 && (mirror->seats >> seat & 1U);
}

/* It counts from 1, and is 0 for someone who is not in the queue. */
int party_place_in_queue(const struct party_state *party, const char *name);

/* Frees the mirror's memory, and leaves it ready to use again. */
void mirror_free(struct mirror *mirror);
