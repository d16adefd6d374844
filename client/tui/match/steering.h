/* Direction keys in a game of turns. A key typed while one's own move is on its way is kept for the
 * next prompt; one typed during someone else's prompt is dropped. */
#pragma once

#include "link/link.h"

enum { TYPED_AHEAD_MAX = 16 };

/* All zeroes is no move on its way. */
struct steering {
    bool in_flight;
    enum direction typed[TYPED_AHEAD_MAX];
    int typed_count;
};

/* False if it was dropped because the move is not this keyboard's. */
bool steering_press(struct steering *steering, struct link *link, enum direction way);

/* Call when the move on its way has been answered, by a new step or a refusal. */
void steering_answered(struct steering *steering, struct link *link);
