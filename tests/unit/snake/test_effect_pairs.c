/* Effects that meet, on one snake or on two. */
#include "picture.h"

enum { LONG = SNAKE_EFFECT_TICKS };

static const char crossing[] = "...v..\n"
                               ">>1v..\n"
                               "...2..\n"
                               "......\n"
                               "......\n";

TEST(strike_ignores_spare_lives)
{
    struct snake_match *match = match_drawn(crossing);
    match->snakes[0].unstoppable = LONG;
    match->snakes[1].lives = 2;
    run_steps(match, 1);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_STRUCK);
}

TEST(unstoppable_crashes_on_an_invincible_body)
{
    struct snake_match *match = match_drawn(crossing);
    match->snakes[0].unstoppable = LONG;
    match->snakes[1].invincible = LONG;
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_BODY);
    assert_true(match->snakes[1].alive);
}

TEST(life_spent_on_the_same_step_is_no_shield_from_a_strike)
{
    struct snake_match *match = match_drawn("...v..\n"
                                            ">>1v..\n"
                                            "...2..\n"
                                            "...#..\n");
    match->snakes[0].unstoppable = LONG;
    match->snakes[1].lives = 1;
    run_steps(match, 1);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_STRUCK);
}

TEST(two_that_strike_each_other_both_go)
{
    const char *const pictures[] = {">>>1.2<<.\n", ">>>12<<.\n",
                                    ">>>v.\n"
                                    ".2.1.\n"
                                    ".^<<<\n"
                                    ".....\n"};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        struct snake_match *match = match_drawn(pictures[i]);
        match->snakes[0].unstoppable = match->snakes[1].unstoppable = LONG;
        match->snakes[0].lives = 1;
        run_steps(match, 1);
        assert_int_equal(view_of(match)->result.outcome, OUTCOME_DRAW);
    }
}

TEST(unstoppable_that_strikes_first_beats_another)
{
    struct snake_match *match = match_drawn(crossing);
    match->snakes[0].unstoppable = match->snakes[1].unstoppable = LONG;
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.winner, 0);
}

TEST(unstoppable_wins_head_on_though_shorter)
{
    const char *const pictures[] = {">>1.2<<<<.\n", ">>12<<<<.\n"};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        struct snake_match *match = match_drawn(pictures[i]);
        match->snakes[0].unstoppable = LONG;
        run_steps(match, 1);
        assert_int_equal(view_of(match)->result.winner, 0);
    }
}

TEST(unstoppable_misses_a_tail_that_is_leaving)
{
    struct snake_match *match = match_drawn(">>1>>2..\n");
    match->snakes[0].unstoppable = LONG;
    run_steps(match, 1);
    assert_picture(match, ".>>1>>2.\n");
}

TEST(body_of_an_unstoppable_snake_is_an_ordinary_crash)
{
    struct snake_match *match = match_drawn(crossing);
    match->snakes[1].unstoppable = LONG;
    match->snakes[0].lives = 1;
    run_steps(match, 1);
    assert_true(match->snakes[0].alive && match->snakes[1].alive);
    assert_int_equal(match->snakes[0].lives, 0);
}

TEST(unstoppable_spends_no_life_on_a_brick)
{
    struct snake_match *match = match_drawn(">>1LU#....\n");
    run_steps(match, 6);
    assert_picture(match, "......>>1.\n");
    assert_int_equal(match->snakes[0].lives, 1);
}

TEST(invincible_and_unstoppable_breaks_bricks_and_strikes_unharmed)
{
    struct snake_match *match = match_drawn(">>1#...2<<.\n");
    match->snakes[0].invincible = match->snakes[0].unstoppable = LONG;
    match->snakes[1].unstoppable = LONG;
    run_steps(match, 3);
    assert_picture(match, "...>>1.....\n");
    assert_int_equal(match->item_count, 0);
}

TEST(invincible_passes_through_a_rival_and_harms_nobody)
{
    struct snake_match *match = match_drawn(crossing);
    match->snakes[0].invincible = LONG;
    run_steps(match, 2);
    assert_picture(match, "......\n"
                          "..>>1.\n"
                          "...v..\n"
                          "...v..\n"
                          "...2..\n");
}

TEST(two_invincible_snakes_pass_through_each_other)
{
    struct snake_match *match = match_drawn(">>12<<.\n");
    match->snakes[0].invincible = match->snakes[1].invincible = LONG;
    run_steps(match, 3);
    assert_picture(match, "2<<>>1.\n");
}

TEST(longer_head_survives_meeting_an_invincible_one)
{
    struct snake_match *match = match_drawn(">>>1.2<<.\n");
    match->snakes[1].invincible = LONG;
    run_steps(match, 1);
    assert_true(match->snakes[0].alive && match->snakes[1].alive);
}

TEST(life_settles_a_head_on_crash_of_equals)
{
    struct snake_match *match = match_drawn(">>1.2<<.\n");
    match->snakes[1].lives = 1;
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.winner, 1);
}

