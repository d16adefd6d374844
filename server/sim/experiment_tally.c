#include "sim/experiment_tally.h"

#include <inttypes.h>
#include <stdlib.h>

void experiment_tally_begin(struct experiment_tally *tally, const struct sim_args *args)
{
    *tally = (struct experiment_tally){
        args, memory_new((size_t)args->sweep.combinations, sizeof *tally->combinations)};
}

void experiment_tally_add(struct experiment_tally *tally, const struct experiment_run *run)
{
    const struct schema *schema = tally->args->game->schema;
    struct combination_tally *sum = &tally->combinations[run->combination];
    int predators = schema_column(schema, "predators");
    tally->count = run->combination + 1;
    tally->runs++;
    sum->runs++;
    sum->extinct += run->result.outcome == OUTCOME_LOST;
    sum->lost_predators += predators >= 0 && run->sums[predators] > 0 && run->last[predators] == 0;
    FOR_EACH_COLUMN(i, tally->args->columns[run->combination]) {
        double value;
        if (column_value(schema, i, run->last[i], &value))
            moments_add(&sum->last[i], value);
        if (run->counts[i] > 0)
            moments_add(&sum->average[i], run->sums[i] / (double)run->counts[i]);
        if (column_is_measure(schema, i) && (run->sums[i] > 0 || i < schema->first_later_column))
            tally->measures |= (column_set)1 << i;
    }
    trend_add_run(&sum->trend, &run->trend);
}

column_set columns_ending_in(const struct schema *schema, const char *ending)
{
    column_set found = 0;
    for (int i = 0; i < field_count(schema->columns, SCHEMA_COLUMNS_MAX); i++) {
        const char *name = schema->columns[i].name;
        if (strlen(name) >= strlen(ending) &&
            strcmp(name + strlen(name) - strlen(ending), ending) == 0)
            found |= (column_set)1 << i;
    }
    return found;
}

column_set experiment_tally_main_measures(const struct experiment_tally *tally)
{
    const struct schema *schema = tally->args->game->schema;
    column_set early = ((column_set)1 << schema->first_later_column) - 1;
    column_set ecology = tally->measures & (columns_ending_in(schema, "predators") |
                                            columns_ending_in(schema, "vigilance"));
    column_set counts = columns_ending_in(schema, "animals") | columns_ending_in(schema, "plants");
    return ecology | (tally->measures & (ecology ? counts : early));
}

/* A measure that is a share of 1, as vigilance is, needs a second decimal. */
static int decimals_for(const struct experiment_tally *tally, int column)
{
    const struct schema *schema = tally->args->game->schema;
    return column >= schema->first_later_column &&
                   schema->columns[column].format == FIELD_HUNDREDTHS
               ? 2
               : 1;
}

void experiment_tally_table(const struct experiment_tally *tally, enum experiment_table kind,
                            column_set measures, struct table *table)
{
    const struct sim_args *args = tally->args;
    const struct schema *schema = args->game->schema;
    bool has_predators = column_set_has(tally->measures, schema_column(schema, "predators"));
    table_add_swept(table, &args->sweep, 0);
    if (kind == TABLE_OUTCOMES) {
        table_add(table, "runs");
        table_add(table, "extinct");
        if (has_predators)
            table_add(table, "lost_predators");
    }
    FOR_EACH_COLUMN(column, measures)
        table_add(table, "%s", schema->columns[column].name);
    table_end_heading(table);

    for (int i = 0; i < tally->count; i++) {
        const struct combination_tally *sum = &tally->combinations[i];
        table_add_swept(table, &args->sweep, i);
        if (kind == TABLE_OUTCOMES) {
            table_add(table, "%" PRId64, sum->runs);
            table_add_share(table, sum->extinct, sum->runs);
            if (has_predators)
                table_add_share(table, sum->lost_predators, sum->runs);
        }
        FOR_EACH_COLUMN(column, measures)
            table_add_moments(table,
                              kind == TABLE_AVERAGE ? &sum->average[column] : &sum->last[column],
                              decimals_for(tally, column));
    }
}

void experiment_tally_free(struct experiment_tally *tally)
{
    for (int i = 0; i < tally->count; i++)
        trend_free(&tally->combinations[i].trend);
    free(tally->combinations);
}
