/* The experiment of one run, which is followed turn by turn. */
#include <inttypes.h>

#include "base/csv.h"
#include "sim/experiment_run.h"
#include "sim/modes.h"
#include "sim/report/experiment_report.h"
#include "sim/text_chart.h"

/* This many columns are charted, starting after the first, which counts the turns. */
enum { CHART_COUNT = 2 };

struct single_run {
    const struct sim_args *args;
    struct csv_output *csv;
    struct experiment_run run;
    struct text_chart charts[CHART_COUNT];
};

static bool on_row(struct experiment_run *run, struct failure *why)
{
    struct single_run *single = CONTAINER_OF(run, struct single_run, run);
    const struct schema *schema = single->args->game->schema;
    column_set columns = single->args->columns[0];
    for (int i = 1; i <= CHART_COUNT && column_set_has(columns, i); i++) {
        double value;
        text_chart_add(&single->charts[i - 1],
                       column_value(schema, i, run->last[i], &value) ? value : 0);
    }
    if (single->csv->file && experiment_run_is_on_row(run, single->args))
        csv_put_history_row(&single->csv->rows, schema, columns, run->last);
    return csv_output_commit(single->csv, why);
}

static void print_column(const struct single_run *single, int column)
{
    const struct schema *schema = single->args->game->schema;
    const struct field *field = &schema->columns[column];
    const struct experiment_run *run = &single->run;
    char text[FIELD_TEXT_SIZE];
    field_text(field, run->last[column], text);
    const char *last = text[0] ? text : "-";
    int decimals = field->format == FIELD_HUNDREDTHS ? 2 : 0;
    if (column_is_measure(schema, column) && run->counts[column] > 0)
        printf("%-22s%12.2f%12.*f%12.*f%12s\n", field->name,
               run->sums[column] / (double)run->counts[column], decimals, run->lowest[column],
               decimals, run->highest[column], last);
    else
        printf("%-22s%48s\n", field->name, last);
}

static void print_summary(const struct single_run *single, const char *heading)
{
    const struct sim_args *args = single->args;
    const struct field *columns = args->game->schema->columns;
    printf("%s: %s\n\n", args->game->title, heading);
    printf("%-22s%12s%12s%12s%12s\n", "", "average", "lowest", "highest", "last");
    FOR_EACH_COLUMN(i, args->columns[0] & ~(column_set)1)
        print_column(single, i);
    for (int i = 1; i <= CHART_COUNT && column_set_has(args->columns[0], i); i++)
        text_chart_print(&single->charts[i - 1], columns[i].name, columns[0].name);
}

static bool give_results(const struct single_run *single, bool finished, struct failure *why)
{
    const struct sim_args *args = single->args;
    const struct experiment_run *run = &single->run;
    char heading[FAILURE_SIZE];
    text_format(heading, sizeof heading, "seed %" PRId64 ", %" PRId64 " %s%s%s%s", args->seed,
                run->turns, args->game->schema->columns[0].name, run->turns == 1 ? "" : "s",
                run->result.outcome == OUTCOME_NONE ? "" : ": ", run->result.reason);
    if (args->output == OUTPUT_SUMMARY && !args_want_states(args))
        print_summary(single, heading);
    if (!args->report_path)
        return true;
    struct experiment_tally tally;
    experiment_tally_begin(&tally, args);
    experiment_tally_add(&tally, run);
    bool ok = experiment_report_write(&tally, heading, run->turns,
                                      finished ? run->turns : args->turns, why);
    experiment_tally_free(&tally);
    return ok;
}

bool experiment_single(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    struct single_run single = {args, csv, {.seed = args->seed, .on_row = on_row}};
    struct experiment_run *run = &single.run;
    struct progress progress;
    csv_put_history_header(&csv->rows, args->game->schema, args->columns[0]);
    progress_begin(&progress, args->turns, "turns", args->output == OUTPUT_CSV);
    bool finished = experiment_run_play(run, args, &progress);
    progress_clear(&progress);
    if (!run->failed && !experiment_run_is_on_row(run, args))
        csv_put_history_row(&csv->rows, args->game->schema, args->columns[0], run->last);
    bool ok =
        run->failed ? failure_set(why, "%s", run->why.text) : give_results(&single, finished, why);
    trend_free(&run->trend);
    if (!ok)
        return false;
    /* If states or a replay follow, they are what tells the user that a limit stopped the run. */
    if (finished && (args_want_states(args) || run->result.outcome != OUTCOME_STOPPED))
        return true;
    return failure_set(why, "%s after %" PRId64 " of %" PRId64 " turns%s%s",
                       finished ? "stopped" : "interrupted", run->turns, args->turns,
                       finished ? ": " : "", run->result.reason);
}
