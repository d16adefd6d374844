/* Crashes, places and results. */
#include "picture.h"

static void assert_death(const struct snake_match *match, int seat, enum snake_death death,
                         int killer)
{
    const int64_t *fields = view_of(match)->seats[seat].fields;
    assert_false(fields[SNAKE_FIELD_ALIVE]);
    assert_int_equal(fields[SNAKE_FIELD_DEATH], death);
    assert_int_equal(fields[SNAKE_FIELD_KILLER], killer);
}

TEST(head_on_a_brick_crashes)
{
    struct snake_match *match = match_drawn(">>1#.\n");
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_BRICK, SEAT_NONE);
    assert_int_equal(view_of(match)->result.outcome, OUTCOME_LOST);
    assert_int_equal(view_of(match)->seats[0].place, 1);
    assert_false(snake_game.apply(match, &(struct intent){0}, NULL));
}

TEST(head_on_its_own_body_crashes)
{
    struct snake_match *match = match_drawn(">>v.\n"
                                            ".1<.\n"
                                            "....\n");
    steer(match, 0, DIRECTION_UP);
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_SELF, SEAT_NONE);
}

TEST(cell_that_its_own_tail_is_leaving_is_free)
{
    struct snake_match *match = match_drawn(".>v.\n"
                                            ".1<.\n"
                                            "....\n");
    steer(match, 0, DIRECTION_UP);
    run_steps(match, 1);
    assert_picture(match, ".1v.\n"
                          ".^<.\n"
                          "....\n");
}

TEST(tail_that_stays_to_grow_is_in_the_way)
{
    struct snake_match *match = match_drawn(">>v.\n"
                                            ".*1.\n"
                                            "....\n");
    steer(match, 0, DIRECTION_LEFT);
    steer(match, 0, DIRECTION_UP);
    run_steps(match, 2);
    assert_death(match, 0, SNAKE_DEATH_SELF, SEAT_NONE);
}

TEST(cell_that_a_rivals_tail_is_leaving_is_free)
{
    struct snake_match *match = match_drawn(">>1>>2..\n");
    run_steps(match, 1);
    assert_picture(match, ".>>1>>2.\n");
}

TEST(tail_of_a_rival_that_is_not_due_is_in_the_way)
{
    struct snake_match *match = match_drawn(">>1>>2..\n");
    match->snakes[1].slow = SNAKE_EFFECT_TICKS;
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_BODY, 1);
}

TEST(last_survivor_wins_whatever_the_scores)
{
    struct snake_match *match = match_drawn("...v.\n"
                                            ">>1v.\n"
                                            "...2.\n"
                                            ".....\n");
    match->snakes[0].score = 50;
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_BODY, 1);
    const struct view *view = view_of(match);
    assert_int_equal(view->result.outcome, OUTCOME_WON);
    assert_int_equal(view->result.winner, 1);
    assert_string_equal(view->result.reason, "the other snake ran into a snake");
    assert_int_equal(view->seats[0].place, 2);
    assert_int_equal(view->seats[1].place, 1);
    assert_int_equal(view->seats[0].length, 3);
}

TEST(equal_heads_in_one_cell_draw)
{
    struct snake_match *match = match_drawn(">>1*2<<.\n");
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_HEAD_ON, 1);
    assert_death(match, 1, SNAKE_DEATH_HEAD_ON, 0);
    const struct view *view = view_of(match);
    assert_int_equal(view->result.outcome, OUTCOME_DRAW);
    assert_int_equal(view->result.winner, SEAT_NONE);
    assert_true(view->seats[0].place == 1 && view->seats[1].place == 1);
    assert_picture(match, "...*....\n");
}

TEST(longest_head_in_one_cell_survives_from_either_seat)
{
    struct snake_match *match = match_drawn(">>>1.2<<.\n");
    run_steps(match, 1);
    assert_picture(match, ".>>>1....\n");

    match = match_drawn(">>>2.1<<.\n");
    run_steps(match, 1);
    assert_picture(match, ".>>>2....\n");
}

TEST(fruit_just_eaten_counts_towards_the_longest)
{
    struct snake_match *match = match_drawn(">>1*..2<<.\n");
    run_steps(match, 1);
    assert_picture(match, ".>>1.2<<..\n");
    run_steps(match, 1);
    assert_picture(match, ".>>>1.....\n");
}

