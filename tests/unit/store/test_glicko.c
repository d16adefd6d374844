#include <math.h>

#include "check.h"
#include "store/glicko.h"

static void assert_near(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.6f is not within %g of %.6f", value, tolerance, expected);
}

static struct glicko after_one(struct glicko player, struct glicko opponent, double score)
{
    return glicko_rate(player, &(struct glicko_game){opponent, score}, 1);
}

TEST(glickmans_worked_example)
{
    const struct glicko_game played[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    struct glicko after = glicko_rate((struct glicko){1500, 200, 0.06}, played, 3);
    assert_near(after.rating, 1464.06, 0.01); /* He rounds at each step. */
    assert_near(after.deviation, 151.52, 0.01);
    assert_near(after.volatility, 0.05999, 0.00001);
}

TEST(a_draw_between_equals_only_narrows_the_deviation)
{
    struct glicko after = after_one(GLICKO_NEWCOMER, GLICKO_NEWCOMER, 0.5);
    assert_near(after.rating, 1500, 1e-9);
    assert_true(after.deviation < 300);
}

TEST(an_upset_moves_rating_and_volatility_more_than_an_expected_win)
{
    struct glicko player = {1500, 60, 0.06};
    struct glicko upset = after_one(player, (struct glicko){2100, 60}, 1);
    struct glicko expected = after_one(player, (struct glicko){900, 60}, 1);
    assert_true(upset.rating > expected.rating && expected.rating > player.rating);
    assert_true(upset.volatility > player.volatility && expected.volatility < player.volatility);
}

TEST(a_foregone_conclusion_gives_finite_numbers)
{
    for (int score = 0; score <= 1; score++) {
        struct glicko after =
            after_one((struct glicko){20000, 30, 0.06}, (struct glicko){0, 30}, score);
        assert_near(after.rating, 20000, 50);
        assert_near(after.deviation, 30, 5);
        assert_near(after.volatility, 0.06, 0.01);
    }
}

TEST(rest_widens_the_deviation_up_to_a_newcomers)
{
    struct glicko player = {1700, 200, 0.06};
    assert_near(glicko_rest(player, 1).deviation, 200.27, 0.01);
    assert_near(glicko_rest(player, 1).rating, 1700, 0);
    assert_near(glicko_rest(player, 1e6).deviation, 350, 0);
    assert_near(glicko_rest(player, -5).deviation, 200, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glickmans_worked_example),
        cmocka_unit_test(a_draw_between_equals_only_narrows_the_deviation),
        cmocka_unit_test(an_upset_moves_rating_and_volatility_more_than_an_expected_win),
        cmocka_unit_test(a_foregone_conclusion_gives_finite_numbers),
        cmocka_unit_test(rest_widens_the_deviation_up_to_a_newcomers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
