#include "sim/seat.h"

#include <inttypes.h>
#include <stdlib.h>

#include "proto/state_json.h"
#include "sim/pool.h"

static void complain(struct seat *seat, int kind, int64_t turn, const char *what)
{
    if (seat->conduct->complaints[kind])
        return;
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "turn %" PRId64 ": %s %s", turn, seat->bot->name, what);
    seat->conduct->complaints[kind] = memory_copy_text(text);
}

static void note_fault(struct seat *seat, const struct program_answer *answer, int64_t turn)
{
    struct conduct *conduct = seat->conduct;
    enum program_fault fault = answer->fault;
    if (fault == FAULT_LATE || fault == FAULT_HUNG || fault == FAULT_DEAF)
        conduct->timeouts++;
    else
        conduct->faults++;
    complain(seat, (int)fault, turn, answer->why.text);

    conduct->broken = answer->broken || conduct->timeouts == SEAT_TIMEOUTS_MAX;
    if (answer->broken) {
        seat->breakage = answer->why;
    } else if (conduct->broken) {
        failure_set(&seat->breakage, "timed out %d times; --move-time allows more than %d ms",
                    SEAT_TIMEOUTS_MAX, seat->plan->move_ms);
        complain(seat, COMPLAINT_TOO_SLOW, turn, seat->breakage.text);
    }
}

static void note_illegal_move(struct seat *seat, enum direction way, unsigned legal, int64_t turn)
{
    struct bytes what = {0};
    bytes_printf(&what, "made an illegal move, %s; the legal ones were", direction_name(way));
    for (enum direction each = DIRECTION_UP; each <= DIRECTION_LEFT; each++) {
        if (legal & direction_bit(each))
            bytes_printf(&what, " %s", direction_name(each));
    }
    seat->conduct->faults++;
    complain(seat, COMPLAINT_ILLEGAL, turn, bytes_text(&what));
    bytes_free(&what);
}

static bool ask_program(struct seat *seat, const struct view *view, unsigned legal,
                        enum direction *way)
{
    const struct plan *plan = seat->plan;
    if (!seat->program)
        seat->program =
            program_start(seat->bot->command,
                          (struct program_limits){plan->move_ms, plan->start_ms, &pool_stopping});
    seat->line.size = 0;
    state_json(&(struct state_report){plan->game->schema, view, PHASE_PLAYING, seat->players,
                                      seat->number, legal},
               &seat->line);
    struct program_answer answer = program_ask(seat->program, bytes_slice(&seat->line));
    if (answer.fault != FAULT_NONE)
        note_fault(seat, &answer, view->turn);
    if (!answer.answered)
        return false;
    *way = answer.way;
    if (legal & direction_bit(answer.way))
        return true;
    note_illegal_move(seat, answer.way, legal, view->turn);
    return false;
}

bool seat_decide(struct seat *seat, const struct view *view, enum direction *way)
{
    const struct game *game = seat->plan->game;
    uint64_t decision = game_decision(game, view, seat->number);
    if (decision == 0 || decision == seat->last_decision || seat->conduct->broken)
        return false;
    seat->last_decision = decision;
    seat->conduct->moves++;
    if (seat->bot->strategy) {
        *way = strategy_decide(seat->bot->strategy, view, seat->number);
        return true;
    }
    unsigned legal = game_legal(game, view, seat->number);
    if (ask_program(seat, view, legal, way))
        return true;
    *way = direction_first(legal);
    return game->schema->pace == PACE_TURNS && !seat->conduct->broken;
}

void seat_leave(struct seat *seat)
{
    program_stop(seat->program);
    bytes_free(&seat->line);
}

void conduct_free(struct conduct *conduct)
{
    for (int i = 0; i < COMPLAINT_COUNT; i++)
        free(conduct->complaints[i]);
}
