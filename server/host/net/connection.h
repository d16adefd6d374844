/* A client's connection, whichever transport carries it.
 *
 * A transport turns bytes into messages and hands them up through callbacks. It knows nothing of
 * logins, rooms or the lobby. tcp_transport.c is the one that the server listens with. It carries
 * frames as they are, or through web/ as JSON. The unit tests have one that needs no socket. */
#pragma once

#include <sys/socket.h>

#include "proto/codec.h"

struct connection;

/* A client with more than this waiting to be sent to it is lagging. */
enum { CONNECTION_LAG_BYTES = 64 * 1024 };

struct transport {
    /* Sends encoded frames. If `may_wait`, they can be held for a few milliseconds to share a write
     * with whatever follows. Does nothing after `finish` or `close`. */
    void (*send)(struct connection *connection, struct slice frames, bool may_wait);

    /* The bytes that were sent here but that the network has not taken yet. */
    size_t (*backlog)(const struct connection *connection);

    bool (*is_encrypted)(const struct connection *connection);

    /* No message is delivered while it is paused. Resuming may deliver some before it returns. */
    void (*pause)(struct connection *connection, bool paused);

    /* Sends what is queued, and waits for the client to close its end. */
    void (*finish)(struct connection *connection);

    /* Closes without waiting. May follow `finish`. */
    void (*close)(struct connection *connection);
};

struct connection_events {
    /* Bytes have arrived, though perhaps not a whole message. */
    void (*on_input)(void *owner);

    /* Returns false, having paused the connection, to be given the same message on resuming. */
    bool (*on_message)(void *owner, const struct message *message);

    /* What arrived is not a message. The owner must finish or close the connection. */
    void (*on_malformed)(void *owner, const char *problem);

    /* A backlog has all been sent. */
    void (*on_drained)(void *owner);

    /* The last call, after which the transport frees the connection. It never runs inside a call
     * to the transport. `problem` is NULL if the owner closed the connection. */
    void (*on_closed)(void *owner, const char *problem);

    /* An HTTP request has come, for a file or to open a WebSocket, from a browser at that address.
     * Behind a proxy it is not the one that connected. The transport has checked that the request
     * is encrypted or need not be. Returns whether the address has connections to spare. */
    bool (*on_browser)(void *owner, const struct sockaddr *address, bool opens_socket);

    /* Reading a browser's JSON took that much CPU time. Its messages are delivered next. */
    void (*on_json_read)(void *owner, int64_t cpu_us);
};

struct connection {
    const struct transport *transport;
    const struct connection_events *events;
    void *owner;
};

/* Takes a new connection from a transport, and must set its `events` and `owner`. */
struct acceptor {
    void (*accept)(void *context, struct connection *connection, const struct sockaddr *peer);
    void *context;
};

static inline size_t connection_backlog(const struct connection *connection)
{
    return connection->transport->backlog(connection);
}

static inline bool connection_is_encrypted(const struct connection *connection)
{
    return connection->transport->is_encrypted(connection);
}

static inline void connection_send(struct connection *connection, struct slice frames)
{
    connection->transport->send(connection, frames, false);
}
