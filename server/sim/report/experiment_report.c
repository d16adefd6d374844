#include "sim/report/experiment_report.h"

#include <stdlib.h>

#include "sim/bot_stats.h"
#include "sim/report/plot.h"

enum { WORLDS_MAX = 2, GENE_NAME_SIZE = 16 };

static const struct statistic {
    const char *column, *title, *unit;
} statistics[] = {
    {"animals", "Animals", "animals"},
    {"predators", "Predators", "predators"},
    {"mean_vigilance", "Vigilance", "mean share of eras on watch"},
    {"plants", "Plants", "plants"},
    {"genomes", "Genetic diversity", "different genomes"},
    {"mean_energy", "Energy", "mean energy"},
    {"mean_lifespan", "Lifespan", "mean eras lived"},
    {"mean_children", "Children", "mean children of the living"},
    {"births", "Births", "births in the era"},
    {"deaths", "Deaths", "deaths in the era"},
};

static const char *const gene_effects[GENE_VALUES] = {"0 forward",   "1 turn 45°", "2 turn 90°",
                                                      "3 turn 135°", "4 back",     "5 turn 225°",
                                                      "6 turn 270°", "7 turn 315°"};

/* A statistic's columns, one for each world that has it. */
struct worlds {
    int columns[WORLDS_MAX];
    const char *names[WORLDS_MAX]; /* Empty, if there is only one. */
    int count;
};

static struct worlds worlds_among(column_set columns)
{
    struct worlds worlds = {0};
    FOR_EACH_COLUMN(column, columns) {
        if (worlds.count < WORLDS_MAX)
            worlds.columns[worlds.count++] = column;
    }
    worlds.names[0] = worlds.count > 1 ? "wrapped" : "";
    worlds.names[1] = "walled";
    return worlds;
}

static struct worlds worlds_of(const struct experiment_tally *tally, const char *name)
{
    return worlds_among(tally->measures & columns_ending_in(tally->args->game->schema, name));
}

static column_set columns_of_gene(const struct experiment_tally *tally, int gene)
{
    char name[GENE_NAME_SIZE];
    text_format(name, sizeof name, "gene_%d", gene);
    return tally->measures & columns_ending_in(tally->args->game->schema, name);
}

static void join_names(char text[PLOT_NAME_SIZE], const char *first, const char *second)
{
    text_format(text, PLOT_NAME_SIZE, "%s%s%s", first, first[0] && second[0] ? ", " : "", second);
}

static void name_combination(const struct experiment_tally *tally, int combination,
                             const char *before, char text[PLOT_NAME_SIZE])
{
    char label[SWEEP_LABEL_SIZE];
    sweep_label(&tally->args->sweep, combination, -1, label);
    join_names(text, before, label);
}

static void add_trend(struct plot *plot, int series, const struct trend *trend, int column)
{
    for (size_t i = 0; i < trend->count; i++)
        plot_add(plot, series, (double)(i << trend->shift),
                 moments_spread(&trend->points[i].columns[column]));
}

/* Twin worlds share a chart if there is room for both. */
static void plot_statistic(struct web_page *page, const struct experiment_tally *tally,
                           const struct statistic *statistic)
{
    struct worlds worlds = worlds_of(tally, statistic->column);
    const struct plot empty = {PLOT_LINES, statistic->title, "era", statistic->unit, true};
    struct plot plot = empty;
    for (int world = 0, series = 0; world < worlds.count; world++) {
        if (series + tally->count > PLOT_SERIES_MAX) {
            plot_finish(&plot, page);
            plot = empty;
            series = 0;
        }
        for (int i = 0; i < tally->count; i++, series++) {
            add_trend(&plot, series, &tally->combinations[i].trend, worlds.columns[world]);
            name_combination(tally, i, worlds.names[world], plot.series[series].name);
        }
    }
    plot_finish(&plot, page);
}

static void plot_genes(struct web_page *page, const struct experiment_tally *tally, int combination,
                       int world)
{
    char start[PLOT_NAME_SIZE], title[PLOT_NAME_SIZE];
    join_names(start, "Genes", worlds_of(tally, "animals").names[world]);
    name_combination(tally, combination, start, title);
    struct plot plot = {PLOT_LINES, title, "era", "percent of all genes", true};
    for (int gene = 0; gene < GENE_VALUES; gene++) {
        struct worlds worlds = worlds_among(columns_of_gene(tally, gene));
        if (world < worlds.count)
            add_trend(&plot, gene, &tally->combinations[combination].trend, worlds.columns[world]);
        text_copy(plot.series[gene].name, PLOT_NAME_SIZE, gene_effects[gene]);
    }
    plot_finish(&plot, page);
}

/* In one run the two populations chase each other round a loop, which a mean would blur. */
static void plot_cycle(struct web_page *page, const struct experiment_tally *tally)
{
    struct worlds animals = worlds_of(tally, "animals"), predators = worlds_of(tally, "predators");
    const struct trend *trend = &tally->combinations[0].trend;
    struct plot both = {PLOT_LINES, "Animals and predators", "era", "population", true};
    struct plot loop = {PLOT_LINES, "Predators against animals", "animals", "predators", true};
    for (int world = 0; world < predators.count; world++) {
        add_trend(&both, 2 * world, trend, animals.columns[world]);
        add_trend(&both, 2 * world + 1, trend, predators.columns[world]);
        join_names(both.series[2 * world].name, "animals", predators.names[world]);
        join_names(both.series[2 * world + 1].name, "predators", predators.names[world]);
        for (const struct trend_point *at = trend->points; at < trend->points + trend->count; at++)
            plot_add(&loop, world, at->columns[animals.columns[world]].mean,
                     moments_spread(&at->columns[predators.columns[world]]));
        text_copy(loop.series[world].name, PLOT_NAME_SIZE, predators.names[world]);
    }
    plot_finish(&both, page);
    plot_finish(&loop, page);
}

