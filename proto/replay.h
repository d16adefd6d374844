/* Reads a replay, which is REPLAY_MAGIC followed by frames as on the wire. See docs/formats.md. */
#pragma once

#include "proto/codec.h"

#define REPLAY_MAGIC "terrarium replay\n"

enum { REPLAY_FILE_MAX = 256 * 1024 * 1024 };

enum replay_status {
    REPLAY_MESSAGE,
    REPLAY_ENDED,     /* At the end mark. */
    REPLAY_CUT_SHORT, /* The bytes ran out before the end mark. */
    REPLAY_DAMAGED,
};

/* Borrows the bytes. To go back, set `rest` to a value that it had before. */
struct replay {
    struct slice rest;
    struct decoder *decoder;
};

/* Takes REPLAY_MAGIC off the front of `bytes`, or fails if it is not there. */
bool replay_take_magic(struct slice *bytes, struct failure *why);

/* Checks the magic and the version, and decodes the replay_start message. Call replay_close
 * whether or not it fails. */
bool replay_open(struct replay *replay, struct slice bytes, struct message *start,
                 struct failure *why);

/* The message lasts until the next call. Fills `why` for a replay that is cut short or damaged. */
enum replay_status replay_next(struct replay *replay, struct message *message, struct failure *why);

void replay_close(struct replay *replay);
