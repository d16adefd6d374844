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

/* What decides a meal or a mate is in the first 16 bytes, which never span two cache lines. */
struct animal {
    struct cell at;
    int32_t energy;
    uint32_t id;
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
    uint64_t genome;
    uint32_t born; /* The era of its birth. */
    uint32_t children;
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
    if ((unsigned)x < (unsigned)bounds.width && (unsigned)y < (unsigned)bounds.height) {
        animal->at = cell_at(x, y);
    } else if (bounds.wrap) {
        x += x < 0 ? bounds.width : 0;
        y += y < 0 ? bounds.height : 0;
        animal->at = cell_at(x == bounds.width ? 0 : x, y == bounds.height ? 0 : y);
    }
    return animal->at;
}

/* What stands for a gene in an era in which an animal draws none. */
enum { GENE_NONE = GENE_VALUES };

/* Does what a gene says, and returns where that leaves the animal. It uses a table rather than
 * branches, because the processor cannot predict a random branch. */
static inline struct cell animal_obey(struct animal *animal, unsigned gene, struct bounds bounds)
{
/* clang-format off */
#define STEP(by) {{0, -(by), 0}, {by, -(by), 1}, {by, 0, 2}, {by, by, 3}, \
                  {0, by, 4}, {-(by), by, 5}, {-(by), 0, 6}, {-(by), -(by), 7}}
#define TURNED(to) {0, 0, (to) % HEADING_COUNT}
#define TURN(by) {TURNED(by), TURNED(1 + (by)), TURNED(2 + (by)), TURNED(3 + (by)), \
                  TURNED(4 + (by)), TURNED(5 + (by)), TURNED(6 + (by)), TURNED(7 + (by))}
    static const struct effect_of_gene {
        int16_t across, down;
        uint32_t heading;
    } effects[GENE_NONE + 1][HEADING_COUNT] = {
        STEP(1), TURN(1), TURN(2), TURN(3), STEP(-1), TURN(5), TURN(6), TURN(7), TURN(0)};
#undef STEP
#undef TURNED
#undef TURN
    /* clang-format on */
    const struct effect_of_gene *effect = &effects[gene][animal->heading];
    animal->heading = (uint8_t)effect->heading;
    return animal_step(animal, effect->across, effect->down, bounds);
}

/* Draws one of its genes, and obeys it. */
static inline struct cell animal_move(struct animal *animal, struct bounds bounds, struct rng *rng)
{
    return animal_obey(animal, genome_gene(animal->genome, rng_next(rng) % GENOME_LENGTH), bounds);
}