TEST(two_that_survive_on_one_fruit_both_eat_it)
{
    struct snake_match *match = match_drawn(">>1*2<<.\n");
    match->snakes[0].lives = match->snakes[1].lives = 1;
    run_steps(match, 1);
    assert_true(match->snakes[0].score == 1 && match->snakes[1].score == 1);
    assert_int_equal(match->item_count, 0);
}

TEST(fast_snake_runs_into_the_tail_of_a_slow_one)
{
    struct snake_match *match = match_drawn(">>1.>>2...\n");
    match->snakes[0].fast = match->snakes[1].slow = LONG;
    run_ticks(match, 4);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_BODY);
}

TEST(fast_unstoppable_snake_catches_a_rival)
{
    struct snake_match *match = match_drawn(">>1FU.>>2...........\n");
    run_ticks(match, 40);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_STRUCK);
}

TEST(pace_outlasts_a_spent_life_and_does_not_stretch_other_effects)
{
    struct snake_match *match = match_drawn(">>1SLU..\n");
    match->wrap = false;
    run_steps(match, 6);
    const struct snake *snake = &match->snakes[0];
    assert_int_equal(match->turn, 28);
    assert_int_equal(snake->unstoppable, 13 + 150);
    assert_int_equal(snake->invincible, 28 + 75);
    assert_int_equal(snake_next_step(snake, match->turn), 33);
}

TEST(jet_with_a_life_goes_on_through_a_brick)
{
    struct snake_match *match = match_drawn(">>1LJ##....\n");
    run_steps(match, 4);
    assert_picture(match, ".....##>>1.\n");
    assert_int_equal(match->snakes[0].lives, 0);
}

TEST(unstoppable_picked_up_in_a_jet_works_at_once)
{
    struct snake_match *match = match_drawn(">>1JU##.#\n");
    run_steps(match, 1);
    assert_picture(match, "....>>1.#\n");
    assert_int_equal(match->item_count, 1);
}

TEST(jet_carries_a_strike)
{
    struct snake_match *match = match_drawn(".....v.\n"
                                            ">>1J.v.\n"
                                            ".....2.\n"
                                            ".......\n");
    match->snakes[0].unstoppable = LONG;
    run_steps(match, 1);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_STRUCK);
}

TEST(jet_eaten_in_a_jet_adds_three_more_cells)
{
    struct snake_match *match = match_drawn(">>1J.J.....\n");
    run_steps(match, 1);
    assert_picture(match, ".......>>1.\n");
}

TEST(jet_is_as_long_at_any_pace)
{
    struct snake_match *match = match_drawn(">>1JS......\n");
    run_steps(match, 1);
    run_ticks(match, 4);
    assert_picture(match, "....>>1....\n");

    match = match_drawn(">>1FJ......\n");
    run_steps(match, 2);
    run_ticks(match, 2);
    assert_picture(match, "......>>1..\n");
}

TEST(two_jets_meet_in_the_middle)
{
    struct snake_match *match = match_drawn(">>1J...J2<<.\n");
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.outcome, OUTCOME_DRAW);
}

TEST(jet_stops_once_the_match_is_won)
{
    struct snake_match *match = match_drawn(">>1J#.\n"
                                            ">>2#..\n");
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.winner, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strike_ignores_spare_lives),
        cmocka_unit_test(unstoppable_crashes_on_an_invincible_body),
        cmocka_unit_test(life_spent_on_the_same_step_is_no_shield_from_a_strike),
        cmocka_unit_test(two_that_strike_each_other_both_go),
        cmocka_unit_test(unstoppable_that_strikes_first_beats_another),
        cmocka_unit_test(unstoppable_wins_head_on_though_shorter),
        cmocka_unit_test(unstoppable_misses_a_tail_that_is_leaving),
        cmocka_unit_test(body_of_an_unstoppable_snake_is_an_ordinary_crash),
        cmocka_unit_test(unstoppable_spends_no_life_on_a_brick),
        cmocka_unit_test(invincible_and_unstoppable_breaks_bricks_and_strikes_unharmed),
        cmocka_unit_test(invincible_passes_through_a_rival_and_harms_nobody),
        cmocka_unit_test(two_invincible_snakes_pass_through_each_other),
        cmocka_unit_test(longer_head_survives_meeting_an_invincible_one),
        cmocka_unit_test(life_settles_a_head_on_crash_of_equals),
        cmocka_unit_test(two_that_survive_on_one_fruit_both_eat_it),
        cmocka_unit_test(fast_snake_runs_into_the_tail_of_a_slow_one),
        cmocka_unit_test(fast_unstoppable_snake_catches_a_rival),
        cmocka_unit_test(pace_outlasts_a_spent_life_and_does_not_stretch_other_effects),
        cmocka_unit_test(jet_with_a_life_goes_on_through_a_brick),
        cmocka_unit_test(unstoppable_picked_up_in_a_jet_works_at_once),
        cmocka_unit_test(jet_carries_a_strike),
        cmocka_unit_test(jet_eaten_in_a_jet_adds_three_more_cells),
        cmocka_unit_test(jet_is_as_long_at_any_pace),
        cmocka_unit_test(two_jets_meet_in_the_middle),
        cmocka_unit_test(jet_stops_once_the_match_is_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
