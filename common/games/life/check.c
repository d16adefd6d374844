/* Checks that the rules can safely go on from a view that came from the network or from a save. */
#include <stdlib.h>

#include "base/number.h"
#include "games/life/state.h"

static bool world_is_sound(const int64_t *info, int64_t turn, int64_t next_id)
{
    return is_within(info[WORLD_ERA], 0, turn) && is_within(info[WORLD_HELD], 0, 1) &&
           is_within(info[WORLD_DEAD], 0, next_id) &&
           is_within(info[WORLD_LIFESPANS], 0,
                     MIN_OF(info[WORLD_DEAD] * info[WORLD_ERA], VIEW_VALUE_MAX / 1024)) &&
           is_within(info[WORLD_MAGIC_COUNT], 0, MAGIC_TIMES) &&
           is_within(info[WORLD_MAGIC_ERA], 0, info[WORLD_ERA]);
}

static bool tracker_is_sound(const int64_t *info, int64_t turn, int64_t next_id)
{
    return is_within(info[TRACKED_ID], 0, next_id - 1) && is_within(info[TRACKED_SINCE], 0, turn) &&
           is_within(info[TRACKED_CHILDREN], 0, turn) &&
           is_within(info[TRACKED_DESCENDANTS], 0, next_id) &&
           is_within(info[TRACKED_DIED], 0, turn) &&
           (info[TRACKED_ID] == 0 || genome_field_is_valid(info[TRACKED_GENOME]));
}

static bool info_is_sound(const struct view *view)
{
    int64_t next_id = view->info[LIFE_INFO_NEXT_ID];
    bool sound = is_within(next_id, 1, UINT32_MAX) &&
                 is_within(view->info[LIFE_INFO_NEXT_TRACKER], 0, TRACKER_COUNT - 1);
    for (int i = 0; i < LIFE_WORLDS_MAX; i++)
        sound = sound && world_is_sound(life_world_info(view, i), view->turn, next_id);
    for (int i = 0; i < TRACKER_COUNT; i++)
        sound = sound && tracker_is_sound(life_tracker_info(view, i), view->turn, next_id);
    return sound;
}

static bool animal_is_sound(const struct view *view, const struct entity *animal,
                            int64_t most_energy)
{
    const int64_t *fields = animal->fields;
    int64_t era = life_world_info(view, animal->at.x >= view->info[LIFE_WIDTH])[WORLD_ERA];
    return is_within(fields[ANIMAL_ENERGY], 1, most_energy) &&
           is_within(fields[ANIMAL_HEADING], 0, HEADING_COUNT - 1) &&
           is_within(fields[ANIMAL_BORN], 0, era) && is_within(fields[ANIMAL_CHILDREN], 0, era) &&
           genome_field_is_valid(fields[ANIMAL_GENOME]) &&
           is_within(fields[ANIMAL_MARKS], 0, (1 << TRACKER_COUNT) - 1);
}

static bool entity_is_sound(const struct view *view, const struct entity *entity)
{
    const int64_t *fields = entity->fields;
    int64_t cap = view->info[LIFE_MAX_ENERGY];
    if (entity->kind == LIFE_ANIMAL)
        return animal_is_sound(view, entity, cap ? cap : LIFE_ENERGY_MAX) &&
               is_within(fields[ANIMAL_VIGILANCE], 0, VIGILANCE_STEPS * VIGILANCE_HUNDREDTHS) &&
               fields[ANIMAL_VIGILANCE] % VIGILANCE_HUNDREDTHS == 0;
    if (entity->kind == LIFE_PREDATOR)
        return animal_is_sound(view, entity, LIFE_ENERGY_MAX) &&
               is_within(fields[ANIMAL_REST], 0, life_option_specs[LIFE_PREDATOR_REST].max);
    return entity->kind == LIFE_PLANT ||
           (entity->kind <= LIFE_OPTION_CHANGE && is_within(fields[ANIMAL_BORN], 0, view->turn));
}

/* It also counts the entities of each kind, with every kind of edit counted as LIFE_SOWING. */
static bool entities_are_sound(const struct view *view, int64_t counts[LIFE_SOWING + 1])
{
    bool *has_plant = memory_new((size_t)view->width * (size_t)view->height, sizeof(bool));
    uint32_t last_id = 0;
    size_t checked = 0;
    for (; checked < view->entity_count; checked++) {
        const struct entity *entity = &view->entities[checked];
        if (entity->id <= last_id || entity->id >= view->info[LIFE_INFO_NEXT_ID] ||
            !cell_inside(entity->at, view->width, view->height) || !entity_is_sound(view, entity))
            break;
        bool *planted = &has_plant[cell_index(entity->at, view->width)];
        if (entity->kind == LIFE_PLANT && *planted)
            break;
        *planted |= entity->kind == LIFE_PLANT;
        last_id = entity->id;
        counts[MIN_OF(entity->kind, LIFE_SOWING)]++;
    }
    free(has_plant);
    return checked == view->entity_count && counts[LIFE_SOWING] <= EDITS_MAX;
}

/* A match that is not over has passed `end_if_finished`, which is what makes the next era safe. */
static bool can_go_on(const struct view *view, int64_t animals, int64_t predators,
                      struct life_limits limits)
{
    int64_t each = view->info[LIFE_JUNGLE_PLANTS] + view->info[LIFE_STEPPE_PLANTS] + MAGIC_ANIMALS;
    int64_t ids = animals / 2 + predators + (view->info[LIFE_TWIN] ? 2 * each - 1 : each);
    return is_within(animals, 1, limits.animals - predators) && view->turn < limits.eras &&
           view->info[LIFE_INFO_NEXT_ID] + ids <= UINT32_MAX;
}

static bool has_columns_for(const struct history *history, int worlds)
{
    if (history->early_columns == 0)
        return history->columns == worlds * STATISTIC_COUNT;
    return history->early_columns == worlds * STATISTIC_COUNT &&
           history->columns == LIFE_FIRST_LATER_COLUMN + worlds * LATER_STATISTIC_COUNT;
}

bool life_check_view(const struct view *view, struct failure *why)
{
    if (view->info_count < LIFE_INFO_ECOLOGY || view->seat_count != 1)
        return failure_set(why, "this is not a world of Life");
    int64_t options[LIFE_OPTION_COUNT];
    life_options_of(view, options);
    if (!life_check_options(options, HOST_ROOM, why))
        return false;
    struct life_limits limits = life_limits[HOST_ROOM];
    int worlds = view->info[LIFE_TWIN] ? 2 : 1;
    if (view->width != view->info[LIFE_WIDTH] * worlds || view->height != view->info[LIFE_HEIGHT])
        return failure_set(why, "the world is not of the size that its options say");
    if (!is_within(view->turn, 0, limits.eras) || !info_is_sound(view))
        return failure_set(why, "the world's records are out of range");
    if (!has_columns_for(&view->history, worlds) ||
        !is_within((int64_t)view->history.rows, 1, view->turn + 1))
        return failure_set(why, "the world's history does not match its age");
    int64_t counts[LIFE_SOWING + 1] = {0};
    if (!entities_are_sound(view, counts))
        return failure_set(why, "the world has an impossible plant or animal");
    if (counts[LIFE_ANIMAL] > CENSUS_CARRIERS_MAX ||
        (!view_is_over(view) &&
         !can_go_on(view, counts[LIFE_ANIMAL], counts[LIFE_PREDATOR], limits)))
        return failure_set(why, "the world is past its limits");
    return true;
}
