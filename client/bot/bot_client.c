#include "bot/bot_client.h"

#include <stdlib.h>

#include "bot/decider.h"
#include "bot/lateness.h"
#include "games/decisions.h"

enum { NO_MATCH = -1, LADDER_RETRY_MS = 10000 };

struct bot_client {
    const struct bot_args *args;
    const struct bot_client_events *events;
    void *context;
    struct link *link; /* NULL once closed. */
    struct decider *decider;
    uv_timer_t timer;        /* Times a first answer or a retry. Closing it frees the client. */
    const struct game *game; /* NULL if this version lacks the room's game. */

    struct decisions decisions;
    int seat;          /* The seat whose decision it took last. */
    unsigned untried;  /* The legal moves of that decision that it has not sent. */
    uint64_t moved_at; /* When it sent a move that no diff has shown yet, or 0. */

    bool awaits_start_up; /* Its program has yet to answer, and may hold up a real-time match. */
    bool pause_sent;      /* It has asked for a pause that the server has not shown yet. */

    struct lateness lateness;
    bool sent_timed_answer; /* Its last move was a program's own, and has not been refused. */

    int64_t played;
    int64_t finished_match; /* The number of the latest match that it saw to be over. */
    bool saw_play, voted;
    bool went_back; /* It is in a room from an earlier run, which may not be a ladder's. */
    bool reconnecting, failed, usage_error;
};

static bool is_active(const struct bot_client *client)
{
    return client->link && !client->failed;
}

static void fail(struct bot_client *client, const char *problem)
{
    if (!is_active(client))
        return;
    client->failed = true;
    client->events->on_failed(client->context, problem,
                              client->usage_error ? EXIT_USAGE : EXIT_FAILURE);
}

static void tell(struct bot_client *client, const char *text, bool is_error)
{
    if (is_active(client))
        client->events->on_notice(client->context, text, is_error);
}

/* Moving */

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

static struct position position_of(const struct bot_client *client)
{
    const struct mirror *mirror = link_mirror(client->link);
    return (struct position){client->game, &mirror->view, mirror->step};
}

/* Whether the server would take a move from this bot now. */
static bool can_move(const struct bot_client *client)
{
    if (!is_active(client) || !client->game || link_status(client->link) != LINK_ONLINE)
        return false;
    const struct mirror *mirror = link_mirror(client->link);
    return mirror->has_view && mirror->room.phase == PHASE_PLAYING && !mirror->room.counting_down &&
           own_seat(mirror) != SEAT_NONE;
}

/* A move sent before a pause, a dropped connection or a new match may have been lost, so the bot
 * makes it again. */
static void forget_decision(struct bot_client *client)
{
    decisions_reopen_all(&client->decisions);
    client->moved_at = 0;
}

static void pause_for_start_up(uv_timer_t *timer)
{
    struct bot_client *client = timer->data;
    if (!client->awaits_start_up || !client->decisions.thinking || !can_move(client))
        return;
    client->pause_sent = link_send(client->link, &(struct message){MESSAGE_PAUSE, .yes = true});
    tell(client, "pausing the match until the program has started", false);
}

static void end_start_up(struct bot_client *client)
{
    if (client->pause_sent || link_mirror(client->link)->room.paused_by == client->seat)
        link_send(client->link, &(struct message){MESSAGE_PAUSE, .yes = false});
    client->awaits_start_up = false;
}

void bot_client_try_move(struct bot_client *client)
{
    if (!can_move(client))
        return;
    const struct mirror *mirror = link_mirror(client->link);
    int seat = own_seat(mirror);
    if (client->awaits_start_up && client->game->schema->pace == PACE_TICKS &&
        !client->pause_sent && !uv_is_active((uv_handle_t *)&client->timer))
        uv_timer_start(
            &client->timer, pause_for_start_up,
            (uint64_t)(mirror->room.bot_time_ms ? BOT_FIRST_MOVE_MS : mirror->room.interval_ms), 0);
    if (client->decisions.thinking)
        return;
    if (!decisions_is_open(&client->decisions, position_of(client), seat))
        return;
    if (client->game->schema->pace == PACE_TURNS && client->events->may_move &&
        !client->events->may_move(client->context))
        return;
    struct failure why;
    if (!client->game->check_view(&mirror->view, &why)) {
        failure_prefix(&why,
                       "the server showed a board that %s cannot have: ", client->game->title);
        fail(client, why.text);
        return;
    }
    client->seat = seat;
    client->untried = game_legal(client->game, &mirror->view, seat);
    decisions_begin_thinking(&client->decisions, position_of(client), seat);
    decider_think(client->decider, client->game, mirror, seat);
}

