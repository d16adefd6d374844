#include "games/life/land.h"

#include <stdlib.h>

#include "base/number.h"

enum { GROW_BATCH = 128 };

/* Returns side × √ratio, rounded. It compares squares, so that it needs no floating point. */
static int jungle_side(int64_t side, int64_t ratio)
{
    int64_t n = 0;
    while ((2 * n + 1) * (2 * n + 1) * RATIO_ONE <= 4 * side * side * ratio)
        n++;
    return (int)n;
}

void land_create(struct land *land, int width, int height, int64_t ratio)
{
    struct cell jungle = cell_at(jungle_side(width, ratio), jungle_side(height, ratio));
    size_t area = (size_t)width * (size_t)height;
    size_t jungle_area = (size_t)jungle.x * (size_t)jungle.y;
    *land = (struct land){
        .width = width,
        .height = height,
        .jungle_corner = cell_at((width - jungle.x) / 2, (height - jungle.y) / 2),
        .jungle_size = jungle,
        .cells = memory_new(area, sizeof *land->cells),
        .plant_ids = memory_new(area, sizeof *land->plant_ids),
        .first_footprint = LAND_BARE + 1,
        .footprint_count = 1,
        .zones[ZONE_JUNGLE].bare = memory_new(jungle_area, sizeof(struct cell)),
        .zones[ZONE_STEPPE].bare = memory_new(area - jungle_area, sizeof(struct cell)),
    };
}

void land_place_plant(struct land *land, struct cell at, uint32_t id)
{
    *land_cell(land, at) = LAND_PLANT;
    land->plant_ids[cell_index(at, land->width)] = id;
    land->plant_count++;
}

static void list_as_bare(struct land *land, struct cell at)
{
    struct zone *zone = &land->zones[land_zone(land, at)];
    zone->bare[zone->bare_count++] = at;
    zone->untried = zone->bare_count;
}

void land_list_bare_cells(struct land *land)
{
    for (int y = 0; y < land->height; y++) {
        for (int x = 0; x < land->width; x++) {
            if (*land_cell(land, cell_at(x, y)) != LAND_PLANT)
                list_as_bare(land, cell_at(x, y));
        }
    }
}

void land_free(struct land *land)
{
    free(land->cells);
    free(land->plant_ids);
    for (int i = 0; i < ZONE_COUNT; i++)
        free(land->zones[i].bare);
}

/* The footprint numbers run out once in a few billion steps. */
static void restart_footprints(struct land *land)
{
    for (int i = 0; i < land->width * land->height; i++) {
        if (land->cells[i] != LAND_PLANT)
            land->cells[i] = LAND_BARE;
    }
    land->first_footprint = LAND_BARE + 1;
}

void land_forget_footprints(struct land *land, uint32_t count)
{
    land->first_footprint += land->footprint_count;
    land->footprint_count = count;
    if (count >= LAND_GRAVE - land->first_footprint)
        restart_footprints(land);
    for (int i = 0; i < ZONE_COUNT; i++)
        land->zones[i].untried = land->zones[i].bare_count;
}

void land_lose_plant(struct land *land, struct cell at)
{
    land->plant_count--;
    list_as_bare(land, at);
}

/* Moves a cell out of the untried part of the list, as a shuffle would. No cell is then drawn twice
 * in an era, so the search ends even in a zone that is full of animals. */
static struct cell try_cell(struct zone *zone, uint32_t index)
{
    struct cell at = zone->bare[index];
    zone->bare[index] = zone->bare[--zone->untried];
    zone->bare[zone->untried] = at;
    return at;
}

static bool is_free(const struct land *land, struct cell at)
{
    return *land_cell(land, at) < land->first_footprint;
}

/* Draws `count` untried cells. It works in two passes, so that the cache misses overlap. */
static void draw_cells(struct land *land, struct zone *zone, uint32_t count, struct rng *rng)
{
    uint32_t draws[GROW_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        draws[i] = rng_below(rng, zone->untried - i);
        __builtin_prefetch(&zone->bare[draws[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        int index = cell_index(try_cell(zone, draws[i]), land->width);
        __builtin_prefetch(&land->cells[index]);
        __builtin_prefetch(&land->plant_ids[index]);
    }
}

void land_grow(struct land *land, enum zone_name name, uint32_t count, struct rng *rng,
               uint32_t *next_id)
{
    struct zone *zone = &land->zones[name];
    while (count > 0 && zone->untried > 0) {
        uint32_t end = zone->untried;
        draw_cells(land, zone, MIN_OF(MIN_OF(count, end), GROW_BATCH), rng);
        for (uint32_t i = end; i-- > zone->untried;) {
            struct cell at = zone->bare[i];
            if (!is_free(land, at))
                continue;
            zone->bare[i] = zone->bare[--zone->bare_count];
            land_place_plant(land, at, (*next_id)++);
            count--;
        }
    }
}

void land_sow(struct land *land, struct cell first, struct cell last, uint32_t *next_id)
{
    for (int i = 0; i < ZONE_COUNT; i++) {
        struct zone *zone = &land->zones[i];
        uint32_t kept = 0;
        for (uint32_t j = 0; j < zone->bare_count; j++) {
            struct cell at = zone->bare[j];
            if (cell_is_between(at, first, last))
                land_place_plant(land, at, (*next_id)++);
            else
                zone->bare[kept++] = at;
        }
        zone->bare_count = zone->untried = kept;
    }
}

bool land_claim_free_cell(struct land *land, struct rng *rng, struct cell *at)
{
    struct zone *jungle = &land->zones[ZONE_JUNGLE];
    struct zone *steppe = &land->zones[ZONE_STEPPE];
    while (jungle->untried + steppe->untried > 0) {
        uint32_t index = rng_below(rng, jungle->untried + steppe->untried);
        *at = index < jungle->untried ? try_cell(jungle, index)
                                      : try_cell(steppe, index - jungle->untried);
        if (is_free(land, *at)) {
            *land_cell(land, *at) = land->first_footprint;
            return true;
        }
    }
    return false;
}
