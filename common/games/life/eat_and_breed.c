/* Eating and breeding, on the cells where world_move found a plant or company. */
#include "games/life/world.h"

/* The animals that meet are scattered in memory, so each is prefetched before it is needed. */
enum { LOOKAHEAD = 12, BATCH = 128 };

/* The next older animal on the cell. After the oldest, it is an index that fails is_adult. */
static uint32_t next_on_cell(const struct world *world, uint32_t index)
{
    return world->found[index] - world->land.first_footprint;
}

static bool is_adult(const struct world *world, uint32_t index)
{
    return index < world->adults;
}

static uint32_t youngest_with(const struct world *world, uint32_t index)
{
    return *land_cell(&world->land, world->animals[index].at) - world->land.first_footprint;
}

static void feed(const struct world *world, struct animal *animal, int32_t energy)
{
    animal->energy = MIN_OF(animal->energy + energy, world->rules.most_energy);
}

/* An animal that keeps watch, or was caught, has no claim to a plant or a mate. */
static int32_t claim_of(const struct animal *animal)
{
    return animal->posture == POSTURE_GRAZING ? animal->energy : 0;
}

/* Returns false if no animal on the cell has a claim. */
static bool share_plant(struct world *world, uint32_t youngest)
{
    int32_t most = claim_of(&world->animals[youngest]);
    int32_t strongest = 1;
    for (uint32_t i = next_on_cell(world, youngest); is_adult(world, i);
         i = next_on_cell(world, i)) {
        int32_t claim = claim_of(&world->animals[i]);
        strongest = claim > most ? 1 : strongest + (claim == most);
        most = MAX_OF(most, claim);
    }
    if (most == 0)
        return false;
    int32_t share = world->rules.plant_energy / strongest;
    int32_t remainder = world->rules.plant_energy % strongest;
    int32_t older = strongest;
    for (uint32_t i = youngest; older > 0; i = next_on_cell(world, i)) {
        if (claim_of(&world->animals[i]) == most) {
            older--;
            feed(world, &world->animals[i], share + (older < remainder));
        }
    }
    return true;
}

static void spare_plant(struct world *world, struct cell at)
{
    world->spared = memory_reserve(world->spared, &world->spared_capacity, world->spared_count + 1,
                                   sizeof *world->spared);
    world->spared[world->spared_count++] = at;
}

void world_eat(struct world *world)
{
    const uint32_t *meals = world->meetings;
    for (uint32_t i = 0; i < world->meal_count; i++) {
        if (i + 2 * LOOKAHEAD < world->meal_count) {
            __builtin_prefetch(&world->animals[meals[i + 2 * LOOKAHEAD]]);
            __builtin_prefetch(land_cell(&world->land, world->animals[meals[i + LOOKAHEAD]].at));
        }
        struct animal *finder = &world->animals[meals[i]];
        uint32_t youngest = youngest_with(world, meals[i]);
        if (youngest == meals[i] && finder->posture == POSTURE_GRAZING) {
            feed(world, finder, world->rules.plant_energy);
        } else if (!share_plant(world, youngest)) {
            spare_plant(world, finder->at);
            continue;
        }
        land_lose_plant(&world->land, finder->at);
    }
}

static uint64_t inherit(const struct animal *stronger, const struct animal *weaker, bool from_front)
{
    uint64_t total = (uint64_t)stronger->energy + (uint64_t)weaker->energy;
    unsigned run = (unsigned)((GENOME_LENGTH * (uint64_t)stronger->energy + total / 2) / total);
    return from_front ? genome_cross(stronger->genome, weaker->genome, run)
                      : genome_cross(weaker->genome, stronger->genome, GENOME_LENGTH - run);
}

static int32_t give_birth(struct world *world, struct animal *parent)
{
    int32_t gift = parent->energy / 4;
    parent->energy -= gift;
    parent->children++;
    world->children++;
    return gift;
}

