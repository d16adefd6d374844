#include "host/requests/room_password.h"

#include "host/rooms/party.h"
#include "host/rooms/seats.h"
#include "io/cpu_time.h"

enum { HASHES_MAX = 2, POLL_MS = 50, WAIT_MS_MAX = 15000 };

struct password_job {
    struct join_try attempt;
    struct peer_address *peer;
    struct bytes frame;
    struct message request; /* Borrows from `frame`. */

    struct timer turn;
    int64_t give_up_at;

    struct job job;
    bool is_for_new_room;
    struct password_hash hash;
    bool matches;
};

static bool has_turn(const struct session *session)
{
    const struct peer_address *peer = session->peer;
    return session->table->hashes < HASHES_MAX &&
           (peer->trusted ||
            (peer->hashes == 0 && cpu_share_remains(session->services, &peer->hash_cpu)));
}

static void try_again(struct password_job *job, const struct password_job *result)
{
    struct session *session = job->attempt.session;
    if (session_is_open(session)) {
        int64_t start = thread_cpu_us();
        job->attempt.again(session, &job->request, result);
        cpu_share_charge(session->services, &job->peer->cpu, thread_cpu_us() - start);
    }
}

static void free_job(struct password_job *job)
{
    struct session *session = job->attempt.session;
    job->peer->references--;
    timer_close(session->services, &job->turn);
    bytes_free(&job->frame);
    free(job);
    session_release(session);
}

static void hash(struct job *work)
{
    struct password_job *job = CONTAINER_OF(work, struct password_job, job);
    if (job->is_for_new_room)
        password_hash(job->request.join.password, &job->hash);
    else
        job->matches = password_matches(job->request.join.password, &job->hash);
}

/* The address pays even if its client has gone. */
static void end_hash(struct job *work)
{
    struct password_job *job = CONTAINER_OF(work, struct password_job, job);
    job->attempt.session->table->hashes--;
    job->peer->hashes--;
    cpu_share_charge(job->attempt.session->services, &job->peer->hash_cpu, work->took_us);
    try_again(job, job);
    free_job(job);
}

/* A class may open its rooms together, so a join waits for its turn instead of being refused. */
static void poll_for_turn(struct timer *timer)
{
    struct password_job *job = CONTAINER_OF(timer, struct password_job, turn);
    struct session *session = job->attempt.session;
    int64_t now = services_now(session->services);
    bool gets_share_in_time =
        job->peer->trusted || rate_allows(&job->peer->hash_cpu, job->give_up_at, 0, CPU_BURST_US);
    if (!session_is_open(session) || has_turn(session)) {
        try_again(job, NULL);
    } else if (!gets_share_in_time) {
        session_refuse(session, CAUSE_LIMIT, TOO_MUCH_WORK);
    } else if (now >= job->give_up_at) {
        session_refuse(session, CAUSE_LIMIT,
                       "too many rooms' passwords are waiting to be hashed; try again in a moment");
    } else {
        timer_set(session->services, timer, POLL_MS);
        return;
    }
    free_job(job);
}

/* Checks the password against `stored`, or hashes it for a new room if that is NULL. */
static void start_job(struct join_try attempt, const struct password_hash *stored)
{
    struct session *session = attempt.session;
    struct password_job *job = memory_new(1, sizeof *job);
    *job = (struct password_job){.attempt = attempt,
                                 .peer = session->peer,
                                 .turn.fire = poll_for_turn,
                                 .give_up_at = services_now(session->services) + WAIT_MS_MAX,
                                 .job = {hash, end_hash},
                                 .is_for_new_room = !stored};
    if (stored)
        job->hash = *stored;
    message_copy(attempt.request, session->services->decoder, &job->frame, &job->request);
    job->peer->references++;
    session_hold(session);
    if (!has_turn(session)) {
        timer_set(session->services, &job->turn, POLL_MS);
        return;
    }
    session->table->hashes++;
    job->peer->hashes++;
    job_start(session->services, &job->job);
}

static void refuse(struct session *session)
{
    session_refuse(session, CAUSE_PASSWORD, "that is not this room's password");
}

bool room_password_admits(struct join_try attempt, struct room *room)
{
    struct session *session = attempt.session;
    const struct password_job *hashed = attempt.hashed;
    struct slice password = attempt.request->join.password;
    struct failure why;
    if (!room->password || seats_held_for(room, &session->member) ||
        party_has_invited(room, &session->member))
        return true;
    if (password.size == 0)
        return session_refuse(session, CAUSE_PASSWORD, "the room %s needs a password", room->name);
    if (!peer_address_may_guess(session->peer, session->services, &why))
        return session_refuse(session, CAUSE_LIMIT, "%s", why.text);

    bool is_checked =
        hashed && slice_equal(password_stored(&hashed->hash), password_stored(room->password));
    if (is_checked && hashed->matches)
        *room->password = hashed->hash; /* It is quick from now on. */
    if (!room->password->is_quick && !is_checked) {
        start_job(attempt, room->password);
        return false;
    }
    if (room->password->is_quick && password_matches(password, room->password))
        return true;
    peer_address_guessed_wrong(session->peer, session->services);
    session_delay(session, session->services->config->guess_delay_ms, refuse);
    return false;
}

const struct password_hash *room_password_make(struct join_try attempt)
{
    if (attempt.hashed && attempt.hashed->is_for_new_room)
        return &attempt.hashed->hash;
    start_job(attempt, NULL);
    return NULL;
}
