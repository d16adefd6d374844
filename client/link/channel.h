/* One attempt of a link to talk to a server. It looks up the name, tries each address, encrypts,
 * turns frames into messages, and notices when the server falls silent.
 *
 * Callbacks run from the event loop, and each may call channel_close. Only the link uses this. */
#pragma once

#include "io/address.h"
#include "io/stream.h"
#include "proto/message.h"

struct channel;

enum loss {
    LOSS_NO_LISTENER,
    LOSS_NETWORK,
    LOSS_PROTOCOL, /* The peer broke the protocol, so another attempt would be no better. */
};

struct channel_events {
    /* Nothing has been sent yet. `tls` is NULL on a plain connection; otherwise check its key. */
    void (*on_open)(void *context, const struct tls *tls, bool loopback);

    /* The message may be changed, and lasts for this call. `size` is the size of its frame. */
    void (*on_message)(void *context, struct message *message, size_t size);

    /* This is the last callback. The channel is gone, and must not be closed. */
    void (*on_lost)(void *context, enum loss loss, const char *problem);
};

/* Borrows `address` until it is closed or lost. Only loopback can go without TLS. */
struct channel *channel_open(struct stream_hub *hub, const struct address *address, bool force_tls,
                             const struct channel_events *events, void *context);

/* The IP address and port that an open channel reached. */
struct address channel_peer(const struct channel *channel);

/* Ends the handshake's time limit. From now on, three heartbeats of silence lose the channel. */
void channel_start_heartbeat(struct channel *channel, int heartbeat_ms);

/* Returns the buffer to append frames to. The channel must be open. */
struct bytes *channel_output(struct channel *channel);

/* Appends a message that has no fields. */
void channel_send_empty(struct channel *channel, enum message_type type);

/* No callback runs after this. With `linger`, the server gets a moment to read the last frames. */
void channel_close(struct channel *channel, bool linger);
