/* The keeper's edits to a running world. */
#include "base/game_facts.h"
#include "worlds.h"

static bool edit(struct life *life, const char *name, int64_t value, struct failure *why)
{
    int action = game_find_command(&life_game, name);
    assert_true(action > 0);
    return command(life, 0, (enum life_command)action, value, why);
}

static void assert_refused(struct life *life, const char *name, int64_t value, const char *reason)
{
    struct failure why;
    uint64_t before = shown_hash(life);
    assert_false(edit(life, name, value, &why));
    assert_contains(why.text, reason);
    assert_int_equal(shown_hash(life), before);
}

TEST(planting_and_clearing_cover_a_square_that_ends_at_the_edge)
{
    struct life *life = life_draw("....1\n"
                                  ".P...\n"
                                  "1..*.\n",
                                  "", 1);
    assert_true(edit(life, "clear", hand_square(0, 2, 1), NULL));
    assert_true(edit(life, "plant", hand_square(1, 0, 1), NULL));
    assert_picture(life, "***.1\n"
                         "***..\n"
                         "...*.\n");
    assert_true(edit(life, "clear", hand_square(2, 2, 1), NULL));
    advance(life, 1);
    assert_int_equal(statistic(life, STATISTIC_PLANTS), 4);
    assert_int_equal(statistic(life, STATISTIC_MEAN_LIFESPAN), -1);
    life_destroy(life);
}

TEST(newcomers_land_in_the_square_and_take_after_the_natives)
{
    struct life *life = life_draw("1.........\n", "", 1);
    assert_true(edit(life, "add_animals", hand_square(8, 0, 1), NULL));
    assert_true(edit(life, "add_predators", hand_square(4, 0, 0), NULL));
    assert_int_equal(life->worlds[0].count, 1 + 3);
    for (uint32_t i = 1; i <= 3; i++) {
        assert_in_range(animal_at(life, i)->at.x, 7, 9);
        assert_int_equal(animal_at(life, i)->genome, TURNS);
    }
    assert_int_equal(life->worlds[0].predator_count, 1);
    assert_int_equal(life->worlds[0].predators[0].at.x, 4);
    life_destroy(life);
}

TEST(an_edit_is_for_the_twin_at_the_cursor_and_an_option_for_both)
{
    struct life *life = life_start("twin=on width=9 height=9 animals=2 jungle_plants=0", 1);
    assert_true(edit(life, "add_predators", hand_square(9, 0, 2), NULL));
    assert_true(edit(life, "steppe_plants", 7, NULL));
    advance(life, 1);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(life->worlds[i].predator_count, 5 * i);
        assert_int_equal(life->worlds[i].land.plant_count, 7);
        assert_int_equal(life->worlds[i].rules.bounds.wrap, i == 0);
    }
    life_destroy(life);
}

TEST(an_old_client_is_warned_of_predators_that_the_keeper_added)
{
    struct view view = {0};
    for (int world = 0; world < 2; world++) {
        struct life *life = life_start("twin=on width=9 height=9", 1);
        life_show(life, &view);
        assert_null(game_variant(&life_game, &view).old_client_warning);
        assert_true(edit(life, "add_predators", hand_square(9 * world, 0, 0), NULL));
        advance(life, 1);
        life_show(life, &view);
        assert_non_null(game_variant(&life_game, &view).old_client_warning);
        life_destroy(life);
    }
    view_free(&view);
}

TEST(every_command_after_the_first_setter_names_an_option)
{
    struct life *life = life_start("", 1);
    for (const struct game_command *each = &life_game.commands[LIFE_FIRST_SETTER - 1]; each->name;
         each++) {
        int option = option_find(life_game.options, each->name, NULL);
        int64_t value = !life->options[option];
        assert_true(edit(life, each->name, value, NULL));
        assert_int_equal(life->options[option], value);
    }
    life_destroy(life);
}

TEST(an_impossible_edit_is_refused_and_changes_nothing)
{
    struct life *life = life_start("width=100 height=100 animals=10000", 1);
    assert_refused(life, "plant", hand_square(100, 0, 0), "not on the map");
    assert_refused(life, "plant", -1, "not on the map");
    assert_refused(life, "plant", hand_square(0, 0, 33), "at most 32");
    assert_refused(life, "mutation", 1000001, "mutation must be from 0 to");
    struct failure why;
    assert_false(command(life, SEAT_NONE, LIFE_SOW, 0, &why));
    assert_contains(why.text, "keeper");
    while (edit(life, "add_predators", hand_square(50, 50, 32), NULL))
        continue;
    assert_refused(life, "add_animals", hand_square(50, 50, 32), "limited to 20000");
    life_destroy(life);

    life = life_start("", 1);
    assert_refused(life, "clear", hand_square(0, 0, 32), "no animal");
    life_destroy(life);
}

TEST(the_view_keeps_a_record_of_the_newest_edits)
{
    struct life *life = life_draw("1..\n", "move_energy=0", 1);
    for (int era = 0; era < EDITS_MAX + 10; era++) {
        assert_true(edit(life, "clear", hand_square(1, 0, 0), NULL));
        assert_true(edit(life, "clear", hand_square(2, 0, 0), NULL));
        advance(life, 1);
    }
    struct view view = {0};
    life_show(life, &view);
    assert_int_equal(view.entity_count, 1 + EDITS_MAX);
    assert_int_equal(view.entities[1].kind, LIFE_CLEARING);
    assert_int_equal(view.entities[1].fields[ANIMAL_BORN], 10);
    view_free(&view);
    life_destroy(life);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planting_and_clearing_cover_a_square_that_ends_at_the_edge),
        cmocka_unit_test(newcomers_land_in_the_square_and_take_after_the_natives),
        cmocka_unit_test(an_edit_is_for_the_twin_at_the_cursor_and_an_option_for_both),
        cmocka_unit_test(an_old_client_is_warned_of_predators_that_the_keeper_added),
        cmocka_unit_test(every_command_after_the_first_setter_names_an_option),
        cmocka_unit_test(an_impossible_edit_is_refused_and_changes_nothing),
        cmocka_unit_test(the_view_keeps_a_record_of_the_newest_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
