#include "remote.h"

enum { REMOTES_MAX = 4, CLOCK_OFFSET_MS = 987654321 };

static struct remote remotes[REMOTES_MAX];
static int remote_count;
static struct rng rng;

static int64_t own_time(const struct remote *remote)
{
    return CLOCK_OFFSET_MS + manual.now +
           (manual.now - remote->joined_at) * remote->drift_ppm / 1000000;
}

/* Takes over the frames, and leaves their buffer empty. */
static void lane_put(struct lane *lane, struct bytes *frames)
{
    if (frames->size == 0)
        return;
    int64_t jitter = (int64_t)rng_below(&rng, 2 * (uint32_t)lane->jitter_ms + 1) - lane->jitter_ms;
    lane->last_arrival = MAX_OF(lane->last_arrival, manual.now + lane->delay_ms + jitter);
    bytes_put_number(&lane->frames, lane->last_arrival);
    bytes_put_number(&lane->frames, (int64_t)frames->size);
    bytes_append(&lane->frames, frames->data, frames->size);
    frames->size = 0;
}

/* Appends the frames that have arrived to `out`. */
static void lane_take(struct lane *lane, struct bytes *out)
{
    while (lane->frames.size > 0 && manual.now >= lane->blocked_until) {
        struct reader in = {bytes_slice(&lane->frames)};
        if (reader_number(&in, 0, INT64_MAX) > manual.now)
            return;
        size_t size = reader_count(&in, SIZE_MAX / 2);
        bytes_append(out, in.rest.data, size);
        bytes_drop_front(&lane->frames, lane->frames.size - in.rest.size + size);
    }
}

void remote_send(struct remote *remote, struct message request)
{
    struct bytes frame = {0};
    message_encode(&request, &frame);
    lane_put(&remote->up, &frame);
    bytes_free(&frame);
}

static void ask(struct remote *remote, bool with_move)
{
    struct message question;
    if (predictor_ask(&remote->predictor, &remote->mirror, own_time(remote), with_move, &question))
        remote_send(remote, question);
}

void remote_press_for(struct remote *remote, int seat, enum direction way)
{
    struct move move = {seat, way};
    if (predictor_stamp(&remote->predictor, &remote->mirror, own_time(remote), &move))
        remote_send(remote, (struct message){MESSAGE_MOVE, .move = move});
    ask(remote, true);
    remote->needs_frame = true;
}

void remote_press(struct remote *remote, enum direction way)
{
    remote_press_for(remote, __builtin_ctz(remote->mirror.seats), way);
}

bool remote_is_stalled(const struct remote *remote)
{
    return own_time(remote) >= predictor_stalls_at(&remote->predictor, &remote->mirror);
}

static void receive(struct remote *remote)
{
    struct bytes arrived = {0};
    lane_put(&remote->down, &remote->relay->copied_frames);
    lane_take(&remote->down, &arrived);
    for (struct slice rest = bytes_slice(&arrived); rest.size > 0;) {
        struct slice body;
        struct message message;
        assert_int_equal(frame_take(&rest, FRAME_TO_CLIENT_MAX, &body, NULL), FRAME_WHOLE);
        assert_true(message_decode(remote->relay->decoder, body, &message, NULL));
        assert_true(mirror_apply(&remote->mirror, &message, NULL));
        predictor_receive(&remote->predictor, &remote->mirror, &message, own_time(remote));
        if (message.type == MESSAGE_DIFF)
            pilot_check(&remote->pilot, &remote->mirror);
        remote->needs_frame = true;
    }
    bytes_free(&arrived);
}

/* It draws only when the terminal client would. */
static void run(struct remote *remote)
{
    int64_t now = own_time(remote);
    receive(remote);
    if (remote->needs_frame || now >= remote->redraws_at) {
        remote->shown =
            predictor_show(&remote->predictor, &remote->mirror, now, &remote->redraws_at);
        remote->needs_frame = false;
        pilot_see(&remote->pilot, remote->shown, now);
    }
    enum direction way;
    if (remote->has_pilot && remote->mirror.seats &&
        pilot_look(&remote->pilot, __builtin_ctz(remote->mirror.seats), now, &way))
        remote_press(remote, way);
    ask(remote, false);
    lane_take(&remote->up, &remote->relay->requests);
    if (remote->relay->requests.size > 0)
        settle();
}

void remote_pass_time(int64_t milliseconds)
{
    for (int64_t until = manual.now + milliseconds; manual.now < until;) {
        int64_t next = manual.now + 1;
        while (manual_scheduler_fire_next(&manual, next))
            settle();
        for (int i = 0; i < remote_count; i++)
            run(&remotes[i]);
    }
}

struct remote *remote_join(const char *name, int round_trip_ms, int jitter_ms, const char *settings,
                           int64_t seed)
{
    return remote_join_game("snake", name, round_trip_ms, jitter_ms, settings, seed);
}

struct remote *remote_join_game(const char *game, const char *name, int round_trip_ms,
                                int jitter_ms, const char *settings, int64_t seed)
{
    assert_true(remote_count < REMOTES_MAX);
    struct remote *remote = &remotes[remote_count++];
    struct lane lane = {round_trip_ms / 2, jitter_ms / 2};
    *remote = (struct remote){log_in(name), lane, lane, .predictor.server_keeps_time = true};
    remote->pilot = (struct pilot){&remote->tally, rng_seeded((uint64_t)remote_count)};
    remote->joined_at = manual.now;
    remote->relay->copies_frames = true;

    /* The real client also waits for one answer, the catalog, before it joins. */
    REMOTE_WAIT(2 * round_trip_ms + 10, remote->predictor.clock.sample_count > 0);
    struct join join = {slice_of_text("den"), .has_seed = seed > 0, .seed = seed};
    text_copy(join.game, sizeof join.game, game);
    settings_put_words(&join.settings, settings);
    remote_send(remote, (struct message){MESSAGE_JOIN, .join = join});
    settings_free(&join.settings);
    REMOTE_WAIT(2 * round_trip_ms + 10, remote->mirror.has_view);
    return remote;
}

int remote_tear_down(void **fixture)
{
    while (remote_count > 0) {
        struct remote *remote = &remotes[--remote_count];
        mirror_free(&remote->mirror);
        predictor_free(&remote->predictor);
        pilot_free(&remote->pilot);
        bytes_free(&remote->up.frames);
        bytes_free(&remote->down.frames);
    }
    rng = (struct rng){0};
    return rig_tear_down(fixture);
}
