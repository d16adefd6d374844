#include "host/net/listener.h"

#include <sys/resource.h>
#include <utlist.h>

#include "base/number.h"
#include "host/net/certificate.h"
#include "host/net/session.h"

enum {
    BACKLOG = 4096,
    DESCRIPTORS_MAX = 1 << 20, /* The hard limit may be infinite, which the soft one cannot be. */
    /* Out of descriptors, libuv drops connections without a word. These are kept back for the
     * store, the admin socket, and for telling those past the limit why. */
    OWN_DESCRIPTORS = 48,
    TURNING_AWAY_MAX = 32,
    SWEEPS_PER_TIMEOUT = 4,
    STOPPING_SWEEP_MS = 50,
};

void listener_init(struct server *server)
{
    uv_tcp_init(server->loop, &server->listener.tcp);
    server->listener.tcp.data = server;
    server_init_timer(server, &server->listener.sweeper, server);
}

static void sweep(uv_timer_t *timer)
{
    struct server *server = timer->data;
    struct session *session;
    DL_FOREACH(server->listener.sessions, session)
        session_check_silence(session);
    visitors_forget_idle(server);
    if (!server->listener.sessions)
        uv_timer_stop(timer);
}

static enum cause find_objection(const struct server *server, const struct visitor *visitor,
                                 struct failure *why)
{
    const struct listener *listener = &server->listener;
    if (visitors_is_banned(server, BAN_ADDRESS, visitor->address)) {
        failure_set(why, "your address is banned from this server");
        return CAUSE_KICKED;
    }
    if (listener->count - listener->turning_away > listener->capacity)
        failure_set(why, "the server is full, at %d connections", listener->capacity);
    else if (!visitor->trusted && visitor->connections > server->config->connections_per_address)
        failure_set(why, "too many connections from your address: the limit is %d",
                    (int)server->config->connections_per_address);
    else
        return CAUSE_OTHER;
    return CAUSE_LIMIT;
}

static void on_connection(uv_stream_t *socket, int status)
{
    struct server *server = socket->data;
    struct listener *listener = &server->listener;
    if (status < 0) {
        log_line(LOG_WARNING, "cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct session *session = session_new(server);
    DL_APPEND(listener->sessions, session);
    listener->count++;
    server->counters.connections++;
    if (!uv_is_active((uv_handle_t *)&listener->sweeper)) {
        int64_t shortest = MIN_OF(server->config->heartbeat_ms, server->config->handshake_ms);
        uint64_t period = (uint64_t)shortest / SWEEPS_PER_TIMEOUT;
        uv_timer_start(&listener->sweeper, sweep, period, period);
    }

    struct sockaddr_storage peer;
    int size = sizeof peer;
    if (uv_accept(socket, (uv_stream_t *)&session->stream.tcp) < 0 ||
        uv_tcp_getpeername(&session->stream.tcp, (struct sockaddr *)&peer, &size) < 0) {
        session_drop(session);
        return;
    }
    session->visitor = visitors_find(server, (const struct sockaddr *)&peer);
    session->visitor->connections++;
    stream_start_server(&session->stream, listener->tls);

    struct failure why;
    enum cause cause = find_objection(server, session->visitor, &why);
    if (cause == CAUSE_OTHER)
        return;
    session_turn_away(session, cause, why.text);
    /* With no descriptors to spare for waiting on a TLS greeting, a plain goodbye must do. */
    if (++listener->turning_away > TURNING_AWAY_MAX) {
        session_end(session, cause, "%s", why.text);
        session_drop(session);
    }
}

void listener_forget(struct server *server, struct session *session)
{
    DL_DELETE(server->listener.sessions, session);
    server->listener.count--;
    server->listener.turning_away -= session->objection != NULL;
    if (session->visitor)
        session->visitor->connections--;
    session->visitor = NULL;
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

static int bind_and_listen(struct server *server)
{
    const struct address *wanted = &server->config->listen;
    char port[8];
    text_format(port, sizeof port, "%d", wanted->port);
    uv_getaddrinfo_t lookup;
    int status = uv_getaddrinfo(server->loop, &lookup, NULL, wanted->host, port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0)
        return status;
    status = uv_tcp_bind(&server->listener.tcp, lookup.addrinfo->ai_addr, 0);
    uv_freeaddrinfo(lookup.addrinfo);
    return status < 0 ? status
                      : uv_listen((uv_stream_t *)&server->listener.tcp, BACKLOG, on_connection);
}

bool listener_open(struct server *server, struct failure *why)
{
    struct listener *listener = &server->listener;
    struct sockaddr_storage bound;
    int size = sizeof bound;
    int status = bind_and_listen(server);
    if (status == 0)
        status = uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound, &size);
    if (status < 0) {
        char text[ADDRESS_TEXT_SIZE];
        address_text(&server->config->listen, text);
        return failure_set(why, "cannot listen on %s: %s%s", text, uv_strerror(status),
                           status == UV_EADDRINUSE
                               ? "; stop the other server, or pick another port with --listen"
                               : "");
    }
    listener->bound = address_of_socket((const struct sockaddr *)&bound);
    listener->on_loopback = address_is_loopback((const struct sockaddr *)&bound);
    listener->capacity = connections_that_fit(server->config->connections);
    return true;
}

bool listener_secure(struct server *server, struct failure *why)
{
    const struct config *config = server->config;
    struct listener *listener = &server->listener;
    if (config->private_server)
        return true;
    listener->tls = config->certificate ? tls_server_context(config->certificate, config->key, why)
                                        : certificate_own_context(config->data, why);
    return listener->tls;
}

void listener_stop(struct server *server)
{
    uv_close((uv_handle_t *)&server->listener.tcp, NULL);
    struct session *session;
    DL_FOREACH(server->listener.sessions, session)
        session_end(session, CAUSE_SHUTDOWN, "the server is shutting down");
    uv_timer_start(&server->listener.sweeper, sweep, STOPPING_SWEEP_MS, STOPPING_SWEEP_MS);
}

void listener_close(struct server *server)
{
    uv_close((uv_handle_t *)&server->listener.sweeper, NULL);
    tls_context_free(server->listener.tls);
}
