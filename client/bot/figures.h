/* What a load test measured, and its report. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Latencies are counted in buckets of microseconds that are at most 1/128 of their value wide. */
enum { LATENCY_BUCKETS = 26 * 128 };

/* All zeroes is nothing measured. */
struct figures {
    size_t clients, rooms;
    uint64_t elapsed_ns;
    uint64_t matches, errors;
    uint64_t moves;        /* That were made and then shown. */
    uint64_t diffs, bytes; /* That all the clients together received. */
    uint64_t latencies[LATENCY_BUCKETS];
};

void figures_add_move(struct figures *figures, uint64_t waited_ns);

/* The latency in milliseconds that this share of the moves stayed within; 0 if there were none. */
double figures_latency(const struct figures *figures, double share);

/* Both print on stdout, and flush it. */
void figures_print(const struct figures *figures);
void figures_print_json(const struct figures *figures);
