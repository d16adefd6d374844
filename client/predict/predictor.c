#include "predict/predictor.h"

#include "predict/safari_forecast.h"

enum {
    /* The first probes follow each other closely, so that the clock is ready for a match. */
    FIRST_PROBES = 8,
    FIRST_PROBE_GAP_MS = 40,
    PROBE_GAP_MS = 400,
    PROBE_WITH_MOVE_GAP_MS = 150,

    /* A question that has waited this long, or for the delay and the slack, shows a stall. With the
     * gap before it, that is under a second. */
    STALL_MS = 500,
    STALL_SLACK_MS = 250,

    COAST_MS = 450, /* How long a snake goes on when no diff comes. */
    AHEAD_MAX_TICKS = 128,
    UNDRAWN_TICKS_MAX = 2, /* If the screen is further behind the clock, stamps follow the clock. */
};

static bool is_real_time(const struct mirror *mirror)
{
    return mirror->entered && mirror->entered->schema.pace == PACE_TICKS;
}

static bool is_running(const struct mirror *mirror)
{
    return is_real_time(mirror) && mirror->has_view && mirror->room.phase == PHASE_PLAYING &&
           mirror->room.interval_ms > 0 && !view_is_over(&mirror->view);
}

/* Whether this player steers a snake or a predator in that seat, which is then drawn ahead. */
static bool steers(const struct mirror *mirror, int seat)
{
    return mirror_holds_seat(mirror, seat) && !mirror->room.players[seat].stand_in &&
           (snake_forecast_knows(&mirror->entered->schema) ? snake_forecast_is_alive(mirror, seat)
                                                           : safari_forecast_applies(mirror, seat));
}

/* Messages */

static void forget_moves(struct predictor *predictor)
{
    predictor->move_count = 0;
    memset(predictor->queues, 0, sizeof predictor->queues);
}

static void forget_schedule(struct predictor *predictor, const struct mirror *mirror)
{
    predictor->schedule.turn = predictor->shown_turn = 0;
    predictor->wants_schedule = is_running(mirror);
}

static void take_reading(struct predictor *predictor, const struct mirror *mirror,
                         const struct clock_reading *reading, int64_t now)
{
    bool is_moving = predictor->schedule.turn > 0 && !mirror->room.counting_down;
    server_clock_add(&predictor->clock, predictor->asked_at, now, reading, is_moving);
    predictor->schedule = *reading;
    predictor->wants_schedule = false;
    predictor->question = 0;
}

static void take_receipt(struct predictor *predictor, const struct mirror *mirror,
                         const struct taken *taken)
{
    int kept = 0;
    for (int i = 0; i < predictor->move_count; i++) {
        struct move move = predictor->moves[i];
        if (move.serial != taken->serial)
            predictor->moves[kept++] = move;
        else if (!taken->dropped && mirror->has_view)
            snake_queue_take_move(&predictor->queues[move.seat], mirror, move.seat, move.direction);
    }
    predictor->move_count = kept;
}

void predictor_receive(struct predictor *predictor, const struct mirror *mirror,
                       const struct message *message, int64_t now)
{
    predictor->heard_at = now;
    switch (message->type) {
    case MESSAGE_GREETING:
        predictor->server_keeps_time = message->greeting.keeps_time;
        break;
    case MESSAGE_PONG:
        if (predictor->question == MESSAGE_PING)
            predictor->question = 0;
        break;
    case MESSAGE_CLOCK:
        if (predictor->question == MESSAGE_PROBE)
            take_reading(predictor, mirror, &message->clock, now);
        break;
    case MESSAGE_TAKEN:
        take_receipt(predictor, mirror, &message->taken);
        break;
    case MESSAGE_SEATED:
    case MESSAGE_SNAPSHOT:
        forget_moves(predictor);
        forget_schedule(predictor, mirror);
        break;
    case MESSAGE_ROOM:
        if (!is_running(mirror) || predictor->schedule.turn == 0)
            forget_schedule(predictor, mirror);
        break;
    case MESSAGE_DIFF:
        for (int seat = 0; is_real_time(mirror) && seat < mirror->view.seat_count; seat++) {
            if (mirror_holds_seat(mirror, seat))
                snake_queue_follow(&predictor->queues[seat], mirror, seat);
        }
        break;
    default:
        break;
    }
}

/* Questions */

static bool is_warming_up(const struct predictor *predictor)
{
    return predictor->clock.sample_count < FIRST_PROBES;
}

static bool should_probe(const struct predictor *predictor, const struct mirror *mirror)
{
    return predictor->server_keeps_time &&
           (is_warming_up(predictor) || (is_real_time(mirror) && mirror->seats));
}

int64_t predictor_next_question(const struct predictor *predictor, const struct mirror *mirror)
{
    if (predictor->question)
        return PREDICTOR_NEVER;
    if (should_probe(predictor, mirror)) {
        bool is_urgent = is_warming_up(predictor) || predictor->wants_schedule;
        return predictor->asked_at + (is_urgent ? FIRST_PROBE_GAP_MS : PROBE_GAP_MS);
    }
    /* A spectator, or a player on an older server, asks only when the board has gone still. */
    return is_running(mirror) ? predictor->heard_at + PROBE_GAP_MS : PREDICTOR_NEVER;
}

