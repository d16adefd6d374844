#include "sim/series.h"

#include <inttypes.h>

#include "base/csv.h"
#include "base/number.h"
#include "sim/contest.h"
#include "sim/sheet.h"
#include "sim/tally.h"

enum { OUTCOME_COUNT = OUTCOME_STOPPED + 1 };

struct series {
    const struct plan *plan;
    struct sheet sheet;
    int64_t games;
    int64_t outcomes[OUTCOME_COUNT], turns[OUTCOME_COUNT];
    struct result last_result;
    struct tally tallies[SEATS_MAX];
};

static struct fixture fixture(const void *context, int64_t index)
{
    const struct plan *plan = ((const struct series *)context)->plan;
    struct fixture fixture = {.seed = plan->seed + index, .recorded = plan->record != NULL};
    for (int seat = 0; seat < plan->seat_count; seat++)
        fixture.bots[seat] = seat;
    return fixture;
}

static void put_header(struct bytes *out, const struct plan *plan)
{
    static const char *const columns[] = {"bot", "score", "moves", "timeouts", "faults"};
    bytes_printf(out, "seed,outcome,winner,turns,reason");
    for (int seat = 0; seat < plan->seat_count; seat++) {
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            bytes_printf(out, ",%s_%d", columns[i], seat);
    }
    bytes_printf(out, "\n");
}

static void put_row(struct bytes *out, const struct plan *plan, const struct report *report)
{
    const struct result *result = &report->result;
    bytes_printf(out, "%" PRId64 ",%s,", report->fixture.seed, outcome_name(result->outcome));
    if (result->winner != SEAT_NONE)
        bytes_printf(out, "%d", result->winner);
    bytes_printf(out, ",%" PRId64 ",", report->turns);
    csv_put_text(out, result->reason);
    for (int seat = 0; seat < plan->seat_count; seat++) {
        const struct conduct *conduct = &report->conduct[seat];
        bytes_printf(out, ",");
        csv_put_text(out, plan->bots.items[seat].name);
        bytes_printf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, report->scores[seat],
                     conduct->moves, conduct->timeouts, conduct->faults);
    }
    bytes_printf(out, "\n");
}

/* With several games, "runs/a.replay" becomes "runs/a-SEED.replay". */
static bool save_replay(const struct plan *plan, const struct report *report, struct failure *why)
{
    if (plan->games == 1)
        return contest_save_replay(report, plan->record, why);
    const char *dot = strrchr(plan->record, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : "";
    struct bytes path = {0};
    bytes_append(&path, plan->record, strlen(plan->record) - strlen(extension));
    bytes_printf(&path, "-%" PRId64 "%s", report->fixture.seed, extension);
    bool ok = contest_save_replay(report, bytes_text(&path), why);
    bytes_free(&path);
    return ok;
}

static bool take(void *context, const struct report *report, struct failure *why)
{
    struct series *series = context;
    const struct plan *plan = series->plan;
    series->games++;
    series->outcomes[report->result.outcome]++;
    series->turns[report->result.outcome] += report->turns;
    series->last_result = report->result;
    for (int seat = 0; seat < plan->seat_count; seat++)
        tally_add(&series->tallies[seat], plan, report, seat);
    put_row(&series->sheet.rows, plan, report);
    return sheet_write(&series->sheet, why) && (!plan->record || save_replay(plan, report, why));
}

void series_print_heading(const struct plan *plan, int64_t game_count, int64_t last_seed)
{
    printf("%s: %" PRId64 " game%s, ", plan->game->title, game_count, game_count == 1 ? "" : "s");
    if (last_seed == plan->seed)
        printf("seed %" PRId64, plan->seed);
    else
        printf("seeds %" PRId64 " to %" PRId64, plan->seed, last_seed);
}

static void print_result(const struct series *series)
{
    const struct result *result = &series->last_result;
    if (plan_is_competitive(series->plan) && result->winner != SEAT_NONE)
        printf("%s ", series->plan->bots.items[result->winner].name);
    int64_t turns = series->turns[result->outcome];
    printf("%s after %" PRId64 " turn%s: %s\n", outcome_name(result->outcome), turns,
           turns == 1 ? "" : "s", result->reason);
}

static void print_outcomes(const struct series *series)
{
    for (enum outcome outcome = OUTCOME_WON; outcome <= OUTCOME_STOPPED; outcome++) {
        int64_t count = series->outcomes[outcome];
        if (count == 0 && outcome != OUTCOME_WON)
            continue;
        bool decided = outcome == OUTCOME_WON && plan_is_competitive(series->plan);
        printf("%-8s %8" PRId64 " %6.1f%%", decided ? "decided" : outcome_name(outcome), count,
               100.0 * (double)count / (double)series->games);
        if (count > 0)
            printf("  in %.1f turns on average", (double)series->turns[outcome] / (double)count);
        putchar('\n');
    }
}

static void print_seats(const struct series *series)
{
    const struct plan *plan = series->plan;
    int width = (int)strlen("bot");
    for (int seat = 0; seat < plan->seat_count; seat++)
        width = MAX_OF(width, text_width(plan->bots.items[seat].name));
    printf("\nseat  %-*s     wins          mean score  time-outs  faults  forfeits\n", width,
           "bot");
    for (int seat = 0; seat < plan->seat_count; seat++) {
        const struct tally *tally = &series->tallies[seat];
        const char *name = plan->bots.items[seat].name;
        printf("%4d  %s%*s %8" PRId64 " %6.1f%% %11.1f %10" PRId64 " %7" PRId64 " %9" PRId64 "\n",
               seat, name, width - text_width(name), "", tally->won,
               estimate_share((double)tally->won, tally->games).value,
               tally_mean_score(tally).value, tally->timeouts, tally->faults, tally->forfeits);
    }
}

static void print_summary(const struct series *series)
{
    const struct plan *plan = series->plan;
    series_print_heading(plan, series->games, plan->seed + (series->games - 1));
    fputs("\n\n", stdout);
    if (series->games == 1)
        print_result(series);
    else
        print_outcomes(series);
    if (plan->seat_count > 0)
        print_seats(series);
}

bool series_run(const struct plan *plan, struct failure *why)
{
    struct series series = {.plan = plan};
    bool ok = sheet_open(&series.sheet, plan->csv, why);
    put_header(&series.sheet.rows, plan);
    ok = ok && sheet_write(&series.sheet, why) &&
         contest_run(&(struct contest){plan, plan->games, &series, fixture, take}, why);
    if (plan->printing == PRINT_SUMMARY && series.games > 0)
        print_summary(&series);
    return sheet_close(&series.sheet, ok ? why : NULL) && ok;
}
