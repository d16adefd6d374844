#include <time.h>

#include "rig.h"

enum { DAY = 24 * 60 * 60 };

static void add_replay(int seed, size_t size, int64_t age)
{
    struct match_outcome outcome = {.summary = {.time = time(NULL) - age, .turn = seed},
                                    .keep_replay = true};
    store_match_finish(store_match_begin(store), pattern(seed, 0, size), &outcome, ASK);
}

TEST(a_replay_is_every_update_and_then_the_last_log)
{
    struct store_match *one = store_match_begin(store), *other = store_match_begin(store);
    for (size_t at = 0; at < 300; at += 100) {
        log_pattern(one, 1, at, 100);
        log_pattern(other, 2, at, 100);
    }
    struct match_outcome outcome = {{99, "main", "hunt", 1234, 21, "ana, ben", "won"}, true};
    store_match_finish(one, pattern(1, 300, 5), &outcome, ASK);
    struct record_summary summary = replays(0)->items[0];
    assert_string_equal(summary.name, "main");
    assert_string_equal(summary.game, "hunt");
    assert_string_equal(summary.players, "ana, ben");
    assert_string_equal(summary.result, "won");
    assert_int_equal(summary.time, 1234);
    assert_int_equal(summary.turn, 21);
    assert_replay(summary.id, 1, 305);
}

TEST(replays_of_every_size_come_back_whole)
{
    static const size_t sizes[] = {1, 65536, 65537, REPLAY_PIECE_MAX, REPLAY_PIECE_MAX + 1, 700000};
    for (int i = 0; i < (int)COUNT_OF(sizes); i++)
        add_replay(i, sizes[i], 0);
    for (int i = 0; i < (int)COUNT_OF(sizes); i++)
        assert_replay(i + 1, i, sizes[i]);
}

TEST(a_replay_can_be_read_from_any_offset_up_to_its_end)
{
    add_replay(1, 300000, 0);
    store_get_replay(store, 1, 12345, ASK);
    assert_true(await_replies());
    assert_true(slice_equal(bytes_slice(&reply.piece), pattern(1, 12345, REPLAY_PIECE_MAX)));
    store_get_replay(store, 1, 300000, ASK);
    assert_true(await_replies());
    assert_int_equal(reply.piece.size, 0);
    store_get_replay(store, 1, 300001, ASK);
    assert_false(await_replies());
    assert_contains(reply.problem, "only 300000 bytes");
    store_get_replay(store, 2, 0, ASK);
    assert_false(await_replies());
    assert_contains(reply.problem, "no such replay");
}

TEST(replays_are_listed_newest_first_in_pages)
{
    assert_int_equal(replays(0)->page.total, 0);
    for (int i = 1; i <= 20; i++)
        add_replay(i, 10, 0);
    assert_int_equal(replays(0)->page.count, 16);
    assert_int_equal(replays(0)->items[0].turn, 20);
    const struct record_list *list = replays(1);
    assert_int_equal(list->page.total, 20);
    assert_int_equal(list->page.count, 4);
    assert_int_equal(list->items[3].turn, 1);
    assert_int_equal(replays(INT32_MAX)->page.count, 0);
}

TEST(the_oldest_replays_go_when_all_exceed_the_size_limit)
{
    config.replay_bytes = 300;
    reopen();
    for (int i = 1; i <= 3; i++)
        add_replay(i, 100, 0);
    assert_int_equal(replays(0)->page.total, 3);
    add_replay(4, 101, 0);
    assert_int_equal(replays(0)->page.total, 2);
    assert_int_equal(replays(0)->items[1].turn, 3);
}

TEST(a_replay_too_large_to_keep_pushes_out_no_others)
{
    config.replay_bytes = 300;
    reopen();
    add_replay(1, 100, 0);
    add_replay(2, 301, 0);
    assert_int_equal(replays(0)->page.total, 1);
    assert_replay(1, 1, 100);
}

TEST(old_replays_go_but_old_saves_and_rankings_stay)
{
    add_replay(1, 100000, 31 * DAY);
    add_replay(2, 100, 29 * DAY);
    save("ana", "from 1970", "state", false);
    struct match_outcome outcome = {
        {.game = "snake"}, .ranking = RANKING_HIGH_SCORE, .entrants = {{"ana", .score = 3}}};
    store_match_finish(store_match_begin(store), pattern(0, 0, 9), &outcome, ASK);
    assert_int_equal(replays(0)->page.total, 2);

    config.replay_days = 30;
    reopen();
    assert_int_equal(replays(0)->page.total, 1);
    assert_int_equal(sql("SELECT count(*) FROM pieces"), 0);
    config.replay_bytes = 0;
    reopen();
    assert_int_equal(replays(0)->page.total, 0);
    assert_int_equal(saves_of("ana", 0)->page.total, 1);
    assert_int_equal(table("snake", TABLE_HIGH_SCORES, 0)->page.total, 1);
}

TEST(the_file_stops_growing_at_the_limit)
{
    config.replay_bytes = 500000;
    reopen();
    for (int i = 0; i < 40; i++) {
        struct store_match *match = store_match_begin(store);
        log_pattern(match, i, 0, 200000);
        finish_with_replay(match, (struct slice){0});
    }
    close_store();
    assert_in_range(size_of(DATABASE_FILE), 400000, 2500000); /* Of 16 MB written. */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_replay_is_every_update_and_then_the_last_log),
        STORE_TEST(replays_of_every_size_come_back_whole),
        STORE_TEST(a_replay_can_be_read_from_any_offset_up_to_its_end),
        STORE_TEST(replays_are_listed_newest_first_in_pages),
        STORE_TEST(the_oldest_replays_go_when_all_exceed_the_size_limit),
        STORE_TEST(a_replay_too_large_to_keep_pushes_out_no_others),
        STORE_TEST(old_replays_go_but_old_saves_and_rankings_stay),
        STORE_TEST(the_file_stops_growing_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
