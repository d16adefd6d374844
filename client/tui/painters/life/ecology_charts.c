/* Charts of predators and prey: both over time, and one against the other. */
#include <inttypes.h>

#include "tui/painters/life/life.h"

/* Over a whole run the waves would be too narrow to see. */
enum { ERAS_A_COLUMN = 12, PATH_ERAS = 450 };

static struct series recent(const struct life_view *life, int world, const char *name, size_t eras)
{
    bool is_prey = strcmp(name, "animals") == 0;
    struct series series = charts_series(life, world, name, is_prey ? HUE_GREEN : HUE_RED);
    series.first = series.history->rows - MIN_OF(series.history->rows, eras);
    series.letter = is_prey ? "o" : "x";
    return series;
}

static void draw_count(struct area *line, int64_t count, const struct series *series,
                       const char *label)
{
    draw_span(line, style_of(ROLE_STRONG), "%" PRId64 " ", count);
    draw_span(line, series->style, "%s%s", label, plot_has_dots() ? "" : "=");
    draw_span(line, series->style, "%s", plot_has_dots() ? "" : series->letter);
    area_take_left(line, 1);
}

void ecology_draw_populations(const struct life_view *life, int world, struct area area)
{
    size_t eras = (size_t)area.width * ERAS_A_COLUMN;
    struct series both[] = {recent(life, world, "animals", eras),
                            recent(life, world, "predators", eras)};
    struct area line = area_take_top(&area, 1);
    draw_count(&line, life_view_count(life, world, life->animal_kind), &both[0], "animals");
    draw_count(&line, life_view_count(life, world, life->predator_kind), &both[1],
               line.width > (int)strlen("100 predators=x") ? "predators" : "pred.");
    struct area foot = area_take_bottom(&area, area.height > 3);
    int64_t top = plot_lines(area, both, COUNT_OF(both));
    draw_span(&foot, style_of(ROLE_FAINT), "from era %zu, top %" PRId64, both[0].first, top);
    charts_draw_edits(life, world, &both[0], area, true);
}

static void draw_axis(struct area *line, int width, const struct series *series, const char *name,
                      const char *short_name)
{
    enum { WIDTH_FOR_NAMES = 36, WIDTH_FOR_FIGURES = 26 };
    struct extent extent = plot_extent(series);
    draw_span(line, series->style, "%s", width >= WIDTH_FOR_NAMES ? name : short_name);
    if (width >= WIDTH_FOR_FIGURES)
        draw_span(line, style_of(ROLE_FAINT), " %.0f-%.0f", extent.least, extent.most);
    area_take_left(line, 1);
}

void ecology_draw_cycle(const struct life_view *life, int world, struct area area)
{
    struct series animals = recent(life, world, "animals", PATH_ERAS);
    struct series predators = recent(life, world, "predators", PATH_ERAS);
    struct area line = area_take_top(&area, 1);
    draw_axis(&line, area.width, &predators, "↑predators", "↑pred");
    draw_axis(&line, area.width, &animals, "→animals", "→prey");
    area.width = MIN_OF(area.width, 5 * area.height);
    draw_fill(area_take_left(&area, 1), style_of(ROLE_FRAME), "│");
    plot_against(area, &animals, &predators);
}
