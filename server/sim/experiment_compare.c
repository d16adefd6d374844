/* The experiment of many runs. They are collected in order, so sums of floating-point numbers
 * come out the same on any number of threads. */
#include <inttypes.h>

#include "base/csv.h"
#include "sim/modes.h"
#include "sim/report/experiment_report.h"
#include "sim/thread_pool.h"

/* Runs that hold rows or a trend are large, so only this many for each thread wait their turn. */
enum { LARGE_RUNS_WAITING = 4 };

struct comparison {
    const struct sim_args *args;
    column_set columns; /* Those that any combination's history has. */
    struct csv_output *csv;
    struct progress progress;
    struct experiment_tally tally;
    int64_t stopped;
    struct result first_stop;
};

struct compared_run {
    struct experiment_run run;
    const struct comparison *comparison;
    struct bytes rows; /* For --every. */
};

/* The statistics that version 1.0 had, or those that were added later. A row gives all its cells
 * for the former first, so that they stay in the columns where that version put them. */
static column_set early_or_later_columns(const struct comparison *comparison, bool later)
{
    int first = comparison->args->game->schema->first_later_column;
    column_set all_later = ~(column_set)0 << first;
    return comparison->columns & (later ? all_later : ~all_later);
}

static void put_header(struct comparison *comparison)
{
    const struct sim_args *args = comparison->args;
    const struct schema *schema = args->game->schema;
    struct bytes *out = &comparison->csv->rows;
    sweep_put_names(&args->sweep, out);
    bytes_printf(out, "seed,extinct,stopped");
    for (int later = 0; later < 2; later++) {
        FOR_EACH_COLUMN(i, early_or_later_columns(comparison, later))
            bytes_printf(out, ",last_%s", schema->columns[i].name);
        FOR_EACH_COLUMN(i, early_or_later_columns(comparison, later)) {
            if (column_is_measure(schema, i))
                bytes_printf(out, ",average_%s", schema->columns[i].name);
        }
    }
    bytes_printf(out, "\n");
}

/* A cell is empty if the run's combination has no such column. */
static void put_last_values(const struct sim_args *args, const struct experiment_run *run,
                            column_set columns, struct bytes *out)
{
    FOR_EACH_COLUMN(i, columns) {
        char text[FIELD_TEXT_SIZE] = "";
        if (column_set_has(args->columns[run->combination], i))
            field_text(&args->game->schema->columns[i], run->last[i], text);
        bytes_printf(out, ",%s", text);
    }
}

static void put_row(struct comparison *comparison, const struct experiment_run *run)
{
    const struct sim_args *args = comparison->args;
    const struct schema *schema = args->game->schema;
    struct bytes *out = &comparison->csv->rows;
    sweep_put_values(&args->sweep, run->combination, out);
    bytes_printf(out, "%" PRId64 ",%d,%d", run->seed, run->result.outcome == OUTCOME_LOST,
                 run->result.outcome == OUTCOME_STOPPED);
    for (int later = 0; later < 2; later++) {
        put_last_values(args, run, early_or_later_columns(comparison, later), out);
        FOR_EACH_COLUMN(i, early_or_later_columns(comparison, later)) {
            if (column_is_measure(schema, i) && run->counts[i] > 0)
                bytes_printf(out, ",%.2f", run->sums[i] / (double)run->counts[i]);
            else if (column_is_measure(schema, i))
                bytes_printf(out, ",");
        }
    }
    bytes_printf(out, "\n");
}

/* An option that shares its name with a statistic sets that statistic at the start. */
static void put_header_of_turns(struct comparison *comparison)
{
    const struct sweep *sweep = &comparison->args->sweep;
    const struct schema *schema = comparison->args->game->schema;
    struct bytes *out = &comparison->csv->rows;
    for (int axis = 0; axis < sweep->count; axis++) {
        const char *name = sweep->axes[axis].spec->name;
        bytes_printf(out, "%s%s,", schema_column(schema, name) >= 0 ? "start_" : "", name);
    }
    bytes_printf(out, "seed,");
    csv_put_history_header(out, schema, comparison->columns);
}

static void put_row_of_turn(struct compared_run *compared)
{
    const struct comparison *comparison = compared->comparison;
    sweep_put_values(&comparison->args->sweep, compared->run.combination, &compared->rows);
    bytes_printf(&compared->rows, "%" PRId64, compared->run.seed);
    put_last_values(comparison->args, &compared->run, comparison->columns, &compared->rows);
    bytes_printf(&compared->rows, "\n");
}

