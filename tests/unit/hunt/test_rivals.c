/* Snakes against scorpions: the symmetric start, the score, the endings and the three opponents. */
#include "picture.h"

static int64_t info(const struct hunt *hunt, const char *name)
{
    const struct view *view = look(hunt);
    int index = schema_info(hunt_game.schema, name);
    assert_in_range(index, 0, view->info_count - 1);
    return field_value(&hunt_game.schema->info[index], view->info[index], view->turn);
}

/* Also frees the match. */
static void assert_ended(struct hunt *hunt, int snakes, int scorpions, const char *reason)
{
    const struct view *view = look(hunt);
    assert_string_equal(view->result.reason, reason);
    assert_int_equal(view->seats[HUNT_SNAKE].score, snakes);
    assert_int_equal(view->seats[HUNT_SCORPION].score, scorpions);
    assert_int_equal(view->result.outcome, snakes == scorpions ? OUTCOME_DRAW : OUTCOME_WON);
    assert_int_equal(view_seat_won(view, HUNT_SNAKE), snakes > scorpions);
    assert_int_equal(view_seat_won(view, HUNT_SCORPION), scorpions > snakes);
    hunt_free(hunt);
}

TEST(half_a_circle_turns_each_side_into_the_other)
{
    static const enum hunt_kind turned[] = {HUNT_SCORPION, HUNT_SNAKE, HUNT_BUG, HUNT_WORM,
                                            HUNT_ANT};
    static const struct {
        const char *settings;
        size_t count;
    } starts[] = {
        {"rivals=on", 16},
        {"rivals=on width=7 height=5 bugs=5", 17},
        {"rivals=on width=5 height=5 snakes=3 scorpions=3 bugs=9 ants=0 worms=0", 15},
        {"rivals=on width=12 height=2 snakes=1 scorpions=1 bugs=14 ants=2 worms=2", 20},
    };
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct hunt *hunt = start(NULL, starts[seed % COUNT_OF(starts)].settings, seed);
        bool is_untouched = hunt->turn == 1 && !hunt->scores[0] && !hunt->scores[1];
        assert_true(is_untouched);
        assert_int_equal(hunt->count, starts[seed % COUNT_OF(starts)].count);
        for (size_t i = 0; i < hunt->count; i++) {
            struct creature each = hunt->creatures[i];
            struct cell opposite =
                cell_at(hunt->width - 1 - each.at.x, hunt->height - 1 - each.at.y);
            assert_int_equal(hunt_at(hunt, opposite), turned[each.kind]);
            for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
                assert_false(hunt_eats(each.kind, hunt_at(hunt, cell_step(each.at, way))));
        }
        hunt_free(hunt);
    }
}

TEST(a_start_that_cannot_be_symmetric_is_told_what_would_be)
{
    assert_no_start(NULL, "rivals=on snakes=3",
                    "snakes and scorpions to the same number, not 3 and 2");
    assert_no_start(NULL, "rivals=on ants=0", "ants and worms to the same number, not 0 and 4");
    assert_no_start(NULL, "rivals=on bugs=5",
                    "set bugs to 4 or 6, or make both width and height odd");
    assert_no_start(NULL, "rivals=on width=4 height=5", "at most 12 creatures, not 16");
    assert_no_start("S.b\n", "rivals=on", "rivals need both a snake (S) and a scorpion (C)");
}

TEST(a_bug_scores_bug_points_and_the_higher_score_wins)
{
    struct hunt *hunt = start("S.b#C.a\n", "rivals=on", 0);
    play(hunt, "rr");
    assert_ended(hunt, 2, 1, "no prey is left");

    hunt = start("S.b#C.a\n", "rivals=on bug_points=1", 0);
    play(hunt, "rr");
    assert_ended(hunt, 1, 1, "no prey is left");

    hunt = start("S.b#C.a\n", "rivals=on bug_points=0", 0);
    play(hunt, "rr");
    assert_ended(hunt, 0, 1, "no prey is left");
}

TEST(the_match_ends_after_its_last_turn)
{
    struct hunt *hunt = start("S.#C.a#w\n", "rivals=on max_turns=2", 0);
    assert_int_equal(info(hunt, "turns_left"), 2);
    play(hunt, "rrl");
    assert_int_equal(info(hunt, "turns_left"), 1);
    play(hunt, "l");
    assert_int_equal(look(hunt)->turn, 2);
    assert_int_equal(info(hunt, "turns_left"), 0);
    assert_ended(hunt, 0, 1, "the last turn is over");
}

TEST(a_side_that_outlives_the_other_scores_all_that_it_eats)
{
    struct hunt *hunt = start("S.#C.a#w#b#a#a\n", "rivals=on starve=1", 0);
    play(hunt, "rr");
    assert_ended(hunt, 0, 1 + 2 + 1 + 1, "the snakes have starved");
}

