/* The predators' part of an era: hunting, and then paying, starving and splitting. */
#include <stdlib.h>

#include "games/life/world.h"

enum { LOOKAHEAD = 8 }; /* A predator's cells are fetched this many predators early. */

/* The living animals that a predator finds on one or more cells. */
struct quarry {
    struct animal *weakest; /* Of those that can be caught. */
    uint32_t count;
};

static bool is_weaker(const struct animal *one, const struct animal *other)
{
    return one->energy != other->energy ? one->energy < other->energy : one->id < other->id;
}

/* An animal that was caught has no energy, and stays in its cell's list until world_pay. */
static void search_cell(const struct world *world, struct cell at, struct quarry *quarry)
{
    if (world_hides(world, at))
        return;
    uint32_t first = world->land.first_footprint;
    for (uint32_t i = *land_cell(&world->land, at) - first; i < world->count;
         i = world->found[i] - first) {
        struct animal *animal = &world->animals[i];
        quarry->count += animal->energy > 0;
        if (animal->posture == POSTURE_GRAZING &&
            (!quarry->weakest || is_weaker(animal, quarry->weakest)))
            quarry->weakest = animal;
    }
}

static void eat(struct world *world, struct animal *predator, struct animal *prey)
{
    prey->energy = 0;
    prey->posture = POSTURE_CAUGHT;
    predator->energy = MIN_OF(predator->energy + world->rules.meal_energy, LIFE_ENERGY_MAX);
    predator->rest = world->rules.predator_rest;
    struct quarry others = {0};
    search_cell(world, prey->at, &others);
    if (others.count == 0)
        radar_mark(&world->radar, prey->at, false);
}

static void hunt_wild(struct world *world, struct animal *predator)
{
    struct cell prey;
    if (predator->rest > 0) {
        predator->rest--;
        return;
    }
    if (radar_nearest(&world->radar, predator->at, &world->rng, &prey)) {
        struct cell towards = radar_step_towards(prey);
        animal_step(predator, towards.x, towards.y, world->rules.bounds);
        if (abs(prey.x) > 1 || abs(prey.y) > 1)
            return; /* No animal is near enough to be on its new cell. */
    } else {
        animal_move(predator, world->rules.bounds, &world->rng);
        if (world->rules.predator_sight > 0)
            return;
    }
    struct quarry quarry = {0};
    search_cell(world, predator->at, &quarry);
    if (quarry.weakest)
        eat(world, predator, quarry.weakest);
}

/* A player's predator has only four ways to go, so it catches on the cells around it too. It keeps
 * going while it rests, so that a client can predict where it will be whatever it meets. */
static void hunt_steered(struct world *world, struct animal *predator)
{
    animal_obey(predator, GENE_FORWARD, world->rules.bounds);
    if (predator->rest > 0) {
        predator->rest--;
        return;
    }
    struct quarry quarry = {0};
    for (int down = -POUNCE_REACH; down <= POUNCE_REACH; down++) {
        for (int across = -POUNCE_REACH; across <= POUNCE_REACH; across++) {
            struct animal paw = {.at = predator->at};
            search_cell(world, animal_step(&paw, across, down, world->rules.bounds), &quarry);
        }
    }
    if (quarry.weakest) {
        world->pounces[predator->steerer - 1] =
            (struct pounce){quarry.weakest->id, quarry.weakest->at};
        eat(world, predator, quarry.weakest);
    }
}

static void prefetch_surroundings(const struct world *world, struct cell at)
{
    for (int y = MAX_OF(at.y - 1, 0); y <= MIN_OF(at.y + 1, world->land.height - 1); y++)
        __builtin_prefetch(land_cell(&world->land, cell_at(at.x, y)));
}

void world_hunt(struct world *world)
{
    if (world->predator_count == 0)
        return;
    radar_begin(&world->radar, world->rules.bounds, world->rules.predator_sight);
    struct blind_spot jungle = {world->land.jungle_corner, world->land.jungle_size};
    radar_mark_all(&world->radar, world->animals, world->count,
                   world->rules.refuge ? jungle : (struct blind_spot){0});
    for (uint32_t i = 0; i < world->predator_count; i++) {
        struct animal *predator = &world->predators[i];
        if (i + LOOKAHEAD < world->predator_count)
            prefetch_surroundings(world, predator[LOOKAHEAD].at);
        if (predator->steerer)
            hunt_steered(world, predator);
        else
            hunt_wild(world, predator);
    }
    radar_wipe(&world->radar, world->animals, world->count);
}

static void split(struct world *world, uint32_t index)
{
    struct animal *parent = &world->predators[index];
    struct animal child = {
        .genome = parent->genome,
        .at = parent->at,
        .energy = parent->energy / 2,
        .id = world->registry->next_id++,
        .born = world->era,
        .heading = (uint8_t)rng_below(&world->rng, HEADING_COUNT),
        .marks = parent->marks,
    };
    if (world_mutates(world))
        child.genome = genome_mutate(child.genome, &world->rng);
    parent->energy -= child.energy;
    parent->children++;
    world_note_birth(world, &child, parent->id, parent->id);
    world_add_predator(world, &child);
}

void world_pay_predators(struct world *world)
{
    uint32_t living = 0;
    for (uint32_t i = 0; i < world->predator_count; i++) {
        struct animal *predator = &world->predators[i];
        predator->energy -= world->rules.predator_move_energy;
        if (predator->energy > 0)
            world->predators[living++] = *predator;
        else
            world_note_death(world, predator);
    }
    world->predator_count = living;
    for (uint32_t i = 0; i < living; i++) {
        if (world->predators[i].energy >= 2 * world->rules.start_energy)
            split(world, i);
    }
}
