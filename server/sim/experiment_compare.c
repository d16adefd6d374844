/* The experiment of many runs. They are collected in order, so sums of floating-point numbers
 * come out the same on any number of threads. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "sim/experiment_run.h"
#include "sim/modes.h"
#include "sim/moments.h"
#include "sim/thread_pool.h"

enum { CELL_SIZE = 64, TABLE_COLUMNS_MAX = SWEEP_KEYS_MAX + 2 + SCHEMA_COLUMNS_MAX };

/* The runs of one combination. */
struct group {
    int64_t runs, extinct;
    struct moments last[SCHEMA_COLUMNS_MAX];
};

struct comparison {
    const struct sim_args *args;
    column_set columns; /* Those that any combination's history has. */
    struct csv_output *csv;
    struct progress progress;
    struct group *groups;
    int64_t runs, stopped;
    struct result first_stop;
};

/* A CSV has all that it says of the early columns first, so that those keep their places. */
static column_set columns_of_age(const struct comparison *comparison, bool later)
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
    for (int axis = 0; axis < args->sweep.count; axis++)
        bytes_printf(out, "%s,", args->sweep.axes[axis].spec->name);
    bytes_printf(out, "seed,extinct,stopped");
    for (int later = 0; later < 2; later++) {
        FOR_EACH_COLUMN(i, columns_of_age(comparison, later))
            bytes_printf(out, ",last_%s", schema->columns[i].name);
        FOR_EACH_COLUMN(i, columns_of_age(comparison, later)) {
            if (column_is_measure(schema, i))
                bytes_printf(out, ",average_%s", schema->columns[i].name);
        }
    }
    bytes_printf(out, "\n");
}

static void put_row(struct comparison *comparison, const struct experiment_run *run)
{
    const struct sim_args *args = comparison->args;
    const struct schema *schema = args->game->schema;
    struct bytes *out = &comparison->csv->rows;
    for (int axis = 0; axis < args->sweep.count; axis++) {
        char text[OPTION_TEXT_SIZE];
        sweep_value_text(&args->sweep, axis, run->combination, text);
        bytes_printf(out, "%s,", text);
    }
    bytes_printf(out, "%" PRId64 ",%d,%d", run->seed, run->result.outcome == OUTCOME_LOST,
                 run->result.outcome == OUTCOME_STOPPED);
    for (int later = 0; later < 2; later++) {
        FOR_EACH_COLUMN(i, columns_of_age(comparison, later)) {
            char text[FIELD_TEXT_SIZE] = "";
            if (column_set_has(args->columns[run->combination], i))
                field_text(&schema->columns[i], run->last[i], text);
            bytes_printf(out, ",%s", text);
        }
        FOR_EACH_COLUMN(i, columns_of_age(comparison, later)) {
            if (column_is_measure(schema, i) && run->counts[i] > 0)
                bytes_printf(out, ",%.2f", run->sums[i] / (double)run->counts[i]);
            else if (column_is_measure(schema, i))
                bytes_printf(out, ",");
        }
    }
    bytes_printf(out, "\n");
}

static bool play_run(void *context, int64_t index, void *result)
{
    struct comparison *comparison = context;
    const struct sim_args *args = comparison->args;
    struct experiment_run *run = result;
    run->combination = (int)(index / args->games);
    run->seed = args->seed + index % args->games;
    return experiment_run_play(run, args, &comparison->progress);
}

static bool collect(void *context, void *result, struct failure *why)
{
    struct comparison *comparison = context;
    const struct experiment_run *run = result;
    const struct sim_args *args = comparison->args;
    if (run->failed)
        return failure_set(why, "seed %" PRId64 ": %s", run->seed, run->why.text);
    struct group *group = &comparison->groups[run->combination];
    comparison->runs++;
    group->runs++;
    group->extinct += run->result.outcome == OUTCOME_LOST;
    if (run->result.outcome == OUTCOME_STOPPED && comparison->stopped++ == 0)
        comparison->first_stop = run->result;
    FOR_EACH_COLUMN(i, args->columns[run->combination]) {
        double value;
        if (column_value(args->game->schema, i, run->last[i], &value))
            moments_add(&group->last[i], value);
    }
    put_row(comparison, run);
    return csv_output_commit(comparison->csv, why);
}

struct table_line {
    char cells[TABLE_COLUMNS_MAX][CELL_SIZE];
    int count;
};

