/* A replay with random access to its frames. A frame is a snapshot or a diff, counted from 0.
 *
 * Opening reads the replay once and keeps copies of the view, called keyframes, so that a seek
 * costs one copy and a few diffs. When the keyframes outgrow their budget, every other one is
 * dropped. They leave out the history. It only ever gains rows, so the rows read on opening serve
 * them all. */
#pragma once

#include "proto/mirror.h"
#include "proto/replay.h"

enum { TIMELINE_FRAMES_MAX = 1 << 24, TIMELINE_BUDGET = 64 * 1024 * 1024 };

struct keyframe;

/* Where one seat's recorded answers are, in order. */
struct answer_index {
    struct answer_place {
        int frame; /* The one that it answers. */
        uint32_t offset;
    } * places;
    size_t count, capacity;
};

struct timeline {
    struct mirror mirror; /* Shows `frame`. */
    int frame, frame_count;
    struct failure problem; /* Why it stops before the match's end; empty if it does not. */

    struct slice bytes;
    struct replay replay;
    int32_t *turns; /* Each frame's turn. They never decrease. */
    size_t turn_capacity;
    struct keyframe *keyframes;
    size_t keyframe_count, keyframe_capacity;
    size_t keyframe_bytes;
    struct answer_index answers[SEATS_MAX];
};

/* Borrows the bytes, and starts at frame 0. The keyframes take about `budget` bytes at most. It
 * fails only if there is no frame to show. Call timeline_close either way. */
bool timeline_open(struct timeline *timeline, struct slice bytes, size_t budget,
                   struct failure *why);

/* Goes to that frame, or to the nearest one that exists. */
void timeline_seek(struct timeline *timeline, int frame);

/* Returns the first frame of that turn or a later one, or frame_count if there is none. */
int timeline_find_turn(const struct timeline *timeline, int64_t turn);

/* The number of seats whose bots' answers were recorded. */
int timeline_count_answering_seats(const struct timeline *timeline);

/* Finds the seat's answer to the current frame, or else to the latest before it that has one.
 * Returns that frame, or -1. The answer points into the replay. */
int timeline_latest_answer(struct timeline *timeline, int seat, struct replay_answer *answer);

/* Returns the replay's bytes from the start, up to and including the current frame. */
struct slice timeline_so_far(const struct timeline *timeline);

void timeline_close(struct timeline *timeline);