static void send_move(struct bot_client *client, enum direction way)
{
    link_move(client->link, client->seat, way);
    client->untried &= ~direction_bit(way);
    client->moved_at = uv_hrtime();
}

/* A decision that a pause or a new connection has reopened is not one that the program missed. */
static void note_time_taken(struct bot_client *client, int took_ms)
{
    if (took_ms == NOT_TIMED || !client->decisions.taken[client->seat] || !can_move(client))
        return;
    const struct room_state *room = &link_mirror(client->link)->room;
    struct timed_answer answer = {
        took_ms, decider_time_ms(client->game, room),
        .is_late = !decisions_is_current(&client->decisions, position_of(client), client->seat),
        .in_real_time = client->game->schema->pace == PACE_TICKS && room->bot_time_ms == 0};
    struct failure warning;
    if (lateness_note(&client->lateness, answer, &warning))
        tell(client, warning.text, true);
}

static void on_answer(void *context, const struct decider_answer *answer)
{
    struct bot_client *client = context;
    if (client->awaits_start_up)
        end_start_up(client);
    if (answer->fatal)
        fail(client, answer->problem.text);
    else if (answer->problem.text[0])
        tell(client, answer->problem.text, true);
    note_time_taken(client, answer->took_ms);
    if (!is_active(client))
        return;
    if (!decisions_end_thinking(&client->decisions, position_of(client), client->seat) ||
        !can_move(client)) {
        forget_decision(client);
        bot_client_try_move(client);
    } else if (answer->has_move) {
        client->sent_timed_answer = answer->took_ms != NOT_TIMED;
        send_move(client, answer->way);
    }
}

/* A move that crossed a pause or the end is stale too, but by then the bot cannot move. */
static void note_stale_move(struct bot_client *client)
{
    struct failure warning;
    if (client->sent_timed_answer && can_move(client) &&
        !view_is_over(&link_mirror(client->link)->view) &&
        lateness_note_refusal(&client->lateness, &warning))
        tell(client, warning.text, true);
    client->sent_timed_answer = false;
}

/* A game of turns would wait for ever after a refused move, so the bot tries its other moves. */
static void retry_move(struct bot_client *client)
{
    if (!can_move(client) || client->game->schema->pace != PACE_TURNS ||
        !decisions_is_current(&client->decisions, position_of(client), client->seat))
        return;
    if (client->untried)
        send_move(client, direction_first(client->untried));
    else
        fail(client, "the server refuses every legal move");
}

static void take_diff(struct bot_client *client)
{
    uint64_t waited = 0;
    if (client->moved_at &&
        !decisions_is_current(&client->decisions, position_of(client), client->seat)) {
        waited = uv_hrtime() - client->moved_at;
        client->moved_at = 0;
    }
    if (client->events->on_diff)
        client->events->on_diff(client->context, waited);
}

/* Matches */

bool bot_client_is_done(const struct bot_client *client)
{
    return client->args->games > 0 && client->played >= client->args->games;
}

/* It is asked again after a reconnection, so it does no harm if the link is down. */
static void ask_ladder_for_match(struct bot_client *client)
{
    struct message request = {.type = MESSAGE_LADDER};
    memcpy(request.ladder, client->args->ladder, sizeof request.ladder);
    if (is_active(client) && !bot_client_is_done(client))
        link_send(client->link, &request);
}

/* A bot that was killed in a match goes back to it first. If the link was in a room, it does that
 * by itself. */
static void arrive_at_ladder(struct bot_client *client, const struct welcome *welcome)
{
    if (link_mirror(client->link)->entered)
        return;
    client->went_back = welcome->room[0];
    if (client->went_back)
        link_join(client->link,
                  &(struct join){slice_of_text(welcome->room), .mode = JOIN_EXISTING});
    else
        ask_ladder_for_match(client);
}

