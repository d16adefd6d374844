/* Each special food by itself. */
#include "picture.h"

/* How many steps seat 0 takes in the coming ticks. */
static int steps_within(struct snake_match *match, int ticks)
{
    uint32_t before = match->snakes[0].crawled;
    run_ticks(match, ticks);
    return (int)(match->snakes[0].crawled - before);
}

TEST(fast_steps_every_two_ticks_for_six_seconds)
{
    struct snake_match *match = match_drawn(">>1F....\n");
    run_steps(match, 1);
    assert_int_equal(steps_within(match, 1), 0);
    assert_int_equal(steps_within(match, 1), 1);
    assert_int_equal(steps_within(match, 148), 74);
    assert_int_equal(steps_within(match, 2), 0);
    assert_int_equal(steps_within(match, 28), 10);
}

TEST(slow_steps_every_five_ticks_for_six_seconds)
{
    struct snake_match *match = match_drawn(">>1S....\n");
    run_steps(match, 1);
    assert_int_equal(steps_within(match, 4), 0);
    assert_int_equal(steps_within(match, 146), 30);
    assert_int_equal(steps_within(match, 2), 0);
    assert_int_equal(steps_within(match, 28), 10);
}

TEST(fast_and_slow_replace_each_other)
{
    struct snake_match *match = match_drawn(">>1FS...\n");
    run_steps(match, 2);
    assert_int_equal(steps_within(match, 150), 30);

    match = match_drawn(">>1SF...\n");
    run_steps(match, 2);
    assert_int_equal(steps_within(match, 150), 75);
    assert_int_equal(steps_within(match, 30), 10);
}

TEST(second_helping_restarts_the_clock)
{
    struct snake_match *match = match_drawn(">>1F.F..\n");
    run_steps(match, 3);
    assert_int_equal(steps_within(match, 150), 75);
    assert_int_equal(steps_within(match, 30), 10);
}

TEST(special_foods_neither_score_nor_lengthen)
{
    struct snake_match *match = match_drawn(">>1LFSUJ......\n");
    run_steps(match, 6);
    assert_picture(match, ".........>>1..\n");
    assert_int_equal(match->snakes[0].score, 0);
}

TEST(crash_spends_a_life_and_the_score)
{
    struct snake_match *match = match_drawn(">>1*L#..\n");
    run_steps(match, 2);
    assert_true(match->snakes[0].lives == 1 && match->snakes[0].score == 1);
    run_steps(match, 1);
    assert_true(match->snakes[0].lives == 0 && match->snakes[0].score == 0);
    assert_int_equal(view_of(match)->events[0].type, SNAKE_EVENT_SPENT_LIFE);
    run_steps(match, 2);
    assert_picture(match, "....>>>1\n");
    run_steps(match, 2);
    assert_picture(match, ">1...#>>\n");
}

TEST(invincibility_lasts_three_seconds)
{
    struct snake_match *match = match_drawn(">>1L####\n"
                                            "########\n");
    run_steps(match, 2);
    steer(match, 0, DIRECTION_DOWN);
    steer(match, 0, DIRECTION_RIGHT);
    run_ticks(match, 75);
    assert_true(match->snakes[0].alive);
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_BRICK);
}

TEST(lives_add_up_and_none_is_spent_while_invincible)
{
    struct snake_match *match = match_drawn(">>1LL###..\n");
    run_steps(match, 6);
    assert_int_equal(match->snakes[0].lives, 1);
}

TEST(life_carries_a_snake_through_a_closed_edge)
{
    struct snake_match *match = match_drawn("..>>1L\n");
    match->wrap = false;
    run_steps(match, 2);
    assert_picture(match, "1...>>\n");
    assert_int_equal(match->snakes[0].lives, 0);
}

TEST(unstoppable_destroys_the_bricks_it_enters)
{
    struct snake_match *match = match_drawn(">>1U##.....#\n");
    run_steps(match, 7);
    assert_picture(match, ".......>>1.#\n");
}

TEST(unstoppable_lasts_six_seconds)
{
    struct snake_match *match = match_drawn(">>1U...\n"
                                            "#######\n"
                                            "#######\n");
    run_steps(match, 1);
    run_ticks(match, 147);
    steer(match, 0, DIRECTION_DOWN);
    run_steps(match, 1);
    assert_true(match->snakes[0].alive);
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_BRICK);
}

