#include "sim/seated_bot.h"

#include <assert.h>
#include <inttypes.h>

#include "io/stderr_relay.h"
#include "proto/codec.h"

/* A program forfeits at this many time-outs in one match, or a slow one would take all day. A
 * web bot never forfeits, as in Battlesnake. */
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

    bool is_too_slow = conduct->timeouts == MATCH_TIMEOUTS_MAX && !bot_is_web(seated->bot);
    conduct->broken = answer->broken || is_too_slow;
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
static void spend_time(struct seated_bot *seated, int64_t took_us, int64_t turn)
{
    struct bot_conduct *conduct = seated->conduct;
    int budget_ms = seated->args->budget_ms;
    seated->spent_us += conduct->moves > 1 ? took_us : 0;
    if (budget_ms == 0 || conduct->broken || seated->spent_us / 1000 < budget_ms)
        return;
    conduct->timeouts++;
    conduct->broken = true;
    failure_set(&seated->why_broken, "used up its %d ms for the game in %" PRId64 " moves",
                budget_ms, conduct->moves);
    complain(seated, COMPLAINT_TOO_SLOW, turn, seated->why_broken.text);
}

static struct bot_question question_for(const struct seated_bot *seated, const struct view *view,
                                        unsigned legal)
{
    return (struct bot_question){
        {seated->args->game->schema, view, PHASE_PLAYING, seated->players, seated->seat, legal},
        seated->web};
}

/* Answers stop well before the log is full, so that a talkative bot cannot cut its replay short. */
static void record_answer(struct match *match, int seat, const struct program_answer *answer)
{
    static_assert((int)RELAY_KEPT_MAX <= (int)ANSWER_ERRORS_MAX, "a replay must hold what is kept");
    if (!match->recording || match->log.size > MATCH_LOG_MAX / 2)
        return;
    struct message record;
    record.type = MESSAGE_REPLAY_ANSWER;
    record.answer = (struct replay_answer){seat, answer->answered, answer->way, answer->took_us,
                                           .errors = answer->errors};
    text_copy(record.answer.fault, sizeof record.answer.fault, answer->why.text);
    message_encode(&record, &match->log);
}

/* Returns whether there is a move to make. */
static bool ask_program(struct seated_bot *seated, struct match *match, enum direction *way)
{
    const struct game *game = seated->args->game;
    const struct view *view = &match->view;
    unsigned legal = game_legal(game, view, seated->seat);
    if (!seated->runner)
        seated->runner = runner_start(seated->bot->command, seated->players[seated->seat].name,
                                      seated->args->limits);
    struct bot_question question = question_for(seated, view, legal);
    struct program_answer answer = runner_ask(seated->runner, &question);
    if (answer.fault != FAULT_NONE)
        note_fault(seated, &answer, view->turn);
    spend_time(seated, answer.took_us, view->turn);
    *way = answer.way;
    bool is_legal = answer.answered && (legal & direction_bit(answer.way));
    if (answer.answered && !is_legal) {
        note_illegal_move(seated, answer.way, legal, view->turn);
        failure_set(&answer.why, "made an illegal move");
    }
    record_answer(match, seated->seat, &answer);
    if (is_legal)
        return true;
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
    else if (!ask_program(seated, match, &way))
        return;
    struct failure why;
    if (match_apply_bot_move(match, seated->seat, way, &why))
        return;
    seated->conduct->faults++;
    failure_prefix(&why, "moved %s, which the rules refused: ", direction_name(way));
    complain(seated, COMPLAINT_REFUSED, match->view.turn, why.text);
}

void seated_bot_leave(struct seated_bot *seated, const struct view *view)
{
    if (!seated->runner)
        return;
    struct bot_question question = question_for(seated, view, 0);
    if (view_is_over(view))
        runner_end_match(seated->runner, &question);
    runner_stop(seated->runner);
    seated->runner = NULL;
}
