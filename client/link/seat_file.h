/* Keeps a seat token in a file, so that a client that was killed can get its seat back.
 *
 * Each server has a few numbered files in `seats/` in the user's state directory. A running client
 * keeps one of them locked, so that no other terminal takes its token. The lock ends with the
 * process, and the same command run again finds the token that was left. This is only a
 * convenience, so failures are not reported. */
#pragma once

#include "proto/message.h"

enum { SEAT_FILE_NONE = -1, TOKEN_MAX = 64 };

/* The server recognises a returning player by this. */
struct seat_token {
    char name[NAME_SIZE]; /* The name that the server gave, which may be numbered. */
    uint8_t bytes[TOKEN_MAX];
    size_t size;
};

/* What the user asked for. It tells one command's token from another's. */
struct seat_wish {
    const char *name;
    const char *room; /* When looking for a token, NULL matches any room and side. */
    const char *side;
};

/* Locks a file and returns its descriptor, for file_unlock, or SEAT_FILE_NONE. If a dead client
 * left a token there for the same wish, this fills `token`. A NULL `wish` matches no token. */
int seat_file_take(const char *server, const struct seat_wish *wish, struct seat_token *token);

/* These accept SEAT_FILE_NONE. */
void seat_file_write(int file, const struct seat_wish *wish, const struct seat_token *token);
void seat_file_clear(int file);

/* Moves the tokens that dead clients left under one server's name to another's. */
void seat_file_move_all(const char *old_server, const char *server);
