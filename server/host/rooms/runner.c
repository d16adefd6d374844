#include "host/rooms/runner.h"

#include "base/number.h"
#include "host/rooms/members.h"
#include "host/rooms/play.h"
#include "proto/changes.h"

enum {
    FRAME_GAP_MS = 50,
    ADVANCES_PER_FRAME_MAX = 100,
    ADVANCING_MAX_NS = 15 * 1000 * 1000, /* A job stops advancing after this long. */
    REQUESTED_ADVANCES_MAX = 10000,
};

struct runner {
    struct job job;
    struct room *room;
    bool busy;
    struct session *deferred;
    int64_t rest_until;

    /* Wanted of the next job. */
    bool wants_snapshot, wants_showing;
    int64_t wanted_advances;

    /* The running job's orders and results. */
    int64_t advances;
    bool makes_snapshot, makes_checkpoint;
    struct match_scratch scratch;
    struct slice diff;
    struct bytes snapshot, checkpoint;
};

struct runner *runner_new(void)
{
    return memory_new(1, sizeof(struct runner));
}

void runner_free(struct runner *runner)
{
    if (runner)
        match_scratch_free(&runner->scratch);
    free(runner);
}

bool runner_is_busy(const struct room *room)
{
    return room->runner && room->runner->busy;
}

void runner_defer(struct room *room, struct session *session)
{
    session_hold(session);
    session->next_deferred = room->runner->deferred;
    room->runner->deferred = session;
}

void runner_want_snapshot(struct room *room)
{
    room->runner->wants_snapshot = true;
}

void runner_want_advances(struct room *room, int64_t count)
{
    struct runner *runner = room->runner;
    runner->wants_showing = true;
    runner->wanted_advances = MIN_OF(runner->wanted_advances + count, REQUESTED_ADVANCES_MAX);
}

int64_t runner_next_job_at(const struct room *room)
{
    const struct runner *runner = room->runner;
    if (runner->wants_snapshot || runner->wants_showing)
        return MAX_OF(runner->rest_until, 1);
    return room_is_running(room) ? MAX_OF(runner->rest_until, room->next_tick_at) : 0;
}

static void run(struct job *job)
{
    struct runner *runner = CONTAINER_OF(job, struct runner, job);
    struct match *match = &runner->room->match;
    uint64_t give_up_at = uv_hrtime() + ADVANCING_MAX_NS;
    while (runner->advances > 0 && uv_hrtime() < give_up_at)
        runner->advances = match_advance(match) ? runner->advances - 1 : 0;
    runner->diff = match_publish(match, &runner->scratch, false);
    if (runner->makes_snapshot)
        changes_encode_snapshot(&match->view, match->step, &runner->snapshot);
    if (runner->makes_checkpoint)
        match->game->save(match->state, &runner->checkpoint);
}

static void rest_after(struct runner *runner)
{
    const struct config *config = runner->job.server->config;
    int64_t for_cpu = runner->job.took_us * (100 - config->room_cpu_percent) /
                      config->room_cpu_percent / MILLISECOND_US;
    int64_t for_bandwidth = (int64_t)runner->diff.size * 1000 / config->room_bytes_per_second;
    runner->rest_until =
        MAX_OF(runner->rest_until, server_now(runner->job.server) + MAX_OF(for_cpu, for_bandwidth));
}

static void end_job(struct job *job)
{
    struct runner *runner = CONTAINER_OF(job, struct runner, job);
    struct room *room = runner->room;
    runner->busy = false;
    rest_after(runner);
    if (room->phase == PHASE_PAUSED && runner->advances > 0)
        runner_want_advances(room, runner->advances);
    if (room_is_live(room) && !room->finishing)
        play_show(room, runner->diff);
    recorder_catch_up(room, bytes_slice(&runner->checkpoint));
    if (runner->makes_snapshot) {
        room->server->counters.snapshots_encoded++;
        members_refresh_stale(room, bytes_slice(&runner->snapshot));
    }
    bytes_free(&runner->snapshot);
    bytes_free(&runner->checkpoint);

    /* If one of these starts the next job, the rest defer again, onto a fresh list. */
    struct session *deferred = runner->deferred;
    runner->deferred = NULL;
    while (deferred) {
        struct session *session = deferred;
        deferred = session->next_deferred;
        session_release(session);
    }
    if (!room->closed)
        room_review(room);
    room_release(room);
}

/* Eras that the world is too slow for are dropped, not owed. */
static int64_t take_due_advances(struct room *room)
{
    int64_t now = server_now(room->server);
    if (!room_is_running(room) || now < room->next_tick_at)
        return 0;
    int64_t due = room->interval_ms > 0 ? 1 + (now - room->next_tick_at) / room->interval_ms
                                        : ADVANCES_PER_FRAME_MAX;
    room->next_tick_at += due * room->interval_ms;
    int64_t per_frame = room->interval_ms > 0 ? 2 * FRAME_GAP_MS / room->interval_ms : due;
    return CLAMP(per_frame, 1, MIN_OF(due, ADVANCES_PER_FRAME_MAX));
}

void runner_start_job(struct room *room)
{
    struct runner *runner = room->runner;
    bool may_advance = room_is_live(room) && !room->finishing;
    runner->job = (struct job){run, end_job};
    runner->room = room;
    runner->busy = true;
    runner->advances = may_advance ? take_due_advances(room) + runner->wanted_advances : 0;
    runner->makes_snapshot = runner->wants_snapshot;
    runner->makes_checkpoint = recorder_checkpoint_is_due(room);
    runner->wants_snapshot = runner->wants_showing = false;
    runner->wanted_advances = 0;
    runner->rest_until = server_now(room->server) + FRAME_GAP_MS;
    room_retain(room);
    server_start_job(room->server, &runner->job);
}
