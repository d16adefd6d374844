#include "bot/mover.h"

#include <stdlib.h>

#include "bot/decider.h"
#include "bot/lateness.h"
#include "games/decisions.h"

struct mover {
    const struct mover_events *events;
    void *context;
    struct link *link;
    struct decider *decider;
    const struct game *game;
    bool stopped;

    struct decisions decisions;
    int seat;          /* The seat whose decision it took last. */
    unsigned untried;  /* The legal moves of that decision that it has not sent. */
    uint64_t moved_at; /* When it sent a move that no diff has shown yet, or 0. */

    bool awaits_start_up; /* Its program has yet to answer, and may hold up a real-time match. */
    bool pause_sent;      /* It has asked for a pause that the server has not shown yet. */
    uv_timer_t timer;     /* Times that first answer. Closing it frees the mover. */

    struct lateness lateness;
    bool sent_timed_answer; /* Its last move was a program's own, and has not been refused. */
};

static void tell(struct mover *mover, const char *text, bool is_error)
{
    mover->events->on_notice(mover->context, text, is_error);
}

/* On a daily board the bot holds every seat, and plays whichever is prompted. */
static int own_seat(const struct mirror *mirror)
{
    if (mirror_holds_seat(mirror, mirror->view.prompt.seat))
        return mirror->view.prompt.seat;
    for (int seat = 0; seat < mirror->view.seat_count; seat++) {
        if (mirror_holds_seat(mirror, seat))
            return seat;
    }
    return SEAT_NONE;
}

static struct position position_of(const struct mover *mover)
{
    const struct mirror *mirror = link_mirror(mover->link);
    return (struct position){mover->game, &mirror->view, mirror->step};
}

/* Whether the server would take a move from this bot now. */
static bool can_move(const struct mover *mover)
{
    if (mover->stopped || !mover->game || link_status(mover->link) != LINK_ONLINE)
        return false;
    const struct mirror *mirror = link_mirror(mover->link);
    return mirror->has_view && mirror->room.phase == PHASE_PLAYING && !mirror->room.counting_down &&
           own_seat(mirror) != SEAT_NONE;
}

/* A move sent before a pause, a dropped connection or a new match may have been lost, so the bot
 * makes it again. */
static void forget_decision(struct mover *mover)
{
    decisions_reopen_all(&mover->decisions);
    mover->moved_at = 0;
}

static void pause_for_start_up(uv_timer_t *timer)
{
    struct mover *mover = timer->data;
    if (!mover->awaits_start_up || !mover->decisions.thinking || !can_move(mover))
        return;
    mover->pause_sent = link_send(mover->link, &(struct message){MESSAGE_PAUSE, .yes = true});
    tell(mover, "pausing the match until the program has started", false);
}

static void end_start_up(struct mover *mover)
{
    if (mover->pause_sent || link_mirror(mover->link)->room.paused_by == mover->seat)
        link_send(mover->link, &(struct message){MESSAGE_PAUSE, .yes = false});
    mover->awaits_start_up = false;
}

void mover_try(struct mover *mover)
{
    if (!can_move(mover))
        return;
    const struct mirror *mirror = link_mirror(mover->link);
    int seat = own_seat(mirror);
    if (mover->awaits_start_up && mover->game->schema->pace == PACE_TICKS && !mover->pause_sent &&
        !uv_is_active((uv_handle_t *)&mover->timer))
        uv_timer_start(
            &mover->timer, pause_for_start_up,
            (uint64_t)(mirror->room.bot_time_ms ? BOT_FIRST_MOVE_MS : mirror->room.interval_ms), 0);
    if (mover->decisions.thinking)
        return;
    if (!decisions_is_open(&mover->decisions, position_of(mover), seat))
        return;
    if (mover->game->schema->pace == PACE_TURNS && !mover->events->may_move(mover->context))
        return;
    struct failure why;
    if (!mover->game->check_view(&mirror->view, &why)) {
        failure_prefix(&why, "the server showed a board that %s cannot have: ", mover->game->title);
        mover->events->on_failed(mover->context, why.text);
        return;
    }
    mover->seat = seat;
    mover->untried = game_legal(mover->game, &mirror->view, seat);
    decisions_begin_thinking(&mover->decisions, position_of(mover), seat);
    decider_think(mover->decider, mover->game, mirror, seat);
}

static void send_move(struct mover *mover, enum direction way)
{
    link_move(mover->link, mover->seat, way);
    mover->untried &= ~direction_bit(way);
    mover->moved_at = uv_hrtime();
}

