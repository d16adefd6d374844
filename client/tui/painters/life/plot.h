/* Draws columns of a history: as bars, as lines, or one against another. No value is trusted. */
#pragma once

#include "base/view.h"
#include "tui/term/draw.h"

/* One column, over the rows from `first` to the newest. */
struct series {
    const struct history *history;
    int column;
    size_t first;
    struct style style;
    const char *letter; /* What stands for its line where there are no dots. */
};

/* Whether lines are made of dots. With no colour to tell them apart, they are made of letters. */
static inline bool plot_has_dots(void)
{
    return draw_has_symbols() && style_depth() != DEPTH_NONE;
}

/* Fills the area from the bottom up to `share` of its height. Anything above 0 shows. */
void plot_bar(struct area area, struct style style, double share);

/* Each squeezes the rows to fit once they are more than the area is wide. The bars reach the top at
 * their highest value, or at `least_top` if that is more. Lines share one scale, whose top is
 * returned. */
void plot_bars(struct area area, const struct series *series, double least_top);
int64_t plot_lines(struct area area, const struct series *series, int count);

/* The least and greatest values that plot_against shows. */
struct extent {
    double least, most;
};
struct extent plot_extent(const struct series *series);

/* The path that two columns trace together, with its newest stretch in the style of `up`. */
void plot_against(struct area area, const struct series *across, const struct series *up);

/* The column of the area at which bars, or lines, show a row. It is -1 if they do not. */
int plot_column_of(struct area area, const struct series *series, size_t row, bool as_lines);
