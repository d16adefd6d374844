/* Thirty-two genes from 0 to 7, kept sorted, in one word.
 *
 * Sorted genes are determined by where the run of each value ends. So a genome is seven lanes of
 * six bits, and lane g holds how many genes are g or less. An eighth would always be 32. Reading a
 * gene and crossing two genomes are then arithmetic on all lanes at once, and nothing is ever
 * sorted. */
#pragma once

#include <stdbool.h>

#include "base/rng.h"
#include "base/schema.h"

enum {
    GENOME_LENGTH = 32,
    GENE_FORWARD = 0,
    GENE_BACKWARD = 4,
    GENOME_LANE_BITS = GENE_COUNT_BITS,
    GENOME_BITS = (GENE_VALUES - 1) * GENOME_LANE_BITS,
};

/* This has a 1 in every lane. It is in octal, where two digits make one lane. */
#define GENOME_ONES UINT64_C(01010101010101)

/* Returns 1 in the lanes whose run ends at or before `position`, from 0 to 31. A lane's top bit is
 * worth 32, so the subtraction borrows it exactly where the run ends later. */
static inline uint64_t genome_ended_by(uint64_t genome, unsigned position)
{
    return (((GENOME_LENGTH + position) * GENOME_ONES - genome) / GENOME_LENGTH) & GENOME_ONES;
}

/* The gene at `position` is the number of runs that have ended. Multiplying sums the lanes. */
static inline unsigned genome_gene(uint64_t genome, unsigned position)
{
    uint64_t sums = genome_ended_by(genome, position) * GENOME_ONES;
    return (unsigned)(sums >> (GENOME_BITS - GENOME_LANE_BITS)) % GENE_VALUES;
}

/* The first `cut` genes of `front` (0 to 32) with the rest of `back`, sorted. */
uint64_t genome_cross(uint64_t front, uint64_t back, unsigned cut);

uint64_t genome_random(struct rng *rng);

/* The same genes, except that a random one is drawn anew. */
uint64_t genome_mutate(uint64_t genome, struct rng *rng);

/* These convert to and from FIELD_GENES. Only a value that is valid may be converted back. */
int64_t genome_to_field(uint64_t genome);
bool genome_field_is_valid(int64_t genes);
uint64_t genome_from_field(int64_t genes);
