/* The campaign's levels: each can be won at par, by skill, and they get harder. */
#include "base/game_facts.h"
#include "games/hunt/levels.h"
#include "games/hunt/planner.h"
#include "picture.h"

enum { GREEDY_SEEDS = 600, OTHER_SEEDS = 2, TURNS_MAX = 500, HARD_LEVELS = 5, TUTORIALS = 3 };

/* The match screen gives a lesson two lines of 78 columns, and breaks them at a space. */
enum { LESSON_WIDTH = 78 };

static struct hunt *start_level(int index, int64_t seed)
{
    char words[WORD_SIZE];
    text_format(words, sizeof words, "level=%d", index + 1);
    return start(NULL, words, (uint64_t)seed);
}

/* Returns the turn on which the strategy wins, or 0. */
static uint32_t winning_turn(int index, int64_t seed, const struct strategy *strategy)
{
    struct hunt *hunt = start_level(index, seed);
    struct view view = {0};
    while (hunt->ending == HUNT_PLAYING && hunt->turn <= TURNS_MAX) {
        hunt_game.show(hunt, &view);
        hunt_move(hunt, strategy_decide(strategy, &view, view.prompt.seat));
    }
    uint32_t turn = hunt->ending == HUNT_NO_PREY ? hunt->turn : 0;
    view_free(&view);
    hunt_free(hunt);
    return turn;
}

TEST(each_stored_solution_wins_in_exactly_par)
{
    static const char initials[] = "urdl";
    for (int i = 0; i < hunt_campaign.count; i++) {
        const struct game_level *level = &hunt_campaign.levels[i];
        struct hunt *hunt = start_level(i, level->seed);
        for (const char *move = level->solution; *move; move++) {
            struct intent intent = {hunt_prompted(hunt)->seat, ACTION_MOVE,
                                    strchr(initials, *move) - initials};
            struct failure why;
            if (!hunt_apply(hunt, &intent, &why))
                fail_msg("%s, at \"%s\": %s", level->name, move, why.text);
        }
        if (hunt->ending != HUNT_NO_PREY || hunt->turn != (uint32_t)level->par)
            fail_msg("%s: the solution does not win on turn %d", level->name, level->par);
        hunt_free(hunt);
    }
}

TEST(each_par_is_the_quickest_win_that_needs_no_luck)
{
    for (int i = 0; i < hunt_campaign.count; i++) {
        const struct game_level *level = &hunt_campaign.levels[i];
        struct hunt *hunt = start_level(i, level->seed);
        uint32_t turn = hunt_find_sure_win(hunt, &(enum direction){0});
        if (turn != (uint32_t)level->par)
            fail_msg("%s: par should be %u", level->name, turn);
        hunt_free(hunt);
    }
}

TEST(following_the_hints_makes_par_with_the_levels_luck_and_with_other_luck)
{
    for (int i = 0; i < hunt_campaign.count; i++) {
        const struct game_level *level = &hunt_campaign.levels[i];
        for (int other = 0; other <= OTHER_SEEDS; other++)
            assert_in_range(winning_turn(i, level->seed + other * 1000, hunt_campaign.adviser), 1,
                            level->par);
    }
}

TEST(greedy_loses_no_level_less_often_than_the_one_before)
{
    const struct strategy *greedy = game_find_strategy(&hunt_game, "greedy", NULL);
    int wins_before = GREEDY_SEEDS;
    for (int i = 0; i < hunt_campaign.count; i++) {
        int wins = 0;
        for (int seed = 0; seed < GREEDY_SEEDS; seed++)
            wins += winning_turn(i, seed, greedy) > 0;
        print_message("%s: greedy wins %d of %d\n", hunt_campaign.levels[i].name, wins,
                      GREEDY_SEEDS);
        assert_in_range(wins, i < TUTORIALS ? GREEDY_SEEDS : 0, wins_before);
        if (i >= hunt_campaign.count - HARD_LEVELS)
            assert_true(wins * 5 < GREEDY_SEEDS);
        wins_before = wins;
    }
}

TEST(each_level_has_a_name_of_its_own_a_lesson_that_fits_and_work_for_a_friend)
{
    for (int i = 0; i < hunt_campaign.count; i++) {
        const struct game_level *level = &hunt_campaign.levels[i];
        for (int j = 0; j < i; j++)
            assert_string_not_equal(level->name, hunt_campaign.levels[j].name);
        assert_in_range(strlen(level->title), 1, WORD_SIZE - 1);
        size_t length = strlen(level->lesson);
        size_t first_line = MIN_OF(length, LESSON_WIDTH);
        while (first_line < length && level->lesson[first_line] != ' ')
            first_line--;
        assert_in_range(length, 1, first_line + 1 + LESSON_WIDTH);

        struct hunt *hunt = start_level(i, 0);
        assert_true(hunt->living[HUNT_SNAKE] > 0 && hunt->living[HUNT_SCORPION] > 0);
        hunt_free(hunt);
    }
}

TEST(a_level_takes_no_other_option)
{
    struct failure why;
    assert_null(try_start(NULL, "level=5 starve=99", 0, &why));
    assert_string_equal(why.text,
                        "a level has its own map and options; leave out starve, or set level=0");
    assert_null(try_start(NULL, "level=5 map=first", 0, &why));
    assert_contains(why.text, "leave out map");
    assert_null(try_start(NULL, "level=21", 0, &why));
}

TEST(stars_fall_at_par_and_at_half_as_many_turns_again)
{
    assert_int_equal(stars_for_turns(4, 4), 3);
    assert_int_equal(stars_for_turns(5, 4), 2);
    assert_int_equal(stars_for_turns(6, 4), 2);
    assert_int_equal(stars_for_turns(7, 4), 1);
    assert_int_equal(stars_for_turns(2, 1), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stored_solution_wins_in_exactly_par),
        cmocka_unit_test(each_par_is_the_quickest_win_that_needs_no_luck),
        cmocka_unit_test(following_the_hints_makes_par_with_the_levels_luck_and_with_other_luck),
        cmocka_unit_test(greedy_loses_no_level_less_often_than_the_one_before),
        cmocka_unit_test(each_level_has_a_name_of_its_own_a_lesson_that_fits_and_work_for_a_friend),
        cmocka_unit_test(a_level_takes_no_other_option),
        cmocka_unit_test(stars_fall_at_par_and_at_half_as_many_turns_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
