/* One connection to a server, from looking up its name to the last byte: it tries each address,
 * encrypts, turns frames into messages and notices when the server falls silent.
 *
 * Callbacks run from the event loop, and each may call channel_close. For link's own use. */
#pragma once

#include "io/address.h"
#include "io/stream.h"
#include "proto/message.h"

struct channel;

enum loss {
    LOSS_NO_LISTENER,
    LOSS_NETWORK,
    LOSS_NONSENSE, /* The peer broke the protocol, so another attempt would be no better. */
};

struct channel_events {
    /* Nothing has been sent yet. `tls` is NULL on a plain connection; otherwise check its key. */
    void (*on_open)(void *context, const struct tls *tls, bool loopback);

    /* The message may be changed, and lasts for this call. `size` is its frame's. */
    void (*on_message)(void *context, struct message *message, size_t size);

    /* The last call: the channel is gone and must not be closed. */
    void (*on_lost)(void *context, enum loss loss, const char *problem);
};

/* Borrows `address` until it is closed or lost. Only loopback can go without TLS. */
struct channel *channel_open(struct stream_hub *hub, const struct address *address, bool force_tls,
                             const struct channel_events *events, void *context);

/* Ends the handshake's time limit. From now on, three heartbeats of silence lose the channel. */
void channel_start_heartbeat(struct channel *channel, int heartbeat_ms);

/* The buffer to append frames to, once open. */
struct bytes *channel_output(struct channel *channel);

/* Appends a message that has no fields. */
void channel_say(struct channel *channel, enum message_type type);

/* No callback runs after this. With `linger`, the server gets a moment to read the last frames. */
void channel_close(struct channel *channel, bool linger);
