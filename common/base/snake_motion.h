/* How a snake moves when nothing gets in its way: when it steps, and which way.
 *
 * Snake's rules and the client's forecast of its own snake both call these functions, so the two
 * cannot disagree. `fast` and `slow` are the last ticks that those effects cover, and at most one
 * of them is not 0. */
#pragma once

#include <assert.h>

#include "base/game_facts.h"
#include "base/grid.h"
#include "base/macros.h"

enum {
    SNAKE_QUEUE_MAX = 3,
    SNAKE_JET_CELLS = 3,

    /* Ticks between steps. */
    SNAKE_PACE_FAST = 2,
    SNAKE_PACE_NORMAL = 3,
    SNAKE_PACE_SLOW = 5,

    SNAKE_EFFECT_TICKS = 6000 / SNAKE_TICK_MS,
};

/* The turns that a snake has been given and has not made yet. It makes one on each step. */
struct snake_turns {
    enum direction ways[SNAKE_QUEUE_MAX];
    int count;
};

/* Where the snake will be heading once it has made every queued turn. */
static inline enum direction snake_turns_last(const struct snake_turns *turns,
                                              enum direction heading)
{
    return turns->count ? turns->ways[turns->count - 1] : heading;
}

/* The directions that would not lead back into the neck, after the turns already queued. `body` has
 * at least two cells, head first. */
static inline unsigned snake_turns_allowed(const struct snake_turns *turns, enum direction heading,
                                           const struct cell *body)
{
    if (turns->count == 0 && cell_equal(body[0], body[1]))
        return DIRECTIONS_ALL; /* A snake that is still coiled has no neck. */
    return DIRECTIONS_ALL & ~direction_bit(direction_opposite(snake_turns_last(turns, heading)));
}

/* Queues a turn, unless it changes nothing or finds the queue full. */
static inline void snake_turns_push(struct snake_turns *turns, enum direction heading,
                                    enum direction way)
{
    if (turns->count == SNAKE_QUEUE_MAX)
        return;
    bool is_a_turn = way != snake_turns_last(turns, heading);
    turns->ways[turns->count] = way; /* It is kept only if it is counted, which takes no branch. */
    turns->count += is_a_turn;
}

/* The same, but it also ignores a turn into the neck. */
static inline void snake_turns_add(struct snake_turns *turns, enum direction heading,
                                   const struct cell *body, enum direction way)
{
    if (snake_turns_allowed(turns, heading, body) & direction_bit(way))
        snake_turns_push(turns, heading, way);
}

/* Returns the way that the next step goes, and uses up the turn that says so, if there is one. */
static inline enum direction snake_turns_take(struct snake_turns *turns, enum direction heading)
{
    const enum direction choices[] = {heading, turns->ways[0]};
    bool has_turn = turns->count > 0;
    turns->count -= has_turn;
    for (int i = 1; i < SNAKE_QUEUE_MAX; i++)
        turns->ways[i - 1] = turns->ways[i];
    return choices[has_turn];
}

/* Ticks between steps, as of tick `turn`. */
static inline int snake_pace_on(int64_t turn, int64_t fast, int64_t slow)
{
    if (turn <= fast)
        return SNAKE_PACE_FAST;
    return turn <= slow ? SNAKE_PACE_SLOW : SNAKE_PACE_NORMAL;
}

/* A change of pace begins on a step and lasts a whole number of steps, so it ends on one too.
 * Counting from that end gives the whole schedule, so a diff need not carry a timer. */
static_assert(SNAKE_EFFECT_TICKS % SNAKE_PACE_FAST == 0 &&
                  SNAKE_EFFECT_TICKS % SNAKE_PACE_SLOW == 0,
              "fast and slow must end on a step");

/* The ticks from `turn` to the next on which the snake steps: at least 1, and at most its pace. */
static inline int snake_steps_in(int64_t turn, int64_t fast, int64_t slow)
{
    int64_t end = MAX_OF(fast, slow);
    if (turn >= end)
        return SNAKE_PACE_NORMAL - (int)((uint64_t)(turn - end) % SNAKE_PACE_NORMAL);
    return 1 + (int)((end - turn - 1) % snake_pace_on(turn + 1, fast, slow));
}

static inline bool snake_steps_on(int64_t turn, int64_t fast, int64_t slow)
{
    return snake_steps_in(turn - 1, fast, slow) == 1;
}
