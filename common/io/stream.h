/* A byte stream over TCP, plain or encrypted, for the server and its clients alike.
 *
 * Output is gathered and written once per pass of the loop, because system calls are most of the
 * cost of a small exchange. All streams share one read buffer, so an idle stream uses very little
 * memory. Only its owner frees a stream, in `on_closed`, which never runs inside a call made here.
 */
#pragma once

#include <uv.h>

#include "io/tls.h"

struct stream;

/* What the streams of one loop share. It does not keep the loop alive. */
struct stream_hub {
    uv_loop_t *loop;
    uv_prepare_t flusher;
    uv_timer_t waiter;
    struct stream *unflushed, *unhurried;
    char *read_buffer;
    uint64_t bytes_read, bytes_written;
};

/* Also ignores SIGPIPE. After stream_hub_close, run the loop once more. */
void stream_hub_open(struct stream_hub *hub, uv_loop_t *loop);
void stream_hub_close(struct stream_hub *hub);

struct stream_events {
    /* Returns how many bytes it used. The rest are offered again when more have arrived. */
    size_t (*on_data)(struct stream *stream, struct slice data);

    /* The TLS handshake is done, and nothing written has been sent yet. May be NULL. */
    void (*on_secured)(struct stream *stream);

    /* The kernel has now taken all of a backlog. May be NULL. */
    void (*on_drained)(struct stream *stream);

    /* This is the last callback. `problem` is NULL if the owner closed the stream. */
    void (*on_closed)(struct stream *stream, const char *problem);
};

/* The owner embeds this, and accepts or connects on `tcp`. It does not change the other members. */
struct stream {
    uv_tcp_t tcp;
    struct stream_hub *hub;
    const struct stream_events *events;
    struct tls *tls;       /* NULL on a plain stream. */
    SSL_CTX *tls_on_offer; /* Set until the first bytes show whether the peer wants TLS. */
    struct bytes input, output;
    struct stream *next_unflushed, *next_unhurried;
    char *problem;
    bool unflushed, unhurried, paused, delivering, finishing, closing;
};

void stream_init(struct stream *stream, struct stream_hub *hub, const struct stream_events *events);

/* Start reading, once `tcp` is connected. A server uses TLS if the client opens with it and `tls`
 * is not NULL; a client uses it if `tls` is not NULL. */
void stream_start_server(struct stream *stream, SSL_CTX *tls);
void stream_start_client(struct stream *stream, SSL_CTX *tls, const char *server_name);

/* The buffer to append output to. It is sent before the loop next waits. */
struct bytes *stream_output(struct stream *stream);

static inline void stream_write(struct stream *stream, struct slice data)
{
    bytes_append(stream_output(stream), data.data, data.size);
}

/* The same buffer, for output that may wait up to STREAM_UNHURRIED_MS, so that it can share a
 * write with whatever follows it. */
enum { STREAM_UNHURRIED_MS = 10 };
struct bytes *stream_output_unhurried(struct stream *stream);

/* Bytes written here that the kernel has not taken yet. */
size_t stream_backlog(const struct stream *stream);

/* While paused nothing is read. Resuming may call `on_data` at once, with what was left unused. */
void stream_pause(struct stream *stream);
void stream_resume(struct stream *stream);

/* Closes after giving the kernel as much of the output as it takes at once. May be called again. */
void stream_close(struct stream *stream);

/* Sends the output and an end of file, then discards input until the peer closes too. Closing with
 * unread input would reset the connection, and the peer could lose our last messages. The owner
 * must still call stream_close if the peer takes too long. */
void stream_finish(struct stream *stream);