static char *next_cell(struct table_line *line)
{
    return line->cells[line->count++];
}

static void fill_heading(const struct comparison *comparison, struct table_line *line)
{
    const struct sim_args *args = comparison->args;
    for (int axis = 0; axis < args->sweep.count; axis++)
        text_copy(next_cell(line), CELL_SIZE, args->sweep.axes[axis].spec->name);
    text_copy(next_cell(line), CELL_SIZE, "runs");
    text_copy(next_cell(line), CELL_SIZE, "extinct");
    FOR_EACH_COLUMN(i, comparison->columns) {
        if (column_is_measure(args->game->schema, i))
            text_copy(next_cell(line), CELL_SIZE, args->game->schema->columns[i].name);
    }
}

static void fill_line(const struct comparison *comparison, int combination, struct table_line *line)
{
    const struct sim_args *args = comparison->args;
    const struct group *group = &comparison->groups[combination];
    for (int axis = 0; axis < args->sweep.count; axis++)
        sweep_value_text(&args->sweep, axis, combination, next_cell(line));
    text_format(next_cell(line), CELL_SIZE, "%" PRId64, group->runs);
    text_format(next_cell(line), CELL_SIZE, "%.1f%%",
                100 * (double)group->extinct / (double)group->runs);
    FOR_EACH_COLUMN(i, comparison->columns) {
        const struct moments *last = &group->last[i];
        if (!column_is_measure(args->game->schema, i))
            continue;
        if (last->count == 0)
            text_copy(next_cell(line), CELL_SIZE, "-");
        else if (last->count == 1)
            text_format(next_cell(line), CELL_SIZE, "%.1f", last->mean);
        else
            text_format(next_cell(line), CELL_SIZE, "%.1f (%.1f)", last->mean,
                        sqrt(last->squares / (double)(last->count - 1)));
    }
}

static void print_table(const struct comparison *comparison, int groups)
{
    struct table_line *lines = memory_new((size_t)groups + 1, sizeof *lines);
    fill_heading(comparison, &lines[0]);
    for (int i = 0; i < groups; i++)
        fill_line(comparison, i, &lines[i + 1]);
    int widths[TABLE_COLUMNS_MAX] = {0};
    for (int i = 0; i <= groups; i++) {
        for (int j = 0; j < lines[i].count; j++)
            widths[j] = MAX_OF(widths[j], (int)strlen(lines[i].cells[j]));
    }
    for (int i = 0; i <= groups; i++) {
        for (int j = 0; j < lines[i].count; j++)
            printf("%*s%s", widths[j], lines[i].cells[j], j + 1 < lines[i].count ? "  " : "\n");
    }
    free(lines);
}

static void print_summary(const struct comparison *comparison)
{
    int64_t runs = comparison->runs;
    const struct sim_args *args = comparison->args;
    const char *clock = args->game->schema->columns[0].name;
    printf("%s: %" PRId64 " run%s of up to %" PRId64 " %ss, from seed %" PRId64 "\n"
           "Mean (standard deviation) over the runs, at each one's last %s:\n\n",
           args->game->title, runs, runs == 1 ? "" : "s", args->turns, clock, args->seed, clock);
    print_table(comparison, (int)((runs - 1) / args->games + 1));
    if (comparison->stopped > 0)
        printf("\n%" PRId64 " of the runs stopped early: %s\n", comparison->stopped,
               comparison->first_stop.reason);
}

bool experiment_compare(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    int combinations = args->sweep.combinations;
    int64_t wanted = combinations * args->games;
    struct comparison comparison = {
        .args = args,
        .csv = csv,
        .groups = memory_new((size_t)combinations, sizeof(struct group)),
    };
    for (int i = 0; i < combinations; i++)
        comparison.columns |= args->columns[i];
    put_header(&comparison);
    progress_begin(&comparison.progress, wanted * args->turns, "turns", args->output == OUTPUT_CSV);
    struct pool_work work = {wanted,      args->threads, sizeof(struct experiment_run),
                             &comparison, play_run,      collect};
    bool ok = pool_run(&work, why);
    progress_clear(&comparison.progress);
    if (ok && comparison.runs > 0 && args->output == OUTPUT_SUMMARY && !args_want_states(args))
        print_summary(&comparison);
    free(comparison.groups);
    return ok && (comparison.runs == wanted ||
                  failure_set(why, "interrupted after %" PRId64 " of %" PRId64 " runs",
                              comparison.runs, wanted));
}
