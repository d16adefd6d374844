#include "host/net/tcp_transport.h"

#include <stdlib.h>

#include "base/log.h"

enum { ACCEPT_QUEUE_LENGTH = 4096 };

struct tcp_connection {
    struct connection connection; /* First, so that a pointer to it points to the whole. */
    struct stream stream;
    struct tcp_listener *listener;
    struct web_client *web; /* NULL unless it opened with HTTP. */
    bool may_be_web;        /* Its first bytes have not come yet. */
    bool is_delivering;     /* The owner is being given the messages that `web` holds. */
    bool paused;            /* By its owner. */
    bool backed_up;         /* It is not read from until the client has taken its answers. */
};

static struct tcp_connection *connection_of(struct stream *stream)
{
    return CONTAINER_OF(stream, struct tcp_connection, stream);
}

static bool has_ended(const struct stream *stream)
{
    return stream->finishing || stream->closing;
}

static void tcp_send(struct connection *connection, struct slice frames, bool may_wait)
{
    struct tcp_connection *tcp = (struct tcp_connection *)connection;
    if (has_ended(&tcp->stream))
        return;
    struct bytes *out = (may_wait ? stream_output_unhurried : stream_output)(&tcp->stream);
    if (tcp->web)
        web_client_send(tcp->web, frames, out);
    else
        bytes_append(out, frames.data, frames.size);
}

static size_t tcp_backlog(const struct connection *connection)
{
    return stream_backlog(&((const struct tcp_connection *)connection)->stream);
}

static bool tcp_is_encrypted(const struct connection *connection)
{
    const struct tcp_connection *tcp = (const struct tcp_connection *)connection;
    return tcp->web ? tcp->web->visitor.is_encrypted : tcp->stream.tls != NULL;
}

static void deliver_web_messages(struct tcp_connection *tcp);

static void pause_or_resume(struct tcp_connection *tcp)
{
    if (tcp->is_delivering)
        return; /* An outer call of this function is running, and will do it afterwards. */
    if (tcp->web)
        deliver_web_messages(tcp);
    (tcp->paused || tcp->backed_up ? stream_pause : stream_resume)(&tcp->stream);
}

static void tcp_pause(struct connection *connection, bool paused)
{
    struct tcp_connection *tcp = (struct tcp_connection *)connection;
    tcp->paused = paused;
    pause_or_resume(tcp);
}

static struct stream *stream_to_end(struct connection *connection)
{
    struct tcp_connection *tcp = (struct tcp_connection *)connection;
    if (tcp->web && !has_ended(&tcp->stream))
        web_client_finish(tcp->web, stream_output(&tcp->stream));
    return &tcp->stream;
}

static void tcp_finish(struct connection *connection)
{
    stream_finish(stream_to_end(connection));
}

static void tcp_close(struct connection *connection)
{
    stream_close(stream_to_end(connection));
}

/* Delivers the message at the front of `data` and removes it. Returns false, leaving `data` alone,
 * if the message is not all here or was not taken. */
static bool deliver_message(struct tcp_connection *tcp, struct slice *data)
{
    const struct connection *connection = &tcp->connection;
    struct slice rest = *data;
    struct slice body;
    struct message message;
    struct failure why;
    enum frame_status status = frame_take(&rest, tcp->listener->frame_bytes, &body, &why);
    if (status == FRAME_PARTIAL)
        return false;
    if (status == FRAME_BAD || !message_decode(tcp->listener->decoder, body, &message, &why)) {
        connection->events->on_malformed(connection->owner, why.text);
        return false;
    }
    if (!connection->events->on_message(connection->owner, &message))
        return false;
    *data = rest;
    return true;
}

/* Whether the client's next request may be taken now. */
static bool is_ready(struct tcp_connection *tcp)
{
    if (has_ended(&tcp->stream) || tcp->paused)
        return false;
    if (stream_backlog(&tcp->stream) <= CONNECTION_LAG_BYTES)
        return true;
    tcp->backed_up = true;
    stream_pause(&tcp->stream);
    return false;
}

static void deliver_messages(struct tcp_connection *tcp, struct slice *frames)
{
    while (frames->size > 0 && is_ready(tcp) && deliver_message(tcp, frames))
        continue;
}

static void deliver_web_messages(struct tcp_connection *tcp)
{
    struct bytes *frames = &tcp->web->frames;
    struct slice rest = bytes_slice(frames);
    tcp->is_delivering = true;
    deliver_messages(tcp, &rest);
    tcp->is_delivering = false;
    bytes_drop_front(frames, frames->size - rest.size);
    if (frames->size > 0)
        return;
    bytes_free(frames);
    if (!tcp->paused && !has_ended(&tcp->stream))
        web_client_caught_up(tcp->web);
}

