/* A client as the rooms see it: who it is, where it is, and the connection to write to. */
#pragma once

#include "host/rooms/listing.h"
#include "host/rooms/member_timing.h"
#include "io/secret.h"

struct peer_address;
struct room;

struct player_identity {
    char name[NAME_SIZE];
    uint8_t token_hash[SECRET_HASH_SIZE];
    bool guest; /* Has not proved that the name is theirs. */
    bool bot;
};

struct member {
    struct connection *connection;
    const struct peer_address *peer; /* Like the connection, NULL once it has closed. */
    struct player_identity identity;
    char *name_key;
    bool knows_variants; /* It is not a client of version 1.0. */
    bool knows_parties;  /* It can say that it is ready, wait in a queue and take invitations. */

    struct room *room; /* NULL outside any room. */
    unsigned seats;    /* A bit for each seat that it holds; 0 for a spectator. */
    bool stale;        /* It has missed some of the room's messages, and needs a snapshot. */

    bool seeks_seat; /* It is one of its room's `seat_seekers`. */

    struct timing *timing; /* NULL until it sends a probe or a stamped move. */

    /* For spectators.c. */
    int64_t feed_position;
    struct member *spectator_prev, *spectator_next;

    /* For party.c and queue.c. */
    int64_t arrival; /* Counts up in each room. */
    struct member *queue_prev, *queue_next;

    /* For backlogs.c. */
    struct backlog_gate *gate; /* That of its room; NULL unless that is a world. */
    struct large_send {
        size_t size; /* 0 unless the member may still be taking large frames. */
        size_t backlog_seen;
        int64_t sent_at, seen_at;
        struct backlogs *backlogs;
        struct member *prev, *next;
    } large_send;

    struct follower follows_rooms, follows_people;

    /* For people.c. */
    size_t people_index;
};

/* Whether the two are one player, compared in constant time. */
bool identity_same_token(const struct player_identity *a, const struct player_identity *b);

void member_send(struct member *member, const struct message *message);
void member_notify(struct member *member, bool warning, const char *format, ...) PRINTF_LIKE(3, 4);

/* Sends frames that the whole room gets. A member that lags is marked stale instead, and is skipped
 * from then on, so that nobody waits for a slow reader. */
void member_relay(struct member *member, struct slice frames, bool may_wait);

static inline bool member_holds_seat(const struct member *member, int seat)
{
    return seat != SEAT_NONE && (member->seats >> seat & 1U);
}

/* The lowest seat that it holds, or SEAT_NONE. */
static inline int member_first_seat(const struct member *member)
{
    return member->seats ? __builtin_ctz(member->seats) : SEAT_NONE;
}

static inline bool member_is_queued(const struct member *member)
{
    return member->queue_prev != NULL;
}

static inline bool member_came_to_play(const struct member *member)
{
    return member->seats || member_is_queued(member);
}
