/* The option `battlesnake`: where its rules differ from the usual ones. */
#include <stdlib.h>

#include "games/snake/party.h"
#include "picture.h"

enum { SIDE = 11, MIDDLE = 5 };

static struct snake_match *battle_drawn(const char *picture)
{
    struct snake_match *match = match_drawn(picture);
    match->battlesnake = true;
    match->wrap = false;
    match->party.hunger = SNAKE_USUAL_HEALTH;
    snake_begin_party(match);
    return match;
}

static struct snake_match *standard_game(int players, uint64_t seed)
{
    const struct game_preset *preset = snake_game.presets;
    while (strcmp(preset->name, "battlesnake") != 0)
        preset++;
    char settings[200];
    text_format(settings, sizeof settings, "%s players=%d", preset->settings, players);
    return match_with(settings, seed);
}

static bool is_corner_start(struct cell at)
{
    return at.x != MIDDLE && at.y != MIDDLE;
}

TEST(snakes_start_on_the_eight_points_and_up_to_four_start_alike)
{
    bool seen[SIDE * SIDE] = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        int players = 1 + (int)(seed % SEATS_MAX);
        const struct snake_match *match = standard_game(players, seed);
        assert_true(match->width == SIDE && match->height == SIDE && !match->wrap);
        for (int seat = 0; seat < players; seat++) {
            const struct snake *snake = &match->snakes[seat];
            assert_true(snake->body[0].x % 4 == 1 && snake->body[0].y % 4 == 1);
            assert_int_equal(snake_square(match, snake->body[0])->bodies, 3);
            assert_int_equal(snake->health, 100);
            assert_int_equal(snake->heading, DIRECTION_UP);
            assert_true(players > 4 || is_corner_start(snake->body[0]) ==
                                           is_corner_start(match->snakes[0].body[0]));
        }
        seen[cell_index(match->snakes[0].body[0], SIDE)] = true;
    }
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += seen[i];
    assert_int_equal(count, 8);
}

TEST(a_fruit_starts_diagonal_to_each_snake_and_one_in_the_centre)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        int players = 1 + (int)(seed % SEATS_MAX);
        const struct snake_match *match = standard_game(players, seed);
        assert_int_equal(match->item_count, players + 1);
        assert_true(cell_equal(match->items[players].at, cell_at(MIDDLE, MIDDLE)));
        for (int seat = 0; seat < players; seat++) {
            struct cell head = match->snakes[seat].body[0], fruit = match->items[seat].at;
            assert_true(abs(head.x - fruit.x) == 1 && abs(head.y - fruit.y) == 1);
            assert_true((fruit.x % (SIDE - 1) == 0) != (fruit.y % (SIDE - 1) == 0));
        }
    }
}

TEST(there_is_always_fruit_and_more_comes_on_15_percent_of_steps_never_beside_a_head)
{
    int steps = 0, extras = 0;
    for (uint64_t seed = 0; steps < 10000; seed++) {
        struct snake_match *match = standard_game(4, seed);
        while (!snake_is_over(match)) {
            uint32_t last_id = match->last_id;
            for (int tick = 0; tick < SNAKE_PACE_NORMAL; tick++)
                play_tick(match, seed % 100 ? "random" : "greedy", ALL_SEATS);
            assert_true(match->fruit_count > 0 && match->last_id - last_id <= 1);
            bool is_new = match->last_id > last_id;
            steps += match->fruit_count > is_new;
            extras += is_new && match->fruit_count > 1;
            struct cell newest = match->items[match->item_count - 1].at;
            for (int seat = 0; is_new && seat < match->players; seat++) {
                const struct snake *snake = &match->snakes[seat];
                assert_true(!snake->alive || snake_distance(match, newest, snake->body[0]) > 1);
            }
        }
    }
    assert_in_range(1000 * extras / steps, 140, 160);
}

TEST(no_fruit_appears_when_every_free_cell_is_beside_a_head)
{
    struct snake_match *match = battle_drawn("#>>1.\n");
    match->fruit_wanted = 1;
    snake_restock(match);
    assert_picture(match, "#>>1.\n");
}

TEST(a_snake_that_leaves_the_board_is_removed_before_crashes)
{
    struct snake_match *match = battle_drawn("..>>1\n"
                                             "....2\n"
                                             "....^\n"
                                             "....^\n");
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_EDGE);
    assert_true(match->snakes[1].alive);
}

TEST(a_snake_that_starves_is_removed_before_crashes)
{
    struct snake_match *match = battle_drawn(">>>1.2<<\n"
                                             "...3....\n"
                                             "...^....\n"
                                             "...^....\n");
    match->snakes[0].health = 1;
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_STARVED);
    assert_true(match->snakes[1].alive && match->snakes[2].alive);
}

TEST(a_snake_that_eats_on_its_last_step_still_fights)
{
    struct snake_match *match = battle_drawn(">>>1*2<<\n");
    match->snakes[0].health = 1;
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].health, 100);
    assert_int_equal(match->snakes[1].death, SNAKE_DEATH_HEAD_ON);
}

TEST(fruit_is_eaten_even_if_all_who_reach_it_die)
{
    struct snake_match *match = battle_drawn(">>1*2<<\n"
                                             "*...>>3\n");
    run_steps(match, 1);
    assert_picture(match, ".......\n"
                          "*......\n");
}

TEST(turning_into_the_neck_kills)
{
    struct snake_match *match = battle_drawn(">>1....\n");
    assert_int_equal(game_legal(&snake_game, view_of(match), 0), DIRECTIONS_ALL);
    steer(match, 0, DIRECTION_LEFT);
    run_steps(match, 1);
    assert_int_equal(match->snakes[0].death, SNAKE_DEATH_SELF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snakes_start_on_the_eight_points_and_up_to_four_start_alike),
        cmocka_unit_test(a_fruit_starts_diagonal_to_each_snake_and_one_in_the_centre),
        cmocka_unit_test(
            there_is_always_fruit_and_more_comes_on_15_percent_of_steps_never_beside_a_head),
        cmocka_unit_test(no_fruit_appears_when_every_free_cell_is_beside_a_head),
        cmocka_unit_test(a_snake_that_leaves_the_board_is_removed_before_crashes),
        cmocka_unit_test(a_snake_that_starves_is_removed_before_crashes),
        cmocka_unit_test(a_snake_that_eats_on_its_last_step_still_fights),
        cmocka_unit_test(fruit_is_eaten_even_if_all_who_reach_it_die),
        cmocka_unit_test(turning_into_the_neck_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
