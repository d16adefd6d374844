/* The safari's rules, saves and strategies. */
#include "games/contract.h"
#include "games/life/safari/safari.h"
#include "worlds.h"

static struct safari *try_safari(const char *words, uint64_t seed, struct failure *why)
{
    struct settings settings = {0};
    struct options options;
    settings_put_words(&settings, words);
    assert_true(game_apply_preset(&life_game, "safari", &settings, NULL));
    assert_ptr_equal(game_for_settings(&life_game, &settings), &safari_game);
    assert_true(options_parse(safari_game.options, &settings, &options, NULL));
    settings_free(&settings);
    return safari_game.create(&options, seed, HOST_ROOM, why);
}

static bool act(struct safari *safari, int seat, int action, int64_t value)
{
    return safari_apply(safari, &(struct intent){seat, action, value}, NULL);
}

/* The picture's first predator is the player's, and heads right. */
static struct safari *draw_safari(const char *picture, const char *settings)
{
    char words[256];
    text_format(words, sizeof words, "players=1 jungle_ratio=0 move_energy=0 %s", settings);
    struct safari *safari = safari_from_life(life_draw(picture, words, 1));
    struct animal *predator = &safari_world(safari)->predators[0];
    predator->steerer = 1;
    safari->hunters[0] = (struct hunter){true, predator->id, DIRECTION_RIGHT};
    return safari;
}

static void tick(struct safari *safari, int count)
{
    for (int i = 0; i < count; i++)
        safari_advance(safari);
}

TEST(a_predator_keeps_running_and_takes_one_queued_turn_a_tick)
{
    struct safari *safari = draw_safari("P......\n"
                                        ".......\n"
                                        "......1\n",
                                        "wrap=off");
    tick(safari, 2);
    act(safari, 0, ACTION_MOVE, DIRECTION_DOWN);
    act(safari, 0, ACTION_MOVE, DIRECTION_LEFT);
    act(safari, 0, ACTION_MOVE, DIRECTION_RIGHT);
    static const struct cell path[] = {{2, 1}, {1, 1}, {2, 1}, {3, 1}};
    for (size_t i = 0; i < COUNT_OF(path); i++) {
        tick(safari, 1);
        assert_true(cell_equal(safari_predator(safari, 0)->at, path[i]));
    }
    act(safari, 0, ACTION_MOVE, DIRECTION_UP);
    tick(safari, 3);
    assert_true(cell_equal(safari_predator(safari, 0)->at, cell_at(3, 0)));
    safari_destroy(safari);
}

TEST(it_catches_within_one_cell_scores_and_runs_on_while_it_rests)
{
    struct safari *safari = draw_safari("P.......\n"
                                        "..111111\n"
                                        "..1.....\n",
                                        "wrap=off predator_rest=2");
    tick(safari, 1);
    assert_int_equal(safari->events[0].type, SAFARI_ATE);
    tick(safari, 3);
    assert_int_equal(safari->hunters[0].meals, 2);
    assert_picture(safari->life, "....P...\n"
                                 "....1111\n"
                                 "..1.....\n");
    safari_destroy(safari);
}

TEST(a_player_who_starves_waits_and_then_takes_over_the_best_fed_predator)
{
    struct safari *safari = draw_safari("P....................\n"
                                        ".....................\n"
                                        ".....................\n"
                                        "..P.....P......1.....\n"
                                        ".....................\n",
                                        "delay=500");
    struct animal *predators = safari_world(safari)->predators;
    uint32_t best = predators[2].id;
    predators[0].energy = 1;
    predators[1].energy = 50;
    predators[2].energy = 90;
    safari->hunters[0].meals = 1;
    tick(safari, SAFARI_WAIT_MS / 500);
    assert_null(safari_predator(safari, 0));
    assert_true(act(safari, 0, ACTION_MOVE, DIRECTION_UP));
    tick(safari, 1);
    assert_int_equal(safari->hunters[0].predator, best);
    assert_int_equal(safari->hunters[0].starved, 1);
    assert_int_equal(safari->hunters[0].meals, 1);
    safari_destroy(safari);
}

TEST(with_no_predator_to_take_over_a_new_one_is_made)
{
    struct safari *safari = draw_safari("P....\n.....\n..1..\n.....\n", "delay=1000");
    safari_predator(safari, 0)->energy = 1;
    tick(safari, 3);
    assert_int_equal(safari_predator(safari, 0)->energy, 60);
    safari_destroy(safari);
}

TEST(a_leavers_predator_goes_wild_unless_nobody_ever_steered_it)
{
    struct safari *safari = try_safari("players=3", 1, NULL);
    assert_true(act(safari, 1, SAFARI_LEAVE, 0));
    assert_false(act(safari, 1, SAFARI_LEAVE, 0));
    assert_int_equal(safari_world(safari)->predator_count, 2);
    tick(safari, 3);
    uint32_t left = safari->hunters[2].predator;
    assert_true(act(safari, 2, SAFARI_LEAVE, 0));
    assert_int_equal(world_find(safari_world(safari), left)->steerer, 0);
    assert_true(act(safari, 1, SAFARI_JOIN, 0));
    assert_false(act(safari, 1, SAFARI_JOIN, 0));
    assert_int_equal(safari->hunters[1].predator, left);
    safari_destroy(safari);
}

static void assert_ending(int64_t first, int64_t second, enum outcome outcome, int winner)
{
    struct safari *safari = try_safari("players=3 seconds=1 delay=300 jungle_ratio=1", 1, NULL);
    safari->hunters[0].meals = first;
    safari->hunters[1].meals = second;
    act(safari, 2, SAFARI_LEAVE, 0);
    tick(safari, 3);
    assert_int_equal(safari->result.outcome, OUTCOME_NONE);
    assert_false(safari_advance(safari));
    assert_int_equal(safari->result.outcome, outcome);
    assert_int_equal(safari->result.winner, winner);
    safari_destroy(safari);
}