static void vote_for_more(struct bot_client *client)
{
    if (client->args->ladder[0]) {
        if (client->went_back && is_active(client))
            link_send(client->link, &(struct message){MESSAGE_LEAVE}); /* It asks once it is out. */
        else if (!client->voted)
            ask_ladder_for_match(client);
        client->went_back = false;
        client->voted = true;
        return;
    }
    if (!is_active(client) || client->voted || bot_client_is_done(client) ||
        link_mirror(client->link)->seats == 0)
        return;
    struct message vote;
    vote.type = MESSAGE_VOTE;
    vote.yes = true;
    vote.in_match = 0;
    client->voted = link_send(client->link, &vote);
}

static void pass_result_on(struct bot_client *client, const struct mirror *mirror)
{
    int seat = own_seat(mirror);
    if (seat != SEAT_NONE && client->game && client->game->check_view(&mirror->view, NULL))
        decider_end_match(client->decider, client->game, mirror, seat);
    struct failure summary;
    if (lateness_sum_up(&client->lateness, &summary))
        tell(client, summary.text, true);
}

static void take_result(struct bot_client *client, const struct mirror *mirror)
{
    /* A match that was already over when the bot arrived does not count. A later one does, even if
     * the bot read so slowly that it saw only the result. */
    bool counts = client->saw_play || (client->finished_match != NO_MATCH &&
                                       client->finished_match != mirror->room.match);
    client->saw_play = false;
    client->finished_match = mirror->room.match;
    if (counts && !bot_client_is_done(client)) {
        client->played++;
        pass_result_on(client, mirror);
        if (client->events->on_match_over)
            client->events->on_match_over(client->context, mirror);
    }
    vote_for_more(client);
}

static void on_state(void *context)
{
    struct bot_client *client = context;
    const struct mirror *mirror = link_mirror(client->link);
    if (is_active(client) && client->events->on_state)
        client->events->on_state(client->context, mirror);
    if (!is_active(client))
        return;
    if (mirror->room.phase == PHASE_OVER) {
        take_result(client, mirror);
    } else if (client->args->ladder[0] && mirror->seats == 0) {
        vote_for_more(client); /* It came back to a room that has no match for it. */
    } else {
        client->saw_play = true;
        bot_client_try_move(client);
    }
}

/* The connection */

static void ask_ladder_again(uv_timer_t *timer)
{
    struct bot_client *client = timer->data;
    if (is_active(client) && !client->saw_play)
        ask_ladder_for_match(client);
}

/* Returns whether the refusal was the ladder's business. */
static bool take_ladder_refusal(struct bot_client *client, const struct refusal *refusal)
{
    if (refusal->request == MESSAGE_JOIN) {
        if (!link_mirror(client->link)->entered) /* Otherwise a `left` follows. */
            ask_ladder_for_match(client);
    } else if (refusal->request == MESSAGE_LADDER && refusal->cause == CAUSE_LIMIT) {
        tell(client, refusal->text, true);
        uv_timer_start(&client->timer, ask_ladder_again, LADDER_RETRY_MS, 0);
    } else if (refusal->request == MESSAGE_LADDER) {
        client->usage_error = refusal->cause == CAUSE_OTHER;
        fail(client, refusal->text);
    }
    return refusal->request == MESSAGE_JOIN || refusal->request == MESSAGE_LADDER;
}

static void take_refusal(struct bot_client *client, const struct refusal *refusal)
{
    if (client->args->ladder[0] && take_ladder_refusal(client, refusal))
        return;
    /* Any reason to refuse a join that is not the command line's fault has a cause of its own. */
    client->usage_error = refusal->request == MESSAGE_JOIN && refusal->cause == CAUSE_OTHER &&
                          !client->game && !client->args->join.watch;
    if (refusal->request == MESSAGE_JOIN)
        fail(client, refusal->text);
    else if (refusal->cause != CAUSE_STALE)
        tell(client, refusal->text, true);
    else if (refusal->request == MESSAGE_MOVE)
        note_stale_move(client);
    if (refusal->request == MESSAGE_MOVE && refusal->cause == CAUSE_OTHER)
        retry_move(client);
}

