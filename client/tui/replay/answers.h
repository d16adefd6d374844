/* The viewer's panel of what each bot answered, how long it took, and what it printed on stderr. */
#pragma once

#include "tui/replay/timeline.h"
#include "tui/term/draw.h"

enum answers_size { ANSWERS_BRIEF, ANSWERS_WHOLE, ANSWERS_HIDDEN, ANSWERS_SIZE_COUNT };

/* All zeroes at first. */
struct answers_panel {
    enum answers_size size;
    int scrolled; /* The rows that are above the top of a whole panel. */
};

/* Takes the rows that it uses off `body`, which are none if the replay has no answers. */
void answers_draw(struct answers_panel *panel, struct timeline *timeline, struct area *body);
