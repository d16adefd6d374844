/* A real-time match in which only the server's bots are left, and what is shown between ticks. */
#include "rig.h"

/* Left alone, a snake here soon hits the edge. */
#define WALLED "players=4 wrap=off specials=off"

struct ending {
    uint64_t hash;
    int64_t turns, milliseconds;
};

static struct client *open_seeded(const char *bots)
{
    struct client *ana = log_in("ana");
    struct join join = {.room = slice_of_text("den"), .game = "snake", .has_seed = true, .seed = 3};
    text_copy(join.bots, sizeof join.bots, bots);
    return ask_to_join(ana, join, WALLED);
}

static void wait_until_out(const struct client *client)
{
    while (client->mirror.view.seats[0].place == 0)
        pass_time(den()->interval_ms);
}

/* The turns and the time are counted from when the player went out. */
static struct ending watch_to_the_end(const struct client *ana)
{
    wait_until_out(ana);
    const struct view *view = &ana->mirror.view;
    struct ending ending = {.turns = -view->turn};
    for (; !view_is_over(view); ending.milliseconds += 10)
        pass_time(10);
    ending.turns += view->turn;
    ending.hash = view_hash(view);
    return ending;
}

/* The same seed, played with no room and no clock. */
static uint64_t hash_of_plain_ending(const struct strategy *strategy)
{
    struct match match;
    struct match_scratch scratch = {0};
    struct decisions decisions = {0};
    match_begin(&match, den()->game, den()->game->create(&den()->options, 3, HOST_ROOM, NULL));
    while (!view_is_over(&match.view)) {
        for (int seat = 1; seat < match.view.seat_count; seat++) {
            if (decisions_take(&decisions, match_position(&match), seat))
                match_apply_bot_move(&match, seat, strategy_decide(strategy, &match.view, seat),
                                     NULL);
        }
        match_advance(&match);
        match_publish(&match, &scratch, false);
    }
    uint64_t hash = view_hash(&match.view);
    match_free(&match);
    match_scratch_free(&scratch);
    return hash;
}

TEST(the_bots_finish_the_same_match_at_twenty_times_the_speed)
{
    struct client *ana = open_seeded("normal");
    struct ending ending = watch_to_the_end(ana);
    assert_int_equal(ending.hash, hash_of_plain_ending(den()->game->normal));
    assert_true(ending.turns > 500);
    assert_in_range(ending.milliseconds, 1500, 1500 + ending.turns * den()->interval_ms / 20);
    assert_contains(ana->notice.text, "high speed");

    ASK(ana, MESSAGE_VOTE, .yes = true);
    pass_time(config.countdown_ms + 10 * den()->interval_ms);
    assert_in_range(ana->mirror.view.turn, 9, 10);
}

TEST(costly_bots_keep_to_their_share_and_still_play_the_same_match)
{
    manual.job_cost_us = 5000;
    struct ending ending = watch_to_the_end(open_seeded("hard"));
    assert_int_equal(ending.hash, hash_of_plain_ending(den()->game->hard));
    assert_true(ending.milliseconds > 1500 + ending.turns * den()->interval_ms / 10);
    assert_true(ending.milliseconds < ending.turns * den()->interval_ms);
}

static int64_t turns_in_a_second(const struct client *client)
{
    int64_t before = client->mirror.view.turn;
    pass_time(1000);
    return client->mirror.view.turn - before;
}

TEST(the_pace_holds_while_a_player_who_is_away_is_still_in)
{
    struct client *ana = open_seeded("");
    struct client *ben = join_room("ben");
    ASK(ana, MESSAGE_ADD_BOT, .add_bot = {SEAT_NONE, "normal"});
    drop(ben);
    wait_until_out(ana);
    pass_time(2000);
    assert_in_range(turns_in_a_second(ana), 22, 28);
    ben = join_room("ben");
    ASK(ben, MESSAGE_LEAVE);
    pass_time(1500);
    assert_true(turns_in_a_second(ana) > 200);
}

TEST(the_pace_holds_where_snakes_come_back_and_follows_the_speed)
{
    struct client *ana = open_room("ana", "snake", WALLED " respawn=on speed=200", "normal");
    pass_time(config.countdown_ms + 10000);
    assert_in_range(ana->mirror.view.turn, 497, 500);
}

TEST(a_colour_is_shown_during_a_pause_without_repeating_the_last_events)
{
    struct client *ana = open_room("ana", "snake", "fruit=50", "normal");
    while (ana->mirror.view.event_count == 0)
        pass_time(den()->interval_ms);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    ASK(ana, MESSAGE_COMMAND, .command = {"colour", 3});
    int colour = schema_seat_field(den()->game->schema, "colour");
    assert_int_equal(ana->mirror.view.seats[0].fields[colour], 3);
    assert_int_equal(ana->mirror.view.event_count, 0);
}

TEST(a_party_match_is_recovered_as_it_stood)
{
    struct client *ana = open_room(
        "ana", "snake", WALLED " respawn=on seconds=60 hunger=90 shrink=5 speed=125", "normal");
    int alive = schema_seat_field(den()->game->schema, "alive");
    while (ana->mirror.view.turn < 100 || ana->mirror.view.seats[0].fields[alive])
        pass_time(3 * den()->interval_ms);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    ASK(ana, MESSAGE_COMMAND, .command = {"colour", 3});
    uint64_t hash = view_hash(&ana->mirror.view);
    restart_server();
    ana = join_room("ana");
    assert_int_equal(view_hash(&ana->mirror.view), hash);
    assert_int_equal(ana->mirror.room.interval_ms, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(the_bots_finish_the_same_match_at_twenty_times_the_speed),
        ROOM_TEST(costly_bots_keep_to_their_share_and_still_play_the_same_match),
        ROOM_TEST(the_pace_holds_while_a_player_who_is_away_is_still_in),
        ROOM_TEST(the_pace_holds_where_snakes_come_back_and_follows_the_speed),
        ROOM_TEST(a_colour_is_shown_during_a_pause_without_repeating_the_last_events),
        ROOM_TEST(a_party_match_is_recovered_as_it_stood),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
