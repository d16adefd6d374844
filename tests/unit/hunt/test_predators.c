/* The first part of a turn: who is prompted, which steps are refused, and who eats what. */
#include "picture.h"

static void assert_refused(struct hunt *hunt, struct intent intent, const char *reason)
{
    struct failure why;
    uint64_t before = view_hash(look(hunt));
    assert_false(hunt_game.apply(hunt, &intent, &why));
    assert_string_equal(why.text, reason);
    assert_int_equal(view_hash(look(hunt)), before);
}

TEST(snakes_go_first_on_odd_turns_scorpions_on_even_and_each_side_oldest_first)
{
    struct hunt *hunt = from_picture("CSSC...........b\n"
                                     "................\n");
    const uint32_t order[][4] = {{2, 3, 1, 4}, {1, 4, 2, 3}, {2, 3, 1, 4}};
    for (int turn = 1; turn <= 3; turn++) {
        for (int i = 0; i < 4; i++) {
            const struct view *view = look(hunt);
            assert_int_equal(view->turn, turn);
            assert_int_equal(view->prompt.id, order[turn - 1][i]);
            assert_int_equal(view->prompt.seat, view_find(view, view->prompt.id)->kind);
            play(hunt, turn % 2 ? "d" : "u");
        }
    }
    hunt_free(hunt);
}

TEST(the_prompt_lists_the_empty_neighbours)
{
    struct hunt *hunt = from_picture("CS.\n"
                                     "..b\n");
    assert_int_equal(look(hunt)->prompt.legal,
                     direction_bit(DIRECTION_RIGHT) | direction_bit(DIRECTION_DOWN));
    hunt_free(hunt);
}

TEST(a_step_off_any_edge_is_refused)
{
    struct hunt *hunt = from_picture("S...b\n");
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_UP}, "that is off the board");
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_DOWN}, "that is off the board");
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_LEFT}, "that is off the board");
    hunt_free(hunt);
    hunt = from_picture("b...S\n");
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_RIGHT}, "that is off the board");
    hunt_free(hunt);
}

TEST(a_step_onto_any_creature_is_refused_by_name)
{
    const char *const cases[][2] = {
        {".SS.C.b\n", "a snake is in the way"}, {".SC...b\n", "a scorpion is in the way"},
        {".Sb.C..\n", "a bug is in the way"},   {".Sa.C..\n", "an ant is in the way"},
        {".Sw.C..\n", "a worm is in the way"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct hunt *hunt = from_picture(cases[i][0]);
        assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_RIGHT}, cases[i][1]);
        hunt_free(hunt);
    }
}

TEST(only_the_prompted_seat_may_move)
{
    struct hunt *hunt = from_picture("S..C......b\n");
    struct intent right = {1, ACTION_MOVE, DIRECTION_RIGHT};
    assert_refused(hunt, right, "it is the snakes' move");
    right.seat = SEAT_NONE;
    assert_refused(hunt, right, "a spectator cannot move");
    play(hunt, "r");
    right.seat = 0;
    assert_refused(hunt, right, "it is the scorpions' move");
    right.seat = 7;
    assert_refused(hunt, right, "it is the scorpions' move");
    hunt_free(hunt);
}

TEST(there_is_no_passing_and_no_other_action)
{
    struct hunt *hunt = from_picture("S...b\n");
    const char *reason = "a move is a step up, down, left or right";
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, -1}, reason);
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_COUNT}, reason);
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, (INT64_C(1) << 32) + 1}, reason);
    assert_refused(hunt, (struct intent){0, 1, DIRECTION_RIGHT}, reason);
    hunt_free(hunt);
}

TEST(nobody_moves_once_the_match_is_over)
{
    struct hunt *hunt = from_picture("S.b\n");
    play(hunt, "r");
    assert_refused(hunt, (struct intent){0, ACTION_MOVE, DIRECTION_LEFT}, "the match is over");
    hunt_free(hunt);
}

