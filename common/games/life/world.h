/* One evolving world and the rules of its eras.
 *
 * The cost of an era is proportional to the number of animals. One pass moves them, and notes the
 * ones that arrived on a plant or on another animal. Only those are visited to eat and breed. A
 * second pass takes each animal's energy for the era, and removes the dead. Predators find
 * animals, and animals find predators, on a radar that is cleared mark by mark after each use. */
#pragma once

#include "games/life/animal.h"
#include "games/life/census.h"
#include "games/life/land.h"
#include "games/life/options.h"
#include "games/life/radar.h"

enum {
    MAGIC_ANIMALS = 5,
    MAGIC_TIMES = 3,
    TRACKER_COUNT = 8,
    WATCH_REACH = 3,  /* How far an animal that keeps watch sees. */
    POUNCE_REACH = 1, /* How far a steered predator catches. */
};

/* A world's statistics, in the order of the history's columns. */
enum statistic {
    STATISTIC_ERA,
    STATISTIC_ANIMALS,
    STATISTIC_PLANTS,
    STATISTIC_MEAN_ENERGY,
    STATISTIC_MEAN_LIFESPAN,
    STATISTIC_MEAN_CHILDREN,
    STATISTIC_GENOME,
    STATISTIC_COUNT,
};

/* The statistics that version 1.0 lacks. Their columns follow the first ones of both twins. */
enum later_statistic {
    STATISTIC_PREDATORS,
    STATISTIC_MEAN_VIGILANCE,
    STATISTIC_BIRTHS,
    STATISTIC_DEATHS,
    STATISTIC_GENOMES,
    STATISTIC_GENES, /* The percentage of each value. */
    LATER_STATISTIC_COUNT = STATISTIC_GENES + GENE_VALUES,
};

struct world_rules {
    struct bounds bounds;
    int32_t start_energy, move_energy, plant_energy;
    int32_t most_energy, breeding_energy;
    uint32_t plants[ZONE_COUNT];
    int32_t predator_move_energy, meal_energy;
    int predator_sight;
    uint8_t predator_rest;
    uint32_t mutation; /* In millionths. */
    bool magic, refuge, vigilance;
};

/* An animal that viewers follow. Tracking only watches: it never changes what happens. */
struct tracker {
    uint32_t id;    /* 0 while unused. */
    uint32_t since; /* The era in which it was picked; the counts start there. */
    uint32_t children, descendants;
    uint32_t died; /* The era, or 0 while it lives. */
    uint64_t genome;
};

/* What twin worlds have in common, because they are shown in one view. */
struct registry {
    uint32_t next_id;
    struct tracker trackers[TRACKER_COUNT];
    int next_tracker; /* The one that has been in use longest, which is the next to be taken. */
};

/* What a steered predator caught in the latest era. */
struct pounce {
    uint32_t caught; /* An animal's id, or 0. */
    struct cell at;
};

struct world {
    struct world_rules rules;
    struct registry *registry; /* Borrowed. */
    struct rng rng;
    uint32_t era;
    struct land land;
    struct census census;

    struct animal *animals; /* Oldest first, which is in order of id. */
    uint32_t count, capacity;

    /* Within an era, animal i's footprint is the land's first plus i, and `found[i]` is what its
     * cell held when it arrived. This links the animals on a cell into a list, youngest first,
     * which ends at the plant or bare ground that was there. */
    uint32_t *found;

    /* Indices of animals. The first `meal_count` found a plant, and the last `company_count` before
     * index `adults` found another animal. */
    uint32_t *meetings;
    uint32_t meal_count, company_count;
    uint32_t adults; /* The animals from this index on were born in this era. */

    struct animal *predators; /* Oldest first. */
    uint32_t predator_count, predator_capacity;
    struct radar radar;
    struct pounce pounces[SEATS_MAX]; /* Only a safari has any. */

    /* The cells of the plants that only watchers stood on in this era. */
    struct cell *spared;
    size_t spared_count, spared_capacity;

    uint32_t births, deaths;             /* Of animals, in the latest era. */
    int64_t energy, children, vigilance; /* Summed over the living. */
    int64_t dead, lifespans;             /* How many have died, and their ages summed. */
    uint32_t magic_count;
    uint32_t magic_era; /* The era of the latest magic, or 0. */
};

/* An empty world from checked options. Place any plants, then call land_list_bare_cells. */
void world_create(struct world *world, const int64_t *options, bool wrap, uint64_t seed,
                  struct registry *registry);
void world_free(struct world *world);

/* Takes changed options. Those that shape the map must be as they were. */
void world_set_rules(struct world *world, const int64_t *options);

/* Puts random animals on distinct free cells, which must be enough, and predators on any cells. */
void world_populate(struct world *world, uint32_t animals, uint32_t predators);

/* A predator, or an animal, with the next id and random genes. It is not yet in the world. */
struct animal world_make_predator(struct world *world, struct cell at);
struct animal world_make_animal(struct world *world, struct cell at);

/* Appends an animal with an id above the others'. Earlier pointers to animals become invalid. */
void world_add_animal(struct world *world, const struct animal *animal);

void world_add_predator(struct world *world, const struct animal *predator);

/* Takes an animal out of the world's sums, and tells its tracker. The caller drops it from the
 * list. */
void world_forget_animal(struct world *world, const struct animal *animal);

/* These tell the trackers of a birth, and of a death. */
void world_note_birth(struct world *world, const struct animal *child, uint32_t parent,
                      uint32_t other_parent);
void world_note_death(struct world *world, const struct animal *dead);

/* Whether an animal on that cell is safe from predators. */
static inline bool world_hides(const struct world *world, struct cell at)
{
    return world->rules.refuge && land_zone(&world->land, at) == ZONE_JUNGLE;
}

/* Draws whether a child mutates. It draws nothing if none ever does. */
bool world_mutates(struct world *world);

/* One parent's vigilance, which may mutate by a step. */
uint8_t world_inherit_vigilance(struct world *world, const struct animal *one,
                                const struct animal *other);

/* The animal or predator with that id, or NULL. */
struct animal *world_find(const struct world *world, int64_t id);

/* Gives back the memory of a population that has shrunk. */
void world_trim(struct world *world);

/* The most ids that the next era can use. */
uint32_t world_ids_needed(const struct world *world);

/* world_advance plays one era, by calling the functions after it in order. */
void world_advance(struct world *world);
void world_move(struct world *world);
void world_eat(struct world *world);
void world_hunt(struct world *world);
void world_breed(struct world *world);
void world_pay(struct world *world);
void world_pay_predators(struct world *world);
void world_grow(struct world *world);
void world_work_magic(struct world *world);

void world_statistics(struct world *world, int64_t row[STATISTIC_COUNT],
                      int64_t later[LATER_STATISTIC_COUNT]);
