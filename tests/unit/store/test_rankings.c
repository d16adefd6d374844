#include <time.h>

#include "rig.h"

static int64_t now;

#define PLAY(game, ranking, turns, ...)                                                            \
    play(&(struct match_outcome){{0, "room", game, 0, turns}, false, ranking, {__VA_ARGS__}})
#define DUEL(...) PLAY("snake", RANKING_RATING, 100, __VA_ARGS__)
#define SOLO(...) PLAY("snake", RANKING_HIGH_SCORE, 100, __VA_ARGS__)
#define HUNT(turns, ...) PLAY("hunt", RANKING_FEWEST_TURNS, turns, __VA_ARGS__)

static void play(struct match_outcome *outcome)
{
    outcome->summary.time = ++now;
    store_match_finish(store_match_begin(store), (struct slice){0}, outcome, ASK);
    assert_true(await_replies());
}

/* Each row as "name value/extra won:played", with a star for a bot. */
static const char *rows(const char *game, enum ranking_table which)
{
    static struct bytes text;
    text.size = 0;
    const struct ranking_list *list = table(game, which, 0);
    assert_int_equal(list->page.total, list->page.count);
    for (int i = 0; i < list->page.count; i++) {
        const struct ranking_row *row = &list->items[i];
        bytes_printf(&text, "%s%s%s %d/%d %d:%d", i ? ", " : "", row->name, row->bot ? "*" : "",
                     (int)row->value, (int)row->extra, (int)row->won, (int)row->played);
    }
    return bytes_text(&text);
}

TEST(a_duel_moves_both_ratings_and_reports_the_change)
{
    DUEL({"ben", .place = 2}, {"ana", .won = true, .place = 1});
    assert_int_equal(reply.ratings[0].rating, 1338);
    assert_int_equal(reply.ratings[0].change, -162);
    assert_int_equal(reply.ratings[1].rating, 1662);
    assert_int_equal(reply.ratings[1].change, 162);
    assert_int_equal(reply.ratings[2].rating, 0);
    reopen();
    assert_string_equal(rows("snake", TABLE_RATINGS), "ana 1662/290 1:1, ben 1338/290 0:1");
    assert_string_equal(rows("snake", TABLE_HIGH_SCORES), "");
    assert_string_equal(rows("hunt", TABLE_RATINGS), "");
}

TEST(several_players_are_rated_in_pairs_by_place)
{
    DUEL({"ana", .place = 2}, {"ben", .place = 4}, {"cy", .place = 2}, {"di", .place = 1});
    assert_int_equal(reply.ratings[0].rating, 1500);
    assert_int_equal(reply.ratings[2].rating, 1500);
    assert_true(reply.ratings[3].change > 162);
    assert_int_equal(reply.ratings[1].change, -reply.ratings[3].change);
}

TEST(whoever_left_loses_even_if_their_stand_in_won)
{
    DUEL({"ana", .won = true, .left = true, .place = 1}, {"ben", .place = 2});
    assert_string_equal(rows("snake", TABLE_RATINGS), "ben 1662/290 0:1, ana 1338/290 0:1");
}

TEST(nobody_is_rated_against_a_guest_or_against_themselves)
{
    DUEL({"ana", .won = true, .place = 1}, {"", .place = 2});
    assert_int_equal(reply.ratings[0].rating, 0);
    DUEL({"ana", .won = true, .place = 1}, {"ANA", .place = 2});
    DUEL({"ana", .won = true, .place = 1}, {"ben", .place = 2}, {"ana", .place = 3});
    assert_string_equal(rows("snake", TABLE_RATINGS), "");
}

TEST(a_long_absence_makes_a_rating_less_certain)
{
    DUEL({"ana"}, {"ben"});
    DUEL({"ana"}, {"ben"});
    now += 300 * DAY_SECONDS;
    DUEL({"cy"}, {"di"});
    DUEL({"ana", .place = 1}, {"cy", .place = 2});
    int after_absence = reply.ratings[0].change;
    DUEL({"eve"}, {"fay"});
    DUEL({"eve"}, {"fay"});
    DUEL({"eve", .place = 1}, {"di", .place = 2});
    assert_true(after_absence > reply.ratings[0].change + 20);
}

