/* A real-time room that waits for its bots' answers. */
#include "games/snake/layout.h"
#include "rig.h"

enum { BOT_TIME_MS = 1000, STEP_MS = 120 };

static struct client *join_as_bot(const char *name, const char *settings)
{
    struct client *bot = log_in_bot(name);
    struct join join = {.room = slice_of_text("den"), .game = "snake"};
    return ask_to_join(bot, join, settings);
}

static void answer_with(struct client *bot, enum direction way)
{
    ASK(bot, MESSAGE_MOVE, .move = {__builtin_ctz(bot->mirror.seats), way, bot->mirror.step});
}

static void answer(struct client *bot)
{
    answer_with(bot, DIRECTION_UP);
}

static int steps_taken(void)
{
    return (int)den()->match.view.seats[0].crawled;
}

#define WAITING "bot_time=1000 bricks=0 specials=off"

TEST(a_step_waits_for_every_bot_and_then_comes_at_once)
{
    struct client *ana = join_as_bot("ana", WAITING), *ben = join_as_bot("ben", WAITING);
    assert_status(ROOM_PLAYING);
    assert_int_equal(ana->mirror.room.bot_time_ms, BOT_TIME_MS);
    assert_false(den()->ranked);
    for (int step = 0; step < 3; step++) {
        answer(ana);
        pass_time(BOT_TIME_MS / 2);
        assert_int_equal(steps_taken(), step);
        answer(ben);
        pass_time(STEP_MS / 10);
        assert_int_equal(steps_taken(), step + 1);
    }
}

TEST(a_silent_bot_is_left_behind_and_its_late_answer_is_dropped)
{
    struct client *ana = join_as_bot("ana", WAITING " players=1");
    pass_time(BOT_FIRST_MOVE_MS + BOT_TIME_MS - 1);
    assert_int_equal(steps_taken(), 0);
    pass_time(STEP_MS);
    assert_int_equal(steps_taken(), 1);
    int64_t step = ana->mirror.step;
    pass_time(BOT_TIME_MS);
    assert_int_equal(steps_taken(), 2);
    ASK(ana, MESSAGE_MOVE, .move = {0, DIRECTION_UP, step});
    assert_int_equal(ana->refusal.cause, CAUSE_STALE);
    assert_contains(ana->refusal.text, "1000 ms");
    pass_time(STEP_MS);
    assert_int_equal(steps_taken(), 2);
}

TEST(a_watched_match_is_no_faster_than_real_time)
{
    struct client *ana = join_as_bot("ana", WAITING " players=1");
    watch_room("ben");
    for (int elapsed = 0; elapsed < 10 * STEP_MS; elapsed += 10) {
        answer(ana);
        pass_time(10);
    }
    assert_in_range(steps_taken(), 9, 10);
}

TEST(a_persons_probe_is_answered_while_the_room_waits)
{
    config.countdown_ms = config.ready_ms = 0;
    struct client *ana = open_room("ana", "snake", WAITING, "");
    join_as_bot("ben", WAITING);
    pass_time(BOT_TIME_MS);
    assert_status(ROOM_PLAYING);
    ASK(ana, MESSAGE_PROBE);
    assert_int_equal(steps_taken(), 0);
    assert_int_equal(ana->received[MESSAGE_CLOCK], 1);
}

TEST(a_pause_takes_none_of_a_bots_time)
{
    struct client *ana = join_as_bot("ana", WAITING " players=1");
    answer(ana);
    pass_time(STEP_MS);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    pass_time(2 * BOT_TIME_MS);
    ASK(ana, MESSAGE_PAUSE, .yes = false);
    pass_time(BOT_TIME_MS - 1);
    assert_int_equal(steps_taken(), 1);
}

TEST(a_second_answer_after_a_pause_does_not_put_later_ones_a_step_behind)
{
    struct client *ana = join_as_bot("ana", WAITING " players=1 battlesnake=on");
    answer_with(ana, DIRECTION_LEFT);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    ASK(ana, MESSAGE_PAUSE, .yes = false);
    answer_with(ana, DIRECTION_DOWN);
    pass_time(STEP_MS);
    answer_with(ana, DIRECTION_UP);
    pass_time(STEP_MS);
    assert_int_equal(steps_taken(), 2);
    assert_int_equal(den()->match.view.seats[0].fields[SNAKE_FIELD_HEADING], DIRECTION_UP);
}

TEST(nobody_waits_for_a_bot_that_has_dropped)
{
    struct client *ana = join_as_bot("ana", WAITING);
    drop(join_as_bot("ben", WAITING));
    answer(ana);
    pass_time(STEP_MS);
    assert_int_equal(steps_taken(), 1);
}

TEST(only_battlesnake_waits_without_being_asked)
{
    assert_int_equal(join_as_bot("ana", "battlesnake=on")->mirror.room.bot_time_ms, 500);
    struct client *ben = log_in_bot("ben");
    ASK(ben, MESSAGE_JOIN, .join = {.mode = JOIN_NEW, .game = "snake"});
    assert_int_equal(ben->mirror.room.bot_time_ms, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(a_step_waits_for_every_bot_and_then_comes_at_once),
        ROOM_TEST(a_silent_bot_is_left_behind_and_its_late_answer_is_dropped),
        ROOM_TEST(a_watched_match_is_no_faster_than_real_time),
        ROOM_TEST(a_persons_probe_is_answered_while_the_room_waits),
        ROOM_TEST(a_pause_takes_none_of_a_bots_time),
        ROOM_TEST(a_second_answer_after_a_pause_does_not_put_later_ones_a_step_behind),
        ROOM_TEST(nobody_waits_for_a_bot_that_has_dropped),
        ROOM_TEST(only_battlesnake_waits_without_being_asked),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
