/* How a player's predator moves in a safari. The rules and the client's forecast both use this.
 *
 * It steps once a tick, and takes turns from a queue as a snake does. It has no neck, so it may
 * turn straight back. */
#pragma once

#include "base/snake_motion.h"

/* Where a step leads. A step into a wall is wasted. */
static inline struct cell safari_step(struct cell from, enum direction way, int width, int height,
                                      bool wraps)
{
    bool is_open = wraps || cell_inside(cell_step(from, way), width, height);
    return is_open ? cell_step_wrapped(from, way, width, height) : from;
}

/* A view shows the queue as a number, with a decimal digit for each turn: 1 more than its
 * direction. The last digit is the next turn. */
static inline int64_t safari_turns_pack(const struct snake_turns *turns)
{
    int64_t digits = 0;
    for (int i = turns->count; i-- > 0;)
        digits = digits * 10 + turns->ways[i] + 1;
    return digits;
}

/* Any number gives a valid queue. */
static inline struct snake_turns safari_turns_unpack(int64_t digits)
{
    struct snake_turns turns = {0};
    for (; digits > 0 && turns.count < SNAKE_QUEUE_MAX; digits /= 10)
        turns.ways[turns.count++] = (enum direction)((digits % 10 + 3) % DIRECTION_COUNT);
    return turns;
}
