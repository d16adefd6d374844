/* Converts a match to a view, and a checked view to a match. */
#include <limits.h>
#include <stdlib.h>

#include "games/life/state.h"

/* Where to find a plant (by its cell), or anything else (by its place in its list). */
struct entity_ref {
    uint32_t id;
    uint32_t index : 28;
    uint32_t kind : 3;
    uint32_t world : 1;
};

static struct entity_ref ref_to(uint32_t id, uint32_t index, enum life_kind kind, bool second)
{
    return (struct entity_ref){id, index & 0xfffffff, kind & 7, second};
}

static size_t list_world(const struct world *world, bool second, struct entity_ref *list)
{
    size_t count = 0;
    for (uint32_t i = 0; i < world->count; i++)
        list[count++] = ref_to(world->animals[i].id, i, LIFE_ANIMAL, second);
    for (uint32_t i = 0; i < world->predator_count; i++)
        list[count++] = ref_to(world->predators[i].id, i, LIFE_PREDATOR, second);
    const struct land *land = &world->land;
    for (uint32_t i = 0; i < (uint32_t)(land->width * land->height); i++) {
        if (land->cells[i] == LAND_PLANT)
            list[count++] = ref_to(land->plant_ids[i], i, LIFE_PLANT, second);
    }
    return count;
}

/* One pass of a radix sort. A room sorts for every frame, and qsort is several times slower. */
static void sort_by_byte(const struct entity_ref *from, struct entity_ref *to, size_t count,
                         int byte)
{
    size_t starts[UCHAR_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(from[i].id >> byte * CHAR_BIT) + 1]++;
    for (int value = 0; value <= UCHAR_MAX; value++)
        starts[value + 1] += starts[value];
    for (size_t i = 0; i < count; i++)
        to[starts[(uint8_t)(from[i].id >> byte * CHAR_BIT)]++] = from[i];
}

static void show_entity(const struct life *life, struct entity_ref ref, struct view *view)
{
    const struct world *world = &life->worlds[ref.world];
    int width = world->land.width;
    int left = ref.world ? width : 0;
    if (ref.kind > LIFE_PREDATOR) {
        const struct edit *edit = &life->edits[ref.index];
        view_add_entity(view, ref.id, ref.kind, edit->at)->fields[ANIMAL_BORN] = edit->turn;
        return;
    }
    if (ref.kind == LIFE_PLANT) {
        int index = (int)ref.index;
        view_add_entity(view, ref.id, LIFE_PLANT, cell_at(left + index % width, index / width));
        return;
    }
    bool is_predator = ref.kind == LIFE_PREDATOR;
    const struct animal *animal = &(is_predator ? world->predators : world->animals)[ref.index];
    struct cell at = cell_at(left + animal->at.x, animal->at.y);
    int64_t *fields = view_add_entity(view, ref.id, ref.kind, at)->fields;
    fields[ANIMAL_ENERGY] = animal->energy;
    fields[ANIMAL_HEADING] = animal->heading;
    fields[ANIMAL_BORN] = animal->born;
    fields[ANIMAL_CHILDREN] = animal->children;
    fields[ANIMAL_GENOME] = genome_to_field(animal->genome);
    fields[ANIMAL_MARKS] = animal->marks;
    if (is_predator)
        fields[ANIMAL_REST] = animal->rest;
    else
        fields[ANIMAL_VIGILANCE] = animal->vigilance * VIGILANCE_HUNDREDTHS;
}

void life_show_entities(const struct life *life, struct view *view)
{
    size_t count = (size_t)(life_population(life) + life->edit_count);
    for (int i = 0; i < life->world_count; i++)
        count += life->worlds[i].land.plant_count;
    struct entity_ref *list = memory_new(2 * count, sizeof *list);
    struct entity_ref *spare = list + count;
    size_t listed = 0;
    for (int i = 0; i < life->world_count; i++)
        listed += list_world(&life->worlds[i], i == 1, list + listed);
    for (uint32_t i = 0; i < (uint32_t)life->edit_count; i++)
        list[listed++] = ref_to(life->edits[i].id, i, life->edits[i].kind, false);
    for (int byte = 0; byte < (int)sizeof list->id; byte += 2) {
        sort_by_byte(list, spare, count, byte);
        sort_by_byte(spare, list, count, byte + 1);
    }
    for (size_t i = 0; i < count; i++)
        show_entity(life, list[i], view);
    free(list);
}

static void show_world(const struct world *world, bool held, int64_t *info)
{
    info[WORLD_ERA] = world->era;
    info[WORLD_HELD] = held;
    info[WORLD_DEAD] = world->dead;
    info[WORLD_LIFESPANS] = world->lifespans;
    info[WORLD_MAGIC_COUNT] = world->magic_count;
    info[WORLD_MAGIC_ERA] = world->magic_era;
}

static void show_tracker(const struct tracker *tracker, int64_t *info)
{
    info[TRACKED_ID] = tracker->id;
    info[TRACKED_SINCE] = tracker->since;
    info[TRACKED_CHILDREN] = tracker->children;
    info[TRACKED_DESCENDANTS] = tracker->descendants;
    info[TRACKED_DIED] = tracker->died;
    info[TRACKED_GENOME] = tracker->id ? genome_to_field(tracker->genome) : 0;
}

