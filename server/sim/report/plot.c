#include "sim/report/plot.h"

#include <stdlib.h>

/* The picture's measures, in pixels at its natural size. */
enum {
    WIDTH = 520,
    LEFT = 66,
    RIGHT = WIDTH - 22,
    TOP = 44,
    BOTTOM = 254,
    LEGEND_TOP = BOTTOM + 66,
    LEGEND_ROW = 18,
    LETTER_WIDTH = 7,
    TICKS_WANTED = 5,
};

/* The first five are told apart with any common kind of colour blindness. */
static const char *const colors[PLOT_SERIES_MAX] = {"#1f8a5b", "#d9620f", "#2b6fc2", "#c2569b",
                                                    "#c99a06", "#45b5d6", "#7352b8", "#8a5a3b",
                                                    "#8fb032", "#4a5258"};

struct axis {
    double low, high, step; /* The ticks are the multiples of `step` from `low` to `high`. */
    int from, to;           /* Where `low` and `high` are drawn. */
};

struct drawing {
    const struct plot *plot;
    struct web_page *page;
    struct axis x, y;
    int series_count;
};

void plot_add(struct plot *plot, int series, double x, struct estimate y)
{
    struct plot_series *to = &plot->series[series];
    if (isnan(y.value))
        return;
    to->points = memory_reserve(to->points, &to->capacity, to->count + 1, sizeof *to->points);
    to->points[to->count++] = (struct plot_point){x, y};
}

/* Returns 1, 2 or 5 times a power of ten, whichever divides the span into about five. */
static double choose_step(double span)
{
    double rough = span / (double)TICKS_WANTED, power = pow(10, floor(log10(rough)));
    return power * (rough > 7 * power ? 10 : rough > 3 * power ? 5 : rough > 1.4 * power ? 2 : 1);
}

static double place(const struct axis *axis, double value)
{
    return axis->from + (value - axis->low) / (axis->high - axis->low) * (axis->to - axis->from);
}

static double bar_width(const struct plot_series *series)
{
    return series->count > 1 ? series->points[1].x - series->points[0].x : 1;
}

static void choose_axes(struct drawing *drawing)
{
    const struct plot *plot = drawing->plot;
    double left = plot->style == PLOT_LINES ? 0 : (double)INFINITY, right = -INFINITY, top = 0;
    for (const struct plot_series *series = plot->series; series < plot->series + PLOT_SERIES_MAX;
         series++) {
        for (size_t i = 0; i < series->count; i++) {
            left = fmin(left, series->points[i].x);
            right = fmax(right, series->points[i].x);
            top = fmax(top, series->points[i].y.high);
            drawing->series_count = (int)(series - plot->series) + 1;
        }
    }
    if (drawing->series_count == 0)
        return;
    if (plot->style == PLOT_BARS)
        right += bar_width(&plot->series[0]);
    double step = right > left && !plot->x_names ? choose_step(right - left) : 1;
    double margin = plot->x_names || right == left ? 0.5
                    : plot->style == PLOT_POINTS   ? (right - left) / 14
                                                   : 0;
    drawing->x = (struct axis){left - margin, right + margin,
                               plot->is_x_whole ? fmax(step, 1) : step, LEFT, RIGHT};
    top = top > 0 ? top : 1;
    step = fmax(choose_step(top), plot->style == PLOT_BARS ? 1 : 0);
    drawing->y = (struct axis){0, ceil(top / step - 1e-9) * step, step, BOTTOM, TOP};
}

/* Writes 2500 as it is, 25000 as "25k" and 2500000 as "2.5M", if the ticks are that far apart. */
static void tick_text(double value, double step, char text[FIELD_TEXT_SIZE])
{
    double unit = value == 0 ? 1 : step >= 5e5 ? 1e6 : step >= 5e3 ? 1e3 : 1;
    text_format(text, FIELD_TEXT_SIZE, "%.9g%s", value / unit + 0.0,
                unit > 1e3 ? "M"
                : unit > 1 ? "k"
                           : "");
}

