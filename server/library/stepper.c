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

static bool are_all_agents_out(const struct view *view, const struct lineup *lineup)
{
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (!lineup->opponents[seat] && view->seats[seat].place == 0)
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
    if (are_all_agents_out(&match->view, lineup)) {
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
    int place = view->seats[seat].place;
    switch (view->result.outcome) {
    case OUTCOME_NONE:
        return place ? TERRARIUM_LOST : TERRARIUM_PLAYING;
    case OUTCOME_STOPPED:
        return place ? TERRARIUM_LOST : TERRARIUM_STOPPED;
    case OUTCOME_DRAW:
        return place > 1 ? TERRARIUM_LOST : TERRARIUM_DREW;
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
