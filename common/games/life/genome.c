#include "games/life/genome.h"

enum { LANE_MASK = (1 << GENOME_LANE_BITS) - 1 };

#define GENOME_MASK ((UINT64_C(1) << GENOME_BITS) - 1)

/* The genome of the first `count` genes alone: no run ends later than that. */
static uint64_t first_genes(uint64_t genome, unsigned count)
{
    if (count == GENOME_LENGTH)
        return genome;
    uint64_t ended = genome_ended_by(genome, count) * LANE_MASK;
    return (genome & ended) | (count * GENOME_ONES & ~ended);
}

uint64_t genome_cross(uint64_t front, uint64_t back, unsigned cut)
{
    return first_genes(front, cut) + (back - first_genes(back, cut));
}

uint64_t genome_random(struct rng *rng)
{
    int64_t genes = 0;
    for (int i = 0; i < GENOME_LENGTH; i++)
        genes += INT64_C(1) << (rng_below(rng, GENE_VALUES) * GENE_COUNT_BITS);
    return genome_from_field(genes);
}

uint64_t genome_mutate(uint64_t genome, struct rng *rng)
{
    uint64_t chance = rng_next(rng);
    unsigned lost = genome_gene(genome, chance % GENOME_LENGTH);
    unsigned gained = chance / GENOME_LENGTH % GENE_VALUES;
    return genome_from_field(genome_to_field(genome) - (INT64_C(1) << lost * GENE_COUNT_BITS) +
                             (INT64_C(1) << gained * GENE_COUNT_BITS));
}

int64_t genome_to_field(uint64_t genome)
{
    uint64_t ends = genome | (uint64_t)GENOME_LENGTH << GENOME_BITS;
    uint64_t starts = genome << GENOME_LANE_BITS;
    return (int64_t)(ends - starts);
}

bool genome_field_is_valid(int64_t genes)
{
    int length = 0;
    for (int gene = 0; gene < GENE_VALUES; gene++)
        length += genes_count(genes, gene);
    return length == GENOME_LENGTH && (uint64_t)genes >> (GENE_VALUES * GENE_COUNT_BITS) == 0;
}

uint64_t genome_from_field(int64_t genes)
{
    return (uint64_t)genes * GENOME_ONES & GENOME_MASK;
}
