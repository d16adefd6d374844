/* The experiment of many runs. They are collected in order, so sums of floating-point numbers
 * come out the same on any number of threads. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "sim/experiment.h"
#include "sim/pool.h"
#include "sim/sheet.h"
#include "sim/trial.h"

enum { CELL_SIZE = 64, TABLE_COLUMNS_MAX = SWEEP_KEYS_MAX + 2 + SCHEMA_COLUMNS_MAX };

/* The runs of one combination. */
struct group {
    int64_t runs, extinct;
    struct moments last[SCHEMA_COLUMNS_MAX];
};

struct comparison {
    const struct plan *plan;
    int columns; /* The most that any combination's history has. */
    struct sheet sheet;
    struct progress progress;
    struct group *groups;
    int64_t stopped;
    struct result first_stop;
    bool failed;
    struct failure *why;
};

static const struct option_spec *swept_spec(const struct plan *plan, int axis)
{
    return &plan->game->options.specs[plan->sweep.axes[axis].option];
}

static void swept_text(const struct plan *plan, int axis, int combination,
                       char text[OPTION_TEXT_SIZE])
{
    struct options options = sweep_options(&plan->sweep, &plan->options, combination);
    option_text(swept_spec(plan, axis), options.values[plan->sweep.axes[axis].option], text);
}

static void put_header(struct comparison *comparison)
{
    const struct plan *plan = comparison->plan;
    const struct schema *schema = plan->game->schema;
    struct bytes *out = &comparison->sheet.rows;
    for (int axis = 0; axis < plan->sweep.count; axis++)
        bytes_printf(out, "%s,", swept_spec(plan, axis)->name);
    bytes_printf(out, "seed,extinct,stopped");
    for (int i = 0; i < comparison->columns; i++)
        bytes_printf(out, ",last_%s", schema->columns[i].name);
    for (int i = 0; i < comparison->columns; i++) {
        if (column_is_measure(schema, i))
            bytes_printf(out, ",average_%s", schema->columns[i].name);
    }
    bytes_printf(out, "\n");
}

static void put_row(struct comparison *comparison, const struct trial *trial)
{
    const struct plan *plan = comparison->plan;
    const struct schema *schema = plan->game->schema;
    struct bytes *out = &comparison->sheet.rows;
    for (int axis = 0; axis < plan->sweep.count; axis++) {
        char text[OPTION_TEXT_SIZE];
        swept_text(plan, axis, trial->combination, text);
        bytes_printf(out, "%s,", text);
    }
    bytes_printf(out, "%" PRId64 ",%d,%d", trial->seed, trial->result.outcome == OUTCOME_LOST,
                 trial->result.outcome == OUTCOME_STOPPED);
    for (int i = 0; i < comparison->columns; i++) {
        char text[FIELD_TEXT_SIZE] = "";
        if (i < plan->columns[trial->combination])
            field_text(&schema->columns[i], trial->last[i], text);
        bytes_printf(out, ",%s", text);
    }
    for (int i = 0; i < comparison->columns; i++) {
        if (column_is_measure(schema, i) && trial->counts[i] > 0)
            bytes_printf(out, ",%.2f", trial->sums[i] / (double)trial->counts[i]);
        else if (column_is_measure(schema, i))
            bytes_printf(out, ",");
    }
    bytes_printf(out, "\n");
}

static bool run(void *context, int64_t index, void *result)
{
    struct comparison *comparison = context;
    const struct plan *plan = comparison->plan;
    struct trial *trial = result;
    trial->combination = (int)(index / plan->games);
    trial->seed = plan->seed + index % plan->games;
    return trial_run(trial, plan, NULL, &comparison->progress);
}

static bool accept_trial(struct comparison *comparison, const struct trial *trial)
{
    const struct plan *plan = comparison->plan;
    if (trial->failed)
        return failure_set(comparison->why, "seed %" PRId64 ": %s", trial->seed, trial->why.text);
    struct group *group = &comparison->groups[trial->combination];
    group->runs++;
    group->extinct += trial->result.outcome == OUTCOME_LOST;
    if (trial->result.outcome == OUTCOME_STOPPED && comparison->stopped++ == 0)
        comparison->first_stop = trial->result;
    for (int i = 0; i < plan->columns[trial->combination]; i++) {
        double value;
        if (column_value(plan->game->schema, i, trial->last[i], &value))
            moments_add(&group->last[i], value);
    }
    put_row(comparison, trial);
    return sheet_write(&comparison->sheet, comparison->why);
}

