#include "games/decisions.h"

#include <assert.h>

/* Returns 0 if the seat has nothing to decide, and otherwise a number that identifies the decision.
 * A prompt is identified by its step, because a game may prompt one piece twice in a turn and show
 * the same view both times. */
static inline uint64_t decision_number(struct position position, int seat)
{
    assert(seat >= 0 && seat < SEATS_MAX);
    uint64_t number = game_decision(position.game, position.view, seat);
    bool is_prompt = number != 0 && position.game->schema->pace == PACE_TURNS;
    return is_prompt ? (uint64_t)position.step + 1 : number;
}

static bool is_thinking(const struct decisions *decisions, int seat)
{
    return decisions->thinking >> seat & 1U;
}

static bool is_open(const struct decisions *decisions, uint64_t number, int seat)
{
    return number != 0 && number != decisions->taken[seat] && !is_thinking(decisions, seat);
}

static bool take(struct decisions *decisions, uint64_t number, int seat)
{
    if (!is_open(decisions, number, seat))
        return false;
    decisions->taken[seat] = number;
    return true;
}

bool decisions_is_open(const struct decisions *decisions, struct position position, int seat)
{
    return is_open(decisions, decision_number(position, seat), seat);
}

bool decisions_is_current(const struct decisions *decisions, struct position position, int seat)
{
    uint64_t number = decision_number(position, seat);
    return number != 0 && number == decisions->taken[seat];
}

bool decisions_take(struct decisions *decisions, struct position position, int seat)
{
    return take(decisions, decision_number(position, seat), seat);
}

unsigned decisions_take_all(struct decisions *decisions, const struct position *position)
{
    unsigned seats = 0;
    for (int seat = 0; seat < position->view->seat_count; seat++)
        seats |= (unsigned)take(decisions, decision_number(*position, seat), seat) << seat;
    return seats;
}

bool decisions_begin_thinking(struct decisions *decisions, struct position position, int seat)
{
    if (!decisions_take(decisions, position, seat))
        return false;
    decisions->thinking |= 1U << seat;
    return true;
}

bool decisions_end_thinking(struct decisions *decisions, struct position position, int seat)
{
    assert(is_thinking(decisions, seat));
    decisions->thinking &= ~(1U << seat);
    if (!decisions_is_current(decisions, position, seat))
        decisions_reopen(decisions, seat);
    return decisions->taken[seat] != 0;
}

void decisions_reopen(struct decisions *decisions, int seat)
{
    assert(seat >= 0 && seat < SEATS_MAX);
    decisions->taken[seat] = 0;
}

void decisions_reopen_all(struct decisions *decisions)
{
    *decisions = (struct decisions){.thinking = decisions->thinking};
}
