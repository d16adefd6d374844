/* One animal or predator, and how it moves. The struct is kept small so that two fit in a cache
 * line. */
#pragma once

#include "base/grid.h"
#include "games/life/genome.h"

enum {
    HEADING_COUNT = 8,
    VIGILANCE_STEPS = 20, /* An animal with this much vigilance always keeps watch. */
};

/* What an animal does in the present era, besides moving. */
enum posture { POSTURE_GRAZING, POSTURE_WATCHING, POSTURE_FLEEING, POSTURE_CAUGHT };

struct animal {
    uint64_t genome;
    struct cell at;
    int32_t energy;
    uint32_t id;
    uint32_t born; /* The era of its birth. */
    uint32_t children;
    uint8_t heading; /* Eighths of a circle, clockwise from up. */
    uint8_t marks;   /* Bit t is set if tracker t follows it or one of its ancestors. */
    union {
        struct {
            uint8_t vigilance; /* It keeps watch in this many of every VIGILANCE_STEPS eras. */
            uint8_t posture;
        };
        struct {
            uint8_t rest;    /* A predator's eras of rest that are still to come. */
            uint8_t steerer; /* 1 more than the seat that steers it, or 0 if it is wild. */
        };
    };
};

/* The edges that a step may meet. */
struct bounds {
    int width, height;
    bool wrap;
};

/* Moves by at most one cell each way. A step into a wall is wasted. */
static inline struct cell animal_step(struct animal *animal, int across, int down,
                                      struct bounds bounds)
{
    int x = animal->at.x + across;
    int y = animal->at.y + down;
    if ((unsigned)x < (unsigned)bounds.width && (unsigned)y < (unsigned)bounds.height)
        animal->at = cell_at(x, y);
    else if (bounds.wrap)
        animal->at =
            cell_at((x + bounds.width) % bounds.width, (y + bounds.height) % bounds.height);
    return animal->at;
}

/* Does what a gene says, and returns where that leaves the animal. It uses tables rather than
 * branches, because the processor cannot predict a random branch. */
static inline struct cell animal_obey(struct animal *animal, unsigned gene, struct bounds bounds)
{
    static const struct {
        int across[HEADING_COUNT], down[HEADING_COUNT];
        int stride[GENE_VALUES];
        unsigned turn[GENE_VALUES];
    } steps = {
        .across = {0, 1, 1, 1, 0, -1, -1, -1},
        .down = {-1, -1, 0, 1, 1, 1, 0, -1},
        .stride = {[GENE_FORWARD] = 1, [GENE_BACKWARD] = -1},
        .turn = {0, 1, 2, 3, 0, 5, 6, 7},
    };
    int across = steps.stride[gene] * steps.across[animal->heading];
    int down = steps.stride[gene] * steps.down[animal->heading];
    animal->heading = (uint8_t)((animal->heading + steps.turn[gene]) % HEADING_COUNT);
    return animal_step(animal, across, down, bounds);
}

/* Draws one of its genes, and obeys it. */
static inline struct cell animal_move(struct animal *animal, struct bounds bounds, struct rng *rng)
{
    return animal_obey(animal, genome_gene(animal->genome, rng_next(rng) % GENOME_LENGTH), bounds);
}
