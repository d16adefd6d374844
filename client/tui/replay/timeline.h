/* A replay that can be entered at any frame. A frame is a snapshot or a diff, counted from 0.
 *
 * Opening reads it once and keeps copies of the view along the way, so a seek is one copy and a few
 * diffs. When the copies outgrow their budget every other one goes. They leave out the history: it
 * only ever gains rows, so the rows read on opening serve every frame. */
#pragma once

#include "proto/mirror.h"
#include "proto/replay.h"

enum { TIMELINE_FRAMES_MAX = 1 << 24, TIMELINE_BUDGET = 64 * 1024 * 1024 };

struct keyframe;

struct timeline {
    struct mirror mirror; /* At `frame`. */
    int frame, frame_count;
    struct failure flaw; /* Why it stops before the match's end; empty if it does not. */

    struct slice bytes;
    struct replay replay;
    int32_t *turns; /* Of each frame, and never falling. */
    size_t turn_capacity;
    struct keyframe *keyframes;
    size_t keyframe_count, keyframe_capacity;
    size_t keyframe_bytes;
};

/* Borrows the bytes, and starts at frame 0. Its copies take about `budget` bytes at most. It fails
 * only if there is no frame to show. Call timeline_close either way. */
bool timeline_open(struct timeline *timeline, struct slice bytes, size_t budget,
                   struct failure *why);

/* A frame that there is not stands for the nearest that there is. */
void timeline_seek(struct timeline *timeline, int frame);

/* The first frame of that turn or a later one; frame_count if there is none. */
int timeline_find_turn(const struct timeline *timeline, int64_t turn);

/* The start of the replay, up to and including the current frame. */
struct slice timeline_so_far(const struct timeline *timeline);

void timeline_close(struct timeline *timeline);