void life_show(const void *state, struct view *view)
{
    const struct life *life = state;
    const struct land *land = &life->worlds[0].land;
    view_begin(view, land->width * life->world_count, land->height, 1, LIFE_INFO_COUNT);
    view->turn = life->turn;
    view->result = life->result;
    view->history.values = life->history;
    view->history.rows = life->rows;
    view->history.columns = life_columns(life);
    if (!life->lacks_later_columns)
        view->history.early_columns = life->world_count * STATISTIC_COUNT;

    life_show_options(life->options, view);
    view->info[LIFE_INFO_JUNGLE_X] = land->jungle_corner.x;
    view->info[LIFE_INFO_JUNGLE_Y] = land->jungle_corner.y;
    view->info[LIFE_INFO_JUNGLE_WIDTH] = land->jungle_size.x;
    view->info[LIFE_INFO_JUNGLE_HEIGHT] = land->jungle_size.y;
    view->info[LIFE_INFO_NEXT_ID] = life->registry.next_id;
    view->info[LIFE_INFO_NEXT_TRACKER] = life->registry.next_tracker;
    for (int i = 0; i < life->world_count; i++)
        show_world(&life->worlds[i], life->held[i], life_world_info(view, i));
    for (int i = 0; i < TRACKER_COUNT; i++)
        show_tracker(&life->registry.trackers[i], life_tracker_info(view, i));
    life_show_entities(life, view);
}

static void restore_world(struct world *world, bool *held, const int64_t *info)
{
    world->era = (uint32_t)info[WORLD_ERA];
    *held = info[WORLD_HELD];
    world->dead = info[WORLD_DEAD];
    world->lifespans = info[WORLD_LIFESPANS];
    world->magic_count = (uint32_t)info[WORLD_MAGIC_COUNT];
    world->magic_era = (uint32_t)info[WORLD_MAGIC_ERA];
}

static struct tracker tracker_from(const int64_t *info)
{
    return (struct tracker){
        .id = (uint32_t)info[TRACKED_ID],
        .since = (uint32_t)info[TRACKED_SINCE],
        .children = (uint32_t)info[TRACKED_CHILDREN],
        .descendants = (uint32_t)info[TRACKED_DESCENDANTS],
        .died = (uint32_t)info[TRACKED_DIED],
        .genome = genome_from_field(info[TRACKED_GENOME]),
    };
}

static void restore_entity(struct life *life, const struct entity *entity)
{
    int width = (int)life->options[LIFE_WIDTH];
    struct world *world = &life->worlds[entity->at.x / width];
    struct cell at = cell_at(entity->at.x % width, entity->at.y);
    if (entity->kind == LIFE_PLANT) {
        land_place_plant(&world->land, at, entity->id);
        return;
    }
    if (entity->kind > LIFE_PREDATOR) {
        life->edits[life->edit_count++] = (struct edit){entity->id, entity->kind, entity->at,
                                                        (uint32_t)entity->fields[ANIMAL_BORN]};
        return;
    }
    struct animal animal = {
        .id = entity->id,
        .at = at,
        .energy = (int32_t)entity->fields[ANIMAL_ENERGY],
        .heading = (uint8_t)entity->fields[ANIMAL_HEADING],
        .born = (uint32_t)entity->fields[ANIMAL_BORN],
        .children = (uint32_t)entity->fields[ANIMAL_CHILDREN],
        .genome = genome_from_field(entity->fields[ANIMAL_GENOME]),
        .marks = (uint8_t)entity->fields[ANIMAL_MARKS],
    };
    if (entity->kind == LIFE_PREDATOR) {
        animal.rest = (uint8_t)entity->fields[ANIMAL_REST];
        world_add_predator(world, &animal);
    } else {
        animal.vigilance = (uint8_t)(entity->fields[ANIMAL_VIGILANCE] / VIGILANCE_HUNDREDTHS);
        world_add_animal(world, &animal);
    }
}

void *life_from_view(const struct view *view, uint64_t seed)
{
    int64_t options[LIFE_OPTION_COUNT];
    life_options_of(view, options);
    struct life *life = life_new(options, seed, HOST_ROOM);
    life->lacks_later_columns = view->history.early_columns == 0;
    life->turn = view->turn;
    life->result = view->result;
    life->registry.next_id = (uint32_t)view->info[LIFE_INFO_NEXT_ID];
    life->registry.next_tracker = (int)view->info[LIFE_INFO_NEXT_TRACKER];
    for (int i = 0; i < TRACKER_COUNT; i++)
        life->registry.trackers[i] = tracker_from(life_tracker_info(view, i));
    for (size_t i = 0; i < view->entity_count; i++)
        restore_entity(life, &view->entities[i]);
    for (int i = 0; i < life->world_count; i++) {
        restore_world(&life->worlds[i], &life->held[i], life_world_info(view, i));
        land_list_bare_cells(&life->worlds[i].land);
    }
    life->rows = view->history.rows;
    life->history_capacity = life->rows * (size_t)life_columns(life);
    life->history = memory_copy(view->history.values, life->history_capacity * sizeof(int64_t));
    return life;
}
