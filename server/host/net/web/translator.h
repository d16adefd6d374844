/* Turns the frames that the server sends into WebSocket messages of JSON.
 *
 * A room gives the same frames to all its members, though a crowd gets them over some time. Recent
 * translations are kept, under the frame's own bytes, so a diff is converted once for all the
 * browsers in its room, and the rooms need not know that there are any. */
#pragma once

#include "proto/codec.h"

enum {
    TRANSLATIONS_BYTES = 4 * 1024 * 1024, /* Kept besides the two latest, whatever their size. */
    REPLAY_REMAINDERS_MAX = 64 * 1024 * 1024,
};

/* One serves all connections. All zeroes is ready for use. */
struct translator {
    struct decoder *decoder;
    struct translation *recent;         /* A hash table, which lists the oldest first. */
    struct replay_progress *unfinished; /* Those with a remainder, the longest idle first. */
    size_t recent_bytes, remainder_bytes;
    uint64_t conversions;
};

/* The replay that one connection is fetching. A piece may end in the middle of a frame. */
struct replay_progress {
    int64_t id, next_offset;
    struct bytes remainder;
    struct replay_progress *prev, *next;
};

void translator_send(struct translator *translator, struct slice frames,
                     struct replay_progress *replay, struct bytes *out);

void translator_forget_replay(struct translator *translator, struct replay_progress *replay);
void translator_free(struct translator *translator);
