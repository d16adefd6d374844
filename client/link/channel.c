#include "link/channel.h"

#include <stdlib.h>

#include "io/lookup.h"
#include "proto/codec.h"

enum {
    LOOKUP_MS = 15000,
    CONNECT_MS = 5000, /* For each address. */
    HANDSHAKE_MS = 15000,
    LINGER_MS = 1000,
    PINGS_MAX = 2,
    BACKLOG_MAX = 1024 * 1024,
};

struct channel {
    struct stream stream;
    uv_timer_t timer;
    struct lookup *lookup; /* NULL unless the name is being looked up. */
    uv_connect_t connect;
    struct stream_hub *hub;
    const struct channel_events *events; /* NULL once closed or lost. */
    void *context;
    const struct address *address;
    struct addrinfo *candidates, *candidate;
    int error; /* The most telling of the reasons why the addresses so far have failed. */
    bool force_tls, loopback;
    bool has_stream, connected;
    uint64_t heard_at, heartbeat_ms;
    /* Pings sent since the server was last heard. Counting them, rather than the time, means that
     * a client that was suspended does not blame the server when it wakes. */
    int pings;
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

/* Closes the stream first. Its on_closed calls this again, to close the timer and free the rest. */
static void continue_closing(struct channel *channel)
{
    uv_timer_stop(&channel->timer);
    if (channel->lookup)
        lookup_abandon(channel->lookup);
    channel->lookup = NULL;
    if (channel->has_stream)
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
        lose(channel, LOSS_PROTOCOL, "it keeps talking but reads nothing");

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
            lose(channel, LOSS_PROTOCOL, why.text);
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
        continue_closing(channel);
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
    /* The likeliest address comes first, but a refusal proves that the machine can be reached. */
    if (!channel->error || error == UV_ECONNREFUSED)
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

static void fail_lookup(struct channel *channel, const char *problem)
{
    struct failure why;
    failure_set(&why, "its name could not be looked up (%s)", problem);
    lose(channel, LOSS_NETWORK, why.text);
}

static void on_lookup_timeout(uv_timer_t *timer)
{
    fail_lookup(timer->data, uv_strerror(UV_ETIMEDOUT));
}

static void on_looked_up(void *context, struct addrinfo *found, const char *problem)
{
    struct channel *channel = context;
    channel->lookup = NULL;
    channel->candidates = channel->candidate = found;
    if (found)
        try_candidate(channel);
    else
        fail_lookup(channel, problem);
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
    channel->lookup = lookup_start(hub->loop, address, on_looked_up, channel);
    uv_update_time(hub->loop); /* The loop may not have run for a long while. */
    uv_timer_start(&channel->timer, on_lookup_timeout, LOOKUP_MS, 0);
    return channel;
}

/* Receiving data only notes the time, which is cheaper than restarting the timer each time. */
static void on_heartbeat(uv_timer_t *timer)
{
    struct channel *channel = timer->data;
    uint64_t silence = uv_now(timer->loop) - channel->heard_at;
    if (silence < channel->heartbeat_ms) {
        uv_timer_start(timer, on_heartbeat, channel->heartbeat_ms - silence, 0);
    } else if (channel->pings++ < PINGS_MAX) {
        channel_send_empty(channel, MESSAGE_PING);
        uv_timer_start(timer, on_heartbeat, channel->heartbeat_ms, 0);
    } else {
        lose(channel, LOSS_NETWORK, "it stopped answering");
    }
}

struct address channel_peer(const struct channel *channel)
{
    return address_of_socket(channel->candidate->ai_addr);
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

void channel_send_empty(struct channel *channel, enum message_type type)
{
    struct message message;
    message.type = type;
    message_encode(&message, channel_output(channel));
}

static void on_lingered(uv_timer_t *timer)
{
    continue_closing(timer->data);
}

void channel_close(struct channel *channel, bool linger)
{
    channel->events = NULL;
    if (linger && channel->connected && channel->has_stream) {
        stream_finish(&channel->stream);
        uv_timer_start(&channel->timer, on_lingered, LINGER_MS, 0);
    } else {
        continue_closing(channel);
    }
}
