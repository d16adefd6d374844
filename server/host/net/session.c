#include "host/net/session.h"

#include <openssl/crypto.h>

#include "host/requests/dispatch.h"
#include "host/rooms/members.h"

enum { SILENT_HEARTBEATS_MAX = 3, GOODBYE_WAIT_MS = 500, GREETING_WAIT_MS = 200 };

static struct session *session_of(struct stream *stream)
{
    return CONTAINER_OF(stream, struct session, stream);
}

bool identity_same_token(const struct identity *a, const struct identity *b)
{
    return CRYPTO_memcmp(a->token_hash, b->token_hash, SECRET_HASH_SIZE) == 0;
}

void session_send(struct session *session, const struct message *message)
{
    if (session_is_open(session))
        message_encode(message, stream_output(&session->stream));
}

void session_notify(struct session *session, bool warning, const char *format, ...)
{
    struct message message = {MESSAGE_NOTICE, .notice.warning = warning};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    session_send(session, &message);
}

static PRINTF_LIKE(3, 0) void send_refusal(struct session *session, struct message *message,
                                           const char *format, va_list arguments)
{
    struct refusal *refusal = &message->refusal;
    text_format_list(refusal->text, sizeof refusal->text, format, arguments);
    if (refusal->cause != CAUSE_SHUTDOWN)
        session->server->counters.refusals[refusal->cause]++;
    session_send(session, message);
}

bool session_refuse(struct session *session, enum message_type request, enum cause cause,
                    const char *format, ...)
{
    struct message message = {MESSAGE_REFUSED, .refusal = {.cause = cause, .request = request}};
    va_list arguments;
    va_start(arguments, format);
    send_refusal(session, &message, format, arguments);
    va_end(arguments);
    return false;
}

/* Takes it out of everything but the listener's list. */
static void withdraw(struct session *session, const char *reason)
{
    struct server *server = session->server;
    bool was_logged_in = session->stage == STAGE_LOGGED_IN;
    session->stage = STAGE_ENDED;
    session->heard_at = server_now(server);
    if (!was_logged_in) {
        log_line(LOG_DEBUG, "a connection ended before logging in: %s", reason);
        return;
    }
    log_line(server->stopping ? LOG_DEBUG : LOG_INFO, "%s disconnected: %s", session->identity.name,
             reason);
    HASH_DEL(server->listener.by_name, session);
    lobby_follow(session, -1);
    members_exit(session, EXIT_DROPPED);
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
    withdraw(session, message.refusal.text);
    stream_finish(&session->stream);
    return false;
}

void session_drop(struct session *session)
{
    if (session_is_open(session))
        withdraw(session, "dropped");
    stream_close(&session->stream);
}

static void state_objection(struct session *session)
{
    session_end(session, session->objection->cause, "%s", session->objection->text);
}

static void object_unless_encrypting(struct session *session)
{
    if (!session->stream.tls)
        state_objection(session);
}

static void call_later(struct session *session, int64_t milliseconds,
                       void (*then)(struct session *));

void session_turn_away(struct session *session, enum cause cause, const char *text)
{
    session->objection = memory_new(1, sizeof *session->objection);
    session->objection->cause = cause;
    text_copy(session->objection->text, sizeof session->objection->text, text);
    session->holds++; /* Without pausing: its first bytes are the cue. */
    call_later(session, GREETING_WAIT_MS, object_unless_encrypting);
}

static void free_if_unused(struct session *session)
{
    if (session->stage != STAGE_CLOSED || session->holds > 0)
        return;
    free(session->objection);
    free(session->key);
    free(session);
}

void session_hold(struct session *session)
{
    session->holds++;
    if (session_is_open(session))
        stream_pause(&session->stream);
}

static void resume_if_free(struct session *session)
{
    if (session->holds == 0 && !session->backed_up)
        stream_resume(&session->stream);
}

void session_release(struct session *session)
{
    session->holds--;
    if (session_is_open(session))
        resume_if_free(session);
    else
        free_if_unused(session);
}

struct wait {
    uv_timer_t timer; /* First, so that freeing the handle frees it all. */
    struct session *session;
    void (*then)(struct session *);
};

static void free_wait(uv_handle_t *timer)
{
    free(timer);
}

