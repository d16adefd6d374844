/* Making a world, keeping its animals, and its statistics. The rules are in era.c,
 * eat_and_breed.c and predators.c. */
#include "games/life/world.h"

#include <assert.h>
#include <stdlib.h>

#include "base/number.h"

enum { SPARE = 8, FIRST_VIGILANCE_MAX = VIGILANCE_STEPS / 5 };

static struct world_rules rules_from(const int64_t *options, bool wrap)
{
    int32_t start = (int32_t)options[LIFE_START_ENERGY];
    int32_t cap = (int32_t)options[LIFE_MAX_ENERGY];
    return (struct world_rules){
        .bounds = {(int)options[LIFE_WIDTH], (int)options[LIFE_HEIGHT], wrap},
        .start_energy = cap ? MIN_OF(start, cap) : start,
        .move_energy = (int32_t)options[LIFE_MOVE_ENERGY],
        .plant_energy = (int32_t)options[LIFE_PLANT_ENERGY],
        .most_energy = cap ? cap : LIFE_ENERGY_MAX,
        .breeding_energy = ((cap ? cap : start) + 1) / 2,
        .plants[ZONE_JUNGLE] = (uint32_t)options[LIFE_JUNGLE_PLANTS],
        .plants[ZONE_STEPPE] = (uint32_t)options[LIFE_STEPPE_PLANTS],
        .predator_move_energy = (int32_t)options[LIFE_PREDATOR_MOVE_ENERGY],
        .meal_energy = (int32_t)options[LIFE_MEAL_ENERGY],
        .predator_sight = (int)options[LIFE_PREDATOR_SIGHT],
        .predator_rest = (uint8_t)options[LIFE_PREDATOR_REST],
        .mutation = (uint32_t)options[LIFE_MUTATION],
        .magic = options[LIFE_MAGIC],
        .refuge = options[LIFE_REFUGE],
        .vigilance = options[LIFE_VIGILANCE],
    };
}

void world_set_rules(struct world *world, const int64_t *options)
{
    world->rules = rules_from(options, world->rules.bounds.wrap);
}

void world_create(struct world *world, const int64_t *options, bool wrap, uint64_t seed,
                  struct registry *registry)
{
    *world = (struct world){
        .rules = rules_from(options, wrap),
        .registry = registry,
        .rng = rng_seeded(seed),
    };
    land_create(&world->land, world->rules.bounds.width, world->rules.bounds.height,
                options[LIFE_JUNGLE_RATIO]);
}

void world_free(struct world *world)
{
    land_free(&world->land);
    census_free(&world->census);
    free(world->animals);
    free(world->found);
    free(world->meetings);
    free(world->predators);
    free(world->spared);
    radar_free(&world->radar);
}

/* It leaves an eighth to spare rather than doubling, or most of the memory could be unused. */
static uint32_t capacity_for(uint32_t count)
{
    return count + count / 8 + SPARE;
}

static bool is_too_roomy(uint32_t capacity, uint32_t count)
{
    return capacity > count + count / 4 + 4 * SPARE;
}

static void fit_predators(struct world *world)
{
    world->predator_capacity = capacity_for(world->predator_count);
    world->predators =
        memory_resize(world->predators, world->predator_capacity, sizeof *world->predators);
}

static void fit_capacity(struct world *world)
{
    world->capacity = capacity_for(world->count);
    world->animals = memory_resize(world->animals, world->capacity, sizeof *world->animals);
    world->found = memory_resize(world->found, world->capacity, sizeof *world->found);
    world->meetings = memory_resize(world->meetings, world->capacity, sizeof *world->meetings);
}

void world_trim(struct world *world)
{
    if (is_too_roomy(world->capacity, world->count))
        fit_capacity(world);
    if (is_too_roomy(world->predator_capacity, world->predator_count))
        fit_predators(world);
}

void world_add_animal(struct world *world, const struct animal *animal)
{
    assert(world->count == 0 || animal->id > world->animals[world->count - 1].id);
    if (world->count == world->capacity)
        fit_capacity(world);
    world->animals[world->count++] = *animal;
    world->energy += animal->energy;
    world->children += animal->children;
    world->vigilance += animal->vigilance;
    census_add(&world->census, animal->genome);
}

void world_add_predator(struct world *world, const struct animal *predator)
{
    uint32_t count = world->predator_count;
    assert(count == 0 || predator->id > world->predators[count - 1].id);
    if (count == world->predator_capacity)
        fit_predators(world);
    world->predators[world->predator_count++] = *predator;
}

void world_forget_animal(struct world *world, const struct animal *animal)
{
    census_remove(&world->census, animal->genome);
    world->children -= animal->children;
    world->vigilance -= animal->vigilance;
    world_note_death(world, animal);
}

void world_note_birth(struct world *world, const struct animal *child, uint32_t parent,
                      uint32_t other_parent)
{
    for (int i = 0; child->marks && i < TRACKER_COUNT; i++) {
        struct tracker *tracker = &world->registry->trackers[i];
        tracker->descendants += (child->marks >> i) & 1U;
        tracker->children += tracker->id == parent || tracker->id == other_parent;
    }
}

