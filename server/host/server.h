/* The server: one event loop, and the state that its parts share. */
#pragma once

#include "host/config.h"
#include "host/net/listener.h"
#include "host/net/visitors.h"
#include "host/operate/counters.h"
#include "host/rooms/audience.h"
#include "host/rooms/lobby.h"
#include "host/rooms/recorder.h"
#include "match/match.h"
#include "proto/codec.h"
#include "store/store.h"

struct server {
    uv_loop_t *loop;
    const struct config *config;
    struct store *store;
    struct failure store_problem; /* Empty while the store is keeping everything. */

    struct stream_hub hub;
    struct listener listener;
    struct visitors visitors;
    struct lobby lobby;
    struct fan_out fan_out;
    struct recorder recorder;
    struct counters counters;

    /* Working memory, never kept across a call that might use it too. */
    struct decoder *decoder;
    struct match_scratch scratch;
    struct bytes frame;

    int jobs; /* Running off the loop. */
    int64_t started_at;
    uv_timer_t drain_timer;
    bool draining, stopping;
};

/* Opens the store, brings back its live matches, and listens. `config` must outlast the server.
 * Call server_close whether or not it fails. */
bool server_open(struct server *server, uv_loop_t *loop, const struct config *config,
                 struct failure *why);

/* Tells the clients, writes everything out and frees it all, running the loop as it needs to. */
void server_close(struct server *server);

/* Starts no more matches, and stops the loop once those being played have ended. */
void server_drain(struct server *server);

/* Sends a notice to everyone who is logged in. */
void server_announce(struct server *server, bool warning, const char *format, ...)
    PRINTF_LIKE(3, 4);

static inline int64_t server_now(const struct server *server)
{
    return (int64_t)uv_now(server->loop);
}

/* Runs `work` on another thread, then `done` on the loop. Embed it in the job's own struct. */
struct job {
    void (*work)(struct job *job);
    void (*done)(struct job *job);
    struct server *server;
    int64_t took_us; /* For `done`. */
    uv_work_t request;
};
void server_start_job(struct server *server, struct job *job);

/* Holding a room's bots, or an address's costly requests, to room_cpu_percent. */
bool server_has_cpu_for(const struct server *server, const struct rate *share);
void server_charge_cpu(const struct server *server, struct rate *share, int64_t used_us);
int64_t thread_cpu_us(void);

/* Prepares a timer whose callback finds `data` in the handle. */
void server_init_timer(struct server *server, uv_timer_t *timer, void *data);
