/* The listening socket: who is let in, and the watch kept on those who were. */
#pragma once

#include "io/address.h"
#include "io/stream.h"

struct server;

struct listener {
    uv_tcp_t tcp;
    uv_timer_t sweeper; /* Runs only while there are sessions. */
    struct address bound;
    bool on_loopback;
    SSL_CTX *tls; /* NULL on a private server. */

    struct session *sessions;
    struct session *by_name; /* Those that are logged in. */
    int count;
    int capacity;     /* The configured limit, or less if descriptors are short. */
    int turning_away; /* Sessions past a limit, waiting to be told. */
};

void listener_init(struct server *server);
bool listener_open(struct server *server, struct failure *why);

/* Loads the host's certificate, or the server's own, which it makes the first time. */
bool listener_secure(struct server *server, struct failure *why);

/* Takes no more connections and says goodbye to all; `sessions` empties as the loop runs. */
void listener_stop(struct server *server);
void listener_close(struct server *server);

/* For session.c, when a session's connection has closed. */
void listener_forget(struct server *server, struct session *session);
