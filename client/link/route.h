/* The way back to a room: it follows a client's requests and the server's answers, so that a new
 * connection can be brought to where the old one was. For link's own use. */
#pragma once

#include "proto/mirror.h"

/* How a room is entered. An empty `room` is none, or one whose name the server will choose. */
struct entrance {
    char room[NAME_SIZE];
    char side[WORD_SIZE];
    struct bytes request; /* The join's frame; empty for a room that a load led to. */
    bool watch;
    int seats;
};

/* All zeroes is a route to nowhere. */
struct route {
    struct entrance current;    /* Its side and seats are those held now. */
    struct entrance asked;      /* By the latest join, until it is answered. */
    int answers_due;            /* Joins sent on this connection and not yet answered. */
    bool returning;             /* The next answer is to route_resume's own join. */
    char first_side[WORD_SIZE]; /* The side that the current room was entered with. */
};

/* Notes a join, and appends its frame to `out` unless that is NULL. */
void route_join(struct route *route, const struct join *join, struct bytes *out);

/* Notes any other request. */
void route_note_request(struct route *route, enum message_type type);

/* Notes a message that the mirror has taken. True if it says that there is no way back. */
bool route_note_answer(struct route *route, const struct message *message,
                       const struct mirror *mirror);

/* Appends the joins that a new connection needs. False if they do not lead back to a room. */
bool route_resume(struct route *route, struct bytes *out);

void route_free(struct route *route);
