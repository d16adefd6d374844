#include "tui/painters/life/life_view.h"

enum { TRACKER_COUNT = 8 };

struct life_view life_view_of(const struct scene *scene)
{
    const struct schema *schema = scene_schema(scene);
    const struct view *view = &scene->mirror->view;
    int worlds = schema->pace == PACE_FREE && scene_info(scene, "twin") && view->width > 1 ? 2 : 1;
    int64_t cap = scene_info(scene, "max_energy");
    int64_t start = scene_info(scene, "start_energy");
    return (struct life_view){
        .scene = scene,
        .view = view,
        .world_count = worlds,
        .size = {MAX_OF(view->width / worlds, 1), MAX_OF(view->height, 1)},
        .jungle = {scene_coordinate(scene, "jungle_x"), scene_coordinate(scene, "jungle_y"),
                   scene_coordinate(scene, "jungle_width"),
                   scene_coordinate(scene, "jungle_height")},
        .animal_kind = schema_kind(schema, "animal"),
        .predator_kind = schema_kind(schema, "predator"),
        .plant_kind = schema_kind(schema, "plant"),
        .energy_field = MAX_OF(schema_entity_field(schema, "energy"), 0),
        .genome_field = MAX_OF(schema_entity_field(schema, "genome"), 0),
        .marks_field = MAX_OF(schema_entity_field(schema, "marks"), 0),
        .thriving = cap > 0 ? cap : start + start / 2,
        .breeding = ((cap > 0 ? cap : start) + 1) / 2,
    };
}

static void name_in_world(char full[WORD_SIZE], int world, const char *name)
{
    text_format(full, WORD_SIZE, "%s%s", world > 0 ? "walled_" : "", name);
}

int64_t life_view_info(const struct life_view *life, int world, const char *name)
{
    char full[WORD_SIZE];
    name_in_world(full, world, name);
    return scene_info(life->scene, full);
}

int life_view_column(const struct life_view *life, int world, const char *name)
{
    char full[WORD_SIZE];
    name_in_world(full, world, name);
    int column = schema_column(scene_schema(life->scene), full);
    column_set used = history_column_set(&life->view->history, scene_schema(life->scene));
    return column_set_has(used, column) ? column : -1;
}

int64_t life_view_count(const struct life_view *life, int world, int kind)
{
    int64_t count = 0;
    for (size_t i = 0; i < life->view->entity_count; i++) {
        const struct entity *entity = &life->view->entities[i];
        count += entity->kind == kind && life_view_world_at(life, entity->at) == world;
    }
    return count;
}

int64_t life_view_latest(const struct life_view *life, int column)
{
    const struct history *history = &life->view->history;
    if (column < 0 || history->rows == 0)
        return -1;
    return history->values[(history->rows - 1) * (size_t)history->columns + (size_t)column];
}

int64_t life_view_tracker_value(const struct life_view *life, int slot, const char *name)
{
    char full[WORD_SIZE];
    text_format(full, sizeof full, "track%d_%s", slot, name);
    return scene_info(life->scene, full);
}

int life_view_find_tracker(const struct life_view *life, uint32_t id)
{
    for (int slot = 0; id != 0 && slot < TRACKER_COUNT; slot++) {
        if (life_view_tracker_value(life, slot, "id") == id)
            return slot;
    }
    return -1;
}

const struct entity *life_view_nearest_animal(const struct life_view *life, struct cell at,
                                              int reach, uint32_t after)
{
    const struct entity *best = NULL;
    int least = 2 * reach * reach;
    for (size_t i = 0; i < life->view->entity_count; i++) {
        const struct entity *entity = &life->view->entities[i];
        if ((entity->kind != life->animal_kind && entity->kind != life->predator_kind) ||
            life_view_world_at(life, entity->at) != life_view_world_at(life, at))
            continue;
        int across = entity->at.x - at.x;
        int down = entity->at.y - at.y;
        int distance = across * across + down * down;
        bool is_next = !best || (best->id <= after && entity->id > after);
        if (distance < least || (distance == least && is_next)) {
            best = entity;
            least = distance;
        }
    }
    return best;
}