/* A decision that a pause or a new connection has reopened is not one that the program missed. */
static void note_time_taken(struct mover *mover, int took_ms)
{
    if (took_ms == NOT_TIMED || !mover->decisions.taken[mover->seat] || !can_move(mover))
        return;
    const struct room_state *room = &link_mirror(mover->link)->room;
    struct timed_answer answer = {
        took_ms, decider_time_ms(mover->game, room),
        .is_late = !decisions_is_current(&mover->decisions, position_of(mover), mover->seat),
        .in_real_time = mover->game->schema->pace == PACE_TICKS && room->bot_time_ms == 0};
    struct failure warning;
    if (lateness_note(&mover->lateness, answer, &warning))
        tell(mover, warning.text, true);
}

static void on_answer(void *context, const struct decider_answer *answer)
{
    struct mover *mover = context;
    if (mover->awaits_start_up)
        end_start_up(mover);
    if (answer->fatal)
        mover->events->on_failed(mover->context, answer->problem.text);
    else if (answer->problem.text[0])
        tell(mover, answer->problem.text, true);
    note_time_taken(mover, answer->took_ms);
    if (mover->stopped)
        return;
    if (!decisions_end_thinking(&mover->decisions, position_of(mover), mover->seat) ||
        !can_move(mover)) {
        forget_decision(mover);
        mover_try(mover);
    } else if (answer->has_move) {
        mover->sent_timed_answer = answer->took_ms != NOT_TIMED;
        send_move(mover, answer->way);
    }
}

/* A move that crossed a pause or the end is stale too, but by then the bot cannot move. */
static void note_stale_move(struct mover *mover)
{
    struct failure warning;
    if (mover->sent_timed_answer && can_move(mover) &&
        !view_is_over(&link_mirror(mover->link)->view) &&
        lateness_note_refusal(&mover->lateness, &warning))
        tell(mover, warning.text, true);
    mover->sent_timed_answer = false;
}

/* A game of turns would wait for ever after a refused move, so the bot tries its other moves. */
static void retry_move(struct mover *mover)
{
    if (!can_move(mover) || mover->game->schema->pace != PACE_TURNS ||
        !decisions_is_current(&mover->decisions, position_of(mover), mover->seat))
        return;
    if (mover->untried)
        send_move(mover, direction_first(mover->untried));
    else
        mover->events->on_failed(mover->context, "the server refuses every legal move");
}

void mover_end_match(struct mover *mover)
{
    const struct mirror *mirror = link_mirror(mover->link);
    int seat = own_seat(mirror);
    if (seat != SEAT_NONE && mover->game && mover->game->check_view(&mirror->view, NULL))
        decider_end_match(mover->decider, mover->game, mirror, seat);
    struct failure summary;
    if (lateness_sum_up(&mover->lateness, &summary))
        tell(mover, summary.text, true);
}

static uint64_t time_last_move(struct mover *mover)
{
    if (!mover->moved_at ||
        decisions_is_current(&mover->decisions, position_of(mover), mover->seat))
        return 0;
    uint64_t waited = uv_hrtime() - mover->moved_at;
    mover->moved_at = 0;
    return waited;
}

uint64_t mover_receive(struct mover *mover, const struct message *message)
{
    switch (message->type) {
    case MESSAGE_DIFF:
        return time_last_move(mover);
    case MESSAGE_SNAPSHOT:
    case MESSAGE_LEFT:
        forget_decision(mover);
        break;
    case MESSAGE_ROOM:
        mover->pause_sent &= message->room.phase == PHASE_PLAYING;
        if (message->room.phase != PHASE_PLAYING || message->room.counting_down)
            forget_decision(mover);
        break;
    case MESSAGE_REFUSED:
        if (message->refusal.request == MESSAGE_MOVE && message->refusal.cause == CAUSE_STALE)
            note_stale_move(mover);
        else if (message->refusal.request == MESSAGE_MOVE && message->refusal.cause == CAUSE_OTHER)
            retry_move(mover);
        break;
    default:
        break;
    }
    return 0;
}

struct mover *mover_open(uv_loop_t *loop, const struct bot_args *args, struct link *link,
                         const struct mover_events *events, void *context)
{
    struct mover *mover = memory_new(1, sizeof *mover);
    *mover = (struct mover){events, context, link, .awaits_start_up = args->pauses_for_start_up};
    mover->decider = decider_new(loop, args, on_answer, mover);
    uv_timer_init(loop, &mover->timer);
    mover->timer.data = mover;
    return mover;
}

void mover_set_game(struct mover *mover, const struct game *game)
{
    mover->game = game;
}

void mover_stop(struct mover *mover)
{
    mover->stopped = true;
}

static void free_mover(uv_handle_t *timer)
{
    free(timer->data);
}

void mover_close(struct mover *mover)
{
    mover_stop(mover);
    decider_free(mover->decider);
    uv_close((uv_handle_t *)&mover->timer, free_mover);
}
