/* Nobody who does nothing can keep others waiting for ever: for a rematch, for a seat in the
 * standing room, or for the end of a drain. */
#include "friends.h"

static struct room *standing_room(void)
{
    return lobby_find(&server.lobby, STANDING_ROOM);
}

static struct client *enter_standing_room(struct client *client, int seats)
{
    ASK(client, MESSAGE_JOIN, .join.seats = seats);
    return client;
}

static void finish_a_match_in_the_standing_room(struct client *second)
{
    ana = enter_standing_room(log_in("ana"), 1);
    ben = enter_standing_room(second, 1);
    /* This room's board is random, and on some boards a hunt played without aim never ends. */
    declare_win(standing_room(), SEAT_NONE);
}

TEST(a_player_who_holds_up_a_rematch_becomes_a_spectator)
{
    finish_a_match_in_the_standing_room(log_in("ben"));
    pass_time(10 * config.pause_ms);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ana->mirror.room.wait_ms, config.pause_ms);
    pass_time(config.pause_ms - 1);
    assert_int_equal(ana->mirror.seats, 0x1);
    pass_time(1);
    assert_int_equal(ana->mirror.seats, 0);
    assert_contains(ana->notice.text, "ana did not ask for another match");
    assert_int_equal(standing_room()->status, ROOM_WAITING);
    ASK(ana, MESSAGE_SIT, .seat = SEAT_NONE);
    assert_int_equal(standing_room()->status, ROOM_PLAYING);
}

TEST(taking_a_vote_back_ends_the_wait)
{
    finish_a_match_in_the_standing_room(log_in("ben"));
    ASK(ben, MESSAGE_VOTE, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = false);
    pass_time(2 * config.pause_ms);
    assert_int_equal(room_headcount(standing_room()).players, 2);
}

TEST(a_bot_is_not_kept_waiting_in_the_standing_room)
{
    finish_a_match_in_the_standing_room(log_in_bot("hal"));
    ASK(ben, MESSAGE_VOTE, .yes = true);
    pass_time(config.pause_ms);
    assert_int_equal(ana->mirror.seats, 0);
}

TEST(in_any_other_room_a_bot_waits_and_a_person_does_not)
{
    ana = open_room("ana", "tiny_bots", "turns=1", "");
    ben = log_in_bot("hal");
    ASK(ben, MESSAGE_JOIN, .join.room = slice_of_text("den"));
    play_out();
    ASK(ben, MESSAGE_VOTE, .yes = true);
    pass_time(10 * config.pause_ms);
    assert_int_equal(ana->mirror.seats, 0x1);
    drop(ben);
    join_room("ben");
    pass_time(config.pause_ms);
    assert_int_equal(ana->mirror.seats, 0);
}

TEST(players_idle_after_a_match_make_way_for_a_newcomer_but_not_for_a_spectator)
{
    finish_a_match_in_the_standing_room(log_in("ben"));
    ASK(log_in("cy"), MESSAGE_JOIN, .join.watch = true);
    pass_time(10 * config.pause_ms);
    assert_int_equal(room_headcount(standing_room()).players, 2);

    struct client *di = enter_standing_room(log_in("di"), 1);
    pass_time(config.pause_ms);
    assert_true(di->mirror.room.players[0].open && di->mirror.room.players[1].open);
}

TEST(one_person_in_every_seat_of_the_standing_room_is_timed_only_while_someone_waits)
{
    ana = enter_standing_room(log_in("ana"), 2);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    pass_time(10 * config.pause_ms);
    assert_int_equal(standing_room()->status, ROOM_PAUSED);

    ben = enter_standing_room(log_in("ben"), 1);
    pass_time(config.pause_ms + ben->mirror.room.move_clock_ms);
    assert_int_equal(ana->mirror.step, 1);
    drop(ben);
    pass_time(10 * config.pause_ms);
    assert_int_equal(ana->mirror.step, 1);
}

/* The drain's timer runs until it stops the server. */
static bool is_draining(void)
{
    return timer_is_set(&server.drain_timer);
}

static void assert_drain_takes(int64_t milliseconds)
{
    server_drain(&server);
    pass_time(milliseconds - 1);
    assert_true(is_draining());
    pass_time(1);
    assert_false(is_draining());
}

TEST(a_drain_leaves_a_paused_match_for_the_next_start)
{
    ana = open_room("ana", "snake", "players=1", "");
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    assert_drain_takes(config.pause_ms);
    restart_server();
    assert_status(ROOM_PAUSED);
}

TEST(a_drain_does_not_wait_for_a_player_who_never_moves)
{
    open_room("ana", "tiny_bots", "", "still");
    assert_drain_takes(config.pause_ms);
}

TEST(a_drain_waits_for_a_match_that_is_being_played_up_to_its_limit)
{
    config.drain_ms = 10 * config.pause_ms;
    ana = open_room("ana", "tiny_bots", "turns=100", "");
    ASK(ana, MESSAGE_SIT, .seat = SEAT_NONE);
    server_drain(&server);
    for (int i = 0; i < 20; i++) {
        assert_true(is_draining());
        move(ana, DIRECTION_DOWN);
        pass_time(config.pause_ms / 2);
    }
    assert_false(is_draining());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_player_who_holds_up_a_rematch_becomes_a_spectator),
        ROOM_TEST(taking_a_vote_back_ends_the_wait),
        ROOM_TEST(a_bot_is_not_kept_waiting_in_the_standing_room),
        ROOM_TEST(in_any_other_room_a_bot_waits_and_a_person_does_not),
        ROOM_TEST(players_idle_after_a_match_make_way_for_a_newcomer_but_not_for_a_spectator),
        ROOM_TEST(one_person_in_every_seat_of_the_standing_room_is_timed_only_while_someone_waits),
        ROOM_TEST(a_drain_leaves_a_paused_match_for_the_next_start),
        ROOM_TEST(a_drain_does_not_wait_for_a_player_who_never_moves),
        ROOM_TEST(a_drain_waits_for_a_match_that_is_being_played_up_to_its_limit),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
