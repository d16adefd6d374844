#include <time.h>

#include "rig.h"
#include "store/request.h"

static void add_replay(int seed, size_t size, int64_t age)
{
    struct match_outcome outcome = {.summary = {.time = time(NULL) - age, .turn = seed},
                                    .keep_replay = true};
    store_match_finish(store_match_begin(store), pattern(seed, 0, size), &outcome, ASK);
}

static void limit_replays_to(int64_t bytes)
{
    config.replay_bytes = bytes;
    reopen();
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
    limit_replays_to(300);
    for (int i = 1; i <= 3; i++)
        add_replay(i, 100, 0);
    assert_int_equal(replays(0)->page.total, 3);
    add_replay(4, 101, 0);
    assert_int_equal(replays(0)->page.total, 2);
    assert_int_equal(replays(0)->items[1].turn, 3);
}

TEST(a_replay_too_large_to_keep_pushes_out_no_others)
{
    limit_replays_to(300);
    add_replay(1, 100, 0);
    add_replay(2, 301, 0);
    assert_int_equal(replays(0)->page.total, 1);
    assert_replay(1, 1, 100);
}

TEST(old_replays_go_but_old_saves_and_rankings_stay)
{
    add_replay(1, 100000, 31 * DAY_SECONDS);
    add_replay(2, 100, 29 * DAY_SECONDS);
    save("ana", "from 1970", "state", false);
    struct match_outcome outcome = {
        {.game = "snake"}, .ranking = RANKING_HIGH_SCORE, .entrants = {{"ana", .score = 3}}};
    store_match_finish(store_match_begin(store), pattern(0, 0, 9), &outcome, ASK);
    assert_int_equal(replays(0)->page.total, 2);

    config.replay_days = 30;
    sql("UPDATE uptime SET seconds = 31 * 86400");
    reopen();
    assert_int_equal(replays(0)->page.total, 1);
    assert_int_equal(sql("SELECT count(*) FROM pieces"), 0);
    limit_replays_to(0);
    assert_int_equal(replays(0)->page.total, 0);
    assert_int_equal(saves_of("ana", 0)->page.total, 1);
    assert_int_equal(table("snake", TABLE_HIGH_SCORES, 0)->page.total, 1);
}

TEST(the_file_stops_growing_at_the_limit)
{
    limit_replays_to(500000);
    for (int i = 0; i < 40; i++) {
        struct store_match *match = store_match_begin(store);
        log_pattern(match, i, 0, 200000);
        finish_with_replay(match, (struct slice){0});
    }
    close_store();
    assert_in_range(size_of(DATABASE_FILE), 400000, 2500000); /* Of 16 MB written. */
}

TEST(a_calendar_that_is_a_year_ahead_deletes_nothing)
{
    config.replay_days = 90;
    reopen();
    sql("UPDATE uptime SET seconds = 1000 * 86400");
    add_replay(1, 100, 365 * DAY_SECONDS);
    add_replay(2, 100, 0);
    flush();
    sql("UPDATE uptime SET seconds = seconds + 89 * 86400");
    reopen();
    assert_int_equal(replays(0)->page.total, 2);
    sql("UPDATE uptime SET seconds = seconds + 86400");
    reopen();
    assert_int_equal(replays(0)->page.total, 1);
    assert_replay(2, 2, 100);
}

TEST(the_time_that_a_server_has_run_is_counted)
{
    flush();
    uv_mutex_lock(&store->database_lock);
    store->uptime_counted_at -= UINT64_C(3600000000000);
    store->replays_need_pruning = true;
    uv_mutex_unlock(&store->database_lock);
    flush();
    assert_true(sql("SELECT seconds BETWEEN 3600 AND 7199 FROM uptime"));
}

static void add_replay_of(const char *game, const char *address, size_t size)
{
    struct match_outcome outcome = {.summary.time = time(NULL), .keep_replay = true};
    text_copy(outcome.summary.game, WORD_SIZE, game);
    text_copy(outcome.address, IP_TEXT_SIZE, address);
    store_match_finish(store_match_begin(store), pattern(0, 0, size), &outcome, ASK);
}