TEST(two_longest_of_three_in_one_cell_do_not_survive)
{
    struct snake_match *match = match_drawn(">>>1.2<<<.\n"
                                            "....3.....\n"
                                            "....^.....\n"
                                            "....^.....\n");
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.outcome, OUTCOME_DRAW);
}

TEST(heads_that_swap_cells_both_crash_whatever_their_lengths)
{
    struct snake_match *match = match_drawn(">>>>12<<.\n");
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_HEAD_ON, 1);
    assert_death(match, 1, SNAKE_DEATH_HEAD_ON, 0);
}

TEST(heads_swap_across_the_edge_too)
{
    struct snake_match *match = match_drawn("2<<.>>1\n");
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.outcome, OUTCOME_DRAW);
}

TEST(closed_edge_keeps_a_head_from_the_far_side)
{
    struct snake_match *match = match_drawn("..>>1\n"
                                            "2....\n"
                                            "^....\n"
                                            "^....\n");
    match->wrap = false;
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.winner, 1);
}

TEST(head_that_is_standing_still_is_a_body)
{
    struct snake_match *match = match_drawn(">>>>12<<.\n");
    match->snakes[1].slow = SNAKE_EFFECT_TICKS;
    run_steps(match, 1);
    assert_death(match, 0, SNAKE_DEATH_BODY, 1);
    assert_int_equal(view_of(match)->result.winner, 1);
}

TEST(snake_that_dies_on_this_step_is_still_in_the_way)
{
    struct snake_match *match = match_drawn("...v.\n"
                                            ">>1v.\n"
                                            "...2.\n"
                                            "...#.\n");
    run_steps(match, 1);
    assert_int_equal(view_of(match)->result.outcome, OUTCOME_DRAW);
}

TEST(places_follow_the_order_of_elimination)
{
    struct snake_match *match = match_drawn(">>1.....\n"
                                            ">>2#....\n"
                                            ">>3.#...\n"
                                            ">>4.#...\n");
    run_steps(match, 1);
    const struct view *view = view_of(match);
    assert_false(view_is_over(view));
    assert_int_equal(view->seats[1].length, 0);
    assert_int_equal(game_decision(&snake_game, view, 1), 0);
    assert_false(snake_game.apply(match, &(struct intent){.seat = 1}, NULL));

    run_steps(match, 1);
    view = view_of(match);
    const int places[] = {1, 4, 2, 2};
    for (int seat = 0; seat < 4; seat++)
        assert_int_equal(view->seats[seat].place, places[seat]);
}

TEST(snake_that_is_out_leaves_the_board)
{
    struct snake_match *match = match_drawn(">>1.....\n"
                                            ".>>2#...\n"
                                            ">>3.....\n");
    run_steps(match, 1);
    steer(match, 0, DIRECTION_DOWN);
    run_steps(match, 1);
    assert_picture(match, "..>v....\n"
                          "...1#...\n"
                          "..>>3...\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(head_on_a_brick_crashes),
        cmocka_unit_test(head_on_its_own_body_crashes),
        cmocka_unit_test(cell_that_its_own_tail_is_leaving_is_free),
        cmocka_unit_test(tail_that_stays_to_grow_is_in_the_way),
        cmocka_unit_test(cell_that_a_rivals_tail_is_leaving_is_free),
        cmocka_unit_test(tail_of_a_rival_that_is_not_due_is_in_the_way),
        cmocka_unit_test(last_survivor_wins_whatever_the_scores),
        cmocka_unit_test(equal_heads_in_one_cell_draw),
        cmocka_unit_test(longest_head_in_one_cell_survives_from_either_seat),
        cmocka_unit_test(fruit_just_eaten_counts_towards_the_longest),
        cmocka_unit_test(two_longest_of_three_in_one_cell_do_not_survive),
        cmocka_unit_test(heads_that_swap_cells_both_crash_whatever_their_lengths),
        cmocka_unit_test(heads_swap_across_the_edge_too),
        cmocka_unit_test(closed_edge_keeps_a_head_from_the_far_side),
        cmocka_unit_test(head_that_is_standing_still_is_a_body),
        cmocka_unit_test(snake_that_dies_on_this_step_is_still_in_the_way),
        cmocka_unit_test(places_follow_the_order_of_elimination),
        cmocka_unit_test(snake_that_is_out_leaves_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
