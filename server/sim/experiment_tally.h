/* What the runs of an experiment add up to, for each combination of a sweep. */
#pragma once

#include "sim/experiment_run.h"
#include "sim/table.h"

struct combination_tally {
    int64_t runs, extinct;
    int64_t lost_predators; /* Runs that had predators, and ended with none. */
    struct moments last[SCHEMA_COLUMNS_MAX], average[SCHEMA_COLUMNS_MAX];
    struct trend trend;
};

struct experiment_tally {
    const struct sim_args *args;
    struct combination_tally *combinations;
    int count; /* The combinations that have runs. */
    int64_t runs;
    column_set measures; /* Those that were ever above 0, as predators are not in most worlds. */
};

void experiment_tally_begin(struct experiment_tally *tally, const struct sim_args *args);

/* Runs must be added in order, so that sums come out the same on any number of threads. */
void experiment_tally_add(struct experiment_tally *tally, const struct experiment_run *run);

/* The columns whose names end in `ending`: a statistic, and the same for a twin world. */
column_set columns_ending_in(const struct schema *schema, const char *ending);

/* The few measures that sum a world up: its animals and plants, and then its predators and
 * vigilance if it had either, or else its mean energy, lifespan and children. */
column_set experiment_tally_main_measures(const struct experiment_tally *tally);

enum experiment_table { TABLE_OUTCOMES, TABLE_LAST, TABLE_AVERAGE };

/* Fills a table with a row for each combination: the measures at the last turn, or their averages
 * over the turns. TABLE_OUTCOMES is TABLE_LAST with the count of runs and extinctions first. */
void experiment_tally_table(const struct experiment_tally *tally, enum experiment_table kind,
                            column_set measures, struct table *table);

void experiment_tally_free(struct experiment_tally *tally);
