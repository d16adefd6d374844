/* Boards, maps and starting places. */
#include <stdlib.h>

#include "base/map.h"
#include "base/text.h"
#include "picture.h"

static struct cell turned_round(const struct snake_match *match, struct cell cell)
{
    return cell_at(match->width - 1 - cell.x, match->height - 1 - cell.y);
}

static void assert_same_upside_down(const struct snake_match *match)
{
    for (size_t i = 0; i < match->item_count; i++) {
        if (match->items[i].kind == SNAKE_BRICK)
            assert_int_equal(snake_square(match, turned_round(match, match->items[i].at))->kind,
                             SNAKE_BRICK);
    }
    assert_true(
        cell_equal(turned_round(match, match->snakes[0].body[0]), match->snakes[1].body[0]));
    assert_int_equal(match->snakes[0].heading, direction_opposite(match->snakes[1].heading));
}

/* Nobody steers for a second, and nobody comes to harm. */
static void assert_safe_start(const char *settings, int players, uint64_t seed)
{
    char all[100];
    text_format(all, sizeof all, "%s players=%d", settings, players);
    struct snake_match *match = match_with(all, seed);
    for (int i = 0; i < snake_area(match); i++)
        assert_false(match->squares[i].sealed);
    if (players == 2)
        assert_same_upside_down(match);
    run_ticks(match, 25);
    for (int seat = 0; seat < players; seat++) {
        if (!match->snakes[seat].alive)
            fail_msg("%s, seed %d: seat %d crashed\n%s", all, (int)seed, seat, picture_of(match));
    }
}

TEST(standard_match_has_two_coiled_snakes_bricks_and_fruit)
{
    struct snake_match *match = match_with("", 1);
    const struct view *view = view_of(match);
    assert_true(view->width == 38 && view->height == 20 && view->seat_count == 2);
    assert_int_equal(view->entity_count, 24 + 3);
    assert_int_equal(match->fruit_count, 3);
    assert_int_equal(view->seats[0].length, 3);
    assert_true(cell_equal(view->seats[0].body[0], view->seats[0].body[2]));
}

TEST(same_seed_gives_the_same_board_and_another_seed_another)
{
    uint64_t first = hash_of(match_with("", 7));
    assert_int_equal(hash_of(match_with("", 7)), first);
    assert_int_not_equal(hash_of(match_with("", 8)), first);
}

TEST(no_snake_starts_in_anothers_way)
{
    for (int players = 1; players <= SEATS_MAX; players++) {
        for (uint64_t seed = 0; seed < 10; seed++) {
            assert_safe_start("", players, seed);
            assert_safe_start("wrap=off bricks=200", players, seed);
        }
    }
}

TEST(built_in_maps_are_fair_open_and_fit_a_small_terminal)
{
    int count = 0;
    for (const struct game_map *map = snake_game.maps; map->name; map++, count++) {
        char settings[40];
        text_format(settings, sizeof settings, "map=%s", map->name);
        const struct snake_match *match = match_with(settings, 0);
        assert_true(match->width <= 38 && match->height <= 20);
        for (int players = 1; players <= SEATS_MAX; players++)
            assert_safe_start(settings, players, 0);
    }
    assert_true(count >= 5);
}

TEST(every_seat_is_dealt_every_start)
{
    bool dealt[3][38] = {0};
    int pairs = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        const struct snake_match *match = match_with("players=3", seed);
        for (int seat = 0; seat < 3; seat++) {
            pairs += !dealt[seat][match->snakes[seat].body[0].x];
            dealt[seat][match->snakes[seat].body[0].x] = true;
        }
    }
    assert_int_equal(pairs, 9);
}

TEST(smallest_and_largest_boards_and_every_preset_start)
{
    match_with("width=8 height=8 players=8 bricks=2000 fruit=50", 0);
    assert_int_equal(match_with("width=200 height=200 bricks=2000", 0)->item_count, 2003);
    for (const struct game_preset *preset = snake_game.presets; preset->name; preset++)
        match_with(preset->settings, 0);
}

TEST(snake_faces_its_longest_clear_run)
{
    struct snake_match *match = match_with("players=1 map="
                                           "#####\n"
                                           "..1.#\n"
                                           ".....\n"
                                           ".....\n"
                                           ".....\n",
                                           0);
    assert_int_equal(match->snakes[0].heading, DIRECTION_DOWN);
}

TEST(seats_take_a_maps_starts_in_order_of_number)
{
    struct snake_match *match = match_with("fruit=0 map="
                                           "7..#.\n"
                                           "..5..\n"
                                           "#...2\n",
                                           0);
    assert_picture(match, "...#.\n"
                          "..2..\n"
                          "#...1\n");
}

TEST(map_without_starts_gets_them_on_its_floor)
{
    struct snake_match *match = match_with("fruit=0 map="
                                           "######\n"
                                           "#....#\n"
                                           "######\n",
                                           0);
    assert_non_null(strchr(picture_of(match), '1'));
    assert_non_null(strchr(picture_of(match), '2'));
    assert_int_equal(match->item_count, 14);
}

TEST(fruit_never_lands_where_no_snake_can_go)
{
    struct snake_match *match = match_with("players=1 fruit=50 map="
                                           "########\n"
                                           "#1..#..#\n"
                                           "########\n",
                                           0);
    assert_picture(match, "########\n"
                          "#1**#..#\n"
                          "########\n");
}

static void assert_refused(const char *settings, const char *message)
{
    struct failure why;
    assert_null(match_try(settings, 0, &why));
    assert_contains(why.text, message);
}

TEST(faults_in_a_map_are_named_and_placed)
{
    assert_refused("map=;note\n1..\n..1\n",
                   "line 3, column 3: start 1 is already at line 2, column 1");
    assert_refused("players=3 map=1..2.\n", "2 starting places for 3 players");
    assert_refused("map=1..#.\n..#2#\n...#.\n", "line 2, column 4: start 2 is walled in");
    assert_refused("map=1.2\n.9.\n", "line 2, column 2: '9' is not a map symbol");
    assert_refused("map=###\n#.#\n###\n", "no room for 2 snakes");
    assert_refused("map=nowhere", "choose from arena");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standard_match_has_two_coiled_snakes_bricks_and_fruit),
        cmocka_unit_test(same_seed_gives_the_same_board_and_another_seed_another),
        cmocka_unit_test(no_snake_starts_in_anothers_way),
        cmocka_unit_test(built_in_maps_are_fair_open_and_fit_a_small_terminal),
        cmocka_unit_test(every_seat_is_dealt_every_start),
        cmocka_unit_test(smallest_and_largest_boards_and_every_preset_start),
        cmocka_unit_test(snake_faces_its_longest_clear_run),
        cmocka_unit_test(seats_take_a_maps_starts_in_order_of_number),
        cmocka_unit_test(map_without_starts_gets_them_on_its_floor),
        cmocka_unit_test(fruit_never_lands_where_no_snake_can_go),
        cmocka_unit_test(faults_in_a_map_are_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