TEST(a_predator_with_no_empty_neighbour_stays_put_unprompted)
{
    struct hunt *hunt = from_picture("SC...b\n");
    assert_int_equal(look(hunt)->prompt.id, 2);
    assert_board(hunt, "SC...b\n");
    hunt_free(hunt);
}

TEST(a_predator_that_stays_put_still_eats)
{
    struct hunt *hunt = from_picture("Sw.C..b\n");
    assert_board(hunt, "S..C..b\n");
    assert_int_equal(look(hunt)->prompt.seat, HUNT_SCORPION);
    hunt_free(hunt);
}

TEST(a_snake_eats_worms_and_bugs_but_never_ants)
{
    struct hunt *hunt = from_picture(".w....\n"
                                     "S.b..C\n"
                                     ".a....\n");
    play(hunt, "r");
    assert_board(hunt, "......\n"
                       ".S...C\n"
                       ".a....\n");
    const struct view *view = look(hunt);
    assert_int_equal(view->seats[HUNT_SNAKE].score, 2);
    assert_int_equal(view->seats[HUNT_SCORPION].score, 0);
    assert_int_equal(view->prompt.id, 4);
    hunt_free(hunt);
}

TEST(a_scorpion_eats_bugs_and_ants_but_never_worms)
{
    struct hunt *hunt = from_picture(".w....S\n"
                                     "C.b....\n"
                                     ".a....C\n");
    play(hunt, "lr");
    assert_board(hunt, ".w...S.\n"
                       ".C.....\n"
                       "......C\n");
    assert_int_equal(look(hunt)->seats[HUNT_SCORPION].score, 2);
    hunt_free(hunt);
}

TEST(a_diagonal_is_not_a_neighbour)
{
    struct hunt *hunt = from_picture("S...C\n"
                                     "..w..\n");
    play(hunt, "r");
    assert_board(hunt, ".S..C\n"
                       "..w..\n");
    hunt_free(hunt);
}

TEST(a_meal_is_an_event_of_that_move_alone)
{
    struct hunt *hunt = from_picture("S.w..C......a\n");
    play(hunt, "r");
    const struct view *view = look(hunt);
    assert_int_equal(view->event_count, 1);
    assert_int_equal(view->events[0].type, schema_event(hunt_game.schema, "ate"));
    assert_int_equal(view->events[0].subject, schema_kind(hunt_game.schema, "snake"));
    assert_int_equal(view->events[0].object, schema_kind(hunt_game.schema, "worm"));
    assert_true(cell_equal(view->events[0].at, cell_at(2, 0)));
    play(hunt, "r");
    assert_int_equal(look(hunt)->event_count, 0);
    hunt_free(hunt);
}

TEST(turns_in_which_no_predator_can_move_play_themselves)
{
    struct hunt *hunt = from_picture("Sa..wC\n");
    assert_board(hunt, "S.aw.C\n");
    assert_int_equal(look(hunt)->turn, 2);
    assert_int_equal(look(hunt)->prompt.seat, HUNT_SCORPION);
    hunt_free(hunt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snakes_go_first_on_odd_turns_scorpions_on_even_and_each_side_oldest_first),
        cmocka_unit_test(the_prompt_lists_the_empty_neighbours),
        cmocka_unit_test(a_step_off_any_edge_is_refused),
        cmocka_unit_test(a_step_onto_any_creature_is_refused_by_name),
        cmocka_unit_test(only_the_prompted_seat_may_move),
        cmocka_unit_test(there_is_no_passing_and_no_other_action),
        cmocka_unit_test(nobody_moves_once_the_match_is_over),
        cmocka_unit_test(a_predator_with_no_empty_neighbour_stays_put_unprompted),
        cmocka_unit_test(a_predator_that_stays_put_still_eats),
        cmocka_unit_test(a_snake_eats_worms_and_bugs_but_never_ants),
        cmocka_unit_test(a_scorpion_eats_bugs_and_ants_but_never_worms),
        cmocka_unit_test(a_diagonal_is_not_a_neighbour),
        cmocka_unit_test(a_meal_is_an_event_of_that_move_alone),
        cmocka_unit_test(turns_in_which_no_predator_can_move_play_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