/* Returns false if too few bytes have come to tell. */
static bool choose_protocol(struct tcp_connection *tcp, struct slice first_bytes)
{
    enum http_opening opening = http_opening(first_bytes);
    tcp->may_be_web = opening == OPENING_UNKNOWN;
    if (opening != OPENING_HTTP)
        return !tcp->may_be_web;
    struct visitor peer = {.is_encrypted = tcp->stream.tls != NULL};
    int size = sizeof peer.address;
    if (uv_tcp_getpeername(&tcp->stream.tcp, (struct sockaddr *)&peer.address, &size) < 0)
        stream_close(&tcp->stream);
    tcp->web = web_client_new(&tcp->listener->web, &tcp->connection, peer);
    return true;
}

static size_t on_data(struct stream *stream, struct slice data)
{
    struct tcp_connection *tcp = connection_of(stream);
    struct slice rest = data;
    if (tcp->may_be_web && !choose_protocol(tcp, data))
        return 0;
    if (!tcp->web) {
        tcp->connection.events->on_input(tcp->connection.owner);
        deliver_messages(tcp, &rest);
    }
    while (tcp->web && rest.size > 0 && is_ready(tcp)) {
        web_client_receive(tcp->web, &rest, (int64_t)uv_now(stream->hub->loop),
                           stream_output(stream));
        pause_or_resume(tcp);
    }
    return data.size - rest.size;
}

static void on_drained(struct stream *stream)
{
    struct tcp_connection *tcp = connection_of(stream);
    tcp->connection.events->on_drained(tcp->connection.owner);
    tcp->backed_up = false;
    pause_or_resume(tcp);
}

static void on_closed(struct stream *stream, const char *problem)
{
    struct tcp_connection *tcp = connection_of(stream);
    if (tcp->connection.events)
        tcp->connection.events->on_closed(tcp->connection.owner, problem);
    web_client_free(tcp->web);
    free(tcp);
}

static void on_connection(uv_stream_t *socket, int status)
{
    static const struct transport transport = {tcp_send,  tcp_backlog, tcp_is_encrypted,
                                               tcp_pause, tcp_finish,  tcp_close};
    static const struct stream_events events = {
        .on_data = on_data, .on_drained = on_drained, .on_closed = on_closed};
    struct tcp_listener *listener = socket->data;
    if (status < 0) {
        log_line(LOG_WARNING, "cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct tcp_connection *tcp = memory_new(1, sizeof *tcp);
    tcp->connection.transport = &transport;
    tcp->listener = listener;
    tcp->may_be_web = listener->web.config != NULL;
    stream_init(&tcp->stream, &listener->hub, &events);

    struct sockaddr_storage peer;
    int size = sizeof peer;
    if (uv_accept(socket, (uv_stream_t *)&tcp->stream.tcp) < 0 ||
        uv_tcp_getpeername(&tcp->stream.tcp, (struct sockaddr *)&peer, &size) < 0) {
        stream_close(&tcp->stream);
        return;
    }
    stream_start_server(&tcp->stream, listener->tls);
    listener->acceptor.accept(listener->acceptor.context, &tcp->connection,
                              (const struct sockaddr *)&peer);
}

void tcp_listener_init(struct tcp_listener *listener, uv_loop_t *loop, size_t frame_bytes,
                       struct acceptor acceptor)
{
    *listener = (struct tcp_listener){
        .decoder = decoder_new(), .acceptor = acceptor, .frame_bytes = frame_bytes};
    stream_hub_open(&listener->hub, loop);
    uv_tcp_init(loop, &listener->socket);
    listener->socket.data = listener;
}

static int bind_to(struct tcp_listener *listener, const struct address *address)
{
    char port[8];
    text_format(port, sizeof port, "%d", address->port);
    uv_getaddrinfo_t lookup;
    int status = uv_getaddrinfo(listener->hub.loop, &lookup, NULL, address->host, port,
                                &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0)
        return status;
    status = uv_tcp_bind(&listener->socket, lookup.addrinfo->ai_addr, 0);
    uv_freeaddrinfo(lookup.addrinfo);
    return status;
}

int tcp_listener_open(struct tcp_listener *listener, const struct address *address)
{
    struct sockaddr_storage bound;
    int size = sizeof bound;
    int status = bind_to(listener, address);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&listener->socket, ACCEPT_QUEUE_LENGTH, on_connection);
    if (status == 0)
        status = uv_tcp_getsockname(&listener->socket, (struct sockaddr *)&bound, &size);
    if (status == 0) {
        listener->bound = address_of_socket((const struct sockaddr *)&bound);
        listener->on_loopback = address_is_loopback((const struct sockaddr *)&bound);
    }
    return status;
}

void tcp_listener_stop(struct tcp_listener *listener)
{
    uv_close((uv_handle_t *)&listener->socket, NULL);
}

void tcp_listener_free(struct tcp_listener *listener)
{
    stream_hub_close(&listener->hub);
    decoder_free(listener->decoder);
    translator_free(&listener->web.translator);
    tls_context_free(listener->tls);
}
