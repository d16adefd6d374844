/* A connection that opened with HTTP. It fetches the page's files, or becomes a WebSocket.
 *
 * This stands between the connection's bytes and its frames, and has no socket of its own. What it
 * wants sent is appended to `out`. The owner of the connection hears the usual events. */
#pragma once

#include "host/net/connection.h"
#include "host/net/web/access.h"
#include "host/net/web/translator.h"

enum { WEB_REQUESTS_PER_CONNECTION = 100 };

/* What all such connections share. */
struct web_site {
    const struct config *config;
    SSL_CTX *tls;
    struct translator translator;
    uint64_t files_served;
};

struct web_client {
    struct web_site *site;
    struct connection *connection;
    struct visitor peer, visitor; /* They differ behind a proxy. */
    bool has_ended;

    struct http_request *request; /* The one that is being read or answered, or NULL. */
    int requests_read;

    struct websocket *socket; /* NULL until it has been opened. */
    struct bytes frames;      /* Its messages that the transport has yet to deliver. */
    bool has_last_frame;      /* No more will come: the socket has closed or broken. */
    struct failure *problem;  /* How it broke, or NULL. */
    struct replay_progress replay;
};

struct web_client *web_client_new(struct web_site *site, struct connection *connection,
                                  struct visitor peer);
void web_client_free(struct web_client *client);

/* Takes one HTTP request, or all of a WebSocket's bytes, off the front of `data`. */
void web_client_receive(struct web_client *client, struct slice *data, int64_t now_ms,
                        struct bytes *out);

/* Call this when `frames` is empty. It ends the connection if the socket has closed or broken. */
void web_client_caught_up(struct web_client *client);

void web_client_send(struct web_client *client, struct slice frames, struct bytes *out);

/* Appends the last bytes of the connection. */
void web_client_finish(struct web_client *client, struct bytes *out);