static void take_entered(struct bot_client *client, const struct entered *entered)
{
    struct failure why;
    client->finished_match = NO_MATCH;
    client->game = game_for_schema(&entered->schema, &why);
    if (!client->game && !client->args->join.watch) {
        failure_prefix(&why, "this version cannot play in %s: ", entered->room);
        fail(client, why.text);
    }
}

static void on_message(void *context, const struct message *message)
{
    struct bot_client *client = context;
    switch (message->type) {
    case MESSAGE_DIFF:
        take_diff(client);
        break;
    case MESSAGE_SNAPSHOT:
        forget_decision(client);
        client->voted = false;
        break;
    case MESSAGE_ROOM:
        client->pause_sent &= message->room.phase == PHASE_PLAYING;
        if (message->room.phase != PHASE_PLAYING || message->room.counting_down)
            forget_decision(client);
        break;
    case MESSAGE_ENTERED:
        take_entered(client, &message->entered);
        break;
    case MESSAGE_REFUSED:
        take_refusal(client, &message->refusal);
        break;
    case MESSAGE_NOTICE:
        tell(client, message->notice.text, false);
        break;
    case MESSAGE_WELCOME:
        if (client->args->ladder[0])
            arrive_at_ladder(client, &message->welcome);
        break;
    case MESSAGE_LEFT:
        client->saw_play = false;
        forget_decision(client);
        if (client->args->ladder[0])
            ask_ladder_for_match(client);
        else
            fail(client, "the server closed the room");
        break;
    default:
        break;
    }
}

static void on_status(void *context)
{
    struct bot_client *client = context;
    const struct link *link = client->link;
    enum link_status status = link_status(link);
    bool was_reconnecting = client->reconnecting;
    client->reconnecting = status == LINK_RECONNECTING;
    struct failure notice;
    if (status == LINK_FAILED) {
        failure_set(&notice, "%s%s", was_reconnecting ? "gave up reconnecting: " : "",
                    link_problem(link));
        fail(client, notice.text);
    } else if (status == LINK_RECONNECTING && !was_reconnecting) {
        failure_set(&notice, "%s; reconnecting", link_problem(link));
        tell(client, notice.text, true);
    } else if (status == LINK_ONLINE) {
        if (was_reconnecting)
            tell(client, "reconnected", false);
        if (link_remark(link))
            tell(client, link_remark(link), false);
    }
}

struct bot_client *bot_client_open(struct stream_hub *hub, const struct bot_args *args,
                                   const struct link_config *config, const struct join *join,
                                   const struct bot_client_events *events, void *context)
{
    static const struct link_events link_events = {on_status, on_message, on_state};
    struct bot_client *client = memory_new(1, sizeof *client);
    *client = (struct bot_client){.args = args, .events = events, .context = context};
    client->awaits_start_up = args->pauses_for_start_up;
    uv_timer_init(hub->loop, &client->timer);
    client->timer.data = client;
    client->decider = decider_new(hub->loop, args, on_answer, client);
    client->link = link_open(hub, config, &link_events, client);
    if (!args->ladder[0])
        link_join(client->link, join);
    return client;
}

static void free_client(uv_handle_t *timer)
{
    free(timer->data);
}

void bot_client_close(struct bot_client *client)
{
    link_close(client->link, true);
    client->link = NULL;
    decider_free(client->decider);
    uv_close((uv_handle_t *)&client->timer, free_client);
}

void bot_client_fill_room(struct bot_client *client)
{
    const struct strategy *strategy = bot_args_strategy(client->args, client->game, NULL, NULL);
    if (!strategy)
        return; /* Its own first decision fails in the same way, and reports it. */
    struct message request = {.type = MESSAGE_ADD_BOT, .add_bot.seat = SEAT_NONE};
    text_copy(request.add_bot.strategy, sizeof request.add_bot.strategy,
              client->args->strategy[0] ? client->args->strategy : strategy->name);
    link_send(client->link, &request);
}

struct link *bot_client_link(const struct bot_client *client)
{
    return client->link;
}