static int64_t bytes_of(const char *game, const char *address)
{
    char query[256];
    text_format(query, sizeof query,
                "SELECT total(size) FROM replays WHERE game LIKE '%s' AND address LIKE '%s'", game,
                address);
    assert_true(await_replies());
    return sql(query);
}

TEST(a_flood_from_one_address_displaces_only_its_own_replays)
{
    limit_replays_to(1000);
    for (int i = 0; i < 20; i++)
        add_replay_of("hunt", "ana", 10);
    for (int i = 0; i < 50; i++)
        add_replay_of(i % 2 ? "hunt" : "life", "eve", 90);
    assert_int_equal(bytes_of("hunt", "ana"), 200);
    assert_int_equal(bytes_of("%", "eve"), 720);
}

TEST(a_flood_of_one_game_from_many_addresses_displaces_only_that_games_replays)
{
    limit_replays_to(1000);
    for (int i = 0; i < 40; i++)
        add_replay_of("hunt", "ana", 10);
    for (int i = 0; i < 100; i++) {
        char address[NAME_SIZE];
        name_numbered("crowd", i, address);
        add_replay_of("life", address, 50);
    }
    assert_int_equal(bytes_of("hunt", "ana"), 400);
    assert_int_equal(bytes_of("life", "%"), 600);
}

TEST(whoever_filled_the_space_gives_a_newcomer_an_equal_share_and_no_more)
{
    limit_replays_to(1000);
    for (int i = 0; i < 10; i++)
        add_replay_of("hunt", "ana", 100);
    for (int i = 0; i < 30; i++)
        add_replay_of("hunt", "ben", 100);
    assert_int_equal(bytes_of("hunt", "ana"), 500);
    assert_int_equal(bytes_of("hunt", "ben"), 500);
    add_replay_of("life", "eve", 501);
    assert_int_equal(bytes_of("hunt", "%"), 1000);
}

TEST(nobody_within_their_share_loses_a_replay_and_the_totals_stay_right)
{
    static const char *const games_played[] = {"hunt", "snake", "life"};
    static const char *const addresses[] = {"a", "b", "c", "d"};
    enum { LIMIT = 1200, LEAST_SHARE = LIMIT / 3 / 4 };
    limit_replays_to(LIMIT);
    add_replay_of("snake", "a", LEAST_SHARE / 2);
    add_replay_of("snake", "a", LEAST_SHARE / 2);
    struct rng rng = rng_seeded(1);
    for (int i = 0; i < 500; i++)
        add_replay_of(games_played[rng_below(&rng, 3)], addresses[1 + rng_below(&rng, 3)],
                      1 + rng_below(&rng, i % 10 ? 60 : 700));
    assert_int_equal(bytes_of("snake", "a"), LEAST_SHARE);
    assert_in_range(bytes_of("%", "%"), LIMIT / 2, LIMIT);
    assert_int_equal(sql("SELECT count(*) FROM (SELECT game, count(DISTINCT address), count(*),"
                         " sum(size) FROM replays GROUP BY game UNION SELECT * FROM replay_games)"),
                     3);
    int listed = 0;
    for (int page = 0; replays(page)->page.count > 0; page++)
        listed += replays(page)->page.count;
    assert_int_equal(listed, sql("SELECT count(*) FROM replays"));
    assert_int_equal(listed, replays(0)->page.total);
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
        STORE_TEST(a_calendar_that_is_a_year_ahead_deletes_nothing),
        STORE_TEST(the_time_that_a_server_has_run_is_counted),
        STORE_TEST(a_flood_from_one_address_displaces_only_its_own_replays),
        STORE_TEST(a_flood_of_one_game_from_many_addresses_displaces_only_that_games_replays),
        STORE_TEST(whoever_filled_the_space_gives_a_newcomer_an_equal_share_and_no_more),
        STORE_TEST(nobody_within_their_share_loses_a_replay_and_the_totals_stay_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
