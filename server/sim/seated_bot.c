#include "sim/seated_bot.h"

#include <inttypes.h>
#include <uv.h>

#include "proto/state_json.h"

/* A program forfeits at this many time-outs in one match, or a slow one would take all day. */
enum { MATCH_TIMEOUTS_MAX = 10 };

static void complain(struct seated_bot *seated, int kind, int64_t turn, const char *what)
{
    if (seated->conduct->complaints[kind])
        return;
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "turn %" PRId64 ": %s %s", turn, seated->bot->name, what);
    seated->conduct->complaints[kind] = memory_copy_text(text);
}

static void note_fault(struct seated_bot *seated, const struct program_answer *answer, int64_t turn)
{
    struct bot_conduct *conduct = seated->conduct;
    enum program_fault fault = answer->fault;
    if (fault == FAULT_LATE || fault == FAULT_HUNG || fault == FAULT_NOT_READING)
        conduct->timeouts++;
    else
        conduct->faults++;
    complain(seated, (int)fault, turn, answer->why.text);

    conduct->broken = answer->broken || conduct->timeouts == MATCH_TIMEOUTS_MAX;
    if (answer->broken) {
        seated->why_broken = answer->why;
    } else if (conduct->broken) {
        failure_set(&seated->why_broken, "timed out %d times; --move-time allows more than %d ms",
                    MATCH_TIMEOUTS_MAX, seated->args->limits.move_ms);
        complain(seated, COMPLAINT_TOO_SLOW, turn, seated->why_broken.text);
    }
}

static void note_illegal_move(struct seated_bot *seated, enum direction way, unsigned legal,
                              int64_t turn)
{
    struct bytes what = {0};
    bytes_printf(&what, "made an illegal move, %s; the legal ones were", direction_name(way));
    for (enum direction each = DIRECTION_UP; each <= DIRECTION_LEFT; each++) {
        if (legal & direction_bit(each))
            bytes_printf(&what, " %s", direction_name(each));
    }
    seated->conduct->faults++;
    complain(seated, COMPLAINT_ILLEGAL, turn, bytes_text(&what));
    bytes_free(&what);
}

/* Charges an answer to --time-budget. The first is free, since it includes the program's start. */
static void spend_time(struct seated_bot *seated, uint64_t asked_ns, int64_t turn)
{
    struct bot_conduct *conduct = seated->conduct;
    int budget_ms = seated->args->budget_ms;
    seated->spent_ns += conduct->moves > 1 ? uv_hrtime() - asked_ns : 0;
    if (budget_ms == 0 || conduct->broken || seated->spent_ns / 1000000 < (uint64_t)budget_ms)
        return;
    conduct->timeouts++;
    conduct->broken = true;
    failure_set(&seated->why_broken, "used up its %d ms for the game in %" PRId64 " moves",
                budget_ms, conduct->moves);
    complain(seated, COMPLAINT_TOO_SLOW, turn, seated->why_broken.text);
}

/* Returns whether there is a move to make. */
static bool ask_program(struct seated_bot *seated, const struct view *view, enum direction *way)
{
    const struct game *game = seated->args->game;
    unsigned legal = game_legal(game, view, seated->seat);
    if (!seated->program)
        seated->program = program_start(seated->bot->command, seated->args->limits);
    struct bytes line = {0};
    state_json(&(struct state_report){game->schema, view, PHASE_PLAYING, seated->players,
                                      seated->seat, legal},
               &line);
    uint64_t asked_ns = uv_hrtime();
    struct program_answer answer = program_ask(seated->program, bytes_slice(&line));
    bytes_free(&line);
    if (answer.fault != FAULT_NONE)
        note_fault(seated, &answer, view->turn);
    spend_time(seated, asked_ns, view->turn);
    *way = answer.way;
    if (answer.answered && (legal & direction_bit(answer.way)))
        return true;
    if (answer.answered)
        note_illegal_move(seated, answer.way, legal, view->turn);
    return !seated->conduct->broken && game_default_move(game, view, seated->seat, way);
}

void seated_bot_move(struct seated_bot *seated, struct match *match)
{
    enum direction way;
    if (seated->conduct->broken) {
        if (game_default_move(match->game, &match->view, seated->seat, &way))
            match_apply_bot_move(match, seated->seat, way, NULL);
        return;
    }
    seated->conduct->moves++;
    if (seated->bot->strategy)
        way = match_decide(match, seated->bot->strategy, seated->seat);
    else if (!ask_program(seated, &match->view, &way))
        return;
    struct failure why;
    if (match_apply_bot_move(match, seated->seat, way, &why))
        return;
    seated->conduct->faults++;
    failure_prefix(&why, "moved %s, which the rules refused: ", direction_name(way));
    complain(seated, COMPLAINT_REFUSED, match->view.turn, why.text);
}
