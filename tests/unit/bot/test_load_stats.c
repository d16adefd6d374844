/* The percentiles of a load test's latencies. */
#include "check.h"

#include "bot/load_stats.h"

enum { NS_PER_US = 1000, NS_PER_MS = 1000000 };

TEST(a_latency_is_never_understated_and_within_a_hundredth)
{
    for (uint64_t us = 1; us < 1000000000; us += 1 + us / 7) {
        struct load_stats stats = {0};
        load_stats_add_move(&stats, us * NS_PER_US);
        double reported_us = load_stats_latency(&stats, 0.5) * 1000;
        assert_true(reported_us > (double)us);
        assert_true(reported_us < (double)us * 1.01 + 1.01);
    }
}

TEST(percentiles_count_moves_from_the_quickest)
{
    struct load_stats stats = {0};
    for (uint64_t ms = 1; ms <= 100; ms++)
        load_stats_add_move(&stats, ms * NS_PER_MS);
    assert_int_equal((int)load_stats_latency(&stats, 0.5), 50);
    assert_int_equal((int)load_stats_latency(&stats, 0.99), 99);
    assert_int_equal((int)load_stats_latency(&stats, 1), 100);
}

TEST(a_wait_of_years_lands_in_the_last_bucket)
{
    struct load_stats stats = {0};
    load_stats_add_move(&stats, UINT64_MAX);
    assert_int_equal(stats.latencies[LATENCY_BUCKETS - 1], 1);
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