static void put_label(struct web_page *page, double x, double y, const char *attributes,
                      const char *text)
{
    char tag[PLOT_NAME_SIZE];
    text_format(tag, sizeof tag, "text x=\"%.1f\" y=\"%.1f\" %s", x, y, attributes);
    page_element(page, tag, "%s", text);
}

static void draw_axes(const struct drawing *drawing)
{
    const struct plot *plot = drawing->plot;
    const struct axis *x = &drawing->x, *y = &drawing->y;
    struct web_page *page = drawing->page;
    char text[FIELD_TEXT_SIZE];
    for (int tick = 0; tick <= lround(y->high / y->step); tick++) {
        double at = place(y, tick * y->step);
        page_markup(page, "\n<path d=\"M%d %.1fH%d\" stroke=\"%s\"/>", LEFT, at, RIGHT,
                    tick == 0 ? "#8a948d" : "#e9e7df");
        tick_text(tick * y->step, y->step, text);
        put_label(page, LEFT - 8, at + 4, "text-anchor=\"end\"", text);
    }
    for (int64_t tick = llround(ceil(x->low / x->step - 1e-9));
         (double)tick <= x->high / x->step + 1e-9; tick++) {
        double at = place(x, (double)tick * x->step);
        page_markup(page, "\n<path d=\"M%.1f %dv5\" stroke=\"#8a948d\"/>", at, BOTTOM);
        tick_text((double)tick * x->step, x->step, text);
        if (plot->x_names) {
            int room = (int)((RIGHT - LEFT) / (x->high - x->low)) / LETTER_WIDTH;
            text_copy(text, sizeof text, plot->x_names[tick]);
            text[text_fit(text, room)] = '\0';
        }
        put_label(page, at, BOTTOM + 19, "text-anchor=\"middle\"", text);
    }
    put_label(page, (LEFT + RIGHT) / 2.0, BOTTOM + 40, "text-anchor=\"middle\" font-weight=\"600\"",
              plot->x_label);
    put_label(page, -(TOP + BOTTOM) / 2.0, 19,
              "text-anchor=\"middle\" font-weight=\"600\" transform=\"rotate(-90)\"",
              plot->y_label);
}

/* Where a point is across the chart. Points that share an x stand a little apart. */
static double across(const struct drawing *drawing, int series, double x)
{
    double gap = drawing->plot->style != PLOT_POINTS ? 0 : drawing->plot->x_names ? 16 : 4;
    return place(&drawing->x, x) + gap * (series - (drawing->series_count - 1) / 2.0);
}

static void draw_band(const struct drawing *drawing, int number)
{
    const struct plot_series *series = &drawing->plot->series[number];
    bool has_spread = false;
    for (size_t i = 0; i < series->count; i++)
        has_spread |= series->points[i].y.high > series->points[i].y.low;
    if (!has_spread)
        return;
    page_markup(drawing->page, "\n<polygon fill=\"%s\" fill-opacity=\"%.2f\" points=\"",
                colors[number], drawing->series_count > 4 ? 0.07 : 0.15);
    for (size_t i = 0; i < 2 * series->count; i++) {
        bool is_upper = i < series->count; /* Out along the upper edge, and back along the lower. */
        const struct plot_point *point = &series->points[is_upper ? i : 2 * series->count - 1 - i];
        page_markup(drawing->page, "%.1f,%.1f ", place(&drawing->x, point->x),
                    place(&drawing->y, is_upper ? point->y.high : point->y.low));
    }
    page_markup(drawing->page, "\"/>");
}

static void draw_line(const struct drawing *drawing, int number)
{
    const struct plot_series *series = &drawing->plot->series[number];
    page_markup(drawing->page,
                "\n<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\" "
                "stroke-linejoin=\"round\" points=\"",
                colors[number]);
    for (size_t i = 0; i < series->count; i++)
        page_markup(drawing->page, "%.1f,%.1f ", across(drawing, number, series->points[i].x),
                    place(&drawing->y, series->points[i].y.value));
    page_markup(drawing->page, "\"/>");
}

