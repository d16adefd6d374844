/* Eating and breeding. What happens on one cell never touches another, so each cell does both. */
#include "games/life/world.h"

#include "base/number.h"

/* The index of the next older animal on the cell; past the oldest, one that is_adult refuses. */
static uint32_t next_on_cell(const struct world *world, uint32_t index)
{
    return world->found[index] - world->land.first_footprint;
}

static bool is_adult(const struct world *world, uint32_t index)
{
    return index < world->adults;
}

/* Who is on a cell, and what they found there. */
struct company {
    uint32_t youngest;
    int32_t most_energy;
    int32_t strongest; /* How many have that much. */
    bool has_plant;
};

static struct company gather(const struct world *world, uint32_t youngest)
{
    struct company company = {.youngest = youngest};
    for (uint32_t i = youngest; is_adult(world, i); i = next_on_cell(world, i)) {
        int32_t energy = world->animals[i].energy;
        if (energy > company.most_energy) {
            company.most_energy = energy;
            company.strongest = 0;
        }
        company.strongest += energy == company.most_energy;
        company.has_plant = world->found[i] == LAND_PLANT;
    }
    return company;
}

static void eat(struct world *world, struct company company)
{
    int32_t share = world->rules.plant_energy / company.strongest;
    int32_t remainder = world->rules.plant_energy % company.strongest;
    int32_t older = company.strongest;
    for (uint32_t i = company.youngest; older > 0; i = next_on_cell(world, i)) {
        struct animal *animal = &world->animals[i];
        if (animal->energy != company.most_energy)
            continue;
        older--;
        int32_t energy = animal->energy + share + (older < remainder);
        animal->energy = MIN_OF(energy, world->rules.most_energy);
    }
    land_lose_plant(&world->land, world->animals[company.youngest].at);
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
    if (child.marks)
        trackers_note_birth(&world->registry->trackers, &child, stronger->id, weaker->id);

    uint32_t index = world->count;
    world_add_animal(world, &child);
    uint32_t *cell = land_cell(&world->land, child.at);
    world->found[index] = *cell;
    *cell = world->land.first_footprint + index;
}

struct suitor {
    uint64_t rank; /* Its energy, above a random number that breaks ties. */
    uint32_t index;
};

static void breed(struct world *world, uint32_t youngest)
{
    struct suitor best = {0};
    struct suitor second = {0};
    for (uint32_t i = youngest; is_adult(world, i); i = next_on_cell(world, i)) {
        uint64_t energy = (uint64_t)world->animals[i].energy;
        struct suitor suitor = {energy << 32 | rng_next(&world->rng) >> 32, i};
        if (suitor.rank > best.rank) {
            second = best;
            best = suitor;
        } else if (suitor.rank > second.rank) {
            second = suitor;
        }
    }
    if (second.rank >> 32 >= (uint64_t)world->rules.breeding_energy)
        add_child(world, &world->animals[best.index], &world->animals[second.index]);
}

void world_eat_and_breed(struct world *world)
{
    for (uint32_t i = 0; i < world->meeting_count; i++) {
        uint32_t index = world->meetings[i];
        uint32_t latest = *land_cell(&world->land, world->animals[index].at);
        if (latest != world->land.first_footprint + index)
            continue; /* The cell's turn comes with the last to arrive. */
        struct company company = gather(world, index);
        if (company.has_plant)
            eat(world, company);
        breed(world, index);
    }
}