static bool on_row(struct experiment_run *run, struct failure *why)
{
    (void)why;
    struct compared_run *compared = CONTAINER_OF(run, struct compared_run, run);
    if (experiment_run_is_on_row(run, compared->comparison->args))
        put_row_of_turn(compared);
    return true;
}

static bool play_run(void *context, int64_t index, void *result)
{
    struct comparison *comparison = context;
    const struct sim_args *args = comparison->args;
    struct compared_run *compared = result;
    struct experiment_run *run = &compared->run;
    compared->comparison = comparison;
    run->combination = (int)(index / args->games);
    run->seed = args->seed + index % args->games;
    run->on_row = args->every > 0 ? on_row : NULL;
    bool finished = experiment_run_play(run, args, &comparison->progress);
    if (!experiment_run_is_on_row(run, args))
        put_row_of_turn(compared);
    return finished;
}

static bool collect(void *context, void *result, struct failure *why)
{
    struct comparison *comparison = context;
    const struct compared_run *compared = result;
    const struct experiment_run *run = &compared->run;
    if (run->failed)
        return failure_set(why, "seed %" PRId64 ": %s", run->seed, run->why.text);
    experiment_tally_add(&comparison->tally, run);
    if (run->result.outcome == OUTCOME_STOPPED && comparison->stopped++ == 0)
        comparison->first_stop = run->result;
    if (comparison->args->every > 0)
        bytes_append(&comparison->csv->rows, compared->rows.data, compared->rows.size);
    else if (comparison->csv->file)
        put_row(comparison, run);
    return csv_output_commit(comparison->csv, why);
}

static void release(void *result)
{
    struct compared_run *compared = result;
    trend_free(&compared->run.trend);
    bytes_free(&compared->rows);
}

static bool give_results(const struct comparison *comparison, int64_t wanted, struct failure *why)
{
    const struct sim_args *args = comparison->args;
    const struct experiment_tally *tally = &comparison->tally;
    const char *clock = args->game->schema->columns[0].name;
    char heading[FAILURE_SIZE];
    text_format(heading, sizeof heading,
                "%" PRId64 " run%s of up to %" PRId64 " %ss, from seed %" PRId64, tally->runs,
                tally->runs == 1 ? "" : "s", args->turns, clock, args->seed);
    if (args->output == OUTPUT_SUMMARY && !args_want_states(args)) {
        struct table table = {0};
        experiment_tally_table(tally, TABLE_OUTCOMES, experiment_tally_main_measures(tally),
                               &table);
        printf("%s: %s\nMean (standard deviation) over the runs, at each one's last %s:\n\n",
               args->game->title, heading, clock);
        table_print(&table);
        table_free(&table);
        if (comparison->stopped > 0)
            printf("\n%" PRId64 " of the runs stopped early: %s\n", comparison->stopped,
                   comparison->first_stop.reason);
    }
    return !args->report_path || experiment_report_write(tally, heading, tally->runs, wanted, why);
}

bool experiment_compare(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    int64_t wanted = args->sweep.combinations * args->games;
    struct comparison comparison = {.args = args, .csv = csv};
    experiment_tally_begin(&comparison.tally, args);
    for (int i = 0; i < args->sweep.combinations; i++)
        comparison.columns |= args->columns[i];
    (args->every > 0 ? put_header_of_turns : put_header)(&comparison);
    progress_begin(&comparison.progress, wanted * args->turns, "turns", args->output == OUTPUT_CSV);
    struct pool_work work = {
        .count = wanted,
        .threads = args->threads,
        .result_size = sizeof(struct compared_run),
        .context = &comparison,
        .run = play_run,
        .collect = collect,
        .release = release,
    };
    if (args->every > 0 || args->report_path)
        work.most_waiting = LARGE_RUNS_WAITING * args->threads;
    bool ok = pool_run(&work, why);
    progress_clear(&comparison.progress);
    int64_t runs = comparison.tally.runs;
    ok = ok && (runs == 0 || give_results(&comparison, wanted, why));
    experiment_tally_free(&comparison.tally);
    return ok &&
           (runs == wanted ||
            failure_set(why, "interrupted after %" PRId64 " of %" PRId64 " runs", runs, wanted));
}
