#include "bot/bot_client.h"

#include <stdlib.h>

#include "bot/mover.h"

enum { NO_MATCH = -1, LADDER_RETRY_MS = 10000 };

struct bot_client {
    const struct bot_args *args;
    const struct bot_client_events *events;
    void *context;
    struct link *link; /* NULL once closed. */
    struct mover *mover;
    uv_timer_t timer;        /* Times a retry at the ladder. Closing it frees the client. */
    const struct game *game; /* NULL if this version lacks the room's game. */

    int64_t played;
    int64_t finished_match; /* The number of the latest match that it saw to be over. */
    bool saw_play;
    bool voted;     /* It has asked for the next match, of the room or of the ladder. */
    bool went_back; /* It is in a room from an earlier run, which may not be a ladder's. */
    bool reconnecting, failed, usage_error;
};

static bool is_active(const struct bot_client *client)
{
    return client->link && !client->failed;
}

static void fail(void *context, const char *problem)
{
    struct bot_client *client = context;
    if (!is_active(client))
        return;
    client->failed = true;
    mover_stop(client->mover);
    client->events->on_failed(client->context, problem,
                              client->usage_error ? EXIT_USAGE : EXIT_FAILURE);
}

static void tell(void *context, const char *text, bool is_error)
{
    struct bot_client *client = context;
    if (is_active(client))
        client->events->on_notice(client->context, text, is_error);
}

static bool may_move(void *context)
{
    struct bot_client *client = context;
    return !client->events->may_move || client->events->may_move(client->context);
}

/* The ladder */

/* If the link is down nothing is sent, and the bot asks again once it is back. */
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

static void move_on_in_ladder(struct bot_client *client)
{
    if (client->went_back && is_active(client))
        link_send(client->link, &(struct message){MESSAGE_LEAVE}); /* It asks once it is out. */
    else if (!client->voted)
        ask_ladder_for_match(client);
    client->went_back = false;
    client->voted = true;
}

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

/* Matches */

bool bot_client_is_done(const struct bot_client *client)
{
    return client->args->games > 0 && client->played >= client->args->games;
}

static void vote_for_rematch(struct bot_client *client)
{
    if (!is_active(client) || client->voted || bot_client_is_done(client) ||
        link_mirror(client->link)->seats == 0)
        return;
    struct message vote;
    vote.type = MESSAGE_VOTE;
    vote.yes = true;
    vote.in_match = 0;
    client->voted = link_send(client->link, &vote);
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
        mover_end_match(client->mover);
        if (client->events->on_match_over)
            client->events->on_match_over(client->context, mirror);
    }
    if (client->args->ladder[0])
        move_on_in_ladder(client);
    else
        vote_for_rematch(client);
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
        move_on_in_ladder(client); /* It came back to a room that has no match for it. */
    } else {
        client->saw_play = true;
        mover_try(client->mover);
    }
}

/* The connection */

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
}

static void take_entered(struct bot_client *client, const struct entered *entered)
{
    struct failure why;
    client->finished_match = NO_MATCH;
    client->game = game_for_schema(&entered->schema, &why);
    mover_set_game(client->mover, client->game);
    if (!client->game && !client->args->join.watch) {
        failure_prefix(&why, "this version cannot play in %s: ", entered->room);
        fail(client, why.text);
    }
}

static void on_message(void *context, const struct message *message)
{
    struct bot_client *client = context;
    switch (message->type) {
    case MESSAGE_SNAPSHOT:
        client->voted = false;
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
        if (client->args->ladder[0])
            ask_ladder_for_match(client);
        else
            fail(client, "the server closed the room");
        break;
    default:
        break;
    }
    uint64_t waited_ns = mover_receive(client->mover, message);
    if (message->type == MESSAGE_DIFF && client->events->on_diff)
        client->events->on_diff(client->context, waited_ns);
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
    static const struct mover_events mover_events = {may_move, tell, fail};
    struct bot_client *client = memory_new(1, sizeof *client);
    *client = (struct bot_client){.args = args, .events = events, .context = context};
    uv_timer_init(hub->loop, &client->timer);
    client->timer.data = client;
    client->link = link_open(hub, config, &link_events, client);
    client->mover = mover_open(hub->loop, args, client->link, &mover_events, client);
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
    mover_close(client->mover);
    uv_close((uv_handle_t *)&client->timer, free_client);
}

void bot_client_try_move(struct bot_client *client)
{
    mover_try(client->mover);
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
