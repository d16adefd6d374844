#include "tui/painters/life/plot.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "base/memory.h"

enum {
    POINTS_MAX = 512,
    PATH_POINTS = 150,
    SAMPLES_A_POINT = 16, /* Limits the cost of a frame, however long the history is. */
    DOTS_ACROSS = 2,      /* A Braille character has two dots across and four down. */
    DOTS_DOWN = 4,
};

static double value_at(const struct series *series, size_t row)
{
    const struct history *history = series->history;
    int64_t value = history->values[row * (size_t)history->columns + (size_t)series->column];
    return (double)MAX_OF(value, 0);
}

static size_t row_count(const struct series *series)
{
    return series->column < 0 ? 0 : series->history->rows - series->first;
}

/* Writes at most `wanted` means of neighbouring rows, raises `top` to the highest, and returns how
 * many there are. */
static int take_points(const struct series *series, int wanted, double points[POINTS_MAX],
                       double *top)
{
    size_t rows = row_count(series);
    size_t count = MIN_OF((size_t)CLAMP(wanted, 0, POINTS_MAX), rows);
    for (size_t i = 0; i < count; i++) {
        size_t from = i * rows / count, to = (i + 1) * rows / count;
        double sum = 0;
        int samples = 0;
        for (size_t row = from; row < to; row += (to - from) / SAMPLES_A_POINT + 1, samples++)
            sum += value_at(series, series->first + row);
        points[i] = sum / samples;
        *top = MAX_OF(*top, points[i]);
    }
    return (int)count;
}

int plot_column_of(struct area area, const struct series *series, size_t row, bool as_lines)
{
    size_t each = as_lines ? DOTS_ACROSS : 1;
    size_t rows = row_count(series);
    size_t count = MIN_OF(MIN_OF((size_t)area.width * each, POINTS_MAX), rows);
    if (count == 0 || row < series->first || row - series->first >= rows)
        return -1;
    return area.x + (int)((row - series->first) * count / rows / each);
}

void plot_bar(struct area area, struct style style, double share)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const letters[] = {" ", "_", "_", ".", "-", "-", "=", "=", "#"};
    int most = area.height * 8 - 2; /* Leaves a gap under the chart above. */
    int eighths = MAX_OF((int)(share * most + 0.5), share > 0);
    for (; area.height > 0 && eighths > 0; eighths -= 8) {
        int level = MIN_OF(eighths, 8);
        draw_fill(area_take_bottom(&area, 1), style, draw_pick(blocks[level], letters[level]));
    }
}

void plot_bars(struct area area, const struct series *series, double least_top)
{
    double points[POINTS_MAX];
    double top = MAX_OF(least_top, 1);
    int count = take_points(series, area.width, points, &top);
    for (int i = 0; i < count; i++)
        plot_bar(area_take_left(&area, 1), series->style, points[i] / top);
}

/* An area's dots, counted from its bottom left. A character has the style of its latest dot. */
struct dots {
    struct area area;
    struct dot_cell {
        uint8_t bits;
        const struct series *series;
    } * cells;
};

struct dot {
    int x, y;
};

static struct dots dots_open(struct area area)
{
    return (struct dots){
        area, memory_new((size_t)area.width * (size_t)area.height, sizeof(struct dot_cell))};
}

static int dot_at(double share, int dot_count)
{
    return (int)(CLAMP(share, 0, 1) * (dot_count - 1) + 0.5);
}

static void dots_join(struct dots *dots, struct dot from, struct dot to,
                      const struct series *series)
{
    static const uint8_t bits[DOTS_ACROSS][DOTS_DOWN] = {{0x40, 0x04, 0x02, 0x01},
                                                         {0x80, 0x20, 0x10, 0x08}};
    int steps = MAX_OF(MAX_OF(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 1; i <= steps; i++) {
        int x = from.x + (to.x - from.x) * i / steps, y = from.y + (to.y - from.y) * i / steps;
        struct dot_cell *cell = &dots->cells[y / DOTS_DOWN * dots->area.width + x / DOTS_ACROSS];
        cell->bits |= bits[x % DOTS_ACROSS][y % DOTS_DOWN];
        cell->series = series;
    }
}

static void dots_close(struct dots *dots)
{
    enum { FIRST_BRAILLE = 0x2800 };
    struct area area = dots->area;
    for (int i = 0; i < area.width * area.height; i++) {
        const struct dot_cell *cell = &dots->cells[i];
        utf8proc_uint8_t text[5] = {0};
        utf8proc_encode_char(FIRST_BRAILLE + cell->bits, text);
        if (cell->bits)
            draw_glyph(area.x + i % area.width, area.y + area.height - 1 - i / area.width,
                       cell->series->style,
                       plot_has_dots() ? (const char *)text : cell->series->letter);
    }
    free(dots->cells);
}

int64_t plot_lines(struct area area, const struct series *series, int count)
{
    double points[POINTS_MAX];
    double top = 1;
    if (area_is_empty(area))
        return 0;
    for (int i = 0; i < count; i++)
        take_points(&series[i], area.width * DOTS_ACROSS, points, &top);
    struct dots dots = dots_open(area);
    for (int i = 0; i < count; i++) {
        int length = take_points(&series[i], area.width * DOTS_ACROSS, points, &top);
        struct dot last = {0};
        for (int x = 0; x < length; x++) {
            struct dot next = {x, dot_at(points[x] / top, area.height * DOTS_DOWN)};
            dots_join(&dots, x > 0 ? last : next, next, &series[i]);
            last = next;
        }
    }
    dots_close(&dots);
    return (int64_t)(top + 0.5);
}

struct extent plot_extent(const struct series *series)
{
    double points[POINTS_MAX];
    struct extent extent = {0};
    int count = take_points(series, PATH_POINTS, points, &extent.most);
    extent.least = extent.most;
    for (int i = 0; i < count; i++)
        extent.least = MIN_OF(extent.least, points[i]);
    return extent;
}

/* Turns points into shares of their own extent, or a cycle far from 0 would be a blot. */
static int take_shares(const struct series *series, double points[POINTS_MAX])
{
    struct extent extent = plot_extent(series);
    int count = take_points(series, PATH_POINTS, points, &extent.most);
    double span = extent.most - extent.least;
    for (int i = 0; i < count; i++)
        points[i] = span > 0 ? (points[i] - extent.least) / span : 0;
    return count;
}

void plot_against(struct area area, const struct series *across, const struct series *up)
{
    enum { NEWEST_POINTS = 15 };
    double xs[POINTS_MAX], ys[POINTS_MAX];
    int across_count = take_shares(across, xs), up_count = take_shares(up, ys);
    int count = MIN_OF(across_count, up_count);
    if (area_is_empty(area) || count == 0)
        return;
    const struct series faded = {.style = style_of(ROLE_FAINT), .letter = "."};
    struct dots dots = dots_open(area);
    struct dot last = {0};
    for (int i = 0; i < count; i++) {
        struct dot next = {dot_at(xs[i], area.width * DOTS_ACROSS),
                           dot_at(ys[i], area.height * DOTS_DOWN)};
        dots_join(&dots, i > 0 ? last : next, next, i >= count - NEWEST_POINTS ? up : &faded);
        last = next;
    }
    dots_close(&dots);
    draw_glyph(area.x + last.x / DOTS_ACROSS, area.y + area.height - 1 - last.y / DOTS_DOWN,
               style_of(ROLE_STRONG), draw_pick("●", "@"));
}
