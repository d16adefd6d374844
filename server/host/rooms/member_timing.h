/* What the server knows of one member's link. Only timing.c changes it. It is apart from timing.h
 * so that room.h can read it. */
#pragma once

#include <stdlib.h>

#include "proto/message.h"

/* A player is still credited with what a stand-in does during a stall of up to this long. */
enum { STALL_FORGIVEN_MS = 10000 };

struct timing {
    struct probe latest; /* The client's own measurements. */
    int shown_delay_ms;  /* As the room was told it. */
    int64_t probed_at;   /* When the latest probe arrived, or 0 if none has. */
    bool owes_answer;

    int64_t silent_ms, silence_counted_at; /* Time in play since that probe. */
    bool stalled;

    struct move held[HELD_MOVES_MAX]; /* In the order in which they came. */
    int held_count;
    struct bytes receipts; /* `taken` frames that wait for the next diff. */
};

static inline void timing_free(struct timing *timing)
{
    if (timing)
        bytes_free(&timing->receipts);
    free(timing);
}
