/* Cells and the four directions. x grows rightward and y downward from the top left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/bytes.h"
#include "base/rng.h"

/* Clockwise. These numbers are on the wire and in stored matches. */
enum direction { DIRECTION_UP, DIRECTION_RIGHT, DIRECTION_DOWN, DIRECTION_LEFT };
enum { DIRECTION_COUNT = 4, DIRECTIONS_ALL = 0xf };

struct cell {
    int16_t x, y;
};

static inline struct cell cell_at(int x, int y)
{
    return (struct cell){(int16_t)x, (int16_t)y};
}

static inline bool cell_equal(struct cell a, struct cell b)
{
    return memcmp(&a, &b, sizeof a) == 0; /* One comparison, and so no branch to mispredict. */
}

static inline bool cell_inside(struct cell cell, int width, int height)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
}

static inline int cell_index(struct cell cell, int width)
{
    return cell.y * width + cell.x;
}

/* The reverse of cell_index. */
static inline struct cell cell_from_index(int index, int width)
{
    return cell_at(index % width, index / width);
}

/* The neighbour that way, which may be off the board. */
static inline struct cell cell_step(struct cell cell, enum direction way)
{
    return cell_at(cell.x + (way == DIRECTION_RIGHT) - (way == DIRECTION_LEFT),
                   cell.y + (way == DIRECTION_DOWN) - (way == DIRECTION_UP));
}

/* The neighbour that way on a board whose opposite edges meet. */
static inline struct cell cell_step_wrapped(struct cell cell, enum direction way, int width,
                                            int height)
{
    struct cell next = cell_step(cell, way);
    if (cell_inside(next, width, height))
        return next;
    return cell_at((next.x + width) % width, (next.y + height) % height);
}

/* These write and read a cell in a saved game. Reading fails on one that is off the board. */
void bytes_put_cell(struct bytes *out, struct cell cell);
struct cell reader_cell(struct reader *reader, int width, int height);

static inline enum direction direction_opposite(enum direction way)
{
    return (enum direction)((way + 2) % DIRECTION_COUNT);
}

/* A set of directions is a mask of these bits. */
static inline unsigned direction_bit(enum direction way)
{
    return 1U << way;
}

/* Returns the first direction of a set, clockwise from up. An empty set gives DIRECTION_UP. */
static inline enum direction direction_first(unsigned set)
{
    return set ? (enum direction)__builtin_ctz(set) : DIRECTION_UP;
}

/* Picks one direction of a set, each with the same chance. An empty set gives DIRECTION_UP. */
enum direction direction_pick(unsigned set, struct rng *rng);

/* "up", "right", "down" or "left". */
const char *direction_name(enum direction way);

/* The reverse, ignoring letter case and surrounding spaces. */
bool direction_parse(const char *text, enum direction *way);
