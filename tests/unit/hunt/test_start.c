/* The first board: options, random starts, maps, and what is said about those that cannot be. */
#include "base/file.h"
#include "base/map.h"
#include "picture.h"

static void assert_no_prey_beside_its_predator(const struct hunt *hunt)
{
    for (size_t i = 0; i < hunt->count; i++) {
        const struct creature *each = &hunt->creatures[i];
        for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
            assert_false(hunt_eats(each->kind, hunt_at(hunt, cell_step(each->at, way))));
    }
}

TEST(the_default_start_has_the_rule_books_numbers)
{
    struct hunt *hunt = start(NULL, "", 1);
    const struct view *view = look(hunt);
    assert_int_equal(view->width, 12);
    assert_int_equal(view->height, 12);
    assert_int_equal(view->turn, 1);
    assert_memory_equal(hunt->living, ((uint16_t[]){2, 2, 4, 4, 4}), sizeof hunt->living);
    assert_int_equal(view->info[schema_info(hunt_game.schema, "prey_breed")], 12);
    assert_int_equal(view->info[schema_info(hunt_game.schema, "predator_breed")], 24);
    assert_int_equal(view->info[schema_info(hunt_game.schema, "starve")], 12);
    hunt_free(hunt);
}

TEST(random_starts_use_the_whole_board_and_put_no_prey_in_reach)
{
    int used[12 * 12] = {0};
    for (uint64_t seed = 0; seed < 1800; seed++) {
        struct hunt *hunt = start(NULL, "", seed);
        assert_int_equal(hunt->count, 16);
        assert_no_prey_beside_its_predator(hunt);
        for (size_t i = 0; i < hunt->count; i++)
            used[cell_index(hunt->creatures[i].at, 12)]++;
        hunt_free(hunt);
    }
    for (size_t i = 0; i < COUNT_OF(used); i++)
        assert_in_range(used[i], 140, 260);
}

TEST(the_fullest_start_allowed_works_with_every_seed)
{
    const char *const crowds[] = {
        "width=7 height=4 snakes=6 scorpions=6 bugs=12 ants=0 worms=0",
        "width=4 height=7 snakes=5 scorpions=4 bugs=5 ants=5 worms=5",
        "width=2 height=2 snakes=1 scorpions=0 bugs=1 ants=0 worms=0",
    };
    for (uint64_t seed = 0; seed < 150; seed++) {
        struct hunt *hunt = start(NULL, crowds[seed % 3], seed);
        if (hunt->turn == 1 && hunt->ending == HUNT_PLAYING) {
            assert_int_equal(hunt->count, seed % 3 == 2 ? 2 : 24);
            assert_no_prey_beside_its_predator(hunt);
        }
        hunt_free(hunt);
    }
}

TEST(impossible_options_are_told_what_would_work)
{
    assert_no_start(NULL, "width=4 height=4", "at most 12 creatures, not 16; make it larger");
    assert_no_start(NULL, "bugs=0 ants=0 worms=0", "set bugs, ants or worms to 1 or more");
    assert_no_start(NULL, "snakes=0 scorpions=0", "set snakes or scorpions to 1 or more");
    assert_no_start(NULL, "scorpions=0", "set scorpions to 1 or more, or ants=0");
    assert_no_start(NULL, "snakes=0", "set snakes to 1 or more, or worms=0");
    assert_no_start(NULL, "width=101", "from 2 to 100");
    assert_no_start(NULL, "starve=0", "from 1 to 10000");
}

TEST(a_map_gives_the_size_and_the_creatures_oldest_first_in_reading_order)
{
    struct hunt *hunt = start("; a comment\r\n"
                              "w..S\r\n"
                              "C.a.\r\n",
                              "width=30 snakes=9", 0);
    assert_board(hunt, "w..S\n"
                       "C.a.\n");
    assert_int_equal(view_find(look(hunt), 1)->kind, HUNT_WORM);
    assert_int_equal(view_find(look(hunt), 4)->kind, HUNT_ANT);
    hunt_free(hunt);
}

TEST(a_map_with_prey_that_nothing_eats_is_lost_at_once)
{
    struct hunt *hunt = from_picture("S..a\n");
    assert_result(hunt, OUTCOME_LOST, "no scorpion is left to eat the ants");
    assert_board(hunt, "S..a\n");
    hunt_free(hunt);
}

TEST(a_bad_map_names_its_line_and_column)
{
    assert_no_start("; walls\nS..\n.|b\n", "", "line 3, column 2: '|' is not a map symbol");
    assert_no_start("S..\n.b\n", "", "line 2, column 3: this row is 2 cells wide");
    assert_no_start("; empty\nS.C\n", "", "line 2, column 1: the map has no prey; add a bug (b)");
    assert_no_start("b.a\n", "", "line 1, column 1: the map has no predator; add a snake (S)");
    assert_no_start("nowhere", "", "no map file or built-in map 'nowhere'; choose from first, ");
}