void world_note_death(struct world *world, const struct animal *dead)
{
    for (int i = 0; dead->marks && i < TRACKER_COUNT; i++) {
        if (world->registry->trackers[i].id == dead->id)
            world->registry->trackers[i].died = world->era;
    }
}

bool world_mutates(struct world *world)
{
    return world->rules.mutation > 0 && rng_below(&world->rng, RATIO_ONE) < world->rules.mutation;
}

static int compare_id(const void *id, const void *animal)
{
    int64_t wanted = *(const int64_t *)id;
    uint32_t found = ((const struct animal *)animal)->id;
    return (wanted > found) - (wanted < found);
}

static struct animal *find_among(const struct animal *animals, uint32_t count, int64_t id)
{
    return count > 0 ? bsearch(&id, animals, count, sizeof *animals, compare_id) : NULL;
}

struct animal *world_find(const struct world *world, int64_t id)
{
    struct animal *animal = find_among(world->animals, world->count, id);
    return animal ? animal : find_among(world->predators, world->predator_count, id);
}

struct animal world_make_predator(struct world *world, struct cell at)
{
    struct animal made = {.id = world->registry->next_id++,
                          .at = at,
                          .energy = world->rules.start_energy,
                          .born = world->era};
    made.genome = genome_random(&world->rng);
    made.heading = (uint8_t)rng_below(&world->rng, HEADING_COUNT);
    return made;
}

struct animal world_make_animal(struct world *world, struct cell at)
{
    struct animal made = world_make_predator(world, at);
    if (world->rules.vigilance)
        made.vigilance = (uint8_t)rng_below(&world->rng, FIRST_VIGILANCE_MAX + 1);
    return made;
}

void world_populate(struct world *world, uint32_t animals, uint32_t predators)
{
    struct cell at;
    for (uint32_t i = 0; i < animals; i++) {
        land_claim_free_cell(&world->land, &world->rng, &at);
        struct animal animal = world_make_animal(world, at);
        world_add_animal(world, &animal);
    }
    for (uint32_t i = 0; i < predators; i++) {
        struct animal predator =
            world_make_predator(world, land_random_cell(&world->land, &world->rng));
        world_add_predator(world, &predator);
    }
}

uint32_t world_ids_needed(const struct world *world)
{
    const uint32_t *plants = world->rules.plants;
    return world->count / 2 + world->predator_count + plants[ZONE_JUNGLE] + plants[ZONE_STEPPE] +
           MAGIC_ANIMALS;
}

/* Returns the mean as FIELD_HUNDREDTHS, rounded to the nearest. */
static int64_t mean(int64_t sum, int64_t count)
{
    return count > 0 ? (sum * 100 + count / 2) / count : -1;
}

/* Eight divisions would be much of a small world's era, so this multiplies by one reciprocal. It is
 * rounded up, and has enough bits that every share still rounds as the true one does. */
static void share_genes(const struct world *world, int64_t shares[GENE_VALUES])
{
    enum { WHOLE = 100 * 100, FRACTION_BITS = 50 };
    const uint64_t one = UINT64_C(1) << FRACTION_BITS;
    uint32_t counts[GENE_VALUES];
    census_count_genes(&world->census, world->count, counts);
    uint64_t each = world->count ? WHOLE * one / ((uint64_t)world->count * GENOME_LENGTH) + 1 : 0;
#pragma GCC unroll 8
    for (int gene = 0; gene < GENE_VALUES; gene++)
        shares[gene] = each ? (int64_t)((counts[gene] * each + one / 2) / one) : -1;
}

void world_statistics(struct world *world, int64_t row[STATISTIC_COUNT],
                      int64_t later[LATER_STATISTIC_COUNT])
{
    row[STATISTIC_ERA] = world->era;
    row[STATISTIC_ANIMALS] = world->count;
    row[STATISTIC_PLANTS] = world->land.plant_count;
    row[STATISTIC_MEAN_ENERGY] = mean(world->energy, world->count);
    row[STATISTIC_MEAN_LIFESPAN] = mean(world->lifespans, world->dead);
    row[STATISTIC_MEAN_CHILDREN] = mean(world->children, world->count);
    row[STATISTIC_GENOME] = world->count ? genome_to_field(census_commonest(&world->census)) : 0;

    later[STATISTIC_PREDATORS] = world->predator_count;
    later[STATISTIC_MEAN_VIGILANCE] = mean(world->rules.vigilance ? world->vigilance : 0,
                                           (int64_t)world->count * VIGILANCE_STEPS);
    later[STATISTIC_BIRTHS] = world->births;
    later[STATISTIC_DEATHS] = world->deaths;
    later[STATISTIC_GENOMES] = world->count ? (int64_t)world->census.count : 0;
    share_genes(world, &later[STATISTIC_GENES]);
}
