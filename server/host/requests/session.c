#include "host/requests/session.h"

#include <assert.h>
#include <utlist.h>

#include "host/ladder/ladder.h"
#include "host/rooms/backlogs.h"
#include "host/rooms/membership.h"

struct delay {
    struct timer timer;
    struct session *session;
    void (*then)(struct session *);
};

void session_set_peer(struct session *session, const struct sockaddr *address)
{
    bool may_be_trusted = session->services->config->trust_loopback && !session->is_browser;
    if (session->peer)
        session->peer->connections--;
    session->peer = peer_address_find(&session->table->peers, address, may_be_trusted);
    session->member.peer = session->peer;
    session->peer->connections++;
}

struct session *session_new(struct session_table *table, struct connection *connection,
                            const struct sockaddr *peer)
{
    struct session *session = memory_new(1, sizeof *session);
    session->member.connection = connection;
    session->table = table;
    session->services = table->services;
    session_set_peer(session, peer);
    session->heard_at = services_now(table->services);
    DL_APPEND(table->all, session);
    table->count++;
    return session;
}

void session_log_in(struct session *session, const struct player_identity *identity,
                    const char *key)
{
    assert(session->stage == SESSION_GREETED && !session_find(session->table, key));
    session->member.identity = *identity;
    session->member.name_key = memory_copy_text(key);
    session->stage = SESSION_LOGGED_IN;
    session->heard_at = services_now(session->services);
    HASH_ADD_KEYPTR(hh, session->table->by_name, session->member.name_key, strlen(key), session);
    people_add(&session->table->lobby->people, &session->member);
    log_line(LOG_INFO, "%s connected from %s%s", identity->name, session->peer->text,
             identity->guest ? " as a guest" : "");
}

struct session *session_find(const struct session_table *table, const char *name_key)
{
    struct session *session = NULL;
    HASH_FIND_STR(table->by_name, name_key, session);
    return session;
}

void session_send(struct session *session, const struct message *message)
{
    if (session_is_open(session))
        member_send(&session->member, message);
}

void session_notify_all(struct session_table *table, bool warning, const char *text)
{
    for (struct session *session = table->by_name; session; session = session->hh.next)
        member_notify(&session->member, warning, "%s", text);
}

static PRINTF_LIKE(3, 0) void send_refusal(struct session *session, struct message *message,
                                           const char *format, va_list arguments)
{
    struct refusal *refusal = &message->refusal;
    text_format_list(refusal->text, sizeof refusal->text, format, arguments);
    if (refusal->cause != CAUSE_SHUTDOWN)
        session->services->counters.refusals[refusal->cause]++;
    session_send(session, message);
}

bool session_refuse(struct session *session, enum cause cause, const char *format, ...)
{
    struct message message = {MESSAGE_REFUSED,
                              .refusal = {.cause = cause, .request = session->request}};
    va_list arguments;
    va_start(arguments, format);
    send_refusal(session, &message, format, arguments);
    va_end(arguments);
    if (session->member.room)
        room_log(session->member.room, "%s is refused: %s", session->member.identity.name,
                 message.refusal.text);
    return false;
}

/* Takes the session out of its room, the lobby and the table of names. */
static void withdraw(struct session *session, const char *reason)
{
    bool was_logged_in = session->stage == SESSION_LOGGED_IN;
    session->stage = SESSION_ENDED;
    session->heard_at = services_now(session->services);
    if (!was_logged_in) {
        log_line(LOG_DEBUG, "a connection ended before logging in: %s", reason);
        return;
    }
    log_line(session->services->stopping ? LOG_DEBUG : LOG_INFO, "%s disconnected: %s",
             session->member.identity.name, reason);
    HASH_DEL(session->table->by_name, session);
    lobby_follow(session->table->lobby, &session->member, -1);
    matchmaker_withdraw(session->table->matchmaker, &session->member);
    people_remove(&session->table->lobby->people, &session->member);
    membership_exit(&session->member, EXIT_DROPPED);
}

bool session_end(struct session *session, enum cause cause, const char *format, ...)
{
    if (!session_is_open(session))
        return false;
    struct message message = {MESSAGE_GOODBYE, .refusal.cause = cause};
    va_list arguments;
    va_start(arguments, format);
    send_refusal(session, &message, format, arguments);
    va_end(arguments);
    session->member.connection->transport->finish(session->member.connection);
    withdraw(session, message.refusal.text);
    return false;
}

static void free_if_unused(struct session *session)
{
    if (session->stage != SESSION_CLOSED || session->holds > 0)
        return;
    free(session->objection);
    timing_free(session->member.timing);
    free(session->member.name_key);
    free(session);
}

void session_closed(struct session *session, const char *reason)
{
    struct session_table *table = session->table;
    if (session_is_open(session))
        withdraw(session, reason);
    session->stage = SESSION_CLOSED;
    backlogs_forget(&session->member);
    session->member.connection = NULL;
    session->member.peer = NULL;
    session->peer->connections--;
    session->peer = NULL;
    DL_DELETE(table->all, session);
    table->count--;
    table->turning_away -= session->objection != NULL;
    free_if_unused(session);
}

struct store_account *session_pay_for_store(struct session *session)
{
    struct peer_address *peer = session->peer;
    return store_use_account(session->services->store, peer->trusted ? NULL : &peer->store_account);
}

/* One that is being turned away is still read from, to learn whether its client speaks TLS. */
void session_hold(struct session *session)
{
    session->holds++;
    if (session_is_open(session) && !session->objection)
        session->member.connection->transport->pause(session->member.connection, true);
}

void session_release(struct session *session)
{
    assert(session->holds > 0);
    if (--session->holds == 0 && session_is_open(session))
        session->member.connection->transport->pause(session->member.connection, false);
    else
        free_if_unused(session);
}

bool session_may_answer(struct session *session, const struct store_reply *reply)
{
    return reply->problem ? session_refuse(session, reply->cause, "%s", reply->problem)
                          : session_is_open(session);
}

static void pass_on_answer(void *session, const struct store_reply *reply)
{
    if (session_may_answer(session, reply))
        session_send(session, reply->answer);
    session_release(session);
}

struct store_callback session_await_answer(struct session *session)
{
    session_hold(session);
    return (struct store_callback){pass_on_answer, session};
}

static void end_delay(struct timer *timer)
{
    struct delay *delay = CONTAINER_OF(timer, struct delay, timer);
    struct session *session = delay->session;
    if (delay->then && session_is_open(session)) {
        struct store_account *before = session_pay_for_store(session);
        delay->then(session);
        store_use_account(session->services->store, before);
    }
    timer_close(session->services, timer);
    free(delay);
    session_release(session);
}

void session_delay(struct session *session, int64_t milliseconds, void (*then)(struct session *))
{
    struct delay *delay = memory_copy(&(struct delay){{end_delay}, session, then}, sizeof *delay);
    session_hold(session);
    /* The clock counts whole milliseconds, so one more makes sure that the delay is never short. */
    timer_set(session->services, &delay->timer, milliseconds + 1);
}

static void release_waiter(struct match_waiter *waiter)
{
    session_release(CONTAINER_OF(waiter, struct session, waiter));
}

void session_await_match(struct session *session)
{
    session_hold(session);
    session->waiter.resume = release_waiter;
    world_job_await(session->member.room, &session->waiter);
}
