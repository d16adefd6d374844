#include "host/server.h"

#include <time.h>

#include "host/net/session.h"
#include "host/rooms/recovery.h"
#include "host/rooms/room.h"

enum { DRAIN_CHECK_MS = 100, MEGABYTE = 1000 * 1000 };

/* How far a room or an address may run ahead of its share of the CPU. */
#define CPU_BURST_US (4 * SECOND_US)

static void on_store_health(void *context, const char *problem)
{
    struct server *server = context;
    if (problem) {
        failure_set(&server->store_problem,
                    "saves, replays, rankings and crash recovery are not being kept: %s", problem);
        log_line(LOG_ERROR, "%s", server->store_problem.text);
        server_announce(server, true, "%s", server->store_problem.text);
    } else {
        server->store_problem.text[0] = '\0';
        log_line(LOG_INFO, "the store is keeping everything again");
        server_announce(server, false, "saves, replays and rankings are being kept again");
    }
}

static bool open_store(struct server *server, struct failure *why)
{
    const struct config *config = server->config;
    struct store_config wanted = {.directory = config->data,
                                  .private_server = config->private_server,
                                  .replay_bytes = config->replay_megabytes * MEGABYTE,
                                  .replay_days = (int)config->replay_days,
                                  .saves_per_player = (int)config->saves_per_player,
                                  .database_bytes = config->database_megabytes * MEGABYTE,
                                  .on_health = on_store_health,
                                  .context = server};
    server->store = store_open(server->loop, &wanted, why);
    return server->store;
}

bool server_open(struct server *server, uv_loop_t *loop, const struct config *config,
                 struct failure *why)
{
    *server = (struct server){.loop = loop, .config = config, .decoder = decoder_new()};
    server->started_at = server_now(server);
    stream_hub_open(&server->hub, loop);
    server_init_timer(server, &server->drain_timer, server);
    listener_init(server);
    lobby_init(server);
    fan_out_init(server);
    recorder_init(server);

    /* The port comes first, so that a server which cannot start leaves the store alone. */
    if (!listener_open(server, why) || !open_store(server, why) || !listener_secure(server, why))
        return false;
    visitors_load_bans(server);
    recovery_adopt_orphans(server);
    return recovery_open_branch(server, why) && lobby_open_standing_room(server, why);
}

void server_close(struct server *server)
{
    server->stopping = true;
    listener_stop(server);
    while (server->listener.sessions || server->jobs > 0)
        uv_run(server->loop, UV_RUN_ONCE);

    recorder_close(server);
    if (server->store)
        store_close(server->store);
    lobby_close(server);
    fan_out_close(server);
    listener_close(server);
    uv_close((uv_handle_t *)&server->drain_timer, NULL);
    stream_hub_close(&server->hub);
    uv_run(server->loop, UV_RUN_DEFAULT);

    visitors_free(&server->visitors);
    decoder_free(server->decoder);
    match_scratch_free(&server->scratch);
    bytes_free(&server->frame);
}

static void stop_if_drained(uv_timer_t *timer)
{
    struct server *server = timer->data;
    for (size_t i = 0; i < server->lobby.count; i++) {
        const struct room *room = server->lobby.rooms[i];
        /* A world never ends by itself, and is kept for the next start like a deserted match. */
        if (room_is_live(room) && room_pace(room) != PACE_FREE && room_census(room).connected > 0)
            return;
    }
    uv_timer_stop(timer);
    uv_stop(server->loop);
}

void server_drain(struct server *server)
{
    server->draining = true;
    server_announce(server, true, "the server will stop when the matches being played have ended");
    uv_timer_start(&server->drain_timer, stop_if_drained, DRAIN_CHECK_MS, DRAIN_CHECK_MS);
}

void server_announce(struct server *server, bool warning, const char *format, ...)
{
    struct message message = {MESSAGE_NOTICE, .notice.warning = warning};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    for (struct session *session = server->listener.by_name; session; session = session->hh.next)
        session_send(session, &message);
}

int64_t thread_cpu_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND_US + time.tv_nsec / 1000;
}

static void run_job(uv_work_t *request)
{
    struct job *job = request->data;
    int64_t start = thread_cpu_us();
    job->work(job);
    job->took_us = thread_cpu_us() - start;
}

static void end_job(uv_work_t *request, int status)
{
    (void)status;
    struct job *job = request->data;
    job->server->jobs--;
    job->done(job);
}

void server_start_job(struct server *server, struct job *job)
{
    server->jobs++;
    job->server = server;
    job->request.data = job;
    uv_queue_work(server->loop, &job->request, run_job, end_job);
}

bool server_has_cpu_for(const struct server *server, const struct rate *share)
{
    return rate_allows(share, server_now(server), 0, CPU_BURST_US);
}

void server_charge_cpu(const struct server *server, struct rate *share, int64_t used_us)
{
    rate_charge(share, server_now(server), used_us * 100 / server->config->room_cpu_percent);
}

void server_init_timer(struct server *server, uv_timer_t *timer, void *data)
{
    uv_timer_init(server->loop, timer);
    timer->data = data;
}
