/* Chooses a bot's moves, by a strategy or by asking a program.
 *
 * Anything that may take long runs on a worker thread, on a copy of the state, so that heartbeats
 * go on meanwhile. A decider thinks about one decision at a time. */
#pragma once

#include "bot/args.h"

struct decider;

enum { NOT_TIMED = -1 };

struct decider_answer {
    bool has_move; /* In real time, a program that gives no usable answer makes no move. */
    enum direction way;
    int took_ms;            /* NOT_TIMED unless the move is a program's own. */
    struct failure problem; /* Empty, or something to tell the user. */
    bool fatal;             /* The decider can make no more moves, because of `problem`. */
};

/* Starts the program, if `args` names one. It borrows `args`. */
struct decider *decider_new(uv_loop_t *loop, const struct bot_args *args,
                            void (*on_answer)(void *context, const struct decider_answer *answer),
                            void *context);

/* `seat` must have a decision. For a cheap strategy, on_answer runs before this returns. */
void decider_think(struct decider *decider, const struct game *game, const struct mirror *mirror,
                   int seat);

/* Passes a match's result on to the program. The view must have passed the game's check. */
void decider_end_match(struct decider *decider, const struct game *game,
                       const struct mirror *mirror, int seat);

/* How long the room gives a bot for a move, or 0 for no limit. */
int decider_time_ms(const struct game *game, const struct room_state *room);

/* Ends the program, so let the loop run to its end. on_answer may call this, and does not run after
 * it. */
void decider_free(struct decider *decider);
