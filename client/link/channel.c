#include "link/channel.h"

#include <stdlib.h>

#include "proto/codec.h"

enum {
    LOOKUP_MS = 15000,
    CONNECT_MS = 5000, /* For each address. */
    HANDSHAKE_MS = 15000,
    LINGER_MS = 1000,
    PINGS_MAX = 2,
    BACKLOG_MAX = 1024 * 1024,
    PORT_TEXT_SIZE = 8,
};

struct channel {
    struct stream stream;
    uv_timer_t timer;
    union {
        uv_getaddrinfo_t lookup;
        uv_connect_t connect;
    };
    struct stream_hub *hub;
    const struct channel_events *events; /* NULL once closed or lost. */
    void *context;
    const struct address *address;
    struct addrinfo *candidates, *candidate;
    int error; /* Why the name or its latest address failed. */
    bool force_tls, loopback;
    bool looking_up, has_stream, connected;
    uint64_t heard_at, heartbeat_ms;
    int pings; /* Since the server was last heard. Counted, so that being suspended is harmless. */
};

/* What all of a thread's channels share, for as long as there are any. */
static _Thread_local struct {
    size_t users;
    struct decoder *decoder;
    SSL_CTX *tls;
} shared;

static void free_channel(uv_handle_t *timer)
{
    struct channel *channel = timer->data;
    uv_freeaddrinfo(channel->candidates);
    free(channel);
    if (--shared.users > 0)
        return;
    decoder_free(shared.decoder);
    tls_context_free(shared.tls);
    shared.decoder = NULL;
    shared.tls = NULL;
}

/* Takes the next step towards freeing a closed channel; the end of each step calls this again. */
static void wind_down(struct channel *channel)
{
    uv_timer_stop(&channel->timer);
    if (channel->looking_up)
        uv_cancel((uv_req_t *)&channel->lookup);
    else if (channel->has_stream)
        stream_close(&channel->stream);
    else
        uv_close((uv_handle_t *)&channel->timer, free_channel);
}

static void lose(struct channel *channel, enum loss loss, const char *problem)
{
    const struct channel_events *events = channel->events;
    channel_close(channel, false);
    events->on_lost(channel->context, loss, problem);
}

static size_t on_data(struct stream *stream, struct slice data)
{
    struct channel *channel = CONTAINER_OF(stream, struct channel, stream);
    channel->heard_at = uv_now(channel->hub->loop);
    channel->pings = 0;
    if (channel->events && stream_backlog(stream) > BACKLOG_MAX)
        lose(channel, LOSS_NONSENSE, "it keeps talking but reads nothing");

    struct slice rest = data;
    while (channel->events) {
        struct message message;
        struct failure why;
        struct slice body;
        size_t before = rest.size;
        enum frame_status status = frame_take(&rest, FRAME_TO_CLIENT_MAX, &body, &why);
        if (status == FRAME_PARTIAL)
            break;
        if (status == FRAME_WHOLE && message_decode(shared.decoder, body, &message, &why))
            channel->events->on_message(channel->context, &message, before - rest.size);
        else
            lose(channel, LOSS_NONSENSE, why.text);
    }
    return data.size - rest.size;
}

static void on_secured(struct stream *stream)
{
    struct channel *channel = CONTAINER_OF(stream, struct channel, stream);
    channel->events->on_open(channel->context, stream->tls, channel->loopback);
}

static void try_candidate(struct channel *channel);

static void on_closed(struct stream *stream, const char *problem)
{
    struct channel *channel = CONTAINER_OF(stream, struct channel, stream);
    channel->has_stream = false;
    if (!channel->events) {
        wind_down(channel);
    } else if (channel->connected) {
        lose(channel, LOSS_NETWORK, problem ? problem : "the connection was closed");
    } else if (channel->candidate->ai_next) {
        channel->candidate = channel->candidate->ai_next;
        try_candidate(channel);
    } else {
        lose(channel, channel->error == UV_ECONNREFUSED ? LOSS_NO_LISTENER : LOSS_NETWORK,
             uv_strerror(channel->error));
    }
}

static void give_up_candidate(struct channel *channel, int error)
{
    uv_timer_stop(&channel->timer);
    channel->error = error;
    stream_close(&channel->stream);
}

static void on_connect_timeout(uv_timer_t *timer)
{
    give_up_candidate(timer->data, UV_ETIMEDOUT);
}

static void on_handshake_timeout(uv_timer_t *timer)
{
    lose(timer->data, LOSS_NETWORK, "it took the connection but did not answer");
}

