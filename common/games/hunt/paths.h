/* How many steps apart two cells are, going round the rocks. Creatures are ignored, because they
 * move. Rocks do not, so one set of paths serves a whole match and every simulation of it. */
#pragma once

#include "games/hunt/board.h"

/* The distance between cells that rocks cut off from each other. No path is this long. */
enum { HUNT_NO_PATH = HUNT_SIDE_MAX * HUNT_SIDE_MAX };

/* Set `board` and leave the rest zero. On a board with no rocks nothing is ever allocated. */
struct hunt_paths {
    const struct hunt *board;
    uint16_t **from;        /* For each cell of the grid: NULL, or its distance to every other. */
    int64_t cells_searched; /* The work done so far. */
};

/* The part of hunt_steps that is for a board with rocks. */
int hunt_paths_search(struct hunt_paths *paths, struct cell from, struct cell to);

/* The first question about each `from` searches the board, so put the cell that varies in `to`. It
 * may be one step off the board. */
static inline int hunt_steps(struct hunt_paths *paths, struct cell from, struct cell to)
{
    return paths->board->rocks ? hunt_paths_search(paths, from, to) : hunt_distance(from, to);
}

void hunt_paths_free(struct hunt_paths *paths);