bool predictor_ask(struct predictor *predictor, const struct mirror *mirror, int64_t now,
                   bool with_move, struct message *question)
{
    bool is_probe = should_probe(predictor, mirror);
    int64_t early = is_probe && with_move ? PROBE_GAP_MS - PROBE_WITH_MOVE_GAP_MS : 0;
    if (now + early < predictor_next_question(predictor, mirror))
        return false;
    question->type = predictor->question = is_probe ? MESSAGE_PROBE : MESSAGE_PING;
    question->probe = (struct probe){predictor->clock.delay_ms, predictor->clock.lag_ms};
    predictor->asked_at = now;
    return true;
}

int64_t predictor_stalls_at(const struct predictor *predictor, const struct mirror *mirror)
{
    if (!predictor->question || !is_real_time(mirror))
        return PREDICTOR_NEVER;
    /* A ping only stands in for the board's own news, so any news will do for an answer. */
    int64_t since = predictor->question == MESSAGE_PING
                        ? MAX_OF(predictor->asked_at, predictor->heard_at)
                        : predictor->asked_at;
    return since + MAX_OF(STALL_MS, predictor->clock.delay_ms + STALL_SLACK_MS);
}

/* Ticks */

static bool knows_schedule(const struct predictor *predictor, const struct mirror *mirror)
{
    return predictor->schedule.turn > 0 && is_running(mirror);
}

/* The snake must not run away from a board that has stopped, whether the link or the server did. */
static int64_t farthest_turn(const struct predictor *predictor, const struct mirror *mirror)
{
    int lag_ms = MAX_OF(predictor->clock.lag_ms, predictor->schedule.level_ms);
    return mirror->view.turn +
           MIN_OF((lag_ms + COAST_MS) / mirror->room.interval_ms, AHEAD_MAX_TICKS);
}

/* The last tick that a move sent at that time is too late for. It never goes back in a match. */
static int64_t turn_at(const struct predictor *predictor, const struct mirror *mirror, int64_t time)
{
    const struct clock_reading *schedule = &predictor->schedule;
    int64_t interval = mirror->room.interval_ms;
    int64_t since = server_clock_arrival(&predictor->clock, time) - schedule->due_at;
    int64_t turn = schedule->turn + (since < 0 ? -1 : since / interval);
    return CLAMP(MAX_OF(turn, predictor->shown_turn), mirror->view.turn,
                 farthest_turn(predictor, mirror));
}

/* The client's time at which turn_at reaches that tick. */
static int64_t time_of_turn(const struct predictor *predictor, const struct mirror *mirror,
                            int64_t turn)
{
    int64_t ticks = CLAMP(turn - predictor->schedule.turn, 0, INT32_MAX);
    return predictor->schedule.due_at + ticks * mirror->room.interval_ms - predictor->clock.lead;
}

/* A key that is held down would otherwise leave no room for the next one. */
static bool repeats_last_move(const struct predictor *predictor, const struct move *move)
{
    for (int i = predictor->move_count - 1; i >= 0; i--) {
        if (predictor->moves[i].seat == move->seat)
            return predictor->moves[i].direction == move->direction;
    }
    return false;
}

bool predictor_stamp(struct predictor *predictor, const struct mirror *mirror, int64_t now,
                     struct move *move)
{
    if (!predictor->server_keeps_time || !is_running(mirror))
        return true;
    if (!steers(mirror, move->seat))
        return !mirror->room.players[move->seat].stand_in;
    if (predictor->move_count == HELD_MOVES_MAX || repeats_last_move(predictor, move))
        return false;
    /* The player answers what is on the screen, even if a newer frame is just due. */
    if (knows_schedule(predictor, mirror))
        move->turn =
            1 + MAX_OF(predictor->shown_turn, turn_at(predictor, mirror, now) - UNDRAWN_TICKS_MAX);
    move->serial = predictor->last_serial = predictor->last_serial % INT32_MAX + 1;
    predictor->moves[predictor->move_count++] = *move;
    return true;
}

const struct mirror *predictor_show(struct predictor *predictor, const struct mirror *mirror,
                                    int64_t now, int64_t *changes_at)
{
    *changes_at = PREDICTOR_NEVER;
    if (!knows_schedule(predictor, mirror))
        return mirror;
    predictor->shown_turn = turn_at(predictor, mirror, now);

    struct mirror *shown = &predictor->shown;
    struct view view = shown->view;
    view_copy(&view, &mirror->view);
    *shown = *mirror;
    shown->view = view;
    for (int seat = 0; seat < view.seat_count; seat++) {
        if (!steers(mirror, seat))
            continue;
        struct forecast_request request = {seat, predictor->shown_turn, &predictor->queues[seat],
                                           predictor->moves, predictor->move_count};
        int64_t next_step = snake_forecast_knows(&mirror->entered->schema)
                                ? snake_forecast(mirror, &request, &view.seats[seat])
                                : safari_forecast(mirror, &request, &view.seats[seat]);
        if (next_step <= farthest_turn(predictor, mirror))
            *changes_at = MIN_OF(*changes_at, time_of_turn(predictor, mirror, next_step));
    }
    return shown;
}

void predictor_free(struct predictor *predictor)
{
    view_free(&predictor->shown.view);
    *predictor = (struct predictor){0};
}
