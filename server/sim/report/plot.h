/* An SVG chart on a report's page. Its title, axes and legend are all inside the picture, so that
 * it can be copied out whole. */
#pragma once

#include "sim/report/page.h"

enum { PLOT_SERIES_MAX = 10, PLOT_NAME_SIZE = 128 };

enum plot_style {
    PLOT_LINES,  /* A line, with its spread as a band. */
    PLOT_POINTS, /* Points, each with its spread as a bar. They are joined unless x has names. */
    PLOT_BARS,   /* A histogram: each bar reaches from its x to the next one's. */
};

struct plot_point {
    double x;
    struct estimate y;
};

struct plot_series {
    char name[PLOT_NAME_SIZE]; /* If it is empty, the legend leaves it out. */
    struct plot_point *points;
    size_t count, capacity;
};

/* Set the first members, which are borrowed, and leave the rest zero. */
struct plot {
    enum plot_style style;
    const char *title, *x_label, *y_label;
    bool is_x_whole;            /* It has no ticks between whole numbers. */
    const char *const *x_names; /* NULL, or the labels of x = 0, 1 and so on, ending with NULL. */
    struct plot_series series[PLOT_SERIES_MAX];
};

/* Points are joined in the order in which they are added. One with no value is left out. */
void plot_add(struct plot *plot, int series, double x, struct estimate y);

/* Puts the chart on the page, unless it has no points, and frees it. */
void plot_finish(struct plot *plot, struct web_page *page);

/* Something that was measured for each combination of a sweep. */
struct swept_measure {
    const char *name; /* It may be empty if it is the only one. */
    const struct estimate *by_combination;
};

/* Charts the measures against the swept option that has the most values, with a series for each
 * measure and each combination of the other options. Too many series are divided among charts. */
void plot_sweep(struct web_page *page, const char *title, const char *y_label,
                const struct swept_measure *measures, int count);
