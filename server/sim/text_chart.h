/* A small chart for the terminal, of a series of any length, in fixed memory. */
#pragma once

#include <stdint.h>

enum { CHART_BUCKETS = 512 };

/* All zeroes is an empty chart. */
struct text_chart {
    double sums[CHART_BUCKETS];
    int shift; /* Each bucket holds the sum of 2^shift consecutive values. */
    int64_t count;
};

/* The value must not be negative. */
void text_chart_add(struct text_chart *chart, double value);

/* Prints ASCII bars on stdout. Each bar is the mean of a stretch of the series, whose values are
 * numbered from 0 along the axis. */
void text_chart_print(const struct text_chart *chart, const char *title, const char *unit);
