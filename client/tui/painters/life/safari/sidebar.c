/* Beside a safari's board: the player's energy, the scores, how the prey evolve, a map and a
 * legend. */
#include <inttypes.h>

#include "tui/painters/life/safari/safari.h"

enum { LEGEND_ROWS = 2, CHART_ROWS_MAX = 6, MAP_ROWS_MIN = 4, CHART_TOP_PERCENT = 40 };

int64_t safari_first_vigilance(const struct life_view *life)
{
    int column = life_view_column(life, 0, "mean_vigilance");
    const struct history *history = &life->view->history;
    return column >= 0 && history->rows > 0 ? MAX_OF(history->values[column], 0) : 0;
}

int64_t safari_vigilance(const struct life_view *life)
{
    int64_t latest = life_view_latest(life, life_view_column(life, 0, "mean_vigilance"));
    return MAX_OF(latest, 0);
}

static void draw_energy(const struct scene *scene, int seat, struct area line)
{
    if (scene->mirror->view.seats[seat].length == 0) {
        draw_text(line, style_of(ROLE_BAD), "starved: back in %" PRId64 " s",
                  1 + MIN_OF(scene_seat_value(scene, seat, "returns_in"), INT32_MAX) *
                          CLAMP(scene_info(scene, "delay"), 0, INTERVAL_MAX_MS) / 1000);
        return;
    }
    draw_span(&line, style_of(ROLE_FAINT), "energy ");
    draw_bar(line,
             safari_is_starving(scene, seat) ? style_of(ROLE_BAD)
                                             : style_coloured(colour_of_seat(seat)),
             scene_seat_value(scene, seat, "energy"), 2 * scene_info(scene, "start_energy"));
}

static void draw_score(const struct scene *scene, int seat, struct area line)
{
    struct style style = style_coloured(colour_of_seat(seat));
    const struct player *player = scene_player(scene, seat);
    if (seat == safari_followed_seat(scene))
        style = style_with(style, EFFECT_BOLD);
    draw_span(&line, style_tile(colour_of_seat(seat)), "%d", seat + 1);
    draw_span_right(&line, style_of(ROLE_STRONG), " %" PRId64,
                    scene->mirror->view.seats[seat].score);
    draw_span(&line, style, " %s%s", player->name[0] ? player->name : "a player",
              player->stand_in ? " (away)" : "");
}

/* The best come first. */
static void draw_scores(const struct scene *scene, struct area *area)
{
    const struct view *view = &scene->mirror->view;
    for (unsigned drawn = 0;;) {
        int best = SEAT_NONE;
        for (int seat = 0; seat < view->seat_count; seat++) {
            if (!(drawn >> seat & 1U) && safari_is_playing(scene, seat) &&
                (best == SEAT_NONE || view->seats[seat].score > view->seats[best].score))
                best = seat;
        }
        if (best == SEAT_NONE)
            return;
        drawn |= 1U << best;
        draw_score(scene, best, area_take_top(area, 1));
    }
}

static void draw_evolution(const struct life_view *life, struct area area)
{
    struct series series = charts_series(life, 0, "mean_vigilance", HUE_VIOLET);
    struct area line = area_take_top(&area, 1);
    series.style = safari_animal_style(safari_vigilance(life));
    draw_span(&line, style_of(ROLE_FAINT), "prey on watch %" PRId64 "%%→",
              safari_first_vigilance(life));
    draw_span(&line, series.style, "%" PRId64 "%%", safari_vigilance(life));
    plot_bars(area, &series, CHART_TOP_PERCENT);
}

static void draw_legend(const struct life_view *life, struct area area)
{
    static const struct {
        int vigilance;
        const char *name;
    } sorts[] = {{0, "easy"}, {WARY_PERCENT, "wary"}, {VERY_WARY_PERCENT, "shy"}};
    struct area line = area_take_top(&area, 1);
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        draw_span(&line, safari_animal_style(sorts[i].vigilance), "%s",
                  safari_animal_glyph(sorts[i].vigilance));
        draw_span(&line, style_of(ROLE_FAINT), " %s%s", sorts[i].name, i < 2 ? " " : "");
    }
    draw_span(&area, style_coloured(colour_of(HUE_RED)), "%s", draw_pick("▲", "X"));
    draw_span(&area, style_of(ROLE_FAINT), " wild ");
    draw_span(&area, (struct style){colour_of(HUE_GREEN), life_ground_colour(true)}, ":");
    draw_span(&area, style_of(ROLE_FAINT),
              scene_info(life->scene, "refuge") ? " refuge" : " jungle");
}

void safari_draw_sidebar(const struct scene *scene, const struct life_view *life, struct area area)
{
    int seat = safari_followed_seat(scene);
    if (seat != SEAT_NONE)
        draw_energy(scene, seat, area_take_top(&area, 1));
    draw_scores(scene, &area);
    area_take_top(&area, area.height > 12);
    draw_legend(life, area_take_bottom(&area, LEGEND_ROWS));

    int map_rows = MIN_OF(area.width * life->size.height / (2 * life->size.width), area.height - 4);
    if (map_rows >= MAP_ROWS_MIN)
        safari_draw_map(scene, life, area_take_bottom(&area, map_rows));
    if (scene_info(scene, "vigilance"))
        draw_evolution(life, area_take_top(&area, CLAMP(area.height - 1, 2, CHART_ROWS_MAX)));
    draw_text(area, style_of(ROLE_FAINT), "%" PRId64 " prey, %" PRId64 " predators",
              life_view_count(life, 0, life->animal_kind),
              life_view_count(life, 0, life->predator_kind));
}
