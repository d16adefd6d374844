#include "games/life/census.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_CAPACITY = 64 };

#define ONE_CARRIER (UINT64_C(1) << GENOME_BITS)

static uint64_t genome_of(uint64_t entry)
{
    return entry % ONE_CARRIER;
}

static size_t home_of(const struct census *census, uint64_t genome)
{
    /* The product's top 24 bits depend on every lane, and are enough for the largest table. */
    return genome * UINT64_C(0x9e3779b97f4a7c15) >> 40 & (census->capacity - 1);
}

/* The genome's slot, or the free one where it belongs. */
static size_t find(const struct census *census, uint64_t genome)
{
    size_t slot = home_of(census, genome);
    while (census->entries[slot] != 0 && genome_of(census->entries[slot]) != genome)
        slot = (slot + 1) & (census->capacity - 1);
    return slot;
}

static void resize(struct census *census, size_t capacity)
{
    uint64_t *old = census->entries;
    size_t old_capacity = census->capacity;
    census->capacity = capacity;
    census->entries = memory_new(census->capacity, sizeof *census->entries);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i] != 0)
            census->entries[find(census, genome_of(old[i]))] = old[i];
    }
    free(old);
}

static void add(struct census *census, uint64_t genome)
{
    if (census->count >= census->capacity / 3 * 2)
        resize(census, MAX_OF(census->capacity * 2, FIRST_CAPACITY));
    uint64_t *entry = &census->entries[find(census, genome)];
    census->count += *entry == 0;
    *entry = (*entry | genome) + ONE_CARRIER;
    if (genome == genome_of(census->leader))
        census->leader = *entry;
    else
        census->runner_up = MAX_OF(census->runner_up, *entry);
}

/* Frees a slot, moving back into it any later entry that would be lost behind the gap. */
static void close_gap(struct census *census, size_t gap)
{
    size_t mask = census->capacity - 1;
    for (size_t slot = (gap + 1) & mask; census->entries[slot] != 0; slot = (slot + 1) & mask) {
        size_t home = home_of(census, genome_of(census->entries[slot]));
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            census->entries[gap] = census->entries[slot];
            gap = slot;
        }
    }
    census->entries[gap] = 0;
    census->count--;
}

static void take(struct census *census, uint64_t genome)
{
    size_t slot = find(census, genome);
    assert(census->entries[slot] != 0);
    uint64_t entry = census->entries[slot] -= ONE_CARRIER;
    if (genome == genome_of(census->leader))
        census->leader = entry;
    if (entry < ONE_CARRIER)
        close_gap(census, slot);
}

static void catch_up(struct census *census)
{
    for (size_t i = 0; i < census->waiting; i++) {
        uint64_t change = census->backlog[i];
        if (change / ONE_CARRIER == 1)
            add(census, genome_of(change));
        else
            take(census, genome_of(change));
    }
    census->waiting = 0;
}

static void note(struct census *census, uint64_t change)
{
    if (census->waiting == CENSUS_BACKLOG)
        catch_up(census);
    census->backlog[census->waiting++] = change;
    if (census->entries)
        __builtin_prefetch(&census->entries[home_of(census, genome_of(change))]);
}

/* Lanes `word` and `word` + 4 of a genome, in the halves of one word. */
static uint64_t two_lanes(uint64_t genome, int word)
{
    enum { HALF_BITS = 4 * GENOME_LANE_BITS };
    const uint64_t mask = ((UINT64_C(1) << GENOME_LANE_BITS) - 1) * (1 + (UINT64_C(1) << 32));
    uint64_t halves = genome % (1U << HALF_BITS) | genome >> HALF_BITS << 32;
    return halves >> word * GENOME_LANE_BITS & mask;
}

void census_add(struct census *census, uint64_t genome)
{
#pragma GCC unroll 4
    for (int i = 0; i < GENE_VALUES / 2; i++)
        census->lane_sums[i] += two_lanes(genome, i);
    note(census, genome + ONE_CARRIER);
}

void census_remove(struct census *census, uint64_t genome)
{
#pragma GCC unroll 4
    for (int i = 0; i < GENE_VALUES / 2; i++)
        census->lane_sums[i] -= two_lanes(genome, i);
    note(census, genome - ONE_CARRIER);
}

void census_count_genes(const struct census *census, uint32_t carriers,
                        uint32_t counts[GENE_VALUES])
{
    uint32_t below = 0;
#pragma GCC unroll 8
    for (int gene = 0; gene < GENE_VALUES - 1; gene++) {
        uint32_t up_to = (uint32_t)(census->lane_sums[gene % 4] >> gene / 4 * 32);
        counts[gene] = up_to - below;
        below = up_to;
    }
    counts[GENE_VALUES - 1] = carriers * GENOME_LENGTH - below;
}

static void recount(struct census *census)
{
    uint64_t leader = 0;
    uint64_t runner_up = 0;
    for (size_t i = 0; i < census->capacity; i++) {
        uint64_t entry = census->entries[i];
        if (entry > runner_up) {
            runner_up = MIN_OF(entry, leader);
            leader = MAX_OF(entry, leader);
        }
    }
    census->leader = leader;
    census->runner_up = runner_up;
}

uint64_t census_commonest(struct census *census)
{
    catch_up(census);
    assert(census->count > 0);
    if (census->count < census->capacity / 4 && census->capacity > FIRST_CAPACITY)
        resize(census, census->capacity / 2);
    if (census->leader <= census->runner_up)
        recount(census);
    return genome_of(census->leader);
}

void census_free(struct census *census)
{
    free(census->entries);
    *census = (struct census){0};
}
