/* Seat tokens that outlive a killed client.
 *
 * Each server has a few numbered files in `seats/` in the user's state directory. A running client
 * holds one locked, so no other terminal takes its token; the lock dies with the process, and the
 * same command run again finds what was left. This is a convenience, so failures are silent. */
#pragma once

#include "proto/message.h"

enum { SEAT_SLOT_NONE = -1, TOKEN_MAX = 64 };

/* What makes a client the same player again. */
struct seat_token {
    char name[NAME_SIZE]; /* As the server gave it. */
    uint8_t bytes[TOKEN_MAX];
    size_t size;
};

/* What the user asked for, which tells one command's token from another's. */
struct seat_wish {
    const char *name;
    const char *room; /* To find a token, NULL matches any room and side. */
    const char *side;
};

/* Locks a slot and returns its descriptor, or SEAT_SLOT_NONE. If a dead client left a token there
 * for the same wish, fills `token`; a NULL `wish` matches none. */
int seat_slot_take(const char *server, const struct seat_wish *wish, struct seat_token *token);

/* These three accept SEAT_SLOT_NONE. */
void seat_slot_write(int slot, const struct seat_wish *wish, const struct seat_token *token);
void seat_slot_clear(int slot);
void seat_slot_release(int slot);
