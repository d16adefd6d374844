#include "tui/painters/life/card.h"

#include <inttypes.h>

#include "tui/painters/life/board.h"
#include "tui/painters/life/charts.h"

int card_rows(int width)
{
    return 6 + charts_genome_rows(width);
}

static void draw_figure(struct area *line, const char *label, int64_t value)
{
    draw_span(line, style_of(ROLE_FAINT), "%s ", label);
    draw_span(line, style_of(ROLE_STRONG), "%" PRId64, value);
    area_take_left(line, 2);
}

static void draw_living(const struct survey *survey, const struct entity *animal, struct area area)
{
    int64_t energy = animal->fields[survey->energy_field];
    struct area line = area_take_top(&area, 1);
    draw_figure(&line, "energy", energy);
    line.width = MIN_OF(line.width, 20);
    draw_bar(line, style_ink(board_energy_colour(survey, energy)), energy, survey->thriving);

    int64_t era = survey_info(survey, survey_world_at(survey, animal->at), "era");
    line = area_take_top(&area, 1);
    draw_figure(&line, "age", era - scene_entity_value(survey->scene, animal, "born"));
    draw_figure(&line, "children", scene_entity_value(survey->scene, animal, "children"));
}

static void draw_dead(const struct survey *survey, const struct entity *animal, int tracker,
                      struct area area)
{
    if (tracker < 0) {
        draw_text(area, style_of(ROLE_BAD), "has died");
        return;
    }
    int64_t died = survey_tracked(survey, tracker, "died");
    draw_text(area_take_top(&area, 1), style_of(ROLE_BAD), "died in era %" PRId64, died);
    draw_figure(&area, "aged", died - scene_entity_value(survey->scene, animal, "born"));
}

static void draw_family(const struct survey *survey, int tracker, struct area area)
{
    draw_text(area_take_top(&area, 1), style_ink(colour_of(HUE_ORANGE)),
              "tracked since era %" PRId64, survey_tracked(survey, tracker, "since"));
    const char *const names[] = {"children", "descendants"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct area line = area_take_top(&area, 1);
        area_take_left(&line, 2);
        draw_figure(&line, names[i], survey_tracked(survey, tracker, names[i]));
    }
}

void card_draw(const struct lens *lens, const struct survey *survey, struct area area)
{
    static const char *const headings[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const struct entity *animal = &lens->picked;
    bool alive = view_find(survey->view, animal->id) != NULL;
    int tracker = survey_tracker(survey, animal->id);

    struct area line = area_take_top(&area, 1);
    draw_span(&line, style_tile(colour_of(HUE_YELLOW)), " animal %" PRIu32 " ", animal->id);
    if (alive) {
        uint64_t heading = (uint64_t)scene_entity_value(survey->scene, animal, "heading");
        draw_span(&line, style_of(ROLE_FAINT), " facing %s",
                  headings[heading % COUNT_OF(headings)]);
        draw_living(survey, animal, area_take_top(&area, 2));
    } else {
        draw_dead(survey, animal, tracker, area_take_top(&area, 2));
    }
    charts_draw_genome(&area, animal->fields[survey->genome_field]);

    if (tracker >= 0) {
        draw_family(survey, tracker, area);
    } else if (alive && survey->scene->session) {
        draw_span(&area, style_of(ROLE_KEY), "f");
        draw_span(&area, style_of(ROLE_FAINT), " tracks its family");
    }
}
