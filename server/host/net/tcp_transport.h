/* The server's one port. A connection's first bytes say whether it uses TLS, and the first bytes
 * inside that say whether it carries the game's frames or HTTP. */
#pragma once

#include "host/net/connection.h"
#include "host/net/web/web_client.h"
#include "io/address.h"
#include "io/stream.h"

struct tcp_listener {
    uv_tcp_t socket;
    struct stream_hub hub;
    struct decoder *decoder;
    struct acceptor acceptor;
    size_t frame_bytes; /* The size of the largest request that is taken. */

    SSL_CTX *tls; /* Set by the owner, and freed with the listener. NULL offers no encryption. */
    struct web_site web; /* HTTP is taken once the owner has set its `config` and `tls`. */
    struct address bound;
    bool on_loopback;
};

void tcp_listener_init(struct tcp_listener *listener, uv_loop_t *loop, size_t frame_bytes,
                       struct acceptor acceptor);

/* Returns 0, or libuv's error. Connections are accepted once the loop runs. */
int tcp_listener_open(struct tcp_listener *listener, const struct address *address);

/* Takes no more connections. Free the listener when the open ones have closed, and then run the
 * loop once more. */
void tcp_listener_stop(struct tcp_listener *listener);
void tcp_listener_free(struct tcp_listener *listener);
