/* Remembers which room and seats a client is in, by following its requests and the server's
 * answers, so that a new connection can join them again. Only the link uses this. */
#pragma once

#include "proto/mirror.h"

/* A room, and how to enter it. `room` is empty if there is none or the server will name it. */
struct entrance {
    char room[NAME_SIZE];
    char side[WORD_SIZE];
    struct bytes request; /* The join's frame. It is empty if the room came from loading a save. */
    bool watch;
    int seats;
};

/* All zeroes means that there is no room to go back to. */
struct rejoin {
    struct entrance current;    /* Its side and seats are the ones held now. */
    struct entrance asked;      /* The latest join, until it is answered. */
    int answers_due;            /* Joins sent on this connection and not yet answered. */
    bool returning;             /* The next answer is to the join that rejoin_resume sent. */
    char first_side[WORD_SIZE]; /* The side that the current room was entered with. */
    bool server_knows_levels;   /* As the latest greeting said. */
};

/* Notes a join, and appends its frame to `out` unless that is NULL. */
void rejoin_note_join(struct rejoin *rejoin, const struct join *join, struct bytes *out);

/* Notes a message that the mirror has applied. Returns true if the message says that the room
 * cannot be joined again. */
bool rejoin_note_answer(struct rejoin *rejoin, const struct message *message,
                        const struct mirror *mirror);

/* Call it for each `room` message, so that someone who was in the queue for a seat comes back to
 * the queue, and not merely to watch. */
void rejoin_note_queue(struct rejoin *rejoin, const struct mirror *mirror, const char *own_name);

/* Appends the joins that a new connection needs. Returns whether there is a room to go back to. */
bool rejoin_resume(struct rejoin *rejoin, struct bytes *out);

/* Forgets the room and any unanswered join, and frees their memory. */
void rejoin_forget(struct rejoin *rejoin);
