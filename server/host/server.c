#include "host/server.h"

#include "games/contract.h"
#include "host/net/certificate.h"
#include "host/requests/admission.h"
#include "host/requests/bans.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/restore.h"

enum { DRAIN_CHECK_MS = 100, MEGABYTE = 1000 * 1000 };

void server_init(struct server *server, uv_loop_t *loop, const struct config *config)
{
    *server = (struct server){
        .services = {config, &server->scheduler.scheduler, .decoder = decoder_new()}};
    loop_scheduler_init(&server->scheduler, loop);
    lobby_init(&server->lobby, &server->services, &server->recorder);
    tcp_listener_init(&server->listener, loop, (size_t)config->frame_bytes,
                      admission_init(&server->sessions, &server->lobby));
}

static void on_store_health(void *context, const char *problem)
{
    struct server *server = context;
    struct failure *noted = &server->services.store_problem;
    if (problem) {
        failure_set(noted, "saves, replays, rankings and crash recovery are not being kept: %s",
                    problem);
        log_line(LOG_ERROR, "%s", noted->text);
        session_notify_all(&server->sessions, true, noted->text);
    } else {
        noted->text[0] = '\0';
        log_line(LOG_INFO, "the store is keeping everything again");
        session_notify_all(&server->sessions, false,
                           "saves, replays and rankings are being kept again");
    }
}

static void charge_store_time(void *context, struct store_account *account, int64_t used_us)
{
    struct server *server = context;
    struct peer_address *peer = CONTAINER_OF(account, struct peer_address, store_account);
    cpu_share_charge(&server->services, &peer->cpu, used_us);
}

static bool open_store(struct server *server, struct failure *why)
{
    const struct config *config = server->services.config;
    struct store_config wanted = {.directory = config->data,
                                  .private_server = config->private_server,
                                  .replay_bytes = config->replay_megabytes * MEGABYTE,
                                  .replay_days = (int)config->replay_days,
                                  .saves_per_player = (int)config->saves_per_player,
                                  .database_bytes = config->database_megabytes * MEGABYTE,
                                  .on_health = on_store_health,
                                  .charge = charge_store_time,
                                  .context = server};
    server->services.store = store_open(server->scheduler.loop, &wanted, why);
    return server->services.store;
}

/* A private server, which serves one local game, has no bans. Like any other it needs its key, to
 * be given the player's secret. */
static bool prepare_for_clients(struct server *server, struct failure *why)
{
    const struct config *config = server->services.config;
    if (!config->private_server)
        bans_refresh(&server->sessions.bans, server->services.store, (struct store_callback){0});
    server->listener.tls = config->certificate
                               ? tls_server_context(config->certificate, config->key, why)
                               : certificate_own_context(config->data, why);
    if (config->web)
        server->listener.web = (struct web_site){config, server->listener.tls};
    return server->listener.tls;
}

bool server_start(struct server *server, struct failure *why)
{
    server->services.started_at = services_now(&server->services);
    if (!games_check(why) || !open_store(server, why) || !prepare_for_clients(server, why))
        return false;
    restore_orphans(&server->lobby);
    return restore_replay_branch(&server->lobby, why) &&
           lifecycle_open_standing_room(&server->lobby, why);
}

/* Whether people are still playing the room's match. One that is paused, deserted or left idle is
 * not waited for, and nor is one that needs no players. They all come back at the next start. */
static bool holds_up_drain(const struct server *server, const struct room *room)
{
    if (room_is_between_matches(room) || !room->driver->needs_players ||
        room_headcount(room).players == 0)
        return false;
    int64_t idle_for = room_now(room) - MAX_OF(room->played_at, server->draining_since);
    return idle_for < server->services.config->pause_ms + room_move_clock_ms(room, SEAT_NONE);
}

static void stop_if_drained(struct timer *timer)
{
    struct server *server = CONTAINER_OF(timer, struct server, drain_timer);
    const struct services *services = &server->services;
    bool has_time = services_now(services) - server->draining_since < services->config->drain_ms;
    for (size_t i = 0; has_time && i < server->lobby.count; i++) {
        if (holds_up_drain(server, server->lobby.rooms[i])) {
            timer_set(services, timer, DRAIN_CHECK_MS);
            return;
        }
    }
    uv_stop(server->scheduler.loop);
}

void server_drain(struct server *server)
{
    server->services.draining = true;
    server->draining_since = services_now(&server->services);
    session_notify_all(&server->sessions, true,
                       "the server will stop when the matches being played have ended");
    server->drain_timer.fire = stop_if_drained;
    timer_set(&server->services, &server->drain_timer, DRAIN_CHECK_MS);
}

static bool report_losses(const struct store_losses *losses, struct failure *why)
{
    if (losses->results > 0)
        return failure_set(why,
                           "stopped with %d result%s unwritten, which will count for nobody: %s",
                           losses->results, losses->results == 1 ? "" : "s", losses->cause.text);
    return !losses->cause.text[0] ||
           failure_set(why, "stopped with the latest moves unwritten: %s", losses->cause.text);
}

bool server_close(struct server *server, struct failure *why)
{
    struct lobby *lobby = &server->lobby;
    server->services.stopping = true;
    timer_close(&server->services, &server->drain_timer);
    tcp_listener_stop(&server->listener);
    admission_end_all(&server->sessions);
    while (server->sessions.all || server->scheduler.running_jobs > 0)
        uv_run(server->scheduler.loop, UV_RUN_ONCE);

    recorder_close(lobby);
    struct store_losses losses = {0};
    if (server->services.store)
        losses = store_close(server->services.store);
    while (lobby->count > 0)
        lifecycle_close(lobby->rooms[lobby->count - 1], "the server is stopping");
    lobby_free(lobby);
    admission_free(&server->sessions);
    tcp_listener_free(&server->listener);
    uv_run(server->scheduler.loop, UV_RUN_DEFAULT);
    decoder_free(server->services.decoder);
    return report_losses(&losses, why);
}
