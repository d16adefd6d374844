#include "sim/experiment.h"

#include <inttypes.h>

#include "base/csv.h"
#include "base/number.h"
#include "sim/chart.h"
#include "sim/pool.h"
#include "sim/sheet.h"
#include "sim/trial.h"

/* The first columns after the clock are charted. */
enum { CHART_COUNT = 2 };

/* Puts "with width=5 wrap=off: " before a failure. */
static bool blame(const struct plan *plan, const struct options *options, struct failure *why)
{
    for (int i = plan->sweep.count - 1; i >= 0; i--) {
        int option = plan->sweep.axes[i].option;
        const struct option_spec *spec = &plan->game->options.specs[option];
        char text[OPTION_TEXT_SIZE];
        option_text(spec, options->values[option], text);
        failure_prefix(why, "%s%s=%s%s ", i == 0 ? "with " : "", spec->name, text,
                       i == plan->sweep.count - 1 ? ":" : "");
    }
    return false;
}

bool experiment_prepare(struct plan *plan, struct failure *why)
{
    const struct game *game = plan->game;
    if (!sweep_resolve(&plan->sweep, game->options, why))
        return false;
    int combinations = sweep_combinations(&plan->sweep);
    if (combinations * plan->games > GAMES_MAX)
        return failure_set(why, "an experiment has at most %d runs in all", GAMES_MAX);
    plan->columns = memory_new((size_t)combinations, sizeof *plan->columns);
    for (int i = 0; i < combinations; i++) {
        struct options options = sweep_options(&plan->sweep, &plan->options, i);
        void *state = game->create(&options, (uint64_t)plan->seed, plan->host, why);
        if (!state)
            return blame(plan, &options, why);
        struct view view = {0};
        game->show(state, &view);
        plan->columns[i] = view.history.columns;
        view_free(&view);
        game->destroy(state);
    }
    return true;
}

struct follower {
    const struct plan *plan;
    struct sheet sheet;
    struct progress progress;
    struct trial trial;
    double lowest[SCHEMA_COLUMNS_MAX], highest[SCHEMA_COLUMNS_MAX];
    struct chart charts[CHART_COUNT];
    bool failed;
    struct failure *why;
};

static bool take_row(void *context, const int64_t *row)
{
    struct follower *follower = context;
    const struct schema *schema = follower->plan->game->schema;
    int columns = follower->plan->columns[0];
    for (int i = 1; i < columns; i++) {
        double value;
        bool has_value = column_value(schema, i, row[i], &value);
        if (i <= CHART_COUNT)
            chart_add(&follower->charts[i - 1], has_value ? value : 0);
        if (!has_value)
            continue;
        bool is_first = follower->trial.counts[i] == 1;
        follower->lowest[i] = is_first ? value : MIN_OF(follower->lowest[i], value);
        follower->highest[i] = is_first ? value : MAX_OF(follower->highest[i], value);
    }
    if (follower->sheet.file)
        csv_put_history_row(&follower->sheet.rows, schema, columns, row);
    follower->failed = !sheet_write(&follower->sheet, follower->why);
    return !follower->failed;
}

static bool run(void *context, int64_t index, void *result)
{
    (void)index, (void)result;
    struct follower *follower = context;
    return trial_run(&follower->trial, follower->plan, &(struct row_reader){take_row, follower},
                     &follower->progress);
}

static bool collect(void *context, int64_t index, void *result)
{
    (void)index, (void)result;
    struct follower *follower = context;
    follower->failed = follower->trial.failed;
    return !follower->failed || failure_set(follower->why, "%s", follower->trial.why.text);
}

static void print_column(const struct follower *follower, int column)
{
    const struct schema *schema = follower->plan->game->schema;
    const struct field *field = &schema->columns[column];
    const struct trial *trial = &follower->trial;
    char text[FIELD_TEXT_SIZE];
    field_text(field, trial->last[column], text);
    const char *last = text[0] ? text : "-";
    int decimals = field->format == FIELD_HUNDREDTHS ? 2 : 0;
    if (column_is_measure(schema, column) && trial->counts[column] > 0)
        printf("%-22s%12.2f%12.*f%12.*f%12s\n", field->name,
               trial->sums[column] / (double)trial->counts[column], decimals,
               follower->lowest[column], decimals, follower->highest[column], last);
    else
        printf("%-22s%48s\n", field->name, last);
}

static void print_summary(const struct follower *follower)
{
    const struct plan *plan = follower->plan;
    const struct trial *trial = &follower->trial;
    const struct field *columns = plan->game->schema->columns;
    printf("%s: seed %" PRId64 ", %" PRId64 " %s%s%s%s\n\n", plan->game->title, plan->seed,
           trial->turns, columns[0].name, trial->turns == 1 ? "" : "s",
           trial->result.outcome == OUTCOME_NONE ? "" : ": ", trial->result.reason);
    printf("%-22s%12s%12s%12s%12s\n", "", "average", "lowest", "highest", "last");
    for (int i = 1; i < plan->columns[0]; i++)
        print_column(follower, i);
    for (int i = 1; i <= CHART_COUNT && i < plan->columns[0]; i++)
        chart_print(&follower->charts[i - 1], columns[i].name, columns[0].name);
}

/* Runs it as a pool's only job, which is how Ctrl-C is caught. */
static bool follow(struct follower *follower, bool quiet)
{
    const struct plan *plan = follower->plan;
    const struct trial *trial = &follower->trial;
    progress_begin(&follower->progress, plan->turns, "turns", false);
    bool finished = pool_run(&(struct pool_work){1, 1, 1, follower, run, collect}) == 1;
    progress_clear(&follower->progress);
    if (follower->failed)
        return false;
    if (!quiet)
        print_summary(follower);
    if (finished && (quiet || trial->result.outcome != OUTCOME_STOPPED))
        return true; /* When quiet, the states or the replay that follow tell of a limit. */
    return failure_set(follower->why, "%s after %" PRId64 " of %" PRId64 " turns%s%s",
                       finished ? "stopped" : "interrupted", trial->turns, plan->turns,
                       finished ? ": " : "", trial->result.reason);
}

bool experiment_follow(const struct plan *plan, bool quiet, struct failure *why)
{
    struct follower follower = {.plan = plan, .trial.seed = plan->seed, .why = why};
    bool ok = sheet_open(&follower.sheet, plan->csv, why);
    csv_put_history_header(&follower.sheet.rows, plan->game->schema, plan->columns[0]);
    ok = ok && follow(&follower, quiet);
    return sheet_close(&follower.sheet, ok ? why : NULL) && ok;
}
