/* Charts of what was measured in a sweep, against one of the swept options. */
#include <stdlib.h>

#include "base/number.h"
#include "sim/report/plot.h"

/* A measure gets at most this many charts. The page's table has every combination. */
enum { CHARTS_MAX = 4 };

/* The axis with the most values. Among equals, a number makes a better x than a switch does. */
static int choose_axis(const struct sweep *sweep)
{
    int best = 0;
    for (int i = 1; i < sweep->count; i++) {
        const struct sweep_axis *axis = &sweep->axes[i], *rival = &sweep->axes[best];
        if (axis->count > rival->count ||
            (axis->count == rival->count && rival->spec->type == OPTION_SWITCH &&
             axis->spec->type != OPTION_SWITCH))
            best = i;
    }
    return best;
}

static int compare_points(const void *first, const void *second)
{
    const struct plot_point *a = first, *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

/* Fills a series with the combinations that differ only along the axis. `line` counts such sets. */
static void fill_series(struct plot *plot, int number, const struct sweep *sweep, int axis,
                        int line, const struct swept_measure *measure)
{
    const struct sweep_axis *along = &sweep->axes[axis];
    int stride = 1;
    for (int i = axis + 1; i < sweep->count; i++)
        stride *= sweep->axes[i].count;
    int first = line / stride * stride * along->count + line % stride;
    double unit = along->spec->type == OPTION_RATIO ? RATIO_ONE : 1;
    for (int i = 0; i < along->count; i++)
        plot_add(plot, number, (double)along->values[i] / unit,
                 measure->by_combination[first + i * stride]);

    struct plot_series *series = &plot->series[number];
    if (series->count > 1)
        qsort(series->points, series->count, sizeof *series->points, compare_points);
    char others[SWEEP_LABEL_SIZE];
    sweep_label(sweep, first, axis, others);
    text_format(series->name, sizeof series->name, "%s%s%s", measure->name,
                measure->name[0] && others[0] ? ", " : "", others);
}

void plot_sweep(struct web_page *page, const char *title, const char *y_label,
                const struct swept_measure *measures, int count)
{
    static const char *const switch_names[] = {"off", "on", NULL};
    const struct sweep *sweep = &page->args->sweep;
    int axis = choose_axis(sweep);
    const struct option_spec *spec = sweep->axes[axis].spec;
    const struct plot empty = {PLOT_POINTS,
                               title,
                               spec->name,
                               y_label,
                               spec->type != OPTION_RATIO,
                               spec->type == OPTION_SWITCH ? switch_names : NULL};
    int all_lines = sweep->combinations / sweep->axes[axis].count;
    int lines = MIN_OF(all_lines, CHARTS_MAX * PLOT_SERIES_MAX);
    bool share_a_chart = count * lines <= PLOT_SERIES_MAX;
    struct plot plot = empty;
    char full_title[PLOT_NAME_SIZE];
    for (int i = 0, used = 0; i < count * lines; i++) {
        struct swept_measure measure = measures[i / lines];
        if (!share_a_chart && measure.name[0]) {
            text_format(full_title, sizeof full_title, "%s, %s", title, measure.name);
            plot.title = full_title;
            measure.name = "";
        }
        fill_series(&plot, used++, sweep, axis, i % lines, &measure);
        bool ends_measure = (i + 1) % lines == 0;
        if (used == PLOT_SERIES_MAX || i + 1 == count * lines || (ends_measure && !share_a_chart)) {
            plot_finish(&plot, page);
            plot = empty;
            used = 0;
        }
    }
    if (lines < all_lines)
        page_element(page, "p class=\"quiet\"",
                     "%s: these are the first %d of %d lines. The table has them all.", title,
                     lines, all_lines);
}
