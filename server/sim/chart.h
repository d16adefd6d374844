/* A small text chart of a series of any length, in fixed memory. */
#pragma once

#include <stdint.h>

enum { CHART_BUCKETS = 512 };

/* All zeroes is an empty chart. */
struct chart {
    double sums[CHART_BUCKETS];
    int shift; /* A bucket sums 2 to this power of the values. */
    int64_t count;
};

/* Values are not negative. */
void chart_add(struct chart *chart, double value);

/* Bars in plain ASCII on stdout, each the mean of its share of the values, counted from 0. */
void chart_print(const struct chart *chart, const char *title, const char *unit);