static void on_connected(uv_connect_t *request, int status)
{
    struct channel *channel = CONTAINER_OF(request, struct channel, connect);
    if (status == UV_ECANCELED)
        return;
    if (status < 0) {
        give_up_candidate(channel, status);
        return;
    }
    channel->connected = true;
    channel->loopback = address_is_loopback(channel->candidate->ai_addr);
    uv_timer_start(&channel->timer, on_handshake_timeout, HANDSHAKE_MS, 0);
    bool encrypt = channel->force_tls || !channel->loopback;
    if (encrypt && !shared.tls)
        shared.tls = tls_client_context();
    stream_start_client(&channel->stream, encrypt ? shared.tls : NULL, channel->address->host);
    if (!encrypt)
        channel->events->on_open(channel->context, NULL, true);
}

static void try_candidate(struct channel *channel)
{
    static const struct stream_events events = {
        .on_data = on_data, .on_secured = on_secured, .on_closed = on_closed};
    stream_init(&channel->stream, channel->hub, &events);
    channel->has_stream = true;
    uv_timer_start(&channel->timer, on_connect_timeout, CONNECT_MS, 0);
    int status = uv_tcp_connect(&channel->connect, &channel->stream.tcp,
                                channel->candidate->ai_addr, on_connected);
    if (status < 0)
        give_up_candidate(channel, status);
}

static void on_lookup_failed(uv_timer_t *timer)
{
    struct channel *channel = timer->data;
    struct failure why;
    failure_set(&why, "its name could not be looked up (%s)", uv_strerror(channel->error));
    lose(channel, LOSS_NETWORK, why.text);
}

static void fail_lookup_in(struct channel *channel, uint64_t delay_ms, int error)
{
    channel->error = error;
    uv_timer_start(&channel->timer, on_lookup_failed, delay_ms, 0);
}

static void on_looked_up(uv_getaddrinfo_t *request, int status, struct addrinfo *found)
{
    struct channel *channel = CONTAINER_OF(request, struct channel, lookup);
    channel->looking_up = false;
    channel->candidates = channel->candidate = found;
    if (!channel->events)
        wind_down(channel);
    else if (status < 0)
        fail_lookup_in(channel, 0, status);
    else
        try_candidate(channel);
}

struct channel *channel_open(struct stream_hub *hub, const struct address *address, bool force_tls,
                             const struct channel_events *events, void *context)
{
    if (shared.users++ == 0)
        shared.decoder = decoder_new();
    struct channel *channel = memory_new(1, sizeof *channel);
    *channel = (struct channel){.hub = hub,
                                .events = events,
                                .context = context,
                                .address = address,
                                .force_tls = force_tls};
    uv_timer_init(hub->loop, &channel->timer);
    channel->timer.data = channel;

    char port[PORT_TEXT_SIZE];
    text_format(port, sizeof port, "%d", address->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status =
        uv_getaddrinfo(hub->loop, &channel->lookup, on_looked_up, address->host, port, &hints);
    channel->looking_up = status == 0;
    uv_update_time(hub->loop); /* The loop may not have run for a long while. */
    fail_lookup_in(channel, status == 0 ? LOOKUP_MS : 0, status == 0 ? UV_ETIMEDOUT : status);
    return channel;
}

/* Input only notes the time, and this works out when to look again. */
static void on_heartbeat(uv_timer_t *timer)
{
    struct channel *channel = timer->data;
    uint64_t silence = uv_now(timer->loop) - channel->heard_at;
    if (silence < channel->heartbeat_ms) {
        uv_timer_start(timer, on_heartbeat, channel->heartbeat_ms - silence, 0);
    } else if (channel->pings++ < PINGS_MAX) {
        channel_say(channel, MESSAGE_PING);
        uv_timer_start(timer, on_heartbeat, channel->heartbeat_ms, 0);
    } else {
        lose(channel, LOSS_NETWORK, "it stopped answering");
    }
}

void channel_start_heartbeat(struct channel *channel, int heartbeat_ms)
{
    channel->heartbeat_ms = (uint64_t)heartbeat_ms;
    uv_timer_start(&channel->timer, on_heartbeat, channel->heartbeat_ms, 0);
}

struct bytes *channel_output(struct channel *channel)
{
    return stream_output(&channel->stream);
}

void channel_say(struct channel *channel, enum message_type type)
{
    struct message message;
    message.type = type;
    message_encode(&message, channel_output(channel));
}

static void on_lingered(uv_timer_t *timer)
{
    wind_down(timer->data);
}

void channel_close(struct channel *channel, bool linger)
{
    channel->events = NULL;
    if (linger && channel->connected && channel->has_stream) {
        stream_finish(&channel->stream);
        uv_timer_start(&channel->timer, on_lingered, LINGER_MS, 0);
    } else {
        wind_down(channel);
    }
}
