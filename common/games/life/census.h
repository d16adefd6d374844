/* How many living animals carry each genome, which is the most common, and their genes in all.
 *
 * It is told of every birth and death, so an era's statistics need not look at every animal. All
 * zeroes is an empty census. */
#pragma once

#include <stddef.h>

#include "games/life/genome.h"

enum { CENSUS_CARRIERS_MAX = (1 << (64 - GENOME_BITS)) - 1, CENSUS_BACKLOG = 64 };

/* An entry holds a genome in its low bits and the number of carriers in its high bits. The greatest
 * entry is therefore the most common genome, and a tie does not depend on the table's history. */
struct census {
    uint64_t *entries; /* A hash table with linear probing; 0 is a free slot. */
    size_t capacity, count;
    uint64_t leader;    /* The entry that was greatest when last asked, kept up to date. */
    uint64_t runner_up; /* No entry but the leader is greater than this. */

    /* The genomes' lanes, summed. Word w has lane w in its low half, and lane w + 4 above. See
     * genome.h. */
    uint64_t lane_sums[GENE_VALUES / 2];

    /* A large table misses the cache, so changes wait here while their slots are prefetched. Each
     * is an entry whose count is 1 for a birth, or -1 (wrapped around) for a death. */
    uint64_t backlog[CENSUS_BACKLOG];
    size_t waiting;
};

void census_add(struct census *census, uint64_t genome);

/* The genome must have been added. */
void census_remove(struct census *census, uint64_t genome);

/* A tie goes to the genome with the fewest 7s, then 6s, and so on. The census must not be empty.
 * This also brings `count`, the number of different genomes, up to date. */
uint64_t census_commonest(struct census *census);

/* Counts the genes of each value in all the genomes, of which there are `carriers`. */
void census_count_genes(const struct census *census, uint32_t carriers,
                        uint32_t counts[GENE_VALUES]);

void census_free(struct census *census);
