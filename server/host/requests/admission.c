#include "host/requests/admission.h"

#include <sys/resource.h>

#include "host/ladder/ladder.h"
#include "host/requests/bans.h"
#include "host/requests/dispatch.h"
#include "host/requests/replay_fetch.h"
#include "host/rooms/membership.h"
#include "host/rooms/ranking.h"

enum {
    DESCRIPTORS_MAX = 1 << 20, /* The hard limit may be infinite, which the soft one cannot be. */
    /* libuv drops connections without a word when it is out of file descriptors. So some are kept
     * back for the store and the admin socket, and some for telling clients that it is full. */
    OWN_DESCRIPTORS = 48,
    TURNING_AWAY_MAX = 32,

    GREETING_WAIT_MS = 200,
    GOODBYE_WAIT_MS = 500,
    SILENT_HEARTBEATS_MAX = 3,
    SWEEPS_PER_TIMEOUT = 4,
    STOPPING_SWEEP_MS = 50,
};

/* Pings a session that has been silent for a while, and gives up on one that stays silent. */
static void check_silence(struct session *session)
{
    const struct config *config = session->services->config;
    struct connection *connection = session->member.connection;
    int64_t now = services_now(session->services);
    if (session->stage == SESSION_LOGGED_IN) {
        /* A client that is still taking in a large snapshot cannot have seen a ping yet. */
        size_t backlog = connection_backlog(connection);
        if (session->holds > 0 || backlog < session->backlog_seen)
            session->heard_at = now;
        session->backlog_seen = backlog;
    }
    int64_t silence = now - session->heard_at;
    if (!session_is_open(session)) {
        if (silence >= GOODBYE_WAIT_MS)
            connection->transport->close(connection);
    } else if (session->is_fetching || (config->web && !session->has_sent_input)) {
        /* A browser opens spare connections, and would take a goodbye on one for a response. */
        if (silence >= config->handshake_ms)
            connection->transport->close(connection);
    } else if (session->stage != SESSION_LOGGED_IN) {
        if (silence >= config->handshake_ms && session->holds == 0)
            session_end(session, CAUSE_SILENT, "logging in took more than %d ms",
                        (int)config->handshake_ms);
    } else if (silence >= SILENT_HEARTBEATS_MAX * config->heartbeat_ms) {
        session_end(session, CAUSE_SILENT, "no answer to heartbeats");
    } else if (silence >= config->heartbeat_ms && !session->pinged) {
        session->pinged = true;
        session_send(session, &(struct message){MESSAGE_PING});
    }
}

/* The sweeper runs only while there are sessions, so an idle server never wakes. */
static void set_sweeper(struct session_table *table)
{
    const struct config *config = table->services->config;
    int64_t period = MIN_OF(config->heartbeat_ms, config->handshake_ms) / SWEEPS_PER_TIMEOUT;
    if (table->all)
        timer_set(table->services, &table->sweeper,
                  table->services->stopping ? STOPPING_SWEEP_MS : period);
}

static void state_objection(struct session *session)
{
    session_end(session, session->objection->cause, "%s", session->objection->text);
}

static void object_unless_encrypted(struct session *session)
{
    if (!connection_is_encrypted(session->member.connection))
        state_objection(session);
}

/* The goodbye must be encrypted if the client expects that, so it waits for the first input. */
static void turn_away(struct session *session, enum cause cause, const char *text)
{
    session->objection = memory_new(1, sizeof *session->objection);
    session->objection->cause = cause;
    text_copy(session->objection->text, sizeof session->objection->text, text);
    if (++session->table->turning_away <= TURNING_AWAY_MAX) {
        session_delay(session, GREETING_WAIT_MS, object_unless_encrypted);
        return;
    }
    /* With no descriptor to spare for that wait, a plain goodbye must do. */
    state_objection(session);
    session->member.connection->transport->close(session->member.connection);
}

void admission_expel(struct session *session, const char *reason)
{
    ranking_excuse(&session->member);
    membership_exit(&session->member, EXIT_LEFT);
    session_end(session, CAUSE_KICKED, "%s", reason);
}

static void expel_the_banned(void *context, const struct store_reply *reply)
{
    (void)reply;
    struct session_table *table = context;
    table->is_reading_bans = false;
    for (struct session *each = table->all; each && table->bans.needs_enforcing;
         each = each->next) {
        const char *name = each->member.name_key;
        if (!session_is_open(each) || each->objection)
            continue;
        bool is_address_banned = bans_contain(&table->bans, BAN_ADDRESS, each->peer->text);
        if (is_address_banned && each->stage == SESSION_NEW)
            turn_away(each, CAUSE_KICKED, ADDRESS_IS_BANNED);
        else if (is_address_banned || (name && bans_contain(&table->bans, BAN_NAME, name)))
            admission_expel(each, "the host banned you from the server");
    }
    table->bans.needs_enforcing = false;
}

/* A ban may have been made on another server that shares the data directory. */
static void check_bans(struct session_table *table)
{
    const struct services *services = table->services;
    if (table->is_reading_bans || services->config->private_server || services->stopping)
        return;
    table->is_reading_bans = true;
    bans_refresh(&table->bans, services->store, (struct store_callback){expel_the_banned, table});
}

