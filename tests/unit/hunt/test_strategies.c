/* The bots: their choices on drawn boards, and how often they win. */
#include "games/hunt/heuristic.h"
#include "games/hunt/strategies.h"
#include "picture.h"

/* The set of steps that the strategy takes from this position, given different luck. */
static unsigned choices(const char *name, const struct hunt *hunt, uint64_t tries)
{
    const struct strategy *strategy = game_find_strategy(&hunt_game, name, NULL);
    const struct view *view = look(hunt);
    unsigned taken = 0;
    for (uint64_t seed = 0; seed < tries; seed++) {
        struct rng rng = rng_seeded(seed);
        taken |= direction_bit(strategy->choose(view, view->prompt.seat, &rng));
    }
    return taken;
}

static enum direction heuristic_move(const struct hunt *hunt, struct rng *rng)
{
    struct hunt_paths paths = {hunt};
    enum direction way = hunt_heuristic_move(hunt, &paths, rng);
    hunt_paths_free(&paths);
    return way;
}

static void assert_heuristic_move(const char *picture, enum direction expected)
{
    struct hunt *hunt = from_picture(picture);
    struct rng rng = rng_seeded(0);
    for (int i = 0; i < 20; i++)
        assert_int_equal(heuristic_move(hunt, &rng), expected);
    hunt_free(hunt);
}

struct record {
    int wins, turns;
};

static struct record play_matches(const char *strategy, const char *settings, uint64_t matches)
{
    struct record record = {0};
    for (uint64_t seed = 0; seed < matches; seed++) {
        struct hunt *hunt = start(NULL, settings, seed);
        while (hunt->ending == HUNT_PLAYING && hunt->turn <= hunt_game.simulator_turns)
            play_bot(hunt, strategy);
        if (hunt->ending == HUNT_NO_PREY) {
            record.wins++;
            record.turns += (int)hunt->turn;
        }
        hunt_free(hunt);
    }
    return record;
}

TEST(random_takes_every_open_step_and_no_other)
{
    struct hunt *hunt = from_picture(".C..\n"
                                     ".S..\n"
                                     "...b\n");
    assert_int_equal(choices("random", hunt, 50), DIRECTIONS_ALL & ~direction_bit(DIRECTION_UP));
    hunt_free(hunt);
}

TEST(greedy_heads_for_the_nearest_prey_it_eats_and_breaks_ties_at_random)
{
    struct hunt *hunt = from_picture("b.......C\n"
                                     "..a.S....\n"
                                     ".........\n"
                                     ".....w...\n");
    assert_int_equal(choices("greedy", hunt, 50),
                     direction_bit(DIRECTION_RIGHT) | direction_bit(DIRECTION_DOWN));
    hunt_free(hunt);
}

TEST(greedy_wanders_when_nothing_is_left_for_it)
{
    struct hunt *hunt = from_picture(".S..C..a\n");
    assert_int_equal(choices("greedy", hunt, 50), look(hunt)->prompt.legal);
    hunt_free(hunt);
}

TEST(greedy_wins_about_95_percent_in_about_21_turns)
{
    struct record record = play_matches("greedy", "", 600);
    assert_in_range(record.wins, 555, 585);
    assert_in_range(record.turns, 20 * record.wins, 22 * record.wins);
}

TEST(the_heuristic_closes_in_on_the_diagonal)
{
    assert_heuristic_move("S...\n"
                          "...w\n",
                          DIRECTION_RIGHT);
}

TEST(the_heuristic_leaves_a_prey_to_a_nearer_predator)
{
    assert_heuristic_move("w.....S...w.S\n", DIRECTION_LEFT);
}

TEST(the_heuristic_keeps_bugs_for_last)
{
    assert_heuristic_move("w.....S..b\n", DIRECTION_LEFT);
}

TEST(the_heuristic_takes_the_bug_rather_than_starve)
{
    struct hunt *hunt = start("w.....S..b\n", "starve=3", 0);
    assert_int_equal(heuristic_move(hunt, &(struct rng){0}), DIRECTION_RIGHT);
    hunt_free(hunt);
}

TEST(expert_overrules_the_heuristic_when_looking_ahead_shows_better)
{
    /* The heuristic goes for the worm, but the step down eats all three bugs. */
    struct hunt *hunt = from_picture("w.S..\n"
                                     ".b.b.\n"
                                     "..b..\n");
    assert_int_equal(heuristic_move(hunt, &(struct rng){0}), DIRECTION_LEFT);
    assert_int_equal(choices("expert", hunt, 3), direction_bit(DIRECTION_DOWN));
    hunt_free(hunt);
}

TEST(expert_wins_lean_matches)
{
    assert_int_equal(play_matches("expert", LEAN, 3).wins, 3);
}

TEST(expert_takes_an_open_step_on_the_most_crowded_board)
{
    struct hunt *hunt = start(NULL, "width=100 height=100 snakes=900 bugs=2000 ants=2000", 0);
    assert_int_equal(choices("expert", hunt, 3) & ~look(hunt)->prompt.legal, 0);
    hunt_free(hunt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_takes_every_open_step_and_no_other),
        cmocka_unit_test(greedy_heads_for_the_nearest_prey_it_eats_and_breaks_ties_at_random),
        cmocka_unit_test(greedy_wanders_when_nothing_is_left_for_it),
        cmocka_unit_test(greedy_wins_about_95_percent_in_about_21_turns),
        cmocka_unit_test(the_heuristic_closes_in_on_the_diagonal),
        cmocka_unit_test(the_heuristic_leaves_a_prey_to_a_nearer_predator),
        cmocka_unit_test(the_heuristic_keeps_bugs_for_last),
        cmocka_unit_test(the_heuristic_takes_the_bug_rather_than_starve),
        cmocka_unit_test(expert_overrules_the_heuristic_when_looking_ahead_shows_better),
        cmocka_unit_test(expert_wins_lean_matches),
        cmocka_unit_test(expert_takes_an_open_step_on_the_most_crowded_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
