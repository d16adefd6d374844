#include "sim/standings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/csv.h"
#include "base/number.h"

enum measure { BY_POINTS, BY_WINS, BY_SCORE };

static const struct {
    const char *heading, *column, *legend;
} measures[] = {
    [BY_POINTS] = {"points", "points_percent",
                   "points: percent of those possible; a drawn or stopped game is half a win"},
    [BY_WINS] = {"wins", "win_percent", "wins: percent of the games; turns: the mean of a win"},
    [BY_SCORE] = {"score", "mean_score", "score: the mean of the games"},
};

struct row {
    const struct bot *bot;
    const struct tally *tally;
    struct estimate strength;
    double tie_break; /* Lower is better. */
    int rank;
};

static enum measure measure_of(const struct plan *plan)
{
    if (plan_is_competitive(plan))
        return BY_POINTS;
    const struct game *game = plan->game;
    enum ranking ranking = plan->seat_count == 1 ? game->ranking_alone : game->ranking_together;
    return ranking == RANKING_HIGH_SCORE ? BY_SCORE : BY_WINS;
}

static struct estimate strength_of(const struct tally *tally, enum measure measure)
{
    if (measure == BY_SCORE)
        return tally_mean_score(tally);
    int64_t halves = measure == BY_POINTS ? tally->drawn + tally->stopped : 0;
    return estimate_share((double)tally->won + (double)halves / 2, tally->games);
}

static int compare_results(const struct row *a, const struct row *b)
{
    if (a->strength.value != b->strength.value)
        return a->strength.value > b->strength.value ? -1 : 1;
    return (a->tie_break > b->tie_break) - (a->tie_break < b->tie_break);
}

static int compare_rows(const void *first, const void *second)
{
    const struct row *a = first, *b = second;
    int order = compare_results(a, b);
    return order ? order : (a->bot > b->bot) - (a->bot < b->bot);
}

static void rank(const struct plan *plan, const struct tally *tallies, struct row rows[BOTS_MAX])
{
    enum measure measure = measure_of(plan);
    for (int i = 0; i < plan->bots.count; i++)
        rows[i] = (struct row){&plan->bots.items[i], &tallies[i], strength_of(&tallies[i], measure),
                               measure == BY_WINS ? tally_turns_of_a_win(&tallies[i]) : 0};
    qsort(rows, (size_t)plan->bots.count, sizeof *rows, compare_rows);
    for (int i = 0; i < plan->bots.count; i++)
        rows[i].rank = i > 0 && !compare_results(&rows[i - 1], &rows[i]) ? rows[i - 1].rank : i + 1;
}

static void print_row(const struct row *row, int name_width, enum measure measure)
{
    const struct tally *tally = row->tally;
    char interval[FIELD_TEXT_SIZE];
    text_format(interval, sizeof interval, "%.1f-%.1f", row->strength.low, row->strength.high);
    printf("%3d %s%*s %6.1f %12s %5" PRId64 " %5" PRId64, row->rank, row->bot->name,
           name_width - text_width(row->bot->name), "", row->strength.value, interval, tally->won,
           tally->lost);
    if (measure != BY_WINS)
        printf(" %5" PRId64, tally->drawn + tally->stopped);
    else if (tally->won > 0)
        printf(" %5.1f", tally_turns_of_a_win(tally));
    else
        printf(" %5s", "-");
    printf(" %9" PRId64 " %6" PRId64 " %8" PRId64 "\n", tally->timeouts, tally->faults,
           tally->forfeits);
}

void standings_print(const struct plan *plan, const struct tally *tallies)
{
    struct row rows[BOTS_MAX];
    rank(plan, tallies, rows);
    enum measure measure = measure_of(plan);
    int width = (int)strlen("bot");
    for (int i = 0; i < plan->bots.count; i++)
        width = MAX_OF(width, text_width(rows[i].bot->name));
    printf("  # %-*s %6s 95%% interval   won  lost %5s time-outs faults forfeits\n", width, "bot",
           measures[measure].heading, measure == BY_WINS ? "turns" : "other");
    for (int i = 0; i < plan->bots.count; i++)
        print_row(&rows[i], width, measure);
    printf("\n%s\n", measures[measure].legend);
}

void standings_put_csv(struct bytes *out, const struct plan *plan, const struct tally *tallies)
{
    struct row rows[BOTS_MAX];
    rank(plan, tallies, rows);
    bytes_printf(out,
                 "rank,bot,%s,low,high,games,won,lost,drawn,stopped,mean_turns_of_a_win,"
                 "timeouts,faults,forfeits,command\n",
                 measures[measure_of(plan)].column);
    for (const struct row *row = rows; row < rows + plan->bots.count; row++) {
        const struct tally *tally = row->tally;
        bytes_printf(out, "%d,", row->rank);
        csv_put_text(out, row->bot->name);
        bytes_printf(out,
                     ",%.2f,%.2f,%.2f,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",",
                     row->strength.value, row->strength.low, row->strength.high, tally->games,
                     tally->won, tally->lost, tally->drawn, tally->stopped);
        if (tally->won > 0)
            bytes_printf(out, "%.2f", tally_turns_of_a_win(tally));
        bytes_printf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",", tally->timeouts, tally->faults,
                     tally->forfeits);
        csv_put_text(out, row->bot->description);
        bytes_printf(out, "\n");
    }
}
