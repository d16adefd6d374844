/* The plain run of one or many games, or a sweep of such runs, with a row of CSV for each game. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/csv.h"
#include "sim/batch.h"
#include "sim/modes.h"
#include "sim/prepare.h"
#include "sim/report/series_report.h"

struct series {
    struct batch batch;
    struct csv_output *csv;
    const struct sweep *sweep;
    int combination;              /* The one being played. */
    struct series_tally *tallies; /* One for each. */
    int64_t turns[OUTCOME_COUNT];
    struct result last_result;
};

static struct match_setup setup_of(const struct sim_args *args, int64_t index)
{
    struct match_setup setup = {.seed = args->seed + index, .recorded = args->record_path != NULL};
    for (int seat = 0; seat < args->seat_count; seat++)
        setup.bots[seat] = seat;
    return setup;
}

static void put_header(struct bytes *out, const struct sim_args *args)
{
    static const char *const columns[] = {"bot", "score", "moves", "timeouts", "faults"};
    sweep_put_names(&args->sweep, out);
    bytes_printf(out, "seed,outcome,winner,turns,reason");
    for (int seat = 0; seat < args->most_seats; seat++) {
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            bytes_printf(out, ",%s_%d", columns[i], seat);
    }
    bytes_printf(out, "\n");
}

static void put_row(struct bytes *out, const struct sim_args *args,
                    const struct match_report *report)
{
    const struct result *result = &report->result;
    bytes_printf(out, "%" PRId64 ",%s,", report->setup.seed, outcome_name(result->outcome));
    if (result->winner != SEAT_NONE)
        bytes_printf(out, "%d", result->winner);
    bytes_printf(out, ",%" PRId64 ",", report->turns);
    csv_put_text(out, result->reason);
    for (int seat = 0; seat < args->seat_count; seat++) {
        const struct bot_conduct *conduct = &report->conduct[seat];
        bytes_printf(out, ",");
        csv_put_text(out, args->bots.items[seat].name);
        bytes_printf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, report->scores[seat],
                     conduct->moves, conduct->timeouts, conduct->faults);
    }
    for (int seat = args->seat_count; seat < args->most_seats; seat++)
        bytes_printf(out, ",,,,,");
    bytes_printf(out, "\n");
}

/* With several games, "runs/a.replay" becomes "runs/a-SEED.replay". */
static bool save_replay(const struct sim_args *args, const struct match_report *report,
                        struct failure *why)
{
    if (args->games == 1)
        return batch_save_replay(report, args->record_path, why);
    const char *dot = strrchr(args->record_path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : "";
    struct bytes path = {0};
    bytes_append(&path, args->record_path, strlen(args->record_path) - strlen(extension));
    bytes_printf(&path, "-%" PRId64 "%s", report->setup.seed, extension);
    bool ok = batch_save_replay(report, bytes_text(&path), why);
    bytes_free(&path);
    return ok;
}

static bool take(struct batch *batch, const struct match_report *report, struct failure *why)
{
    struct series *series = CONTAINER_OF(batch, struct series, batch);
    const struct sim_args *args = batch->args;
    series_tally_add(&series->tallies[series->combination], args, report);
    series->turns[report->result.outcome] += report->turns;
    series->last_result = report->result;
    if (series->csv->file) {
        sweep_put_values(series->sweep, series->combination, &series->csv->rows);
        put_row(&series->csv->rows, args, report);
    }
    return csv_output_commit(series->csv, why) &&
           (!args->record_path || save_replay(args, report, why));
}

static void print_result(const struct series *series)
{
    const struct result *result = &series->last_result;
    if (args_are_competitive(series->batch.args) && result->winner != SEAT_NONE)
        printf("%s ", series->batch.args->bots.items[result->winner].name);
    int64_t turns = series->turns[result->outcome];
    printf("%s after %" PRId64 " turn%s: %s\n", outcome_name(result->outcome), turns,
           turns == 1 ? "" : "s", result->reason);
}

static void print_outcomes(const struct series *series)
{
    for (enum outcome outcome = OUTCOME_WON; outcome <= OUTCOME_STOPPED; outcome++) {
        int64_t count = series->tallies[0].outcomes[outcome];
        if (count == 0 && outcome != OUTCOME_WON)
            continue;
        bool decided = outcome == OUTCOME_WON && args_are_competitive(series->batch.args);
        printf("%-8s %8" PRId64 " %6.1f%%", decided ? "decided" : outcome_name(outcome), count,
               100.0 * (double)count / (double)series->batch.played);
        if (count > 0)
            printf("  in %.1f turns on average", (double)series->turns[outcome] / (double)count);
        putchar('\n');
    }
}

static void print_seats(const struct batch *batch)
{
    const struct sim_args *args = batch->args;
    int width = (int)strlen("bot");
    for (int seat = 0; seat < args->seat_count; seat++)
        width = MAX_OF(width, text_width(args->bots.items[seat].name));
    printf("\nseat  %-*s     wins          mean score  time-outs  faults  forfeits\n", width,
           "bot");
    for (int seat = 0; seat < args->seat_count; seat++) {
        const struct bot_stats *stats = &batch->stats[seat];
        const char *name = args->bots.items[seat].name;
        printf("%4d  %s%*s %8" PRId64 " %6.1f%% %11.1f %10" PRId64 " %7" PRId64 " %9" PRId64 "\n",
               seat, name, width - text_width(name), "", stats->won,
               estimate_share((double)stats->won, stats->games).value,
               bot_stats_mean_score(stats).value, stats->timeouts, stats->faults, stats->forfeits);
    }
}

static void print_summary(const struct series *series, const char *heading)
{
    const struct sim_args *args = series->batch.args;
    printf("%s: %s\n", args->game->title, heading);
    if (args->sweep.count > 0) {
        int count = (int)((series->batch.played_in_all - 1) / args->games + 1);
        struct table table = {0};
        series_tally_table(args, series->tallies, count, &table);
        printf("%s:\n\n", series_tally_legend(series->tallies, count));
        table_print(&table);
        table_free(&table);
        return;
    }
    putchar('\n');
    if (series->batch.played == 1)
        print_result(series);
    else
        print_outcomes(series);
    if (args->seat_count > 0)
        print_seats(&series->batch);
}

static bool play_sweep(struct series *series, const struct sim_args *args, struct failure *why)
{
    struct sim_args chosen;
    bool ok = true;
    for (; ok && series->combination < args->sweep.combinations; series->combination++) {
        series->batch.args = &chosen;
        ok = prepare_combination(args, series->combination, &chosen, why) &&
             batch_run(&series->batch, why);
        bot_list_free(&chosen.bots);
    }
    series->batch.args = args;
    return ok;
}

bool series_run(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    int combinations = args->sweep.combinations;
    struct series series = {{args, args->games, setup_of, take}, csv, &args->sweep};
    series.tallies = memory_new((size_t)combinations, sizeof *series.tallies);
    put_header(&csv->rows, args);
    batch_begin(&series.batch, combinations * args->games, 0);
    bool ok =
        args->sweep.count > 0 ? play_sweep(&series, args, why) : batch_run(&series.batch, why);

    int64_t played = series.batch.played_in_all;
    char heading[HEADING_SIZE];
    batch_describe(&series.batch, heading);
    if (played > 0 && args->output == OUTPUT_SUMMARY)
        print_summary(&series, heading);
    if (played > 0 && args->report_path && args->seat_count > 0)
        ok = series_report_write(args, series.tallies, played, heading, ok ? why : NULL) && ok;
    free(series.tallies);
    return ok;
}