TEST(when_time_is_up_the_most_meals_win)
{
    assert_ending(2, 3, OUTCOME_WON, 1);
    assert_ending(0, 0, OUTCOME_DRAW, SEAT_NONE);
}

TEST(options_that_make_no_safari_are_told_what_would)
{
    static const char *const cases[][2] = {{"twin=on", "turn twin off"},
                                           {"delay=0", "from 40 to 1000"},
                                           {"width=200 height=200", "128x128"},
                                           {"animals=2001", "at most 2000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct failure why;
        assert_null(try_safari(cases[i][0], 1, &why));
        assert_contains(why.text, cases[i][1]);
    }
}

static void play_randomly(struct safari *safari, int ticks, struct rng rng)
{
    for (int i = 0; i < ticks; i++) {
        safari_advance(safari);
        for (int j = 0; j < 3; j++)
            act(safari, (int)rng_below(&rng, 4), rng_below(&rng, 10) ? 0 : (int)rng_below(&rng, 4),
                rng_below(&rng, 5));
    }
}

static uint64_t hash_of(const struct safari *safari)
{
    struct view view = {0};
    struct failure why;
    safari_show(safari, &view);
    if (!game_check_shown(&safari_game, NULL, &view, &why) || !safari_check_view(&view, &why))
        fail_msg("%s", why.text);
    uint64_t hash = view_hash(&view);
    view_free(&view);
    return hash;
}

static struct safari *played(uint64_t run)
{
    struct safari *safari = try_safari(
        "players=3 width=12 height=9 animals=12 steppe_plants=1 start_energy=14 seconds=9", run,
        NULL);
    play_randomly(safari, (int)run * 2, rng_seeded(run));
    return safari;
}

TEST(a_saved_safari_continues_exactly_and_a_rebuilt_one_shows_the_same)
{
    struct view view = {0};
    for (uint64_t run = 0; run < 45; run++) {
        struct safari *safari = played(run);
        struct bytes saved = {0};
        safari_save(safari, &saved);
        safari_show(safari, &view);
        struct safari *loaded = safari_load(bytes_slice(&saved), NULL);
        struct safari *rebuilt = safari_from_view(&view, 1);
        assert_int_equal(hash_of(loaded), hash_of(safari));
        assert_int_equal(hash_of(rebuilt), hash_of(safari));
        struct safari *all[] = {safari, loaded, rebuilt};
        uint64_t hashes[COUNT_OF(all)];
        for (size_t i = 0; i < COUNT_OF(all); i++) {
            play_randomly(all[i], 30, rng_seeded(run));
            hashes[i] = hash_of(all[i]);
            safari_destroy(all[i]);
        }
        assert_int_equal(hashes[0], hashes[1]);
        bytes_free(&saved);
    }
    view_free(&view);
}

TEST(a_damaged_save_is_refused_or_playable)
{
    struct safari *safari = played(12);
    struct bytes saved = {0};
    safari_save(safari, &saved);
    int refused = 0;
    for (size_t i = 0; i < saved.size; i++) {
        assert_null(safari_load((struct slice){saved.data, i}, NULL));
        saved.data[i] ^= (uint8_t)(1U << i % 4);
        struct safari *loaded = safari_load(bytes_slice(&saved), NULL);
        saved.data[i] ^= (uint8_t)(1U << i % 4);
        refused += !loaded;
        if (loaded) {
            play_randomly(loaded, 4, rng_seeded(1));
            hash_of(loaded);
        }
        safari_destroy(loaded);
    }
    assert_in_range(refused, 100, saved.size - 100);
    bytes_free(&saved);
    safari_destroy(safari);
}

/* This is what the preset is tuned for. */
TEST(in_three_minutes_the_better_strategy_eats_more_and_the_prey_last_and_grow_wary)
{
    struct safari *safari = try_safari("players=5 seconds=180", 1, NULL);
    struct view view = {0};
    do {
        safari_show(safari, &view);
        uint64_t hash = view_hash(&view);
        for (int seat = 0; seat < view.seat_count; seat++) {
            if (game_decision(&safari_game, &view, seat))
                act(safari, seat, ACTION_MOVE,
                    strategy_decide_hashed(&safari_strategies[seat], &view, hash, seat));
        }
        assert_true(safari_world(safari)->count >= 60);
    } while (safari_advance(safari));
    assert_string_equal(safari->result.reason, "time is up");
    for (int seat = 1; seat < view.seat_count; seat++)
        assert_true(safari->hunters[seat].meals > safari->hunters[seat - 1].meals);
    assert_true(later_statistic(safari->life, STATISTIC_MEAN_VIGILANCE) >= 30);
    view_free(&view);
    safari_destroy(safari);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predator_keeps_running_and_takes_one_queued_turn_a_tick),
        cmocka_unit_test(it_catches_within_one_cell_scores_and_runs_on_while_it_rests),
        cmocka_unit_test(a_player_who_starves_waits_and_then_takes_over_the_best_fed_predator),
        cmocka_unit_test(with_no_predator_to_take_over_a_new_one_is_made),
        cmocka_unit_test(a_leavers_predator_goes_wild_unless_nobody_ever_steered_it),
        cmocka_unit_test(when_time_is_up_the_most_meals_win),
        cmocka_unit_test(options_that_make_no_safari_are_told_what_would),
        cmocka_unit_test(a_saved_safari_continues_exactly_and_a_rebuilt_one_shows_the_same),
        cmocka_unit_test(a_damaged_save_is_refused_or_playable),
        cmocka_unit_test(
            in_three_minutes_the_better_strategy_eats_more_and_the_prey_last_and_grow_wary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
