/* The keeper's edits to a running world, each of which leaves a record for the charts. */
#include <inttypes.h>

#include "base/game_facts.h"
#include "games/life/state.h"

/* The cells of one world that a command covers. */
struct patch {
    struct world *world;
    struct cell centre; /* In the view's cells. */
    struct cell first, last;
    uint32_t count; /* How many animals or predators are added to it. */
};

/* Edits of one kind in one era and one world share a record. A full list drops its oldest. */
static void record(struct life *life, enum life_kind kind, struct cell at)
{
    int width = (int)life->options[LIFE_WIDTH];
    for (int i = life->edit_count; i-- > 0 && life->edits[i].turn == life->turn;) {
        if (life->edits[i].kind == kind && life->edits[i].at.x / width == at.x / width)
            return;
    }
    if (life->edit_count == EDITS_MAX)
        memmove(life->edits, life->edits + 1, (size_t)--life->edit_count * sizeof *life->edits);
    life->edits[life->edit_count++] =
        (struct edit){life->registry.next_id++, kind, at, (uint32_t)life->turn};
}

static bool read_patch(struct life *life, int64_t value, struct patch *patch, struct failure *why)
{
    int width = (int)life->options[LIFE_WIDTH], height = (int)life->options[LIFE_HEIGHT];
    int64_t radius = value / HAND_PLACES / HAND_PLACES;
    int x = (int)(value % HAND_PLACES), y = (int)(value / HAND_PLACES % HAND_PLACES);
    if (value < 0 || x >= width * life->world_count || y >= height)
        return failure_set(why, "that cell is not on the map");
    if (radius > HAND_RADIUS_MAX)
        return failure_set(why, "the hand reaches at most %d cells each way", HAND_RADIUS_MAX);
    *patch = (struct patch){
        .world = &life->worlds[x / width],
        .centre = cell_at(x, y),
        .first = cell_at((int)MAX_OF(x % width - radius, 0), (int)MAX_OF(y - radius, 0)),
        .last = cell_at((int)MIN_OF(x % width + radius, width - 1),
                        (int)MIN_OF(y + radius, height - 1)),
        .count = (uint32_t)(2 * radius + 1),
    };
    return true;
}

static struct cell random_cell(const struct patch *patch)
{
    struct rng *rng = &patch->world->rng;
    uint32_t across = rng_below(rng, (uint32_t)(patch->last.x - patch->first.x + 1));
    uint32_t down = rng_below(rng, (uint32_t)(patch->last.y - patch->first.y + 1));
    return cell_at(patch->first.x + (int)across, patch->first.y + (int)down);
}

/* A newcomer takes after a random native, since random genes would not last in an old world. */
static void add_animals(const struct patch *patch)
{
    struct world *world = patch->world;
    uint32_t natives = world->count;
    for (uint32_t i = 0; i < patch->count; i++) {
        struct animal animal = world_make_animal(world, random_cell(patch));
        if (natives > 0) {
            const struct animal *native = &world->animals[rng_below(&world->rng, natives)];
            animal.genome = native->genome;
            animal.vigilance = native->vigilance;
        }
        world_add_animal(world, &animal);
    }
}

static void add_predators(const struct patch *patch)
{
    for (uint32_t i = 0; i < patch->count; i++) {
        struct animal predator = world_make_predator(patch->world, random_cell(patch));
        world_add_predator(patch->world, &predator);
    }
}

/* Those that are taken away do not count among the dead, whose ages make the mean lifespan. */
static uint32_t take_away(const struct patch *patch, struct animal *animals, uint32_t count,
                          void (*forget)(struct world *world, const struct animal *animal))
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (cell_is_between(animals[i].at, patch->first, patch->last))
            forget(patch->world, &animals[i]);
        else
            animals[kept++] = animals[i];
    }
    return kept;
}

static void clear(const struct patch *patch)
{
    struct world *world = patch->world;
    world->count = take_away(patch, world->animals, world->count, world_forget_animal);
    world->predator_count =
        take_away(patch, world->predators, world->predator_count, world_note_death);
    world->energy = 0;
    for (uint32_t i = 0; i < world->count; i++)
        world->energy += world->animals[i].energy;
    for (int y = patch->first.y; y <= patch->last.y; y++) {
        for (int x = patch->first.x; x <= patch->last.x; x++) {
            if (*land_cell(&world->land, cell_at(x, y)) != LAND_PLANT)
                continue;
            *land_cell(&world->land, cell_at(x, y)) = LAND_BARE;
            land_lose_plant(&world->land, cell_at(x, y));
        }
    }
}

static bool spares_an_animal(const struct life *life, const struct patch *patch)
{
    for (const struct world *world = life->worlds; world < life->worlds + life->world_count;
         world++) {
        for (uint32_t i = 0; i < world->count; i++) {
            if (world != patch->world ||
                !cell_is_between(world->animals[i].at, patch->first, patch->last))
                return true;
        }
    }
    return false;
}

/* No edit may use up the ids that the next era needs. */
static bool has_ids_to_spare(const struct life *life, struct failure *why)
{
    enum { MOST_FOR_AN_EDIT = 1 << 22 };
    return life_ids_needed(life) + MOST_FOR_AN_EDIT <= UINT32_MAX ||
           failure_set(why, "the world is too old to change");
}

bool life_edit_area(struct life *life, enum life_command command, int64_t value,
                    struct failure *why)
{
    struct patch patch = {0};
    if (!has_ids_to_spare(life, why) || !read_patch(life, value, &patch, why))
        return false;
    int64_t limit = life_limits[life->host].animals;
    bool adds = command == LIFE_ADD_ANIMALS || command == LIFE_ADD_PREDATORS;
    if (adds && life_population(life) + patch.count > limit)
        return failure_set(why, "the world is limited to %" PRId64 " animals", limit);
    if (command == LIFE_CLEAR && !spares_an_animal(life, &patch))
        return failure_set(why, "that would leave no animal, and end the run");

    if (command == LIFE_SOW)
        land_sow(&patch.world->land, patch.first, patch.last, &life->registry.next_id);
    else if (command == LIFE_ADD_ANIMALS)
        add_animals(&patch);
    else if (command == LIFE_ADD_PREDATORS)
        add_predators(&patch);
    else
        clear(&patch);
    record(life, (enum life_kind)(LIFE_SOWING + (command - LIFE_SOW)), patch.centre);
    return true;
}

bool life_edit_option(struct life *life, const char *name, int64_t value, struct failure *why)
{
    int option =
        option_find((struct option_table){life_option_specs, LIFE_OPTION_COUNT}, name, why);
    int64_t options[LIFE_OPTION_COUNT];
    memcpy(options, life->options, sizeof options);
    options[option] = value;
    if (!has_ids_to_spare(life, why) || !life_check_options(options, life->host, why))
        return false;
    if (value == life->options[option])
        return true;
    life->options[option] = value;
    for (int i = 0; i < life->world_count; i++) {
        struct world *world = &life->worlds[i];
        world_set_rules(world, options);
        for (uint32_t j = 0; j < world->count; j++)
            world->animals[j].posture = POSTURE_GRAZING; /* Without vigilance, no era resets it. */
    }
    record(life, LIFE_OPTION_CHANGE, cell_at(0, 0));
    return true;
}
