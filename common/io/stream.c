#include "io/stream.h"

#include <signal.h>
#include <stdlib.h>
#include <utlist.h>

enum {
    READ_BUFFER_SIZE = 64 * 1024,
    /* By default the kernel buffers megabytes for a stalled reader, which hides the lag from us. */
    SEND_BUFFER_SIZE = 128 * 1024,
    TLS_HANDSHAKE_RECORD = 0x16,
    TLS_MAJOR_VERSION = 0x03,
};

#define CLOSED_BY_PEER "the connection was closed"

struct queued_write {
    uv_write_t request;
    uint8_t data[];
};

static uv_stream_t *handle_of(struct stream *stream)
{
    return (uv_stream_t *)&stream->tcp;
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct stream *stream = handle->data;
    char *problem = stream->problem;
    if (stream->unflushed)
        LL_DELETE2(stream->hub->unflushed, stream, next_unflushed);
    if (stream->unhurried)
        LL_DELETE2(stream->hub->unhurried, stream, next_unhurried);
    stream->unflushed = stream->unhurried = true; /* This stops on_closed from listing it again. */
    tls_free(stream->tls);
    stream->tls = NULL;
    bytes_free(&stream->input);
    bytes_free(&stream->output);
    stream->events->on_closed(stream, problem);
    free(problem);
}

static void close_now(struct stream *stream, const char *problem)
{
    if (stream->closing)
        return;
    stream->closing = true;
    stream->problem = problem && !stream->finishing ? memory_copy_text(problem) : NULL;
    uv_close((uv_handle_t *)&stream->tcp, on_handle_closed);
}

static void on_written(uv_write_t *request, int status)
{
    struct stream *stream = request->handle->data;
    free(request);
    if (status < 0)
        close_now(stream, uv_strerror(status));
    else if (!stream->closing && !stream->finishing && stream->tcp.write_queue_size == 0 &&
             stream->events->on_drained)
        stream->events->on_drained(stream);
}

static void queue_write(struct stream *stream, struct slice data)
{
    struct queued_write *queued = memory_resize(NULL, sizeof *queued + data.size, 1);
    memcpy(queued->data, data.data, data.size);
    uv_buf_t buffer = uv_buf_init((char *)queued->data, (unsigned)data.size);
    int status = uv_write(&queued->request, handle_of(stream), &buffer, 1, on_written);
    if (status < 0) {
        free(queued);
        close_now(stream, uv_strerror(status));
    }
}

/* Buffers are freed as soon as they are empty. The next stream to need one then gets memory that is
 * still in the CPU's cache, which a buffer of its own would have left long ago. */
static void send_output(struct stream *stream, bool is_last)
{
    struct bytes *wire = &stream->output;
    if (stream->closing)
        return;
    if (stream->tls) {
        if (stream->output.size > 0 && tls_is_ready(stream->tls)) {
            tls_send(stream->tls, bytes_slice(&stream->output));
            bytes_free(&stream->output);
        }
        if (is_last)
            tls_end(stream->tls);
        wire = tls_output(stream->tls);
    }
    if (wire->size == 0)
        return;
    stream->hub->bytes_written += wire->size;
    uv_buf_t buffer = uv_buf_init((char *)wire->data, (unsigned)wire->size);
    int written = uv_try_write(handle_of(stream), &buffer, 1);
    if (written < 0 && written != UV_EAGAIN)
        close_now(stream, uv_strerror(written));
    else if (written < (int)wire->size)
        queue_write(stream, slice_after(bytes_slice(wire), written < 0 ? 0 : (size_t)written));
    bytes_free(wire);
}

static void flush(struct stream *stream)
{
    send_output(stream, false);
}

/* With TLS this adds close_notify, by which the peer can tell an end from a cut. */
static void flush_last(struct stream *stream)
{
    send_output(stream, true);
}

