#include "games/snake/walls.h"

#include <stdlib.h>

enum {
    WALL_LENGTH = 4,
    WALL_ATTEMPTS = 20,  /* Tries for each brick asked for. A small board may fit fewer bricks. */
    START_CLEARANCE = 2, /* No wall is built this near a start. */
};

/* On a small board nearly every attempt fails, so the cells that cannot take a brick are listed. */
struct building_site {
    struct snake_match *match;
    bool *barred; /* By index, with spare rows below the board for walls that would run off it. */
};

/* The index of the cell that this one becomes when the board is turned by 180 degrees. */
static int twin_of(const struct snake_match *match, int index)
{
    return snake_area(match) - 1 - index;
}

/* Bars the cells of a rectangle that are on the board, and their twins. */
static void bar(const struct building_site *site, int left, int top, int right, int bottom)
{
    const struct snake_match *match = site->match;
    for (int y = MAX_OF(top, 0); y <= MIN_OF(bottom, match->height - 1); y++) {
        for (int x = MAX_OF(left, 0); x <= MIN_OF(right, match->width - 1); x++) {
            int index = cell_index(cell_at(x, y), match->width);
            site->barred[index] = site->barred[twin_of(match, index)] = true;
        }
    }
}

static void bar_around(const struct building_site *site, struct cell at, int reach)
{
    bar(site, at.x - reach, at.y - reach, at.x + reach, at.y + reach);
}

static void bar_edges_and_starts(const struct building_site *site)
{
    const struct snake_match *match = site->match;
    int right = match->width - 1;
    int bottom = match->height - 1;
    bar(site, 0, 0, right, 0);
    bar(site, 0, 0, 0, bottom);
    bar(site, right / 2, bottom / 2, match->width / 2, match->height / 2); /* Twins would touch. */
    for (int seat = 0; seat < match->players; seat++) {
        struct cell start = match->snakes[seat].body[0];
        bar(site, 0, start.y, right, start.y);
        bar_around(site, start, START_CLEARANCE);
    }
}

/* Builds a straight wall at random, and its twin, if both fit. */
static void try_wall_pair(const struct building_site *site, int length)
{
    struct snake_match *match = site->match;
    int first = (int)rng_below(&match->rng, (uint32_t)snake_area(match));
    int stride = rng_below(&match->rng, 2) ? 1 : match->width;
    bool is_barred = false;
    for (int i = 0; i < length; i++)
        is_barred |= site->barred[first + i * stride];
    for (int i = 0; !is_barred && i < length; i++) {
        struct cell at = snake_cell(match, first + i * stride);
        snake_add_item(match, SNAKE_BRICK, at, 0);
        snake_add_item(match, SNAKE_BRICK, snake_cell(match, twin_of(match, first + i * stride)),
                       0);
        bar_around(site, at, 1);
    }
}

void snake_build_walls(struct snake_match *match, int bricks)
{
    if (bricks < 2)
        return;
    size_t size = (size_t)match->width * (size_t)(match->height + WALL_LENGTH);
    struct building_site site = {match, memory_new(size, sizeof *site.barred)};
    bar_edges_and_starts(&site);
    for (int attempt = 0; attempt < WALL_ATTEMPTS * bricks; attempt++) {
        int pairs_left = (bricks - (int)match->item_count) / 2;
        if (pairs_left == 0)
            break;
        try_wall_pair(&site, MIN_OF(pairs_left, WALL_LENGTH));
    }
    free(site.barred);
}