TEST(a_map_has_the_same_size_limit_as_a_random_board)
{
    struct bytes wide = {0};
    struct bytes tall = {0};
    for (int i = 0; i <= HUNT_SIDE_MAX; i++) {
        bytes_printf(&wide, "%c%s", i ? 'b' : 'S', i == HUNT_SIDE_MAX ? "\n" : "");
        bytes_printf(&tall, "%c\n", i ? 'b' : 'S');
    }
    assert_no_start(bytes_text(&wide), "", "line 1, column 101: a Hunt map can be at most 100 by");
    assert_no_start(bytes_text(&tall), "", "line 101, column 1: a Hunt map can be at most 100 by");
    bytes_free(&wide);
    bytes_free(&tall);
}

TEST(the_example_puzzle_is_won_on_turn_1)
{
    struct bytes text = {0};
    assert_true(file_read(TERRARIUM_EXAMPLES "/maps/hunt-puzzle.txt", MAP_FILE_MAX, &text, NULL));
    struct hunt *hunt = from_picture(bytes_text(&text));
    play(hunt, "dul");
    assert_result(hunt, OUTCOME_WON, "no prey is left");
    assert_int_equal(look(hunt)->turn, 1);
    hunt_free(hunt);
    bytes_free(&text);
}

static bool greedy_wins_sometimes(const char *picture, const char *settings)
{
    bool won = false;
    for (uint64_t seed = 0; !won && seed < 50; seed++) {
        struct hunt *hunt = start(picture, settings, seed);
        assert_int_equal(hunt->ending, HUNT_PLAYING);
        while (hunt->ending == HUNT_PLAYING && hunt->turn < 100)
            play_bot(hunt, "greedy");
        won = hunt->ending == HUNT_NO_PREY;
        hunt_free(hunt);
    }
    return won;
}

TEST(every_preset_and_built_in_map_can_be_won)
{
    for (const struct game_preset *preset = hunt_game.presets; preset->name; preset++)
        assert_true(greedy_wins_sometimes(NULL, preset->settings));
    for (const struct game_map *map = hunt_game.maps; map->name; map++)
        assert_true(greedy_wins_sometimes(map->name, ""));
}

TEST(a_maps_options_apply_unless_the_player_sets_them)
{
    const char *const maps[] = {
        "starve=20 prey_breed=5\nS.b\n",
        "\xef\xbb\xbf Starve = 20 ; long\r\n; starve=3\r\nS.b\r\n\r\nprey-breed\t=\u00a05\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        struct hunt *hunt = start(maps[i], "", 0);
        assert_board(hunt, "S.b\n");
        assert_int_equal(hunt->rules.starve, 20);
        assert_int_equal(hunt->rules.prey_breed, 5);
        hunt_free(hunt);

        hunt = start(maps[i], "starve=12", 0); /* Even the default wins, if the player set it. */
        assert_int_equal(hunt->rules.starve, 12);
        assert_int_equal(hunt->rules.prey_breed, 5);
        hunt_free(hunt);
    }
}

TEST(a_comment_sets_nothing_and_a_bad_option_names_its_line)
{
    struct hunt *hunt = from_picture("; starve=3\nS.b\n");
    assert_int_equal(hunt->rules.starve, 12);
    hunt_free(hunt);
    assert_no_start("S.b\nstarv=3\n", "",
                    "line 2 of the map: there is no option 'starv'; the near");
    assert_no_start("starve=0\nS.b\n", "", "line 1 of the map: starve must be");
    assert_no_start("starve=3 rivals\nS.b\n", "", "line 1 of the map: rivals must be");
    assert_no_start("map=first\nS.b\n", "", "a map cannot name another map");
    assert_no_start("S.=b\n", "", "line 1, column 3: '=' is not a map symbol");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_start_has_the_rule_books_numbers),
        cmocka_unit_test(random_starts_use_the_whole_board_and_put_no_prey_in_reach),
        cmocka_unit_test(the_fullest_start_allowed_works_with_every_seed),
        cmocka_unit_test(impossible_options_are_told_what_would_work),
        cmocka_unit_test(a_map_gives_the_size_and_the_creatures_oldest_first_in_reading_order),
        cmocka_unit_test(a_map_with_prey_that_nothing_eats_is_lost_at_once),
        cmocka_unit_test(a_bad_map_names_its_line_and_column),
        cmocka_unit_test(a_map_has_the_same_size_limit_as_a_random_board),
        cmocka_unit_test(the_example_puzzle_is_won_on_turn_1),
        cmocka_unit_test(every_preset_and_built_in_map_can_be_won),
        cmocka_unit_test(a_maps_options_apply_unless_the_player_sets_them),
        cmocka_unit_test(a_comment_sets_nothing_and_a_bad_option_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