static void close_after_peer(struct stream *stream, const char *problem)
{
    flush_last(stream); /* A peer that only stopped sending may still read its answers. */
    close_now(stream, problem);
}

/* Like an end of file, close_notify takes effect only when what came before it has been taken. */
static void heed_close_notify(struct stream *stream)
{
    if (stream->tls && tls_peer_has_ended(stream->tls) && !stream->paused && !stream->finishing)
        close_after_peer(stream, CLOSED_BY_PEER);
}

static void flush_all(uv_prepare_t *flusher)
{
    struct stream_hub *hub = flusher->data;
    while (hub->unflushed) {
        struct stream *stream = hub->unflushed;
        hub->unflushed = stream->next_unflushed;
        stream->unflushed = false;
        if (!stream->finishing)
            flush(stream);
    }
}

void stream_hub_open(struct stream_hub *hub, uv_loop_t *loop)
{
    signal(SIGPIPE, SIG_IGN);
    *hub = (struct stream_hub){.loop = loop, .read_buffer = memory_new(READ_BUFFER_SIZE, 1)};
    uv_prepare_init(loop, &hub->flusher);
    hub->flusher.data = hub;
    uv_prepare_start(&hub->flusher, flush_all);
    uv_unref((uv_handle_t *)&hub->flusher);
    uv_timer_init(loop, &hub->waiter);
    hub->waiter.data = hub;
}

void stream_hub_close(struct stream_hub *hub)
{
    uv_close((uv_handle_t *)&hub->flusher, NULL);
    uv_close((uv_handle_t *)&hub->waiter, NULL);
    free(hub->read_buffer);
    hub->read_buffer = NULL;
}

void stream_init(struct stream *stream, struct stream_hub *hub, const struct stream_events *events)
{
    *stream = (struct stream){.hub = hub, .events = events};
    uv_tcp_init(hub->loop, &stream->tcp);
    stream->tcp.data = stream;
}

struct bytes *stream_output(struct stream *stream)
{
    if (!stream->unflushed) {
        stream->unflushed = true;
        LL_PREPEND2(stream->hub->unflushed, stream, next_unflushed);
    }
    return &stream->output;
}

static void stop_waiting(uv_timer_t *waiter)
{
    struct stream_hub *hub = waiter->data;
    for (struct stream *stream = hub->unhurried; stream; stream = stream->next_unhurried) {
        stream->unhurried = false;
        stream_output(stream);
    }
    hub->unhurried = NULL;
}

struct bytes *stream_output_unhurried(struct stream *stream)
{
    struct stream_hub *hub = stream->hub;
    if (stream->unhurried)
        return &stream->output;
    if (!hub->unhurried)
        uv_timer_start(&hub->waiter, stop_waiting, STREAM_UNHURRIED_MS, 0);
    stream->unhurried = true;
    LL_PREPEND2(hub->unhurried, stream, next_unhurried);
    return &stream->output;
}

size_t stream_backlog(const struct stream *stream)
{
    return stream->tcp.write_queue_size;
}

/* Offers the owner whatever was left over, followed by `fresh`, and keeps what it does not use. */
static void deliver(struct stream *stream, struct slice fresh)
{
    bool from_input = stream->input.size > 0;
    if (from_input)
        bytes_append(&stream->input, fresh.data, fresh.size);
    struct slice data = from_input ? bytes_slice(&stream->input) : fresh;
    if (data.size == 0 || stream->closing || stream->finishing)
        return;
    stream->delivering = true;
    size_t used = stream->events->on_data(stream, data);
    stream->delivering = false;
    if (from_input)
        bytes_drop_front(&stream->input, used);
    else
        bytes_append(&stream->input, data.data + used, data.size - used);
    if (stream->input.size == 0)
        bytes_free(&stream->input);
}

