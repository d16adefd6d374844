/* Charts of a world's statistics over time, and of its genes. */
#include <inttypes.h>

#include "tui/painters/life/life.h"

enum {
    GENOME_LENGTH = 32,
    LABEL_WIDTH = 9,
    VALUE_WIDTH = 7,
    HISTOGRAM_ROWS_MAX = 6,
    CHART_ROWS_MAX = 8,
};

static const struct statistic {
    const char *column, *label;
    enum hue hue;
} statistics[] = {
    {"animals", "animals", HUE_GREEN},         {"plants", "plants", HUE_YELLOW},
    {"mean_energy", "energy", HUE_CYAN},       {"mean_lifespan", "lifespan", HUE_BLUE},
    {"mean_children", "children", HUE_VIOLET},
};

enum { STATISTIC_COUNT = COUNT_OF(statistics), MAIN_STATISTICS = 2 };

struct series charts_series(const struct life_view *life, int world, const char *name, enum hue hue)
{
    return (struct series){&life->view->history, life_view_column(life, world, name),
                           .style = style_coloured(colour_of(hue))};
}

void charts_draw_edits(const struct life_view *life, int world, const struct series *series,
                       struct area area, bool as_lines)
{
    static const struct {
        const char *kind, *sign;
        bool is_in_both_twins;
    } edits[] = {{"sowing", "\""},
                 {"new_animals", "a"},
                 {"new_predators", "p"},
                 {"clearing", "x"},
                 {"option_change", "=", true}};
    const struct schema *schema = scene_schema(life->scene);
    for (size_t i = 0; i < life->view->entity_count && !area_is_empty(area); i++) {
        const struct entity *entity = &life->view->entities[i];
        if (entity->kind == life->plant_kind || entity->kind == life->animal_kind)
            continue;
        for (size_t j = 0; j < COUNT_OF(edits); j++) {
            if (strcmp(schema->kinds[entity->kind], edits[j].kind) != 0 ||
                (!edits[j].is_in_both_twins && life_view_world_at(life, entity->at) != world))
                continue;
            size_t row = (size_t)scene_entity_value(life->scene, entity, "born");
            int x = plot_column_of(area, series, row, as_lines);
            if (x >= 0)
                draw_glyph(x, area.y, style_tile(colour_of(HUE_CYAN)), edits[j].sign);
        }
    }
}

/* With one row the chart is beside the figure, and with more it is below. */
static void draw_statistic(const struct life_view *life, int world,
                           const struct statistic *statistic, struct area area)
{
    struct series series = charts_series(life, world, statistic->column, statistic->hue);
    int column = series.column;
    if (column < 0)
        return;
    char text[FIELD_TEXT_SIZE];
    int64_t value = life_view_latest(life, column);
    if (statistic == &statistics[0] || statistic == &statistics[1])
        value = life_view_count(life, world,
                                statistic == statistics ? life->animal_kind : life->plant_kind);
    field_text(&scene_schema(life->scene)->columns[column], value, text);
    if (strlen(text) > VALUE_WIDTH)
        text[strcspn(text, ".")] = '\0';
    struct area line = area_take_top(&area, 1);
    draw_span(&line, series.style, "%-*s", LABEL_WIDTH, statistic->label);
    draw_span(&line, style_of(ROLE_STRONG), "%*s ", VALUE_WIDTH, text[0] ? text : "–");
    if (area.height > 0 && strcmp(statistic->column, "mean_vigilance") == 0)
        draw_span(&line, style_of(ROLE_FAINT), "at most %.2f so far",
                  plot_extent(&series).most / 100);
    area = area.height > 0 ? area : line;
    plot_bars(area, &series, 1);
    charts_draw_edits(life, world, &series, area, false);
}

static struct style gene_style(int gene)
{
    if (gene % 4 == 0) /* Genes 0 and 4 move the animal. The others turn it. */
        return style_coloured(colour_of(gene == 0 ? HUE_GREEN : HUE_ORANGE));
    return style_coloured(colour_of(gene % 2 ? HUE_GREY : HUE_CYAN));
}

int charts_genome_rows(int width)
{
    return width < GENOME_LENGTH ? 2 : 1;
}

void charts_draw_genome(struct area *area, int64_t genes)
{
    int rows = charts_genome_rows(area->width);
    int per_row = GENOME_LENGTH / rows;
    struct area block = area_take_top(area, rows);
    int position = 0;
    for (int gene = 0; gene < GENE_VALUES && genes > 0; gene++) {
        for (int left = genes_count(genes, gene); left > 0; left--, position++) {
            int x = block.x + position % per_row;
            int y = block.y + position / per_row;
            if (area_contains(block, x, y))
                draw_glyph(x, y, gene_style(gene), (const char[]){(char)('0' + gene), '\0'});
        }
    }
}

struct gene_pool {
    int64_t counts[GENE_VALUES], most;
    int64_t commonest, carriers;
};

static struct gene_pool count_genes(const struct life_view *life, int world)
{
    struct gene_pool pool = {.most = 1};
    pool.commonest = life_view_latest(life, life_view_column(life, world, "genome"));
    for (size_t i = 0; i < life->view->entity_count; i++) {
        const struct entity *entity = &life->view->entities[i];
        if (entity->kind != life->animal_kind || life_view_world_at(life, entity->at) != world)
            continue;
        int64_t genes = entity->fields[life->genome_field];
        pool.carriers += genes == pool.commonest;
        for (int gene = 0; gene < GENE_VALUES; gene++)
            pool.counts[gene] += genes_count(genes, gene);
    }
    for (int gene = 0; gene < GENE_VALUES; gene++)
        pool.most = MAX_OF(pool.most, pool.counts[gene]);
    return pool;
}