/* The other charts leave out the runs that have ended, so this one says how many they are. */
static void plot_survival(struct web_page *page, const struct experiment_tally *tally)
{
    bool has_any_ended = false;
    for (int i = 0; i < tally->count; i++)
        has_any_ended |= tally->combinations[i].extinct > 0;
    struct plot plot = {PLOT_LINES, "Runs still going", "era", "percent of runs", true};
    for (int i = 0; has_any_ended && i < tally->count; i++) {
        const struct combination_tally *sum = &tally->combinations[i];
        for (size_t at = 0; at < sum->trend.count + (sum->extinct == sum->runs); at++) {
            int64_t going = at < sum->trend.count ? sum->trend.points[at].columns[0].count : 0;
            double share = 100 * (double)going / (double)sum->runs;
            plot_add(&plot, i, (double)(at << sum->trend.shift),
                     (struct estimate){share, share, share});
        }
        name_combination(tally, i, "", plot.series[i].name);
    }
    plot_finish(&plot, page);
}

static void put_trends(struct web_page *page, const struct experiment_tally *tally)
{
    bool is_single = tally->runs == 1;
    int shift = 0;
    for (int i = 0; i < tally->count; i++)
        shift = MAX_OF(shift, tally->combinations[i].trend.shift);
    page_element(page, "h2", "Through time");
    page_markup(page, "<p>%s",
                is_single ? ""
                          : "A line is the mean of the runs that are still going, and "
                            "its band is one standard deviation to either side. ");
    if (shift > 0)
        page_markup(page, "The points are up to %d eras apart.", 1 << shift);
    page_markup(page, "</p>\n<div class=\"charts\">");
    if (is_single)
        plot_cycle(page, tally);
    else
        plot_survival(page, tally);
    for (size_t i = 0; i < COUNT_OF(statistics); i++)
        plot_statistic(page, tally, &statistics[i]);
    for (int i = 0; i < tally->count; i++) {
        for (int world = 0; world < WORLDS_MAX; world++)
            plot_genes(page, tally, i, world);
    }
    page_markup(page, "\n</div>");
}

static void put_effects(struct web_page *page, const struct experiment_tally *tally)
{
    int count = tally->args->sweep.combinations;
    struct estimate *values = memory_new((size_t)count * WORLDS_MAX, sizeof *values);
    struct swept_measure measures[WORLDS_MAX] = {{"", values}, {"", values + count}};
    page_element(page, "h2", "What the options change");
    page_element(page, "p",
                 "The mean at each run's last era, with one standard deviation to either side. A "
                 "share of runs has its 95%% confidence interval.");
    page_markup(page, "\n<div class=\"charts\">");
    for (const struct statistic *each = statistics; each < statistics + COUNT_OF(statistics);
         each++) {
        struct worlds worlds = worlds_of(tally, each->column);
        for (int world = 0; world < worlds.count; world++) {
            measures[world].name = worlds.names[world];
            for (int i = 0; i < count; i++)
                values[world * count + i] =
                    moments_spread(&tally->combinations[i].last[worlds.columns[world]]);
        }
        plot_sweep(page, each->title, each->unit, measures, worlds.count);
    }
    for (int i = 0; i < count; i++) {
        const struct combination_tally *sum = &tally->combinations[i];
        values[i] =
            sum->runs ? estimate_share((double)sum->extinct, sum->runs) : (struct estimate){NAN};
    }
    plot_sweep(page, "Extinction", "percent of runs", &(struct swept_measure){"", values}, 1);
    page_markup(page, "\n</div>");
    free(values);
}

static void put_table(struct web_page *page, const struct experiment_tally *tally,
                      enum experiment_table kind, column_set measures)
{
    struct table table = {0};
    experiment_tally_table(tally, kind, measures, &table);
    page_table(page, &table);
    table_free(&table);
}

bool experiment_report_write(const struct experiment_tally *tally, const char *subtitle,
                             int64_t done, int64_t wanted, struct failure *why)
{
    const struct sim_args *args = tally->args;
    column_set chief = experiment_tally_main_measures(tally), genes = 0;
    for (int gene = 0; gene < GENE_VALUES; gene++)
        genes |= columns_of_gene(tally, gene);
    column_set others = tally->measures & ~chief & ~genes;
    const char *spread =
        tally->runs > tally->count ? ": mean (standard deviation) over the runs" : "";
    struct web_page page;
    page_begin(&page, args, "experiment", subtitle, done, wanted);
    page_element(&page, "h2", "Results");
    page_element(&page, "p", "At the last era%s.", spread);
    put_table(&page, tally, tally->runs > 1 ? TABLE_OUTCOMES : TABLE_LAST, chief);
    if (tally->combinations[0].trend.count > 0)
        put_trends(&page, tally);
    if (args->sweep.count > 0)
        put_effects(&page, tally);

    page_element(&page, "h2", "More figures");
    page_element(&page, "p", "The other statistics at the last era%s.", spread);
    put_table(&page, tally, TABLE_LAST, others);
    put_table(&page, tally, TABLE_LAST, genes);
    page_element(&page, "p", "Averages over all the eras%s.", spread);
    put_table(&page, tally, TABLE_AVERAGE, chief);
    put_table(&page, tally, TABLE_AVERAGE, others);
    put_table(&page, tally, TABLE_AVERAGE, genes);
    return page_finish(&page, why);
}