static void decrypt(struct stream *stream, struct slice wire)
{
    struct failure why;
    bool was_ready = tls_is_ready(stream->tls);
    bool ok = tls_receive(stream->tls, wire, &stream->input, &why);
    if (tls_output(stream->tls)->size > 0)
        stream_output(stream);
    if (!was_ready && tls_is_ready(stream->tls)) {
        stream_output(stream);
        if (stream->events->on_secured)
            stream->events->on_secured(stream);
    }
    deliver(stream, (struct slice){0});
    if (!ok) {
        stream->output.size = 0;
        flush(stream); /* Send only the TLS alert that tells the peer why. */
        close_now(stream, why.text);
    }
    heed_close_notify(stream);
}

/* A frame's second byte is never 3, so two bytes tell a TLS greeting from a plain one. */
static void choose_encryption(struct stream *stream, struct slice wire)
{
    bytes_append(&stream->input, wire.data, wire.size);
    if (stream->input.size < 2)
        return;
    struct bytes opening = stream->input;
    stream->input = (struct bytes){0};
    if (opening.data[0] == TLS_HANDSHAKE_RECORD && opening.data[1] == TLS_MAJOR_VERSION)
        stream->tls = tls_new(stream->tls_on_offer, NULL);
    stream->tls_on_offer = NULL;
    (stream->tls ? decrypt : deliver)(stream, bytes_slice(&opening));
    bytes_free(&opening);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    const struct stream *stream = handle->data;
    *buffer = uv_buf_init(stream->hub->read_buffer, READ_BUFFER_SIZE);
}

static void on_read(uv_stream_t *handle, ssize_t count, const uv_buf_t *buffer)
{
    struct stream *stream = handle->data;
    if (count < 0)
        close_after_peer(stream, count == UV_EOF ? CLOSED_BY_PEER : uv_strerror((int)count));
    if (count <= 0 || stream->finishing)
        return;
    struct slice wire = {(const uint8_t *)buffer->base, (size_t)count};
    stream->hub->bytes_read += wire.size;
    if (stream->tls_on_offer)
        choose_encryption(stream, wire);
    else if (stream->tls)
        decrypt(stream, wire);
    else
        deliver(stream, wire);
}

static void start(struct stream *stream)
{
    int send_buffer = SEND_BUFFER_SIZE;
    uv_send_buffer_size((uv_handle_t *)&stream->tcp, &send_buffer);
    uv_tcp_nodelay(&stream->tcp, 1);
    uv_read_start(handle_of(stream), lend_buffer, on_read);
}

void stream_start_server(struct stream *stream, SSL_CTX *tls)
{
    stream->tls_on_offer = tls;
    start(stream);
}

void stream_start_client(struct stream *stream, SSL_CTX *tls, const char *server_name)
{
    start(stream);
    if (tls) {
        stream->tls = tls_new(tls, server_name);
        decrypt(stream, (struct slice){0});
    }
}

void stream_pause(struct stream *stream)
{
    if (stream->closing || stream->finishing)
        return;
    stream->paused = true;
    uv_read_stop(handle_of(stream));
}

void stream_resume(struct stream *stream)
{
    if (!stream->paused || stream->closing)
        return;
    stream->paused = false;
    uv_read_start(handle_of(stream), lend_buffer, on_read);
    if (stream->delivering)
        return;
    deliver(stream, (struct slice){0});
    heed_close_notify(stream);
}

void stream_close(struct stream *stream)
{
    if (!stream->finishing)
        flush_last(stream);
    close_now(stream, NULL);
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    if (status < 0)
        close_now(request->handle->data, NULL);
    free(request);
}

void stream_finish(struct stream *stream)
{
    if (stream->finishing)
        return;
    flush_last(stream);
    if (stream->closing)
        return;
    stream->finishing = true;
    stream_resume(stream);
    uv_shutdown_t *request = memory_new(1, sizeof *request);
    if (uv_shutdown(request, handle_of(stream), on_shut_down) < 0) {
        free(request);
        close_now(stream, NULL);
    }
}
