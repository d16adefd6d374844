#include "sim/experiment_run.h"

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

static void take_row(struct experiment_run *run, const struct sim_args *args, const int64_t *row)
{
    bool is_charted = args->report_path && args->sweep.combinations <= PLOT_SERIES_MAX;
    struct trend_point *point = is_charted ? trend_point_at(&run->trend, run->turns) : NULL;
    FOR_EACH_COLUMN(i, args->columns[run->combination]) {
        double value;
        run->last[i] = row[i];
        if (column_value(args->game->schema, i, row[i], &value)) {
            run->sums[i] += value;
            run->counts[i]++;
            if (point)
                moments_add(&point->columns[i], value);
        }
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

    take_row(run, args, game->statistics(state));
    bool goes_on = true;
    while (!run->failed && goes_on && run->turns < args->turns && !stop_requested) {
        goes_on = game->advance(state);
        run->turns++;
        take_row(run, args, game->statistics(state));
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