static void end_wait(uv_timer_t *timer)
{
    struct wait *wait = timer->data;
    if (wait->then && session_is_open(wait->session))
        wait->then(wait->session);
    session_release(wait->session);
    uv_close((uv_handle_t *)timer, free_wait);
}

static void call_later(struct session *session, int64_t milliseconds,
                       void (*then)(struct session *))
{
    struct wait *wait = memory_new(1, sizeof *wait);
    wait->session = session;
    wait->then = then;
    server_init_timer(session->server, &wait->timer, wait);
    uv_timer_start(&wait->timer, end_wait, (uint64_t)milliseconds + 1, 0);
}

void session_wait(struct session *session, int64_t milliseconds, void (*then)(struct session *))
{
    session_hold(session);
    call_later(session, milliseconds, then);
}

/* Returns false, leaving `data` alone, if the request is not all here or must be offered again. */
static bool take_request(struct session *session, struct slice *data)
{
    struct server *server = session->server;
    struct slice rest = *data;
    struct slice body;
    struct message message;
    struct failure why;
    enum frame_status status = frame_take(&rest, (size_t)server->config->frame_bytes, &body, &why);
    if (status == FRAME_PARTIAL)
        return false;
    if (status == FRAME_BAD || !message_decode(server->decoder, body, &message, &why))
        return session_end(session, CAUSE_MALFORMED, "%s", why.text);
    if (!dispatch(session, &message))
        return false;
    *data = rest;
    return true;
}

static size_t on_data(struct stream *stream, struct slice data)
{
    struct session *session = session_of(stream);
    if (session->objection)
        state_objection(session);
    if (session->stage == STAGE_LOGGED_IN) {
        session->heard_at = server_now(session->server);
        session->pinged = false;
    }
    struct slice rest = data;
    while (rest.size > 0 && session_is_open(session) && session->holds == 0) {
        if (stream_backlog(stream) > SESSION_LAG_BYTES) {
            session->backed_up = true;
            stream_pause(stream);
            break;
        }
        if (!take_request(session, &rest))
            break;
    }
    return data.size - rest.size;
}

static void on_drained(struct stream *stream)
{
    struct session *session = session_of(stream);
    if (session->room && session->stale)
        members_bring_up_to_date(session);
    session->backed_up = false;
    resume_if_free(session);
}

static void on_closed(struct stream *stream, const char *problem)
{
    struct session *session = session_of(stream);
    if (session_is_open(session))
        withdraw(session, problem ? problem : "closed");
    session->stage = STAGE_CLOSED;
    listener_forget(session->server, session);
    free_if_unused(session);
}

struct session *session_new(struct server *server)
{
    static const struct stream_events events = {
        .on_data = on_data, .on_drained = on_drained, .on_closed = on_closed};
    struct session *session = memory_new(1, sizeof *session);
    stream_init(&session->stream, &server->hub, &events);
    session->server = server;
    session->heard_at = server_now(server);
    session->lobby_page = -1;
    return session;
}

void session_check_silence(struct session *session)
{
    const struct config *config = session->server->config;
    int64_t now = server_now(session->server);
    if (session->stage == STAGE_LOGGED_IN) {
        /* One that is still taking in a large snapshot cannot have seen a ping yet. */
        size_t backlog = stream_backlog(&session->stream);
        if (session->holds > 0 || backlog < session->backlog_seen)
            session->heard_at = now;
        session->backlog_seen = backlog;
    }
    int64_t silence = now - session->heard_at;
    if (!session_is_open(session)) {
        if (silence >= GOODBYE_WAIT_MS)
            stream_close(&session->stream);
    } else if (session->stage != STAGE_LOGGED_IN) {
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

struct session *session_find(const struct server *server, const char *key)
{
    struct session *session = NULL;
    HASH_FIND_STR(server->listener.by_name, key, session);
    return session;
}

void session_log_in(struct session *session, const struct identity *identity)
{
    char key[NAME_KEY_SIZE];
    name_key(identity->name, key);
    session->identity = *identity;
    session->key = memory_copy_text(key);
    session->stage = STAGE_LOGGED_IN;
    session->heard_at = server_now(session->server);
    HASH_ADD_KEYPTR(hh, session->server->listener.by_name, session->key, strlen(key), session);
    log_line(LOG_INFO, "%s connected from %s%s", identity->name, session->visitor->address,
             identity->guest ? " as a guest" : "");
}
