#include "host/requests/replay_fetch.h"

#include <utlist.h>

#include "host/requests/handlers.h"
#include "io/cpu_time.h"
#include "match/expansion.h"

enum {
    JOB_NS = 50 * 1000 * 1000,
    RETRY_MS = 100,
    GIVE_WAY_AFTER_MS = 3000, /* An idle playback is then given up if a request needs its place. */
    KEEP_IDLE_MS = 30000,
};

struct playback {
    struct session_table *table;
    struct playback *prev, *next;
    struct peer_address *peer;
    int64_t id;
    struct expansion *expansion;

    struct session *session; /* Whom its job is running for; NULL while it is idle. */
    struct job job;
    int64_t offset;
    struct expansion_piece piece;
    bool failed;
    struct failure why;

    int64_t idle_since;
    struct timer expiry;
};

static void serve(struct session *session);

static void free_playback(struct playback *playback)
{
    DL_DELETE(playback->table->playbacks, playback);
    playback->peer->references--;
    timer_close(playback->table->services, &playback->expiry);
    expansion_free(playback->expansion);
    free(playback);
}

static void expire(struct timer *timer)
{
    struct playback *playback = CONTAINER_OF(timer, struct playback, expiry);
    if (!playback->session)
        free_playback(playback);
}

void replay_fetch_free_all(struct session_table *table)
{
    struct playback *playback, *next;
    DL_FOREACH_SAFE(table->playbacks, playback, next)
        free_playback(playback);
}

/* A held session's pings are not read, so its client would take a long wait for a dead server. */
static void reassure(struct session *session)
{
    int64_t now = services_now(session->services);
    if (now < session->reassure_at)
        return;
    session->reassure_at = now + session->services->config->heartbeat_ms / 2;
    session_send(session, &(struct message){MESSAGE_PING});
}

static void retry(struct session *session, void (*step)(struct session *))
{
    reassure(session);
    session_delay(session, RETRY_MS, step);
}

/* For a browser the piece becomes JSON, which takes milliseconds of the loop's time. */
static void send_piece(struct session *session, const struct message *piece)
{
    if (!session_is_open(session))
        return;
    int64_t start = thread_cpu_us();
    session_send(session, piece);
    cpu_share_charge(session->services, &session->peer->cpu, thread_cpu_us() - start);
}

/* Playing */

static bool has_time_left(const void *deadline)
{
    return uv_hrtime() < *(const uint64_t *)deadline;
}

static void play(struct job *job)
{
    struct playback *playback = CONTAINER_OF(job, struct playback, job);
    uint64_t deadline = uv_hrtime() + JOB_NS;
    playback->failed = !expansion_read(playback->expansion, playback->offset,
                                       (struct patience){has_time_left, &deadline},
                                       &playback->piece, &playback->why);
}

static void end_job(struct job *job)
{
    struct playback *playback = CONTAINER_OF(job, struct playback, job);
    struct session *session = playback->session;
    const struct expansion_piece *piece = &playback->piece;
    bool is_done = playback->failed || piece->is_last;
    bool is_answered = is_done || piece->data.size > 0;
    cpu_share_charge(session->services, &playback->peer->cpu, job->took_us);
    if (playback->failed)
        session_refuse(session, CAUSE_OTHER, "%s", playback->why.text);
    else if (is_answered)
        send_piece(session,
                   &(struct message){MESSAGE_REPLAY_PIECE, .piece = {playback->id, playback->offset,
                                                                     piece->total, piece->data}});
    playback->session = NULL;
    playback->idle_since = services_now(session->services);
    timer_set(session->services, &playback->expiry, KEEP_IDLE_MS);
    if (is_done || !session_is_open(session))
        free_playback(playback);
    if (!is_answered && session_is_open(session))
        serve(session);
    session_release(session);
}

static void start_job(struct playback *playback, struct session *session)
{
    playback->session = session;
    playback->offset = session->wanted_piece.offset;
    session_hold(session);
    job_start(session->services, &playback->job);
}

/* Finding a playback */

/* Of the address's idle playbacks that have not passed the wanted piece, the nearest; or NULL. */
static struct playback *find_playback(const struct session *session)
{
    struct playback *nearest = NULL;
    for (struct playback *each = session->table->playbacks; each; each = each->next) {
        if (!each->session && each->peer == session->peer && each->id == session->wanted_piece.id &&
            expansion_position(each->expansion) <= session->wanted_piece.offset &&
            (!nearest ||
             expansion_position(each->expansion) > expansion_position(nearest->expansion)))
            nearest = each;
    }
    return nearest;
}

static bool make_place(const struct session *session)
{
    int in_all = 0, own = 0;
    struct playback *playback;
    DL_FOREACH(session->table->playbacks, playback) {
        in_all++;
        own += playback->peer == session->peer;
    }
    bool needs_own = !session->peer->trusted && own >= PLAYBACKS_PER_ADDRESS_MAX;
    if (!needs_own && in_all < PLAYBACKS_MAX)
        return true;
    int64_t now = services_now(session->services);
    DL_FOREACH(session->table->playbacks, playback) {
        if (!playback->session && now - playback->idle_since >= GIVE_WAY_AFTER_MS &&
            (!needs_own || playback->peer == session->peer)) {
            free_playback(playback);
            return true;
        }
    }
    return false;
}

static void await_place(struct session *session)
{
    if (make_place(session))
        serve(session);
    else
        retry(session, await_place);
}

static void begin_playback(struct session *session, struct slice log)
{
    struct playback *playback = memory_new(1, sizeof *playback);
    *playback = (struct playback){.table = session->table,
                                  .peer = session->peer,
                                  .id = session->wanted_piece.id,
                                  .expansion = expansion_new(log, MATCH_LOG_MAX),
                                  .job = {play, end_job},
                                  .expiry.fire = expire};
    playback->peer->references++;
    DL_APPEND(session->table->playbacks, playback);
    start_job(playback, session);
}

static void take_stored(void *context, const struct store_reply *reply)
{
    struct session *session = context;
    if (reply->problem)
        session_refuse(session, reply->cause, "%s", reply->problem);
    else if (reply->answer)
        send_piece(session, reply->answer);
    else if (session_is_open(session) && make_place(session))
        begin_playback(session, reply->compact_log);
    else if (session_is_open(session))
        retry(session, await_place);
    session_release(session);
}

/* It stops short of the address's whole share, which leaves the rest for its other requests. */
static bool may_work(const struct session *session)
{
    return session->peer->trusted ||
           rate_allows(&session->peer->cpu, services_now(session->services), 0, CPU_BURST_US / 2);
}

static void serve(struct session *session)
{
    struct playback *playback = find_playback(session);
    reassure(session);
    if (!may_work(session)) {
        if (playback)
            playback->idle_since = services_now(session->services);
        session_delay(session, RETRY_MS, serve);
    } else if (playback) {
        start_job(playback, session);
    } else {
        session_hold(session);
        store_get_replay(session->services->store, session->wanted_piece.id,
                         session->wanted_piece.offset,
                         (struct store_callback){take_stored, session});
    }
}

bool handle_get_replay(struct session *session, const struct message *request)
{
    session->wanted_piece = request->get_replay;
    session->reassure_at =
        services_now(session->services) + session->services->config->heartbeat_ms / 2;
    serve(session);
    return true;
}