static void draw_point(const struct drawing *drawing, int number, const struct plot_point *point)
{
    double x = across(drawing, number, point->x);
    double low = place(&drawing->y, point->y.low), high = place(&drawing->y, point->y.high);
    page_markup(drawing->page,
                "\n<path d=\"M%.1f %.1fh6m-3 0V%.1fm-3 0h6\" fill=\"none\" stroke=\"%s\"/>"
                "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\" stroke=\"#fff\">"
                "<title>%.2f (%.2f to %.2f)</title></circle>",
                x - 3, low, high, colors[number], x, place(&drawing->y, point->y.value),
                colors[number], point->y.value, point->y.low, point->y.high);
}

static void draw_bar(const struct drawing *drawing, int number, const struct plot_point *point)
{
    double left = place(&drawing->x, point->x), top = place(&drawing->y, point->y.value);
    double right = place(&drawing->x, point->x + bar_width(&drawing->plot->series[number]));
    page_markup(drawing->page, "\n<path d=\"M%.1f %dV%.1fH%.1fV%dz\" fill=\"%s\"/>", left + 0.5,
                BOTTOM, top, right - 0.5, BOTTOM, colors[number]);
}

static void draw_series(const struct drawing *drawing, int number)
{
    const struct plot *plot = drawing->plot;
    const struct plot_series *series = &plot->series[number];
    if (plot->style != PLOT_BARS && !plot->x_names)
        draw_line(drawing, number);
    for (size_t i = 0; i < series->count; i++) {
        if (plot->style == PLOT_BARS)
            draw_bar(drawing, number, &series->points[i]);
        else if (plot->style == PLOT_POINTS || series->count == 1)
            draw_point(drawing, number, &series->points[i]);
    }
}

/* Flows the names into rows, and returns the picture's height. With no page it only measures. */
static int draw_legend(const struct drawing *drawing, struct web_page *page)
{
    enum { MARGIN = 16, KEY_WIDTH = 19, GAP = 12 };
    int x = MARGIN, y = LEGEND_TOP, height = LEGEND_TOP - GAP;
    for (int i = 0; i < drawing->series_count; i++) {
        const char *name = drawing->plot->series[i].name;
        int width = KEY_WIDTH + text_width(name) * LETTER_WIDTH;
        if (!name[0])
            continue;
        if (x > MARGIN && x + width > WIDTH) {
            x = MARGIN;
            y += LEGEND_ROW;
        }
        if (page) {
            page_markup(page, "\n<path d=\"M%d %dh14\" stroke=\"%s\" stroke-width=\"4\"/>", x,
                        y - 4, colors[i]);
            put_label(page, x + KEY_WIDTH, y, "", name);
        }
        x += width + GAP;
        height = y + GAP;
    }
    return height;
}

void plot_finish(struct plot *plot, struct web_page *page)
{
    struct drawing drawing = {plot, page};
    choose_axes(&drawing);
    if (drawing.series_count == 0)
        return;
    page_markup(page,
                "\n<figure><svg viewBox=\"0 0 %d %d\" role=\"img\" font-size=\"12\" "
                "font-family=\"system-ui,sans-serif\" fill=\"#56635b\">",
                WIDTH, draw_legend(&drawing, NULL));
    page_element(page, "title", "%s", plot->title);
    put_label(page, 12, 23, "font-size=\"15\" font-weight=\"600\" fill=\"#1f2a24\"", plot->title);
    draw_axes(&drawing);
    for (int i = 0; i < drawing.series_count && plot->style == PLOT_LINES; i++)
        draw_band(&drawing, i);
    for (int i = 0; i < drawing.series_count; i++)
        draw_series(&drawing, i);
    draw_legend(&drawing, page);
    page_markup(page, "\n</svg></figure>");
    for (int i = 0; i < drawing.series_count; i++)
        free(plot->series[i].points);
}
