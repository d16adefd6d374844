/* Shows the details of the picked animal, and of its family if it is tracked. */
#include <inttypes.h>

#include "tui/painters/life/life.h"

int animal_card_rows(int width)
{
    return 6 + charts_genome_rows(width);
}

static void draw_figure(struct area *line, const char *label, int64_t value)
{
    draw_span(line, style_of(ROLE_FAINT), "%s ", label);
    draw_span(line, style_of(ROLE_STRONG), "%" PRId64, value);
    area_take_left(line, 2);
}

static void draw_living(const struct life_view *life, const struct entity *animal, struct area area)
{
    int64_t energy = animal->fields[life->energy_field];
    struct area line = area_take_top(&area, 1);
    draw_figure(&line, "energy", energy);
    if (animal->kind == life->animal_kind && scene_info(life->scene, "vigilance"))
        draw_span_right(&line, style_coloured(colour_of(HUE_VIOLET)), " watch %" PRId64 "%%",
                        scene_entity_value(life->scene, animal, "vigilance"));
    else if (scene_entity_value(life->scene, animal, "rest") > 0)
        draw_span_right(&line, style_of(ROLE_FAINT), " resting");
    line.width = MIN_OF(line.width, 20);
    draw_bar(line, style_coloured(board_energy_colour(life, energy)), energy, life->thriving);

    int64_t era = life_view_info(life, life_view_world_at(life, animal->at), "era");
    line = area_take_top(&area, 1);
    draw_figure(&line, "age", era - scene_entity_value(life->scene, animal, "born"));
    draw_figure(&line, "children", scene_entity_value(life->scene, animal, "children"));
}

static void draw_dead(const struct life_view *life, const struct entity *animal, int tracker,
                      struct area area)
{
    if (tracker < 0) {
        draw_text(area, style_of(ROLE_BAD), "has died");
        return;
    }
    int64_t died = life_view_tracker_value(life, tracker, "died");
    draw_text(area_take_top(&area, 1), style_of(ROLE_BAD), "died in era %" PRId64, died);
    draw_figure(&area, "aged", died - scene_entity_value(life->scene, animal, "born"));
}

static void draw_family(const struct life_view *life, int tracker, struct area area)
{
    draw_text(area_take_top(&area, 1), style_coloured(colour_of(HUE_ORANGE)),
              "tracked since era %" PRId64, life_view_tracker_value(life, tracker, "since"));
    const char *const names[] = {"children", "descendants"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct area line = area_take_top(&area, 1);
        area_take_left(&line, 2);
        draw_figure(&line, names[i], life_view_tracker_value(life, tracker, names[i]));
    }
}

void animal_card_draw(const struct camera *camera, const struct life_view *life, struct area area)
{
    static const char *const headings[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const struct entity *animal = &camera->picked;
    bool alive = view_find(life->view, animal->id) != NULL;
    int tracker = life_view_find_tracker(life, animal->id);

    struct area line = area_take_top(&area, 1);
    draw_span(&line, style_tile(colour_of(HUE_YELLOW)), " %s %" PRIu32 " ",
              animal->kind == life->predator_kind ? "predator" : "animal", animal->id);
    if (alive) {
        uint64_t heading = (uint64_t)scene_entity_value(life->scene, animal, "heading");
        draw_span(&line, style_of(ROLE_FAINT), " facing %s",
                  headings[heading % COUNT_OF(headings)]);
        draw_living(life, animal, area_take_top(&area, 2));
    } else {
        draw_dead(life, animal, tracker, area_take_top(&area, 2));
    }
    charts_draw_genome(&area, animal->fields[life->genome_field]);

    if (tracker >= 0) {
        draw_family(life, tracker, area);
    } else if (alive && !scene_is_replay(life->scene)) {
        draw_span(&area, style_of(ROLE_KEY), "f");
        draw_span(&area, style_of(ROLE_FAINT), " tracks its family");
    }
}