static bool collect(void *context, int64_t index, void *result)
{
    (void)index;
    struct comparison *comparison = context;
    comparison->failed = !accept_trial(comparison, result);
    return !comparison->failed;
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
    const struct plan *plan = comparison->plan;
    for (int axis = 0; axis < plan->sweep.count; axis++)
        text_copy(next_cell(line), CELL_SIZE, swept_spec(plan, axis)->name);
    text_copy(next_cell(line), CELL_SIZE, "runs");
    text_copy(next_cell(line), CELL_SIZE, "extinct");
    for (int i = 0; i < comparison->columns; i++) {
        if (column_is_measure(plan->game->schema, i))
            text_copy(next_cell(line), CELL_SIZE, plan->game->schema->columns[i].name);
    }
}

static void fill_line(const struct comparison *comparison, int combination, struct table_line *line)
{
    const struct plan *plan = comparison->plan;
    const struct group *group = &comparison->groups[combination];
    for (int axis = 0; axis < plan->sweep.count; axis++)
        swept_text(plan, axis, combination, next_cell(line));
    text_format(next_cell(line), CELL_SIZE, "%" PRId64, group->runs);
    text_format(next_cell(line), CELL_SIZE, "%.1f%%",
                100 * (double)group->extinct / (double)group->runs);
    for (int i = 0; i < comparison->columns; i++) {
        const struct moments *last = &group->last[i];
        if (!column_is_measure(plan->game->schema, i))
            continue;
        if (last->count == 0)
            text_copy(next_cell(line), CELL_SIZE, "-");
        else if (last->count == 1)
            text_format(next_cell(line), CELL_SIZE, "%.1f", last->mean);
        else
            text_format(next_cell(line), CELL_SIZE, "%.1f (%.1f)", last->mean,
                        moments_deviation(last));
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

static void print_summary(const struct comparison *comparison, int64_t runs)
{
    const struct plan *plan = comparison->plan;
    const char *clock = plan->game->schema->columns[0].name;
    printf("%s: %" PRId64 " run%s of up to %" PRId64 " %ss, from seed %" PRId64 "\n"
           "Mean (standard deviation) over the runs, at each one's last %s:\n\n",
           plan->game->title, runs, runs == 1 ? "" : "s", plan->turns, clock, plan->seed, clock);
    print_table(comparison, (int)((runs - 1) / plan->games + 1));
    if (comparison->stopped > 0)
        printf("\n%" PRId64 " of the runs stopped early: %s\n", comparison->stopped,
               comparison->first_stop.reason);
}

static bool compare(struct comparison *comparison, bool quiet)
{
    const struct plan *plan = comparison->plan;
    int64_t wanted = sweep_combinations(&plan->sweep) * plan->games;
    progress_begin(&comparison->progress, wanted * plan->turns, "turns", false);
    int64_t runs = pool_run(
        &(struct pool_work){wanted, plan->threads, sizeof(struct trial), comparison, run, collect});
    progress_clear(&comparison->progress);
    if (comparison->failed)
        return false;
    if (!quiet && runs > 0)
        print_summary(comparison, runs);
    return runs == wanted ||
           failure_set(comparison->why, "interrupted after %" PRId64 " of %" PRId64 " runs", runs,
                       wanted);
}

bool experiment_compare(const struct plan *plan, bool quiet, struct failure *why)
{
    int combinations = sweep_combinations(&plan->sweep);
    struct comparison comparison = {
        .plan = plan,
        .groups = memory_new((size_t)combinations, sizeof(struct group)),
        .why = why,
    };
    for (int i = 0; i < combinations; i++)
        comparison.columns = MAX_OF(comparison.columns, plan->columns[i]);
    bool ok = sheet_open(&comparison.sheet, plan->csv, why);
    put_header(&comparison);
    ok = ok && sheet_write(&comparison.sheet, why) && compare(&comparison, quiet);
    free(comparison.groups);
    return sheet_close(&comparison.sheet, ok ? why : NULL) && ok;
}
