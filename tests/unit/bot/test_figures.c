#include "check.h"

#include "bot/figures.h"

enum { NS_PER_US = 1000, NS_PER_MS = 1000000 };

TEST(a_latency_is_never_understated_and_within_a_hundredth)
{
    for (uint64_t us = 1; us < 1000000000; us += 1 + us / 7) {
        struct figures figures = {0};
        figures_add_move(&figures, us * NS_PER_US);
        double reported_us = figures_latency(&figures, 0.5) * 1000;
        assert_true(reported_us > (double)us);
        assert_true(reported_us < (double)us * 1.01 + 1.01);
    }
}

TEST(percentiles_count_moves_from_the_quickest)
{
    struct figures figures = {0};
    for (uint64_t ms = 1; ms <= 100; ms++)
        figures_add_move(&figures, ms * NS_PER_MS);
    assert_int_equal((int)figures_latency(&figures, 0.5), 50);
    assert_int_equal((int)figures_latency(&figures, 0.99), 99);
    assert_int_equal((int)figures_latency(&figures, 1), 100);
}

TEST(a_wait_of_years_lands_in_the_last_bucket)
{
    struct figures figures = {0};
    figures_add_move(&figures, UINT64_MAX);
    assert_int_equal(figures.latencies[LATENCY_BUCKETS - 1], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_latency_is_never_understated_and_within_a_hundredth),
        cmocka_unit_test(percentiles_count_moves_from_the_quickest),
        cmocka_unit_test(a_wait_of_years_lands_in_the_last_bucket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