TEST(a_side_that_starves_can_still_win_and_two_that_starve_inherit_nothing)
{
    struct hunt *hunt = start("S.b#C..a#w\n", "rivals=on starve=2 bug_points=5", 0);
    while (hunt->ending == HUNT_PLAYING)
        play_bot(hunt, "greedy");
    assert_int_equal(look(hunt)->result.winner, HUNT_SNAKE);
    hunt_free(hunt);

    hunt = start("S.#C.#b#w\n", "rivals=on starve=1", 0);
    play(hunt, "rr");
    assert_ended(hunt, 0, 0, "every predator has starved");
}

TEST(the_view_counts_down_to_each_doubling_that_can_still_be_eaten)
{
    struct hunt *hunt = start("S.#C.#w...\n", "rivals=on prey_breed=2 max_turns=6", 0);
    const int countdown[] = {2, 1, 2, 1, 0, 0};
    const int worms[] = {1, 1, 2, 2};
    for (size_t turn = 0; turn < COUNT_OF(countdown); turn++) {
        assert_int_equal(info(hunt, "herds_double_in"), countdown[turn]);
        if (turn < COUNT_OF(worms))
            assert_int_equal(hunt->living[HUNT_WORM], worms[turn]);
        play(hunt, turn % 2 ? "ll" : "rr");
    }
    hunt_free(hunt);
}

TEST(each_level_is_another_opponent_than_in_the_standard_game)
{
    const char *const cases[][4] = {{"", "random", "greedy", "expert"},
                                    {"players=4", "random", "greedy", "expert"},
                                    {"map=warren", "random", "herder", "expert"},
                                    {"rivals=on", "greedy", "herder", "expert"}};
    const char *const levels[] = {"easy", "Normal", "hard"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct hunt *hunt = start(NULL, cases[i][0], 0);
        for (size_t j = 0; j < COUNT_OF(levels); j++)
            assert_string_equal(
                game_find_strategy_for(&hunt_game, look(hunt), levels[j], NULL)->name,
                cases[i][1 + j]);
        hunt_free(hunt);
    }
}

struct duels {
    int won, lost;
};

static struct duels duel(const char *snakes, const char *scorpions, uint64_t matches)
{
    struct duels duels = {0};
    for (uint64_t seed = 0; seed < matches; seed++) {
        struct hunt *hunt = start(NULL, "rivals=on", seed);
        while (hunt->ending == HUNT_PLAYING)
            play_bot(hunt, hunt_prompted(hunt)->kind == HUNT_SNAKE ? snakes : scorpions);
        duels.won += view_seat_won(look(hunt), HUNT_SNAKE);
        duels.lost += view_seat_won(look(hunt), HUNT_SCORPION);
        hunt_free(hunt);
    }
    return duels;
}

TEST(equal_bots_are_level_and_herding_beats_greed)
{
    struct duels even = duel("greedy", "greedy", 1000);
    assert_in_range(even.won + even.lost, 740, 820);
    assert_in_range(100 * even.won / (even.won + even.lost), 46, 54);
    struct duels herded = duel("herder", "greedy", 300);
    assert_in_range(100 * herded.won / (herded.won + herded.lost), 82, 93);
}

TEST(the_expert_keeps_clear_of_its_herd_until_it_has_doubled)
{
    const char *picture = "...w....C\n"
                          ".S......a\n"
                          ".........\n";
    struct hunt *sparing = start(picture, "rivals=on", 0);
    struct hunt *hurried = start(picture, "rivals=on max_turns=2", 0);
    play_bot(sparing, "expert");
    play_bot(hurried, "expert");
    assert_true(hunt_distance(sparing->creatures[2].at, cell_at(3, 0)) > 2);
    assert_int_equal(hunt_distance(hurried->creatures[2].at, cell_at(3, 0)), 2);
    hunt_free(sparing);
    hunt_free(hurried);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_a_circle_turns_each_side_into_the_other),
        cmocka_unit_test(a_start_that_cannot_be_symmetric_is_told_what_would_be),
        cmocka_unit_test(a_bug_scores_bug_points_and_the_higher_score_wins),
        cmocka_unit_test(the_match_ends_after_its_last_turn),
        cmocka_unit_test(a_side_that_outlives_the_other_scores_all_that_it_eats),
        cmocka_unit_test(a_side_that_starves_can_still_win_and_two_that_starve_inherit_nothing),
        cmocka_unit_test(the_view_counts_down_to_each_doubling_that_can_still_be_eaten),
        cmocka_unit_test(each_level_is_another_opponent_than_in_the_standard_game),
        cmocka_unit_test(equal_bots_are_level_and_herding_beats_greed),
        cmocka_unit_test(the_expert_keeps_clear_of_its_herd_until_it_has_doubled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
