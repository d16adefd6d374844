/* How good a position is for one snake, set against one rival: the expert's judgement. */
#pragma once

#include "games/snake/terrain.h"

/* No position in which both still play is worth as much as this, either way. */
enum { APPRAISAL_DECISIVE = 100000000 };

/* Working memory, for boards of one size. */
struct appraiser {
    struct terrain terrain;
    struct walk mine, theirs;
};

void appraiser_init(struct appraiser *appraiser, const struct snake_match *match);
void appraiser_free(struct appraiser *appraiser);

/* `seat` is alive. `rival` is a living snake, or SEAT_NONE. Higher is better. */
int appraise(struct appraiser *appraiser, const struct snake_match *match, int seat, int rival);

/* The fewest steps between two cells, were nothing in the way. */
int snake_distance(const struct snake_match *match, struct cell a, struct cell b);