TEST(unstoppable_still_crashes_on_itself_and_a_closed_edge)
{
    struct snake_match *match = match_drawn(">>>v\n"
                                            ".U1<\n"
                                            "....\n");
    steer(match, 0, DIRECTION_UP);
    match->snakes[0].unstoppable = SNAKE_EFFECT_TICKS;
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_SELF);

    match = match_drawn(">>1U\n");
    match->wrap = false;
    run_steps(match, 2);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_EDGE);
}

TEST(unstoppable_strike_wins_a_duel)
{
    struct snake_match *match = match_drawn("....v\n"
                                            "....v\n"
                                            ">>1U2\n"
                                            ".....\n"
                                            ".....\n");
    run_steps(match, 2);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_STRUCK);
    assert_int_equal(match->snakes[1].killer, 0);
    assert_int_equal(view_of(match)->result.winner, 0);
}

TEST(jet_goes_three_cells_further_at_once)
{
    struct snake_match *match = match_drawn(">>1J.....\n");
    run_steps(match, 1);
    assert_picture(match, "....>>1..\n");
    assert_int_equal(steps_within(match, 3), 1);
}

TEST(jet_eats_and_crashes_on_the_way)
{
    struct snake_match *match = match_drawn(">>1J*....\n");
    run_steps(match, 1);
    assert_picture(match, "...>>>1..\n");

    match = match_drawn(">>1J.#...\n");
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_BRICK);
    assert_int_equal(match->snakes[0].body[0].x, 4);
}

TEST(jet_leaves_queued_turns_for_later)
{
    struct snake_match *match = match_drawn(">>1.....\n"
                                            "..J.....\n"
                                            "........\n"
                                            "........\n"
                                            "........\n");
    steer(match, 0, DIRECTION_DOWN);
    steer(match, 0, DIRECTION_RIGHT);
    run_steps(match, 2);
    assert_picture(match, "........\n"
                          "........\n"
                          "........\n"
                          "..v.....\n"
                          "..>1....\n");
}

TEST(special_food_vanishes_after_ten_seconds)
{
    struct snake_match *match = match_drawn(">>1..\n"
                                            "..J..\n");
    run_ticks(match, 249);
    assert_contains(picture_of(match), "J");
    run_ticks(match, 1);
    assert_int_equal(view_of(match)->entity_count, 0);
}

/* The kinds that appear while a snake circles an empty board for five minutes. */
static unsigned kinds_seen(const char *settings)
{
    struct snake_match *match = match_with(settings, 3);
    unsigned kinds = 0;
    while (match->turn < 7500 && snake_game.advance(match)) {
        for (size_t i = 0; i < match->item_count; i++)
            kinds |= 1U << match->items[i].kind;
    }
    return kinds;
}

TEST(every_special_food_appears_unless_they_are_off)
{
    assert_int_equal(kinds_seen("players=1 bricks=0 fruit=0"), 0x7c);
    assert_int_equal(kinds_seen("players=1 bricks=0 fruit=0 specials=off"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_steps_every_two_ticks_for_six_seconds),
        cmocka_unit_test(slow_steps_every_five_ticks_for_six_seconds),
        cmocka_unit_test(fast_and_slow_replace_each_other),
        cmocka_unit_test(second_helping_restarts_the_clock),
        cmocka_unit_test(special_foods_neither_score_nor_lengthen),
        cmocka_unit_test(crash_spends_a_life_and_the_score),
        cmocka_unit_test(invincibility_lasts_three_seconds),
        cmocka_unit_test(lives_add_up_and_none_is_spent_while_invincible),
        cmocka_unit_test(life_carries_a_snake_through_a_closed_edge),
        cmocka_unit_test(unstoppable_destroys_the_bricks_it_enters),
        cmocka_unit_test(unstoppable_lasts_six_seconds),
        cmocka_unit_test(unstoppable_still_crashes_on_itself_and_a_closed_edge),
        cmocka_unit_test(unstoppable_strike_wins_a_duel),
        cmocka_unit_test(jet_goes_three_cells_further_at_once),
        cmocka_unit_test(jet_eats_and_crashes_on_the_way),
        cmocka_unit_test(jet_leaves_queued_turns_for_later),
        cmocka_unit_test(special_food_vanishes_after_ten_seconds),
        cmocka_unit_test(every_special_food_appears_unless_they_are_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
