/* A game that breaks its contract is refused with the reason, and so is a view. */
#include "check.h"
#include "games/contract.h"
#include "games/hunt/hunt.h"
#include "games/life/life.h"
#include "games/snake/snake.h"
#include "match/sample.h"
#include "tiny_game.h"

/* Changes a copy of a sound game, which is named `game`, and expects that to be refused. */
#define assert_game_refused(original, change, reason)                                              \
    do {                                                                                           \
        struct game game = original;                                                               \
        struct failure why;                                                                        \
        change;                                                                                    \
        assert_false(game_check(&game, &why));                                                     \
        assert_contains(why.text, reason);                                                         \
    } while (0)

/* The same for a copy of the first view of `sample`, which is named `view`. */
#define assert_view_refused(sample, change, reason)                                                \
    do {                                                                                           \
        struct view view = {0};                                                                    \
        struct failure why;                                                                        \
        view_copy(&view, &(sample).match.view);                                                    \
        assert_true(game_check_shown((sample).match.game, &(sample).match.view, &view, NULL));     \
        change;                                                                                    \
        assert_false(game_check_shown((sample).match.game, &(sample).match.view, &view, &why));    \
        assert_contains(why.text, reason);                                                         \
        view_free(&view);                                                                          \
    } while (0)

TEST(every_listed_game_keeps_its_contract)
{
    struct failure why;
    if (!games_check(&why))
        fail_msg("%s", why.text);
}

TEST(a_game_must_leave_room_for_the_options_that_a_room_adds)
{
    assert_game_refused(tiny_game_with_too_many_options, (void)game,
                        "the game 'tiny' breaks its contract: it has 28 options");
}

static int no_time(const struct options *options)
{
    (void)options;
    return 0;
}

static int too_much_time(const struct options *options)
{
    (void)options;
    return INTERVAL_MAX_MS + 1;
}

static void *load_nothing(struct slice saved, struct failure *why)
{
    (void)saved;
    failure_set(why, "no");
    return NULL;
}

static bool advance_nowhere(void *state)
{
    (void)state;
    return false;
}

TEST(a_game_must_agree_with_itself)
{
    static const struct option_spec specs[] = {{"turns", OPTION_NUMBER, 1, 9, 10, ""}};
    const struct option_table table = {specs, 1};
    assert_game_refused(hunt_game, game.schema = NULL, "no schema");
    assert_game_refused(hunt_game, game.load = load_nothing, "cannot load its own save: no");
    assert_game_refused(tiny_game, game.options = table, "the default of turns");
    assert_game_refused(snake_game, game.interval = too_much_time, "INTERVAL_MAX_MS");
}

TEST(an_interval_that_other_options_lead_to_is_kept_within_its_limits)
{
    struct game game = snake_game;
    game.interval = no_time;
    assert_int_equal(game_interval(&game, NULL), 1);
    game.interval = too_much_time;
    assert_int_equal(game_interval(&game, NULL), INTERVAL_MAX_MS);
}

TEST(a_match_that_ends_with_no_result_is_stopped)
{
    struct game game = snake_game;
    struct sample sample;
    struct match_scratch scratch = {0};
    game.advance = advance_nowhere;
    sample_start(&sample, &game, "", 1);
    assert_false(match_advance(&sample.match));
    match_publish(&sample.match, &scratch, false);
    assert_int_equal(sample.match.view.result.outcome, OUTCOME_STOPPED);
    match_scratch_free(&scratch);
    sample_free(&sample);
}

TEST(a_game_must_have_the_functions_of_its_pace)
{
    assert_game_refused(hunt_game, game.save = NULL, "every game needs `save`");
    assert_game_refused(hunt_game, game.advance = snake_game.advance, "`advance`");
    assert_game_refused(snake_game, game.interval = NULL, "`interval`");
    assert_game_refused(snake_game, game.interval = no_time, "1 ms or more");
    assert_game_refused(snake_game, game.legal = NULL, "`legal`");
    assert_game_refused(life_game, game.statistics = NULL, "`statistics`");
    assert_game_refused(life_game, game.ranking_alone = RANKING_HIGH_SCORE, "no ranking");
    assert_game_refused(life_game, game.ranking_together = RANKING_RATING, "no ranking");
    assert_game_refused(hunt_game, game.simulator_turns = 0, "`simulator_turns`");
}

