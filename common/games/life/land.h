/* A world's map: jungle and steppe, the plants, and which cells animals stand on.
 *
 * An era never visits the whole map. An animal marks its cell with a number, its footprint. Each
 * era uses higher numbers than the last, so old footprints become stale without being cleared. Each
 * zone lists its cells that have no plant, so even the last free cell of a full map is found
 * quickly. */
#pragma once

#include <stddef.h>

#include "base/grid.h"

enum zone_name { ZONE_JUNGLE, ZONE_STEPPE, ZONE_COUNT };

/* Any other value in a cell is a footprint: fresh from `first_footprint` up, and stale below. */
#define LAND_BARE UINT32_C(0)
#define LAND_PLANT UINT32_MAX

/* This marks a dead animal in a chain of footprints. It is never stored in a cell. */
#define LAND_GRAVE (LAND_PLANT - 1)

struct zone {
    struct cell *bare; /* Its cells with no plant. Their order decides where plants will grow. */
    uint32_t bare_count;
    uint32_t untried; /* The cells from this index on were tried in this era, and had animals. */
};

struct land {
    int width, height;
    struct cell jungle_corner, jungle_size;
    uint32_t *cells;
    uint32_t *plant_ids; /* One for each cell. It means something only where there is a plant. */
    uint32_t plant_count;
    uint32_t first_footprint, footprint_count;
    struct zone zones[ZONE_COUNT];
};

/* The jungle is `ratio` millionths of the map. Place any plants, then call land_list_bare_cells. */
void land_create(struct land *land, int width, int height, int64_t ratio);
void land_place_plant(struct land *land, struct cell at, uint32_t id);
void land_list_bare_cells(struct land *land);

void land_free(struct land *land);

static inline uint32_t *land_cell(const struct land *land, struct cell at)
{
    return &land->cells[cell_index(at, land->width)];
}

static inline bool cell_is_between(struct cell at, struct cell first, struct cell last)
{
    return at.x >= first.x && at.x <= last.x && at.y >= first.y && at.y <= last.y;
}

static inline enum zone_name land_zone(const struct land *land, struct cell at)
{
    bool across = (unsigned)(at.x - land->jungle_corner.x) < (unsigned)land->jungle_size.x;
    bool down = (unsigned)(at.y - land->jungle_corner.y) < (unsigned)land->jungle_size.y;
    return across && down ? ZONE_JUNGLE : ZONE_STEPPE;
}

/* Makes every footprint stale, and sets aside `count` new ones from `first_footprint` up. */
void land_forget_footprints(struct land *land, uint32_t count);

/* Records that the plant on a cell was eaten. The eater's footprint has already replaced it. */
void land_lose_plant(struct land *land, struct cell at);

/* Grows up to `count` plants on random free cells of a zone, with ids from `*next_id`. */
void land_grow(struct land *land, enum zone_name name, uint32_t count, struct rng *rng,
               uint32_t *next_id);

static inline struct cell land_random_cell(const struct land *land, struct rng *rng)
{
    uint32_t index = rng_below(rng, (uint32_t)(land->width * land->height));
    return cell_from_index((int)index, land->width);
}

/* Grows a plant on every cell of a rectangle that has none. It must lie on the map. */
void land_sow(struct land *land, struct cell first, struct cell last, uint32_t *next_id);

/* Puts a footprint on a random cell with no plant or animal. Returns false if there is none. */
bool land_claim_free_cell(struct land *land, struct rng *rng, struct cell *at);