/* Each digit has a sign for what the gene does. With one row the signs stand before the bars, and
 * with more they stand below. */
static void draw_histogram(const struct gene_pool *pool, struct area area)
{
    static const char *const arrows[] = {"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"};
    static const char *const letters[] = {"F", "R", "R", "R", "B", "L", "L", "L"};
    if (area.height > 2)
        draw_text(area_take_top(&area, 1), style_of(ROLE_FAINT), "%s",
                  draw_pick("genes: ↑↓ step, others turn", "genes: F, B step; R, L turn"));
    else
        draw_text(area_take_left(&area, (int)strlen("genes ")), style_of(ROLE_FAINT), "genes");
    int each = CLAMP(area.width / GENE_VALUES, 2, 6);
    for (int gene = 0; gene < GENE_VALUES; gene++) {
        struct area bar = area_take_left(&area, each);
        area_take_right(&bar, bar.height > 1 ? each > 2 : each > 3);
        struct area label =
            bar.height > 1 ? area_take_bottom(&bar, 1) : area_take_left(&bar, bar.width - 1);
        draw_centred(label, gene_style(gene), "%d%s", gene,
                     label.width > 1 ? draw_pick(arrows[gene], letters[gene]) : "");
        plot_bar(bar, gene_style(gene), (double)pool->counts[gene] / (double)pool->most);
    }
}

static void draw_commonest(const struct camera *camera, const struct gene_pool *pool,
                           struct area area)
{
    struct style style =
        camera->highlights ? style_tile(colour_of(HUE_MAGENTA)) : style_of(ROLE_FAINT);
    const char *sign = camera->highlights ? "*" : "";
    if (area.height > charts_genome_rows(area.width)) {
        draw_text(area_take_top(&area, 1), style, "%scommonest genome ×%" PRId64, sign,
                  pool->carriers);
    } else {
        draw_span_right(&area, style, "%s×%" PRId64, sign, pool->carriers);
        area.width = MAX_OF(area.width, GENOME_LENGTH);
    }
    charts_draw_genome(&area, pool->commonest);
}

/* Takes up to `wanted` of the spare rows. */
static int grant(int *spare, int wanted)
{
    int granted = CLAMP(wanted, 0, MAX_OF(*spare, 0));
    *spare -= granted;
    return granted;
}

void charts_draw(const struct camera *camera, const struct life_view *life, int world,
                 struct area area)
{
    int genome_rows = charts_genome_rows(area.width);
    int spare = area.height - STATISTIC_COUNT - 1 - genome_rows;
    genome_rows += grant(&spare, 1);
    int histogram_rows = 1 + grant(&spare, CLAMP(spare / 5, 3, HISTOGRAM_ROWS_MAX - 1));
    int gap = grant(&spare, 1);

    /* The charts of animals and plants grow first, and then those of the means. */
    int means = STATISTIC_COUNT - MAIN_STATISTICS;
    int mean_rows = CLAMP(spare / (means + 2 * MAIN_STATISTICS), 0, CHART_ROWS_MAX / 2);
    mean_rows = mean_rows < 2 ? 0 : mean_rows;
    int main_rows = CLAMP((spare - means * mean_rows) / MAIN_STATISTICS, 0, CHART_ROWS_MAX);
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        int rows = 1 + (i < MAIN_STATISTICS ? main_rows : mean_rows);
        draw_statistic(life, world, &statistics[i], area_take_top(&area, rows));
    }
    struct gene_pool pool = count_genes(life, world);
    area_take_top(&area, gap);
    draw_histogram(&pool, area_take_top(&area, histogram_rows));
    draw_commonest(camera, &pool, area_take_top(&area, genome_rows));
}

void charts_draw_ecology(const struct life_view *life, int world, bool with_populations,
                         struct area area)
{
    static const struct statistic vigilance = {"mean_vigilance", "vigilance", HUE_VIOLET};
    enum { GENES_FROM_ROWS = 15 };
    bool evolves = scene_info(life->scene, "vigilance");
    int spare = area.height;
    int charts = 1 + with_populations;
    if (area.height >= GENES_FROM_ROWS + 4 * with_populations) {
        struct gene_pool pool = count_genes(life, world);
        draw_histogram(
            &pool, area_take_bottom(&area, grant(&spare, CLAMP(spare / 5, 4, HISTOGRAM_ROWS_MAX))));
    }
    if (evolves)
        draw_statistic(life, world, &vigilance,
                       area_take_bottom(&area, grant(&spare, CLAMP(spare / (2 * charts + 1), 1,
                                                                   CHART_ROWS_MAX))));

    /* With few rows and enough columns, the two charts stand side by side. */
    struct area cycle = with_populations && area.height < 12 && area.width >= 36
                            ? area_take_right(&area, 12)
                            : area_take_bottom(&area, area.height / charts);
    if (with_populations)
        ecology_draw_populations(life, world, area);
    ecology_draw_cycle(life, world, cycle);
}
