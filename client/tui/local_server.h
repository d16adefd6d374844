/* A terrarium-server that the client runs, for a game on this machine or to host friends. */
#pragma once

#include "io/address.h"
#include "tui/subprocess.h"

/* The owner sets the first three members and zeroes the rest, and ends `process` when done. */
struct local_server {
    void (*on_listening)(void *context);
    void (*on_failed)(void *context); /* It stopped by itself, or gave an unreadable address. */
    void *context;

    struct subprocess *process;
    bool listening;
    struct address address; /* Where this machine reaches it. */
    struct address outside; /* Where other machines do, if they may. */
    struct failure problem; /* Why it failed. */
    bool port_taken;        /* It failed because its port was in use. */
};

/* Starts a server on `address`, or a private one on a free port if that is NULL. `more_arguments`
 * is NULL, or a list that ends with NULL. */
bool local_server_start(struct local_server *server, uv_loop_t *loop, const struct address *address,
                        const char *password, const char *const *more_arguments);
