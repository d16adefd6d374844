/* The steps of an era, except for those in eat_and_breed.c and predators.c. */
#include "games/life/world.h"

/* This many animals move at a time: enough to overlap cache misses, few enough to stay cached. */
enum { MOVE_BATCH = 256 };

void world_advance(struct world *world)
{
    world->era++;
    world->births = world->deaths = 0;
    world_move(world);
    world_eat(world);
    world_hunt(world);
    world_breed(world);
    world_pay(world);
    world_pay_predators(world);
    world_grow(world);
    world_work_magic(world);
}

/* Moves some animals, and asks for their new cells to be brought into the cache. */
static void walk(struct world *world, uint32_t from, uint32_t to)
{
    /* The compiler can keep these copies in registers across the stores below. */
    const struct bounds bounds = world->rules.bounds;
    const uint32_t *cells = world->land.cells;
    struct animal *animals = world->animals;
    uint32_t *found = world->found;
    struct rng rng = world->rng;
    for (uint32_t i = from; i < to; i++) {
        uint32_t cell = (uint32_t)cell_index(animal_move(&animals[i], bounds, &rng), bounds.width);
        __builtin_prefetch(&cells[cell]);
        found[i] = cell;
    }
    world->rng = rng;
}

static void flee(struct world *world, uint32_t index)
{
    const struct bounds bounds = world->rules.bounds;
    struct animal *animal = &world->animals[index];
    struct cell threat;
    if (!radar_nearest(&world->radar, animal->at, &world->rng, &threat))
        return;
    struct cell towards = radar_step_towards(threat);
    if (towards.x == 0 && towards.y == 0) /* From its own cell, every way leads away. */
        animal_obey(animal, GENE_FORWARD, bounds);
    else
        animal_step(animal, -towards.x, -towards.y, bounds);
    animal->posture = POSTURE_FLEEING;
    world->found[index] = (uint32_t)cell_index(animal->at, bounds.width);
}

/* The same as `walk`, where animals may keep watch. Who does is a random matter, so the watchers
 * are listed without a branch, and flee afterwards. One loop for both measures slower. */
static void walk_or_watch(struct world *world, uint32_t from, uint32_t to)
{
    const struct bounds bounds = world->rules.bounds;
    const uint32_t *cells = world->land.cells;
    struct animal *animals = world->animals;
    uint32_t *found = world->found;
    struct rng rng = world->rng;
    uint32_t watchers[MOVE_BATCH];
    uint32_t watcher_count = 0;
    for (uint32_t i = from; i < to; i++) {
        struct animal *animal = &animals[i];
        uint64_t chance = rng_next(&rng);
        unsigned watches = (chance >> 32) * VIGILANCE_STEPS >> 32 < animal->vigilance;
        unsigned gene = genome_gene(animal->genome, chance % GENOME_LENGTH);
        gene += watches * (GENE_NONE - gene);
        found[i] = (uint32_t)cell_index(animal_obey(animal, gene, bounds), bounds.width);
        __builtin_prefetch(&cells[found[i]]);
        animal->posture = watches ? POSTURE_WATCHING : POSTURE_GRAZING;
        watchers[watcher_count] = i;
        watcher_count += watches;
    }
    world->rng = rng;
    for (uint32_t i = 0; i < watcher_count && world->predator_count > 0; i++)
        flee(world, watchers[i]);
}

/* Replaces each cell index in `found` with what the cell holds, and leaves a footprint there. */
static void arrive(struct world *world, uint32_t from, uint32_t to)
{
    const uint32_t first = world->land.first_footprint;
    uint32_t *cells = world->land.cells;
    uint32_t *found = world->found;
    uint32_t *meal = &world->meetings[world->meal_count];
    uint32_t *company = &world->meetings[world->adults - world->company_count];
    for (uint32_t i = from; i < to; i++) {
        uint32_t *cell = &cells[found[i]];
        uint32_t before = *cell;
        *cell = first + i;
        found[i] = before;

        /* The index is always written, and kept only if the pointer moves. This avoids two
         * branches. */
        meal[0] = company[-1] = i;
        meal += before == LAND_PLANT;
        company -= before - first < i;
    }
    world->meal_count = (uint32_t)(meal - world->meetings);
    world->company_count = world->adults - (uint32_t)(company - world->meetings);
}

