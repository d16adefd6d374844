#include "sim/experiment_run.h"

#include <math.h>

#include "sim/report/plot.h"
#include "sim/stop.h"

bool column_is_measure(const struct schema *schema, int column)
{
    const struct field *field = &schema->columns[column];
    const char *last_word = strrchr(field->name, '_');
    return (field->format == FIELD_NUMBER || field->format == FIELD_HUNDREDTHS) &&
           strcmp(last_word ? last_word + 1 : field->name, schema->columns[0].name) != 0;
}

bool column_value(const struct schema *schema, int column, int64_t stored, double *value)
{
    bool hundredths = schema->columns[column].format == FIELD_HUNDREDTHS;
    *value = hundredths ? (double)stored / 100 : (double)stored;
    return !hundredths || stored >= 0;
}

/* A small world's era is little more work than its row, so the schema is read only once. */
struct measures {
    int count;
    int columns[SCHEMA_COLUMNS_MAX];
    double units[SCHEMA_COLUMNS_MAX]; /* What is stored for a value of 1. */
    size_t row_size;
};

static struct measures begin_measures(struct experiment_run *run, const struct sim_args *args)
{
    const struct schema *schema = args->game->schema;
    struct measures measures = {0};
    FOR_EACH_COLUMN(i, args->columns[run->combination]) {
        measures.row_size = (size_t)(i + 1) * sizeof *run->last;
        run->lowest[i] = INFINITY;
        if (!column_is_measure(schema, i))
            continue;
        measures.columns[measures.count] = i;
        measures.units[measures.count++] = schema->columns[i].format == FIELD_HUNDREDTHS ? 100 : 1;
    }
    return measures;
}

static void take_row(struct experiment_run *run, const struct sim_args *args,
                     const struct measures *measures, const int64_t *row)
{
    bool is_charted = args->report_path && args->sweep.combinations <= PLOT_SERIES_MAX;
    struct trend_point *point = is_charted ? trend_point_at(&run->trend, run->turns) : NULL;
    memcpy(run->last, row, measures->row_size);
    for (int j = 0, count = measures->count; j < count; j++) {
        int i = measures->columns[j];
        if (row[i] < 0)
            continue; /* It has no value. */
        double value = (double)row[i] / measures->units[j];
        run->sums[i] += value;
        run->counts[i]++;
        run->lowest[i] = MIN_OF(run->lowest[i], value);
        run->highest[i] = MAX_OF(run->highest[i], value);
    }
    if (point) /* The first column's count says how many runs came this far. */
        moments_add(&point->columns[0], (double)row[0]);
    for (int j = 0; point && j < measures->count; j++) {
        int i = measures->columns[j];
        if (row[i] >= 0)
            moments_add(&point->columns[i], (double)row[i] / measures->units[j]);
    }
    run->failed = run->on_row && !run->on_row(run, &run->why);
}

bool experiment_run_play(struct experiment_run *run, const struct sim_args *args,
                         struct progress *progress)
{
    const struct game *game = args->game;
    struct options options = sweep_options(&args->sweep, &args->options, run->combination);
    void *state = game->create(&options, (uint64_t)run->seed, args->host, &run->why);
    run->failed = !state;
    if (!state)
        return true;

    const struct measures measures = begin_measures(run, args);
    take_row(run, args, &measures, game->statistics(state));
    bool goes_on = true;
    while (!run->failed && goes_on && run->turns < args->turns && !stop_requested) {
        goes_on = game->advance(state);
        run->turns++;
        take_row(run, args, &measures, game->statistics(state));
        progress_add(progress, goes_on ? 1 : 1 + args->turns - run->turns);
    }
    if (!goes_on) {
        struct view view = {0};
        game->show(state, &view);
        run->result = view.result;
        view_free(&view);
    }
    game->destroy(state);
    return run->failed || !goes_on || run->turns == args->turns;
}
