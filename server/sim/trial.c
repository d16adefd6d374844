#include "sim/trial.h"

#include <math.h>

#include "sim/pool.h"

void moments_add(struct moments *moments, double value)
{
    double from_old_mean = value - moments->mean;
    moments->mean += from_old_mean / (double)++moments->count;
    moments->squares += from_old_mean * (value - moments->mean);
}

double moments_deviation(const struct moments *moments)
{
    return moments->count > 1 ? sqrt(moments->squares / (double)(moments->count - 1)) : 0;
}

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

static bool take_row(struct trial *trial, const struct plan *plan, const int64_t *row,
                     const struct row_reader *reader)
{
    for (int i = 0; i < plan->columns[trial->combination]; i++) {
        double value;
        trial->last[i] = row[i];
        if (column_value(plan->game->schema, i, row[i], &value)) {
            trial->sums[i] += value;
            trial->counts[i]++;
        }
    }
    return !reader || reader->take(reader->context, row);
}

static struct result result_of(const struct game *game, const void *state)
{
    struct view view = {0};
    game->show(state, &view);
    struct result result = view.result;
    view_free(&view);
    return result;
}

bool trial_run(struct trial *trial, const struct plan *plan, const struct row_reader *reader,
               struct progress *progress)
{
    const struct game *game = plan->game;
    struct options options = sweep_options(&plan->sweep, &plan->options, trial->combination);
    void *state = game->create(&options, (uint64_t)trial->seed, plan->host, &trial->why);
    trial->failed = !state;
    if (!state)
        return true;

    bool wanted = take_row(trial, plan, game->statistics(state), reader);
    bool goes_on = true;
    while (wanted && goes_on && trial->turns < plan->turns && !pool_stopping) {
        goes_on = game->advance(state);
        trial->turns++;
        wanted = take_row(trial, plan, game->statistics(state), reader);
        progress_add(progress, goes_on ? 1 : 1 + plan->turns - trial->turns);
    }
    if (!goes_on)
        trial->result = result_of(game, state);
    game->destroy(state);
    return wanted && (!goes_on || trial->turns == plan->turns);
}
