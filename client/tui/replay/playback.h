/* When each frame of a replay is due: a game of turns at an even pace, and any other by its turns
 * and its recorded interval. It reads no clock; times are given to it, in milliseconds. */
#pragma once

#include "tui/replay/timeline.h"

enum { PLAYBACK_SPEED_COUNT = 9, PLAYBACK_NORMAL_SPEED = 2 };

struct playback {
    const struct timeline *timeline;
    bool playing;
    int speed; /* From 0 to PLAYBACK_SPEED_COUNT - 1, each twice the last. */

    int64_t position; /* In the match's milliseconds, times four for the slowest speed's sake. */
    uint64_t position_at_ms;
};

/* Takes the time from the timeline's current frame; call it after a seek or a pause. */
void playback_restart(struct playback *playback, uint64_t now_ms);

/* The frame to show now, which is never an earlier one. */
int playback_advance(struct playback *playback, uint64_t now_ms);

/* Until the frame after the timeline's current one, which must exist. */
int playback_wait_ms(const struct playback *playback);

/* 1 for the recorded speed. */
double playback_factor(const struct playback *playback);
