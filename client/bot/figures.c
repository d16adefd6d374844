#include "bot/figures.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

#include "base/number.h"

enum { STEPS = 128, NS_PER_US = 1000, US_PER_MS = 1000, NS_PER_SECOND = 1000000000 };

static const struct {
    const char *name;
    double share;
} percentiles[] = {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"p999", 0.999}, {"max", 1}};

/* Like a floating-point number: each doubling of the value takes the next STEPS buckets. */
static size_t bucket_of(uint64_t microseconds)
{
    size_t doublings = 0;
    for (; microseconds / 2 >= STEPS; microseconds /= 2)
        doublings++;
    return MIN_OF(doublings * STEPS + microseconds, LATENCY_BUCKETS - 1);
}

static uint64_t top_of_bucket(size_t bucket)
{
    size_t doublings = bucket < STEPS ? 0 : bucket / STEPS - 1;
    return (uint64_t)(bucket - doublings * STEPS + 1) << doublings;
}

void figures_add_move(struct figures *figures, uint64_t waited_ns)
{
    figures->moves++;
    figures->latencies[bucket_of(waited_ns / NS_PER_US)]++;
}

double figures_latency(const struct figures *figures, double share)
{
    uint64_t seen = 0;
    for (size_t bucket = 0; bucket < LATENCY_BUCKETS; bucket++) {
        seen += figures->latencies[bucket];
        if (seen > 0 && (double)seen >= share * (double)figures->moves)
            return (double)top_of_bucket(bucket) / US_PER_MS;
    }
    return 0;
}

static double ratio(uint64_t amount, uint64_t per)
{
    return per > 0 ? (double)amount / (double)per : 0;
}

static double per_second(const struct figures *figures, uint64_t amount)
{
    return ratio(amount, figures->elapsed_ns) * NS_PER_SECOND;
}

void figures_print(const struct figures *figures)
{
    printf("clients  %zu in %zu room%s, for %.2f s\n", figures->clients, figures->rooms,
           figures->rooms == 1 ? "" : "s", ratio(figures->elapsed_ns, NS_PER_SECOND));
    printf("matches  %" PRIu64 "\n", figures->matches);
    if (figures->moves > 0) {
        printf("moves    %" PRIu64 ", %.0f a second\nlatency ", figures->moves,
               per_second(figures, figures->moves));
        for (size_t i = 0; i < COUNT_OF(percentiles); i++)
            printf(" %s %.3f ms%s", percentiles[i].name,
                   figures_latency(figures, percentiles[i].share),
                   i + 1 < COUNT_OF(percentiles) ? "," : "\n");
    }
    printf("diffs    %" PRIu64 " received, %.0f a second\n", figures->diffs,
           per_second(figures, figures->diffs));
    printf("bytes    %" PRIu64 " received, %.1f to each client for each move or tick\n",
           figures->bytes, ratio(figures->bytes, figures->diffs));
    printf("errors   %" PRIu64 "\n", figures->errors);
    fflush(stdout);
}

void figures_print_json(const struct figures *figures)
{
    json_t *latency = figures->moves > 0 ? json_object() : json_null();
    for (size_t i = 0; figures->moves > 0 && i < COUNT_OF(percentiles); i++)
        json_object_set_new(latency, percentiles[i].name,
                            json_real(figures_latency(figures, percentiles[i].share)));
    /* clang-format off */
    json_t *report = json_pack("{sI sI sf sI sI sf so sI sI sf sI}",
        "clients", (json_int_t)figures->clients,
        "rooms", (json_int_t)figures->rooms,
        "seconds", ratio(figures->elapsed_ns, NS_PER_SECOND),
        "matches", (json_int_t)figures->matches,
        "moves", (json_int_t)figures->moves,
        "moves_per_second", per_second(figures, figures->moves),
        "latency_ms", latency,
        "diffs", (json_int_t)figures->diffs,
        "bytes", (json_int_t)figures->bytes,
        "bytes_per_move", ratio(figures->bytes, figures->diffs),
        "errors", (json_int_t)figures->errors);
    /* clang-format on */
    json_dumpf(report, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_decref(report);
    putchar('\n');
    fflush(stdout);
}