TEST(the_table_shows_how_uncertain_an_idle_rating_has_become)
{
    DUEL({"ana", .place = 1}, {"ben", .place = 2});
    sql("UPDATE standings SET deviation = 62, time = strftime('%s') - 365 * 86400;"
        "UPDATE standings SET time = 0 WHERE key = 'ben'");
    assert_string_equal(rows("snake", TABLE_RATINGS), "ana 1662/209 0:1, ben 1338/350 0:1");
    sql("UPDATE standings SET time = strftime('%s') + 365 * 86400");
    assert_string_equal(rows("snake", TABLE_RATINGS), "ana 1662/62 0:1, ben 1338/62 0:1");
}

TEST(a_bot_is_marked_and_kept_apart_from_a_person_of_its_name)
{
    SOLO({"max", .score = 5});
    SOLO({"max", .bot = true, .score = 90});
    assert_string_equal(rows("snake", TABLE_HIGH_SCORES), "max* 90/0 0:1, max 5/0 0:1");
}

TEST(a_high_score_only_rises_and_the_first_to_reach_it_leads)
{
    SOLO({"zed", .score = 12});
    SOLO({"ana", .score = 12});
    SOLO({"Zed", .score = 3});
    SOLO({"ana", .left = true, .score = 50});
    SOLO({"ben", .score = 0});
    assert_string_equal(rows("snake", TABLE_HIGH_SCORES), "Zed 12/0 0:2, ana 12/0 0:2");
}

TEST(hunt_keeps_the_quickest_win_and_the_longest_run)
{
    HUNT(30, {"ana", .won = true}, {"ben", .won = true});
    HUNT(20, {"ana", .won = true}, {"cy", .won = true});
    HUNT(5, {"ana"}, {"di"});
    HUNT(25, {"ana", .won = true}, {"cy", .won = true});
    HUNT(10, {"ben", .won = true, .left = true}, {"", .won = true});
    assert_string_equal(rows("hunt", TABLE_FEWEST_TURNS),
                        "ana 20/0 3:4, cy 20/0 2:2, ben 30/0 1:2");
    assert_string_equal(rows("hunt", TABLE_STREAKS), "cy 2/2 2:2, ana 2/1 3:4, ben 1/0 1:2");
}

TEST(one_person_steering_both_sides_counts_once)
{
    HUNT(18, {"ana", .won = true}, {"ana", .won = true});
    assert_string_equal(rows("hunt", TABLE_STREAKS), "ana 1/1 1:1");
}

TEST(an_unranked_match_counts_for_nothing)
{
    PLAY("hunt", RANKING_NONE, 3, {"ana", .won = true});
    assert_int_equal(sql("SELECT count(*) FROM standings"), 0);
}

TEST(a_table_comes_in_pages)
{
    for (int i = 1; i <= PAGE_SIZE_MAX + 1; i++) {
        struct match_outcome outcome = {{.game = "snake"}, .ranking = RANKING_HIGH_SCORE};
        name_numbered("bot", i, outcome.entrants[0].name);
        outcome.entrants[0].score = i;
        store_match_finish(store_match_begin(store), (struct slice){0}, &outcome, ASK);
    }
    assert_int_equal(table("snake", TABLE_HIGH_SCORES, 0)->items[0].value, 17);
    const struct ranking_list *list = table("snake", TABLE_HIGH_SCORES, 1);
    assert_string_equal(list->game, "snake");
    assert_int_equal(list->table, TABLE_HIGH_SCORES);
    assert_int_equal(list->page.total, 17);
    assert_int_equal(list->page.count, 1);
    assert_int_equal(list->items[0].value, 1);
}

int main(void)
{
    now = time(NULL);
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_duel_moves_both_ratings_and_reports_the_change),
        STORE_TEST(several_players_are_rated_in_pairs_by_place),
        STORE_TEST(whoever_left_loses_even_if_their_stand_in_won),
        STORE_TEST(nobody_is_rated_against_a_guest_or_against_themselves),
        STORE_TEST(a_long_absence_makes_a_rating_less_certain),
        STORE_TEST(the_table_shows_how_uncertain_an_idle_rating_has_become),
        STORE_TEST(a_bot_is_marked_and_kept_apart_from_a_person_of_its_name),
        STORE_TEST(a_high_score_only_rises_and_the_first_to_reach_it_leads),
        STORE_TEST(hunt_keeps_the_quickest_win_and_the_longest_run),
        STORE_TEST(one_person_steering_both_sides_counts_once),
        STORE_TEST(an_unranked_match_counts_for_nothing),
        STORE_TEST(a_table_comes_in_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