static void sweep(struct timer *timer)
{
    struct session_table *table = CONTAINER_OF(timer, struct session_table, sweeper);
    for (struct session *session = table->all; session; session = session->next)
        check_silence(session);
    peer_address_forget_idle(&table->peers, services_now(table->services));
    check_bans(table);
    set_sweeper(table);
}

static void on_input(void *owner)
{
    struct session *session = owner;
    session->has_sent_input = true;
    if (session->objection)
        state_objection(session);
    if (session->stage == SESSION_LOGGED_IN) {
        session->heard_at = services_now(session->services);
        session->pinged = false;
    }
}

static bool on_message(void *session, const struct message *message)
{
    return dispatch(session, message);
}

static void on_malformed(void *session, const char *problem)
{
    session_end(session, CAUSE_MALFORMED, "%s", problem);
}

static void on_drained(void *owner)
{
    struct member *member = &((struct session *)owner)->member;
    if (member->room && member->stale)
        membership_refresh(member);
}

static void on_closed(void *session, const char *problem)
{
    session_closed(session, problem ? problem : "closed");
}

static void check_limits(struct session *session)
{
    struct session_table *table = session->table;
    const struct peer_address *peer = session->peer;
    int per_address = (int)table->services->config->connections_per_address;
    struct failure why;
    bool seems_banned = bans_contain(&table->bans, BAN_ADDRESS, peer->text);
    /* Another server may have lifted the ban, so one connection at a time waits to find out. */
    if (seems_banned && peer->connections == 1) {
        table->bans.needs_enforcing = true;
        check_bans(table);
    }
    if (seems_banned && peer->connections > 1) {
        turn_away(session, CAUSE_KICKED, ADDRESS_IS_BANNED);
    } else if (table->count - table->turning_away > table->capacity) {
        failure_set(&why, "the server is full, at %d connections", table->capacity);
        turn_away(session, CAUSE_LIMIT, why.text);
    } else if (!peer->trusted && peer->connections > per_address) {
        failure_set(&why, "too many connections from your address: the limit is %d", per_address);
        turn_away(session, CAUSE_LIMIT, why.text);
    }
}

/* Idle connections must not use up the share of a classroom that opens the page all at once. */
static bool on_browser(void *owner, const struct sockaddr *address, bool opens_socket)
{
    struct session *session = owner;
    session->is_browser = true;
    session->is_fetching = !opens_socket;
    session_set_peer(session, address);
    if (!session->objection)
        check_limits(session);
    return session->peer->connections <= session->services->config->connections_per_address / 4;
}

/* JSON costs far more to read than a frame does, so counting requests does not bound the time. */
static void on_json_read(void *owner, int64_t cpu_us)
{
    struct session *session = owner;
    struct rate *share = &session->peer->json_cpu;
    cpu_share_charge(session->services, share, cpu_us);
    int64_t excess_us = rate_debt(share, services_now(session->services)) - CPU_BURST_US;
    if (excess_us > 0)
        session_delay(session, excess_us / MILLISECOND_US, NULL);
}

static void accept_connection(void *context, struct connection *connection,
                              const struct sockaddr *address)
{
    static const struct connection_events events = {on_input,  on_message, on_malformed, on_drained,
                                                    on_closed, on_browser, on_json_read};
    struct session_table *table = context;
    struct session *session = session_new(table, connection, address);
    connection->events = &events;
    connection->owner = session;
    table->services->counters.connections++;
    if (!timer_is_set(&table->sweeper))
        set_sweeper(table);
    check_limits(session);
}

static int connections_that_fit(int64_t wanted)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {MIN_OF(limit.rlim_max, DESCRIPTORS_MAX), limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    int64_t descriptors = (int64_t)MIN_OF(limit.rlim_cur, DESCRIPTORS_MAX);
    int64_t fit = MAX_OF(descriptors - OWN_DESCRIPTORS - TURNING_AWAY_MAX, 1);
    if (fit < wanted)
        log_line(LOG_INFO, "taking at most %d connections, since only %d files may be open",
                 (int)fit, (int)descriptors);
    return (int)MIN_OF(wanted, fit);
}

struct acceptor admission_init(struct session_table *table, struct lobby *lobby)
{
    *table = (struct session_table){.services = lobby->services,
                                    .lobby = lobby,
                                    .capacity =
                                        connections_that_fit(lobby->services->config->connections),
                                    .sweeper.fire = sweep};
    return (struct acceptor){accept_connection, table};
}

void admission_end_all(struct session_table *table)
{
    for (struct session *session = table->all; session; session = session->next)
        session_end(session, CAUSE_SHUTDOWN, "the server is shutting down");
    set_sweeper(table);
}

void admission_free(struct session_table *table)
{
    timer_close(table->services, &table->sweeper);
    matchmaker_free(table->matchmaker);
    replay_fetch_free_all(table);
    peer_address_forget_idle(&table->peers, RATE_END_OF_TIME_MS);
    bans_free(&table->bans);
}
