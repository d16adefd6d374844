/* A player far from the server: the real predictor, at the end of a link that the test makes slow,
 * uneven or stalled. It has a clock of its own, which may run fast or slow. */
#pragma once

#include "pilot.h"
#include "predict/predictor.h"
#include "rig.h"

/* One direction of the link. Like TCP, it keeps what it carries in order. */
struct lane {
    int delay_ms, jitter_ms; /* Each frame takes the delay, give or take the jitter. */
    int64_t blocked_until;   /* On the server's clock. */
    struct bytes frames;     /* Each follows the time at which it arrives. */
    int64_t last_arrival;
};

struct remote {
    struct client *relay; /* The server's end of the link. */
    struct lane up, down;
    int drift_ppm; /* Counted from `joined_at`, so set it at once. */
    int64_t joined_at;

    struct mirror mirror;
    struct predictor predictor;
    const struct mirror *shown; /* The latest frame. */
    int64_t redraws_at;
    bool needs_frame;

    bool has_pilot;
    struct pilot pilot;
    struct pilot_tally tally;
};

#define REMOTE_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, remote_tear_down)
int remote_tear_down(void **fixture);

/* Logs in over a link with that round trip, give or take the jitter, and enters the room "den". It
 * opens the room for Snake if need be, with no chosen seed unless `seed` is above 0. */
struct remote *remote_join(const char *name, int round_trip_ms, int jitter_ms, const char *settings,
                           int64_t seed);
struct remote *remote_join_game(const char *game, const char *name, int round_trip_ms,
                                int jitter_ms, const char *settings, int64_t seed);

/* Moves the server and every remote player on, a millisecond at a time. */
void remote_pass_time(int64_t milliseconds);

/* Does so until the condition holds, and fails if that takes longer than the limit. */
#define REMOTE_WAIT(limit_ms, condition)                                                           \
    for (int64_t until = manual.now + (limit_ms); !(condition); remote_pass_time(1))               \
    assert_true(manual.now < until)

void remote_send(struct remote *remote, struct message request);
void remote_press_for(struct remote *remote, int seat, enum direction way);
void remote_press(struct remote *remote, enum direction way);
bool remote_is_stalled(const struct remote *remote);
