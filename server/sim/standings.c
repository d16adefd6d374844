#include "sim/standings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/csv.h"

enum measure { BY_POINTS, BY_WINS, BY_SCORE };

static const struct {
    const char *heading, *column, *legend;
} measures[] = {
    [BY_POINTS] = {"points", "points_percent",
                   "points: percent of those possible; a drawn or stopped game is half a win"},
    [BY_WINS] = {"wins", "win_percent", "wins: percent of the games; turns: the mean of a win"},
    [BY_SCORE] = {"score", "mean_score", "score: the mean of the games"},
};

static enum measure measure_of(const struct sim_args *args)
{
    if (args_are_competitive(args))
        return BY_POINTS;
    enum ranking ranking = game_ranking(args->game, &args->options, args->seat_count);
    return ranking == RANKING_HIGH_SCORE ? BY_SCORE : BY_WINS;
}

static struct estimate strength_of(const struct bot_stats *stats, enum measure measure)
{
    if (measure == BY_SCORE)
        return bot_stats_mean_score(stats);
    int64_t halves = measure == BY_POINTS ? stats->drawn + stats->stopped : 0;
    return estimate_share((double)stats->won + (double)halves / 2, stats->games);
}

static int compare_results(const struct standing *a, const struct standing *b)
{
    if (a->strength.value != b->strength.value)
        return a->strength.value > b->strength.value ? -1 : 1;
    return (a->tie_break > b->tie_break) - (a->tie_break < b->tie_break);
}

static int compare_rows(const void *first, const void *second)
{
    const struct standing *a = first, *b = second;
    int order = compare_results(a, b);
    return order ? order : (a->bot > b->bot) - (a->bot < b->bot);
}

void standings_rank(const struct batch *batch, struct standings *standings)
{
    const struct sim_args *args = batch->args;
    enum measure measure = measure_of(args);
    *standings =
        (struct standings){measures[measure].heading, measures[measure].column,
                           measures[measure].legend, measure != BY_SCORE, measure == BY_WINS};
    struct standing *rows = standings->rows;
    for (int i = 0; i < args->bots.count; i++) {
        const struct bot_stats *stats = &batch->stats[i];
        rows[i] = (struct standing){i, stats, strength_of(stats, measure),
                                    measure == BY_WINS ? bot_stats_turns_of_a_win(stats) : 0};
    }
    qsort(rows, (size_t)args->bots.count, sizeof *rows, compare_rows);
    for (int i = 0; i < args->bots.count; i++)
        rows[i].rank = i > 0 && !compare_results(&rows[i - 1], &rows[i]) ? rows[i - 1].rank : i + 1;
}

static void print_row(const struct standing *row, const char *name, int name_width,
                      bool shows_turns)
{
    const struct bot_stats *stats = row->stats;
    char interval[FIELD_TEXT_SIZE];
    text_format(interval, sizeof interval, "%.1f-%.1f", row->strength.low, row->strength.high);
    printf("%3d %s%*s %6.1f %12s %5" PRId64 " %5" PRId64, row->rank, name,
           name_width - text_width(name), "", row->strength.value, interval, stats->won,
           stats->lost);
    if (!shows_turns)
        printf(" %5" PRId64, stats->drawn + stats->stopped);
    else if (stats->won > 0)
        printf(" %5.1f", bot_stats_turns_of_a_win(stats));
    else
        printf(" %5s", "-");
    printf(" %9" PRId64 " %6" PRId64 " %8" PRId64 "\n", stats->timeouts, stats->faults,
           stats->forfeits);
}

void standings_print(const struct batch *batch)
{
    const struct sim_args *args = batch->args;
    struct standings standings;
    standings_rank(batch, &standings);
    int width = (int)strlen("bot");
    for (int i = 0; i < args->bots.count; i++)
        width = MAX_OF(width, text_width(args->bots.items[i].name));
    printf("  # %-*s %6s 95%% interval   won  lost %5s time-outs faults forfeits\n", width, "bot",
           standings.heading, standings.shows_turns ? "turns" : "other");
    for (int i = 0; i < args->bots.count; i++)
        print_row(&standings.rows[i], args->bots.items[standings.rows[i].bot].name, width,
                  standings.shows_turns);
    printf("\n%s\n", standings.legend);
}

void standings_put_csv(const struct batch *batch, struct bytes *out)
{
    const struct bot_list *bots = &batch->args->bots;
    struct standings standings;
    standings_rank(batch, &standings);
    bytes_printf(out,
                 "rank,bot,%s,low,high,games,won,lost,drawn,stopped,mean_turns_of_a_win,"
                 "timeouts,faults,forfeits,command\n",
                 standings.column);
    for (const struct standing *row = standings.rows; row < standings.rows + bots->count; row++) {
        const struct bot_stats *stats = row->stats;
        bytes_printf(out, "%d,", row->rank);
        csv_put_text(out, bots->items[row->bot].name);
        bytes_printf(out,
                     ",%.2f,%.2f,%.2f,%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",",
                     row->strength.value, row->strength.low, row->strength.high, stats->games,
                     stats->won, stats->lost, stats->drawn, stats->stopped);
        if (stats->won > 0)
            bytes_printf(out, "%.2f", bot_stats_turns_of_a_win(stats));
        bytes_printf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",", stats->timeouts, stats->faults,
                     stats->forfeits);
        csv_put_text(out, bots->items[row->bot].description);
        bytes_printf(out, "\n");
    }
}