uint8_t world_inherit_vigilance(struct world *world, const struct animal *one,
                                const struct animal *other)
{
    uint64_t chance = rng_next(&world->rng);
    int vigilance = (chance % 2 ? one : other)->vigilance;
    if (world_mutates(world))
        vigilance += chance / 2 % 2 ? 1 : -1;
    return (uint8_t)CLAMP(vigilance, 0, VIGILANCE_STEPS);
}

static void add_child(struct world *world, struct animal *stronger, struct animal *weaker)
{
    uint64_t chance = rng_next(&world->rng);
    struct animal child = {
        .genome = inherit(stronger, weaker, chance / HEADING_COUNT % 2),
        .heading = (uint8_t)(chance % HEADING_COUNT),
        .at = stronger->at,
        .id = world->registry->next_id++,
        .born = world->era,
        .marks = stronger->marks | weaker->marks,
    };
    child.energy = give_birth(world, stronger) + give_birth(world, weaker);
    if (world_mutates(world))
        child.genome = genome_mutate(child.genome, &world->rng);
    child.vigilance = world->rules.vigilance ? world_inherit_vigilance(world, stronger, weaker)
                                             : stronger->vigilance;
    world_note_birth(world, &child, stronger->id, weaker->id);
    world->births++;

    uint32_t index = world->count;
    world_add_animal(world, &child);
    uint32_t *cell = land_cell(&world->land, child.at);
    world->found[index] = *cell;
    *cell = world->land.first_footprint + index;
}

struct candidate {
    uint64_t rank; /* Its energy is in the high half, and a random tie-break in the low half. */
    uint32_t index;
};

static void breed_on_cell(struct world *world, uint32_t youngest)
{
    struct candidate best = {0};
    struct candidate second = {0};
    for (uint32_t i = youngest; is_adult(world, i); i = next_on_cell(world, i)) {
        uint64_t energy = (uint64_t)claim_of(&world->animals[i]);
        struct candidate candidate = {energy << 32 | rng_next(&world->rng) >> 32, i};
        if (candidate.rank > best.rank) {
            second = best;
            best = candidate;
        } else if (candidate.rank > second.rank) {
            second = candidate;
        }
    }
    if (claim_of(&world->animals[second.index]) >= world->rules.breeding_energy)
        add_child(world, &world->animals[best.index], &world->animals[second.index]);
}

/* Whether the animal was the last to arrive on its cell, and is either one of three or more, or one
 * of two that both have the energy to breed. Most meetings lead to no birth, and branches would
 * often be mispredicted, so this uses none. */
static bool may_breed(const struct world *world, uint32_t index)
{
    uint32_t other = next_on_cell(world, index);
    unsigned is_last = youngest_with(world, index) == index;
    unsigned is_crowd = is_adult(world, next_on_cell(world, other));
    int32_t weaker = MIN_OF(claim_of(&world->animals[index]), claim_of(&world->animals[other]));
    return is_last & (is_crowd | (weaker >= world->rules.breeding_energy));
}

static void breed_batch(struct world *world, uint32_t *batch, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = next_on_cell(world, batch[i]);
        __builtin_prefetch(&world->animals[batch[i]]);
        __builtin_prefetch(&world->animals[other]);
        __builtin_prefetch(&world->found[other]);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t third = next_on_cell(world, next_on_cell(world, batch[i]));
        third = is_adult(world, third) ? third : batch[i];
        __builtin_prefetch(&world->animals[third]);
        __builtin_prefetch(&world->found[third]);
        __builtin_prefetch(land_cell(&world->land, world->animals[batch[i]].at));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        batch[kept] = batch[i];
        kept += may_breed(world, batch[i]);
    }
    for (uint32_t i = 0; i < kept; i++)
        breed_on_cell(world, batch[i]);
}

void world_breed(struct world *world)
{
    for (uint32_t from = world->adults - world->company_count; from < world->adults;
         from += BATCH) {
        uint32_t batch[BATCH]; /* It is a copy, because a birth may move the list. */
        uint32_t count = MIN_OF(world->adults - from, BATCH);
        memcpy(batch, &world->meetings[from], count * sizeof *batch);
        breed_batch(world, batch, count);
    }
}
