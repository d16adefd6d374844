/* Whose decision it is, and which decisions of a match have already been taken.
 *
 * Rooms, the simulator, the network bot and the library all step a match by asking this module. A
 * caller that answers at once calls decisions_take. One that thinks on another thread calls
 * decisions_begin_thinking, and decisions_end_thinking when the answer is back. */
#pragma once

#include "games/game.h"

/* A match as it was last published, or as a client's mirror holds it. */
struct position {
    const struct game *game;
    const struct view *view;
    int64_t step; /* The number of diffs that led to the view. */
};

/* All zeroes means that no decision has been taken. Use it from one thread at a time. */
struct decisions {
    uint64_t taken[SEATS_MAX]; /* Each seat's latest decision that was taken, or 0. */
    unsigned thinking;         /* A bit for each seat whose answer has not come back yet. */
};

/* Whether `seat` has a decision that has not been taken, and is not still thinking about one. */
bool decisions_is_open(const struct decisions *decisions, struct position position, int seat);

/* Whether the decision that `seat` took is still the one that it faces. */
bool decisions_is_current(const struct decisions *decisions, struct position position, int seat);

/* Takes the seat's decision if it is open, and returns whether it was. */
bool decisions_take(struct decisions *decisions, struct position position, int seat);

/* Takes every decision that is open, and returns a bit for each seat that had one. */
unsigned decisions_take_all(struct decisions *decisions, const struct position *position);

/* As decisions_take, but the seat cannot take another until decisions_end_thinking. */
bool decisions_begin_thinking(struct decisions *decisions, struct position position, int seat);

/* Returns whether the answer is still wanted. It is not if the match has moved past that decision,
 * or if the decision was reopened in the meantime. */
bool decisions_end_thinking(struct decisions *decisions, struct position position, int seat);

/* Lets the seat's decision be taken again, as when its answer was dropped during a pause. */
void decisions_reopen(struct decisions *decisions, int seat);

/* Reopens every seat's decision. Call it for a new match, whose steps count from 0 again. */
void decisions_reopen_all(struct decisions *decisions);
