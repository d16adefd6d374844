#include "sim/report/series_report.h"

#include <stdlib.h>

#include "sim/bot_stats.h"
#include "sim/report/plot.h"

typedef struct estimate measure_fn(const struct series_tally *tally, int seat);

static struct estimate wins_of(const struct series_tally *tally, int seat)
{
    return seat < tally->seat_count ? estimate_share((double)tally->wins[seat], tally->turns.count)
                                    : (struct estimate){NAN};
}

static struct estimate score_of(const struct series_tally *tally, int seat)
{
    return moments_spread(&tally->scores[seat]);
}

static struct estimate turns_of(const struct series_tally *tally, int seat)
{
    (void)seat;
    return moments_spread(&tally->turns);
}

/* Charts a measure for each of the first `seats`, against the swept option or side by side. */
static void plot_measure(struct web_page *page, const struct series_tally *tallies,
                         const char *title, const char *y_label, measure_fn *measure, int seats)
{
    const struct sim_args *args = page->args;
    int count = args->sweep.combinations;
    struct estimate *values = memory_new((size_t)count * (size_t)seats, sizeof *values);
    struct swept_measure measures[SEATS_MAX];
    char names[SEATS_MAX][PLOT_NAME_SIZE] = {""};
    const char *bots[SEATS_MAX + 1] = {NULL};
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < count; i++)
            values[seat * count + i] = measure(&tallies[i], seat);
        bots[seat] = seat < args->bots.count ? bot_label(&args->bots.items[seat]) : "";
        if (seats > 1)
            text_format(names[seat], PLOT_NAME_SIZE,
                        args->bots.count == seats ? "%d: %s" : "seat %d", seat, bots[seat]);
        measures[seat] = (struct swept_measure){names[seat], &values[seat * count]};
    }
    if (args->sweep.count > 0) {
        plot_sweep(page, title, y_label, measures, seats);
    } else if (seats > 1) {
        struct plot plot = {PLOT_POINTS, title, "bot", y_label, true, bots};
        for (int seat = 0; seat < seats; seat++)
            plot_add(&plot, 0, seat, values[seat]);
        plot_finish(&plot, page);
    }
    free(values);
}

static void plot_lengths(struct web_page *page, const struct series_tally *tally)
{
    struct plot plot = {PLOT_BARS, "Length of a game", "turns", "games", true};
    int end = LENGTH_BARS;
    while (end > 2 && tally->lengths[end - 1] == 0)
        end--;
    for (int64_t bar = 0; bar < end; bar++) {
        double count = (double)tally->lengths[bar];
        plot_add(&plot, 0, (double)(bar << tally->length_shift),
                 (struct estimate){count, count, count});
    }
    plot_finish(&plot, page);
}

bool series_report_write(const struct sim_args *args, const struct series_tally *tallies,
                         int64_t played, const char *subtitle, struct failure *why)
{
    int count = (int)((played - 1) / args->games + 1);
    struct web_page page;
    page_begin(&page, args, args->sweep.count > 0 ? "sweep" : "series", subtitle, played,
               args->games * args->sweep.combinations);
    struct table table = {0};
    series_tally_table(args, tallies, count, &table);
    page_element(&page, "h2", "Results");
    page_element(&page, "p", "%s.", series_tally_legend(tallies, count));
    page_table(&page, &table);
    table_free(&table);

    page_element(&page, "h2", "Charts");
    page_element(&page, "p",
                 "A share of wins has its 95%% confidence interval. A mean has one standard "
                 "deviation to either side.");
    page_markup(&page, "\n<div class=\"charts\">");
    plot_measure(&page, tallies, "Wins", "percent of games", wins_of,
                 series_tally_any_competitive(tallies, count) ? args->most_seats : 1);
    plot_measure(&page, tallies, "Score", "mean score", score_of, args->most_seats);
    if (args->sweep.count > 0)
        plot_measure(&page, tallies, "Length of a game", "mean turns", turns_of, 1);
    else
        plot_lengths(&page, &tallies[0]);
    page_markup(&page, "\n</div>");
    return page_finish(&page, why);
}
