#include "library/stepper.h"

#include <assert.h>

/* A call must return even if the caller's seats never have another decision, as when a snake finds
 * no room to come back. The match is stopped after this many ticks or moves without one. */
enum { WAIT_MAX = 10000 };

static_assert((int)TERRARIUM_SEATS_MAX == SEATS_MAX && (int)TERRARIUM_LEFT == DIRECTION_LEFT,
              "terrarium.h repeats these");

void stepper_stop(struct terrarium_game *stepper, const char *reason)
{
    struct result result = {OUTCOME_STOPPED, SEAT_NONE};
    text_copy(result.reason, sizeof result.reason, reason);
    match_stop(&stepper->match, &result);
    match_publish_unseen(&stepper->match, true);
    memset(stepper->legal, 0, sizeof stepper->legal);
}

/* Whether the seat has lost, however the others play on. */
static bool has_lost_early(const struct match *match, int seat)
{
    const struct game *game = match->game;
    return match->view.seats[seat].place != 0 &&
           !(game->places_may_change && game->places_may_change(&match->view));
}

static bool have_all_agents_lost(const struct match *match, const struct lineup *lineup)
{
    for (int seat = 0; seat < match->view.seat_count; seat++) {
        if (!lineup->opponents[seat] && !has_lost_early(match, seat))
            return false;
    }
    return true;
}

/* Makes the opponents' moves, and returns whether the match must now wait for the caller. */
static bool take_decisions(struct terrarium_game *stepper, const struct lineup *lineup)
{
    struct match *match = &stepper->match;
    memset(stepper->legal, 0, sizeof stepper->legal);
    if (view_is_over(&match->view))
        return true;
    if (have_all_agents_lost(match, lineup)) {
        stepper_stop(stepper, "every agent is out");
        return true;
    }
    struct position position = match_position(match);
    bool waits = false;
    for (unsigned left = decisions_take_all(&stepper->decisions, &position); left;
         left &= left - 1) {
        int seat = __builtin_ctz(left);
        const struct strategy *opponent = lineup->opponents[seat];
        if (opponent)
            match_apply_bot_move(match, seat, match_decide(match, opponent, seat), NULL);
        else
            stepper->legal[seat] = (uint8_t)game_legal(match->game, &match->view, seat);
        waits |= !opponent;
    }
    return waits;
}

void stepper_start(struct terrarium_game *stepper, const struct lineup *lineup)
{
    decisions_reopen_all(&stepper->decisions);
    if (!take_decisions(stepper, lineup))
        stepper_resume(stepper, lineup);
}

void stepper_resume(struct terrarium_game *stepper, const struct lineup *lineup)
{
    bool waits = view_is_over(&stepper->match.view);
    for (int64_t left = WAIT_MAX; !waits && left > 0;) {
        int64_t advances = match_run_on(&stepper->match, left);
        left -= MAX_OF(advances, 1);
        waits = take_decisions(stepper, lineup);
    }
    if (!waits)
        stepper_stop(stepper, "no agent has had a move to make for too long");
}

uint8_t stepper_outcome(const struct terrarium_game *stepper, int seat)
{
    const struct view *view = &stepper->match.view;
    switch (view->result.outcome) {
    case OUTCOME_NONE:
        return has_lost_early(&stepper->match, seat) ? TERRARIUM_LOST : TERRARIUM_PLAYING;
    case OUTCOME_STOPPED:
        return has_lost_early(&stepper->match, seat) ? TERRARIUM_LOST : TERRARIUM_STOPPED;
    case OUTCOME_DRAW:
        return view->seats[seat].place > 1 ? TERRARIUM_LOST : TERRARIUM_DREW;
    default:
        return view_seat_won(view, seat) ? TERRARIUM_WON : TERRARIUM_LOST;
    }
}

void lineup_name_players(const struct lineup *lineup, int seat_count,
                         struct player players[SEATS_MAX])
{
    for (int seat = 0; seat < seat_count; seat++) {
        const struct strategy *opponent = lineup->opponents[seat];
        int number = 1;
        for (int earlier = 0; earlier < seat; earlier++)
            number += lineup->opponents[earlier] == opponent;
        players[seat] = (struct player){.connected = true, .bot = true};
        name_numbered(opponent ? opponent->name : "agent", number, players[seat].name);
    }
}