void world_move(struct world *world)
{
    /* This reserves a footprint for every animal, and for a child of every pair. */
    land_forget_footprints(&world->land, world->count + world->count / 2 + 1);
    world->meal_count = world->company_count = 0;
    world->adults = world->count;
    bool is_watched = world->rules.vigilance && world->predator_count > 0;
    if (is_watched) {
        radar_begin(&world->radar, world->rules.bounds, WATCH_REACH);
        radar_mark_all(&world->radar, world->predators, world->predator_count,
                       (struct blind_spot){0});
    }
    for (uint32_t from = 0; from < world->count; from += MOVE_BATCH) {
        uint32_t to = MIN_OF(from + MOVE_BATCH, world->count);
        if (world->rules.vigilance)
            walk_or_watch(world, from, to);
        else
            walk(world, from, to);
        arrive(world, from, to);
    }
    if (is_watched)
        radar_wipe(&world->radar, world->predators, world->predator_count);
}

/* Frees the cell if everyone on it has died. The dead are removed oldest first. One that dies with
 * no older animal alive on its cell records LAND_GRAVE, where the next in the chain will see it. */
static void leave_cell(struct world *world, uint32_t index)
{
    uint32_t first = world->land.first_footprint;
    uint32_t before = world->found[index] - first;
    if (before < index && world->found[before] != LAND_GRAVE)
        return;
    world->found[index] = LAND_GRAVE;
    uint32_t *cell = land_cell(&world->land, world->animals[index].at);
    if (*cell == first + index)
        *cell = LAND_BARE;
}

static void bury(struct world *world, uint32_t index)
{
    const struct animal *animal = &world->animals[index];
    leave_cell(world, index);
    world_forget_animal(world, animal);
    world->dead++;
    world->lifespans += world->era - animal->born;
}

void world_pay(struct world *world)
{
    const int32_t cost = world->rules.move_energy;
    const uint32_t adults = world->adults;
    const uint32_t count = world->count;
    struct animal *animals = world->animals;
    uint32_t living = 0;
    int64_t total = 0;

    /* Until the first death, nobody has to move up the list. */
    for (; living < adults && animals[living].energy > cost; living++)
        total += animals[living].energy -= cost;
    for (uint32_t i = living; i < count; i++) {
        int32_t energy = animals[i].energy - (i < adults ? cost : 0);
        if (energy <= 0) {
            bury(world, i);
            continue;
        }
        animals[living] = animals[i];
        animals[living++].energy = energy;
        total += energy;
    }
    world->deaths += count - living;
    world->count = living;
    world->energy = total;
    world_trim(world);
}

void world_grow(struct world *world)
{
    /* Footprints have covered these plants since the animals moved. */
    while (world->spared_count > 0)
        *land_cell(&world->land, world->spared[--world->spared_count]) = LAND_PLANT;
    for (enum zone_name zone = 0; zone < ZONE_COUNT; zone++)
        land_grow(&world->land, zone, world->rules.plants[zone], &world->rng,
                  &world->registry->next_id);
}

void world_work_magic(struct world *world)
{
    if (!world->rules.magic || world->count != MAGIC_ANIMALS || world->magic_count == MAGIC_TIMES)
        return;
    struct cell at;
    for (int i = 0; i < MAGIC_ANIMALS && land_claim_free_cell(&world->land, &world->rng, &at);
         i++) {
        struct animal copy = {
            .genome = world->animals[i].genome,
            .heading = world->animals[i].heading,
            .at = at,
            .energy = world->rules.start_energy,
            .id = world->registry->next_id++,
            .born = world->era,
            .vigilance = world->animals[i].vigilance,
        };
        world->births++;
        world_add_animal(world, &copy);
    }
    if (world->count > MAGIC_ANIMALS) {
        world->magic_count++;
        world->magic_era = world->era;
    }
}
