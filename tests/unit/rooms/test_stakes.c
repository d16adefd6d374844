/* What the table in test_ranking.c cannot show of a ranked Hunt: the order of a streak, the warning
 * before a hint, and what a restart or a save may not undo. */
#include "rig.h"

static struct client *ana, *ben;

static void open_hunt(const char *room, int seats)
{
    ASK(ana, MESSAGE_JOIN, .join = {slice_of_text(room), .mode = JOIN_NEW, .seats = seats});
}

static void start(void)
{
    ana = log_in("ana");
    open_hunt("den", 1);
    ben = join_room("ben");
    assert_true(ana->mirror.room.ranked);
}

static void win_alone(void)
{
    ASK(ana, MESSAGE_LEAVE);
    open_hunt("lair", 2);
    declare_win(room_of(ana), SEAT_NONE);
}

/* She wins two matches, gets out of a third in that way, and wins three more before it ends. */
static void assert_streak_ends_when_she_goes(bool drops)
{
    ana = log_in("ana");
    win_alone();
    win_alone();
    open_hunt("den", 1);
    ben = join_room("ben");
    if (drops) {
        drop(ana);
        ana = log_in("ana");
    }
    for (int i = 0; i < 3; i++)
        win_alone();
    drop(ben);
    pass_time(config.abandon_ms);
    assert_null(den());
    assert_int_equal(stored_number("SELECT played FROM standings WHERE name = ?", "ana"), 6);
    assert_int_equal(stored_number("SELECT streak FROM standings WHERE name = ?", "ana"), 3);
    assert_int_equal(stored_number("SELECT best_streak FROM standings WHERE name = ?", "ana"), 3);
}

TEST(a_match_that_was_dropped_ends_the_streak_before_it_and_not_the_one_after)
{
    assert_streak_ends_when_she_goes(true);
}

TEST(a_match_that_was_left_to_a_partner_does_the_same)
{
    assert_streak_ends_when_she_goes(false);
}

TEST(a_client_that_cannot_accept_the_loss_is_warned_at_each_prompt_and_asks_again)
{
    ana = log_in("ana");
    open_hunt("den", 2);
    for (int warnings = 1; warnings <= 2; warnings++) {
        move(ana, direction_first(ana->mirror.view.prompt.legal));
        ASK(ana, MESSAGE_HINT);
        assert_int_equal(ana->received[MESSAGE_REFUSED], warnings);
        assert_contains(ana->refusal.text, "as a loss");
        pass_time(1000);
    }
    assert_true(ana->mirror.room.ranked);
    ASK(ana, MESSAGE_HINT);
    assert_int_equal(ana->received[MESSAGE_HINTED], 1);
    assert_false(ana->mirror.room.ranked);
    assert_int_equal(stored_number("SELECT played FROM standings WHERE name = ?", "ana"), 1);
}

TEST(a_newcomer_who_takes_over_the_standing_room_costs_its_cut_off_players_nothing)
{
    ASK(log_in("ana"), MESSAGE_JOIN);
    ASK(log_in("ben"), MESSAGE_JOIN);
    restart_server();
    pass_time(config.grace_ms);
    struct client *cy = log_in("cy");
    ASK(cy, MESSAGE_JOIN);
    assert_int_equal(cy->mirror.seats, 0x1);
    assert_int_equal(stored_number("SELECT count(*) FROM standings", ""), 0);
}

TEST(a_pause_keeps_its_seat_and_its_count_through_a_restart)
{
    config.pauses_per_match = 1;
    start();
    ASK(ben, MESSAGE_PAUSE, .yes = true);
    restart_server();
    ana = join_room("ana");
    ben = join_room("ben");
    assert_int_equal(ana->mirror.room.paused_by, 1);
    ASK(ben, MESSAGE_PAUSE, .yes = false);
    ASK(ben, MESSAGE_PAUSE, .yes = true);
    assert_int_equal(ben->refusal.cause, CAUSE_LIMIT);
}

/* Otherwise ben could try out the match's future for her while she was away. */
TEST(a_save_does_not_load_while_a_partner_may_come_back_to_its_match)
{
    start();
    ASK(ben, MESSAGE_SAVE, .save.name = slice_of_text("peek"));
    drop(ana);
    ASK(ben, MESSAGE_LOAD, .id = 1);
    assert_contains(ben->refusal.text, "still being played for the rankings");
    assert_int_equal(stored_number("SELECT count(*) FROM standings", ""), 0);
}

TEST(a_hint_key_that_is_pressed_twice_or_held_accepts_nothing)
{
    ana = log_in("ana");
    open_hunt("den", 2);
    for (int presses = 0; presses < 4; presses++) {
        ASK(ana, MESSAGE_HINT);
        pass_time(700);
    }
    assert_int_equal(ana->received[MESSAGE_HINTED], 0);
    assert_true(ana->mirror.room.ranked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_match_that_was_dropped_ends_the_streak_before_it_and_not_the_one_after),
        ROOM_TEST(a_match_that_was_left_to_a_partner_does_the_same),
        ROOM_TEST(a_client_that_cannot_accept_the_loss_is_warned_at_each_prompt_and_asks_again),
        ROOM_TEST(a_newcomer_who_takes_over_the_standing_room_costs_its_cut_off_players_nothing),
        ROOM_TEST(a_pause_keeps_its_seat_and_its_count_through_a_restart),
        ROOM_TEST(a_save_does_not_load_while_a_partner_may_come_back_to_its_match),
        ROOM_TEST(a_hint_key_that_is_pressed_twice_or_held_accepts_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
