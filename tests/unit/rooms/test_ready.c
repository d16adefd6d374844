/* Who must say that they are ready before a real-time match starts. */
#include "friends.h"

TEST(a_real_time_match_starts_when_each_person_is_ready)
{
    ana = host("snake", "");
    ben = arrive("ben");
    pass_time(config.ready_ms * 3); /* Nobody is kept waiting yet. */
    assert_int_equal(ana->mirror.room.unready_seats, 3);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ben->mirror.room.unready_seats, 2);
    assert_int_equal(ben->mirror.room.wait_ms, config.ready_ms);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_status(ROOM_COUNTDOWN);
    assert_true(ana->mirror.room.ranked);
}

TEST(at_the_limit_it_starts_anyway_but_unranked)
{
    ana = host("snake", "");
    struct client *released = join_room("ben");
    assert_string_equal(released->notice.text,
                        "the match starts when the others are ready, or in 30 s");
    pass_time(config.ready_ms - 1);
    assert_status(ROOM_WAITING);
    pass_time(1);
    assert_status(ROOM_COUNTDOWN);
    assert_false(ana->mirror.room.ranked);
}

TEST(nobody_is_asked_against_a_bot_or_after_voting_for_a_rematch)
{
    ana = host("snake", "wrap=off width=8 height=8");
    struct client *bot = enter_as(log_in_bot("robo"), (struct join){0}, "");
    assert_status(ROOM_COUNTDOWN);
    ASK(bot, MESSAGE_LEAVE);
    while (den()->status != ROOM_OVER)
        pass_time(100);
    ben = arrive("ben");
    vote_all();
    assert_status(ROOM_COUNTDOWN);
}

TEST(whoever_comes_from_the_queue_is_asked)
{
    ana = host("snake", "players=1 wrap=off width=8 height=8");
    ben = arrive("ben");
    while (den()->status != ROOM_OVER)
        pass_time(100);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ben->mirror.seats & ben->mirror.room.unready_seats, 1);
    pass_time(config.ready_ms);
    assert_status(ROOM_COUNTDOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_real_time_match_starts_when_each_person_is_ready),
        ROOM_TEST(at_the_limit_it_starts_anyway_but_unranked),
        ROOM_TEST(nobody_is_asked_against_a_bot_or_after_voting_for_a_rematch),
        ROOM_TEST(whoever_comes_from_the_queue_is_asked),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
