/* Chooses a bot's moves, by a strategy or by asking a program.
 *
 * Whatever may take long runs on a worker thread, on a copy of the state, so that heartbeats go on
 * meanwhile. A mind thinks about one decision at a time. */
#pragma once

#include "bot/plan.h"
#include "games/game.h"

struct mind;

struct thought {
    bool has_move; /* Without one, a snake keeps its heading. */
    enum direction way;
    struct failure problem; /* Empty, or something to tell the user. */
    bool fatal;             /* The problem is the end of this mind. */
};

/* Starts the plan's program, if it has one. Borrows the plan. */
struct mind *mind_new(uv_loop_t *loop, const struct plan *plan,
                      void (*on_thought)(void *context, const struct thought *thought),
                      void *context);

/* `seat` must have a decision. For a quick strategy, on_thought runs before this returns. */
void mind_think(struct mind *mind, const struct game *game, const struct mirror *mirror, int seat);

/* Ends the program. on_thought does not run after this, and may call it. */
void mind_free(struct mind *mind);