TEST(what_a_game_names_must_exist)
{
    static const struct game_preset presets[] = {{"odd", "", "colour=red"}, {NULL}};
    assert_game_refused(hunt_game, game.stand_in = NULL, "among its `strategies`");
    assert_game_refused(hunt_game, game.hard = snake_game.hard, "among its `strategies`");
    assert_game_refused(hunt_game, game.hard++, "among its `strategies`");
    assert_game_refused(tiny_game, game.easy = hunt_game.easy, "among its `strategies`");
    assert_game_refused(hunt_game, game.seats_option = "seats", "`seats_option`");
    assert_game_refused(hunt_game, game.presets = presets, "the preset odd");
}

TEST(a_view_that_a_diff_could_not_carry_is_refused)
{
    struct sample tiny, snake;
    sample_start(&tiny, &tiny_game, "", 1);
    sample_start(&snake, &snake_game, "", 1);
    assert_view_refused(tiny, view.width++, "must not change");
    assert_view_refused(tiny, view.history.rows--, "must not go back");
    assert_view_refused(tiny, view.entities[1].id = 1, "entity 1: ids must rise");
    assert_view_refused(tiny, view.entities[0].at.x++, "entity 1: it is off the board");
    assert_view_refused(tiny, view.entities[0].kind = 1, "kind has changed");
    assert_view_refused(tiny, view.entities[0].kind = 2, "not in the schema");
    assert_view_refused(tiny, view.entities[0].fields[0] = INT64_MAX, "VIEW_VALUE_MAX");
    assert_view_refused(tiny, view.prompt.id = 0, "must prompt");
    assert_view_refused(tiny, view.prompt.seat = 1, "must prompt");
    assert_view_refused(tiny, view.prompt.legal = 0, "a legal move");
    assert_view_refused(tiny, view.result.outcome = OUTCOME_WON, "only a running game");
    assert_view_refused(tiny, view_add_event(&view, (struct event){0}), "an event");
    assert_view_refused(snake, view.seats[1].body[0].y = -1, "the body of seat 1");
    assert_view_refused(snake, view.result.winner = 2, "the winner");
    sample_free(&tiny);
    sample_free(&snake);
}

TEST(a_level_names_a_strategy)
{
    struct failure why;
    const struct game *steered[] = {&hunt_game, &snake_game};
    const char *const easy[] = {"random", "novice"};
    for (size_t i = 0; i < COUNT_OF(steered); i++) {
        assert_string_equal(game_find_strategy(steered[i], "easy", NULL)->name, easy[i]);
        assert_string_equal(game_find_strategy(steered[i], " Normal", NULL)->name, "greedy");
        assert_string_equal(game_find_strategy(steered[i], "HARD", NULL)->name, "expert");
        assert_true(strategy_is_cheap(steered[i], steered[i]->easy));
        assert_false(strategy_is_cheap(steered[i], steered[i]->hard));
    }
    assert_null(game_find_strategy(&tiny_game, "hard", &why));
    assert_contains(why.text, "this game has none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_game_keeps_its_contract),
        cmocka_unit_test(a_game_must_leave_room_for_the_options_that_a_room_adds),
        cmocka_unit_test(a_game_must_agree_with_itself),
        cmocka_unit_test(an_interval_that_other_options_lead_to_is_kept_within_its_limits),
        cmocka_unit_test(a_match_that_ends_with_no_result_is_stopped),
        cmocka_unit_test(a_game_must_have_the_functions_of_its_pace),
        cmocka_unit_test(what_a_game_names_must_exist),
        cmocka_unit_test(a_view_that_a_diff_could_not_carry_is_refused),
        cmocka_unit_test(a_level_names_a_strategy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
