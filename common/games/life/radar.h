/* Which cells hold something, and the nearest such cell to any other. Distances are in king's
 * moves.
 *
 * It is a bit for each cell, so even a large map's stays in the cache, and one row of a search is a
 * single read. A margin surrounds the map. Where the edges meet it repeats the far side, so a
 * search never has to think about them. All zeroes is a radar that has not been used. */
#pragma once

#include <stddef.h>

#include "games/life/animal.h"

enum { RADAR_REACH_MAX = 15 };

struct radar {
    struct bounds bounds;
    int reach;
    uint64_t *words;
    size_t row_words, word_count;
};

/* Prepares a blank radar for searches of that reach. The bounds must be the same every time. */
void radar_begin(struct radar *radar, struct bounds bounds, int reach);

/* Marks a cell, or takes its mark away. */
void radar_mark(struct radar *radar, struct cell at, bool marked);

/* A rectangle, which is empty if its size is zero. */
struct blind_spot {
    struct cell corner, size;
};

/* Marks the cell of every animal that is outside a rectangle. */
void radar_mark_all(struct radar *radar, const struct animal *animals, uint32_t count,
                    struct blind_spot blind);

/* Makes it blank again, given animals that stand on all of its marks. */
void radar_wipe(struct radar *radar, const struct animal *animals, uint32_t count);

/* Finds the nearest mark within reach, with ties drawn at random. `offset` is how far it lies
 * across and down. */
bool radar_nearest(const struct radar *radar, struct cell from, struct rng *rng,
                   struct cell *offset);

/* The king's move that leads towards such an offset. */
static inline struct cell radar_step_towards(struct cell offset)
{
    return cell_at((offset.x > 0) - (offset.x < 0), (offset.y > 0) - (offset.y < 0));
}

void radar_free(struct radar *radar);
