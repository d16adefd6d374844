#include "rig.h"

static void update(struct store_match *match, const char *log, const char *room,
                   const char *checkpoint)
{
    store_match_update(match, &(struct match_update){slice_of_text(log), slice_of_text(room),
                                                     slice_of_text(checkpoint)});
}

static void play_a_little(void)
{
    struct store_match *match = store_match_begin(store);
    update(match, "one ", "first room", "");
    update(match, "two ", "", "early");
    update(match, "", "second room", "");
    update(match, "three ", "", "late");
    update(match, "four", "", "");
}

static void assert_a_little_was_played(void)
{
    assert_string_equal(bytes_text(&orphans[0].log), "one two three four");
    assert_string_equal(bytes_text(&orphans[0].room), "second room");
    assert_string_equal(bytes_text(&orphans[0].checkpoint), "late");
    assert_int_equal(orphans[0].checkpoint_at, strlen("one two three "));
}

TEST(a_live_match_comes_back_after_a_crash)
{
    crash_after(play_a_little);
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_a_little_was_played();
}

TEST(closing_writes_everything_that_was_queued)
{
    play_a_little();
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_a_little_was_played();
}

TEST(a_finished_or_untouched_match_does_not_come_back)
{
    store_match_begin(store);
    struct store_match *match = store_match_begin(store);
    update(match, "log", "room", "state");
    store_match_finish(match, (struct slice){0}, &(struct match_outcome){0}, ASK);
    reopen();
    assert_int_equal(adopt(store), 0);
    assert_int_equal(replays(0)->page.total, 0);
    assert_int_equal(sql("SELECT count(*) FROM journal"), 0);
}

TEST(a_match_can_be_adopted_again_and_again_and_then_finished)
{
    log_pattern(store_match_begin(store), 1, 0, 100);
    for (size_t at = 100; at < 400; at += 100) {
        reopen();
        assert_int_equal(adopt(store), 1);
        assert_pattern(bytes_slice(&orphans[0].log), 1, at);
        assert_int_equal(orphans[0].checkpoint.size, 0);
        log_pattern(orphans[0].match, 1, at, 100);
    }
    assert_true(finish_with_replay(orphans[0].match, pattern(1, 400, 7)));
    assert_replay(1, 1, 407);
}

TEST(a_running_servers_match_is_left_alone_and_a_dead_ones_is_taken_once)
{
    play_a_little();
    flush();
    struct store *second = open_another(), *third = open_another();
    assert_int_equal(adopt(store), 0);
    assert_int_equal(adopt(second), 0);
    close_store();
    assert_int_equal(adopt(second), 1);
    assert_a_little_was_played();
    assert_int_equal(adopt(third), 0);
    assert_int_equal(adopt(second), 0);
    close_one(second);
    assert_int_equal(adopt(third), 1);
    close_one(third);
}

TEST(private_and_public_servers_keep_to_their_own_matches)
{
    play_a_little();
    config.private_server = true;
    reopen();
    assert_int_equal(adopt(store), 0);
    update(store_match_begin(store), "local", "room", "");
    config.private_server = false;
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_a_little_was_played();
    config.private_server = true;
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_string_equal(bytes_text(&orphans[0].log), "local");
}

TEST(logs_stay_whole_while_the_journal_is_trimmed_under_them)
{
    enum { MATCHES = 8, ROUNDS = 12, SIZE = 270001, JOURNAL_MAX = 18 << 20 };
    struct store *other = open_another();
    log_pattern(store_match_begin(other), 50, 0, 10);
    close_one(other);
    struct store_match *idle = store_match_begin(store), *matches[MATCHES];
    log_pattern(idle, 60, 0, 10);
    for (int i = 0; i < MATCHES; i++)
        matches[i] = store_match_begin(store);
    for (size_t round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < MATCHES; i++)
            log_pattern(matches[i], i, round * SIZE, SIZE);
        flush();
    }
    assert_in_range(sql("SELECT sum(length(data)) FROM journal"), 1, JOURNAL_MAX);

    finish_with_replay(idle, pattern(60, 10, 10));
    assert_replay(1, 60, 20);
    finish_with_replay(matches[0], (struct slice){0});
    assert_replay(2, 0, ROUNDS * SIZE);
    reopen();
    assert_int_equal(adopt(store), MATCHES);
    for (int i = 0; i < MATCHES; i++) {
        struct slice log = bytes_slice(&orphans[i].log);
        int seed = log.size == 10 ? 50 : i + (orphans[0].log.size != 10);
        assert_pattern(log, seed, seed == 50 ? 10 : ROUNDS * SIZE);
    }
}

TEST(a_log_with_rows_missing_is_cut_short_and_spoils_no_other)
{
    play_a_little();
    update(store_match_begin(store), "whole", "room", "");
    close_store();
    sql("DELETE FROM journal WHERE id = 2");
    reopen();
    assert_int_equal(adopt(store), 2);
    assert_int_equal(orphans[0].log.size, 0);
    assert_int_equal(orphans[0].checkpoint.size, 0);
    assert_string_equal(bytes_text(&orphans[1].log), "whole");
}

TEST(a_match_whose_update_is_refused_is_dropped_rather_than_left_with_a_hole)
{
    sql("CREATE TRIGGER fault BEFORE INSERT ON journal WHEN new.at = 4"
        " BEGIN SELECT raise(ABORT, 'a fault'); END");
    play_a_little();
    reopen();
    assert_int_equal(adopt(store), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_live_match_comes_back_after_a_crash),
        STORE_TEST(closing_writes_everything_that_was_queued),
        STORE_TEST(a_finished_or_untouched_match_does_not_come_back),
        STORE_TEST(a_match_can_be_adopted_again_and_again_and_then_finished),
        STORE_TEST(a_running_servers_match_is_left_alone_and_a_dead_ones_is_taken_once),
        STORE_TEST(private_and_public_servers_keep_to_their_own_matches),
        STORE_TEST(logs_stay_whole_while_the_journal_is_trimmed_under_them),
        STORE_TEST(a_log_with_rows_missing_is_cut_short_and_spoils_no_other),
        STORE_TEST(a_match_whose_update_is_refused_is_dropped_rather_than_left_with_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
