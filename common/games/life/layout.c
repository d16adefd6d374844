#include "games/life/layout.h"

#define OF_ANIMALS (1U << LIFE_ANIMAL | 1U << LIFE_PREDATOR)
#define OF_EDITS ((2U << LIFE_OPTION_CHANGE) - (1U << LIFE_SOWING))

static int info_of_option(int option)
{
    return option < LIFE_PREDATORS ? option : LIFE_INFO_ECOLOGY + option - LIFE_PREDATORS;
}

void life_show_options(const int64_t options[LIFE_OPTION_COUNT], struct view *view)
{
    for (int i = 0; i < LIFE_PLAYERS; i++)
        view->info[info_of_option(i)] = options[i];
}

void life_options_of(const struct view *view, int64_t options[LIFE_OPTION_COUNT])
{
    for (int i = 0; i < LIFE_OPTION_COUNT; i++) {
        bool is_shown = i < LIFE_PLAYERS && info_of_option(i) < view->info_count;
        options[i] = is_shown ? view->info[info_of_option(i)] : life_option_specs[i].default_value;
    }
}

/* clang-format off */
#define WORLD_INFO(prefix) \
    {prefix "era"}, {prefix "held", FIELD_FLAG}, {prefix "dead"}, {prefix "lifespans"}, \
    {prefix "magic_count"}, {prefix "magic_era"}

#define TRACKER_INFO(prefix) \
    {prefix "id"}, {prefix "since"}, {prefix "children"}, {prefix "descendants"}, \
    {prefix "died"}, {prefix "genome", FIELD_GENES}

#define STATISTICS(prefix) \
    {prefix "era"}, {prefix "animals"}, {prefix "plants"}, \
    {prefix "mean_energy", FIELD_HUNDREDTHS}, {prefix "mean_lifespan", FIELD_HUNDREDTHS}, \
    {prefix "mean_children", FIELD_HUNDREDTHS}, {prefix "genome", FIELD_GENES}

#define GENE_SHARE(name) {name, FIELD_HUNDREDTHS}

#define LATER_STATISTICS(prefix) \
    {prefix "predators"}, {prefix "mean_vigilance", FIELD_HUNDREDTHS}, {prefix "births"}, \
    {prefix "deaths"}, {prefix "genomes"}, \
    GENE_SHARE(prefix "gene_0"), GENE_SHARE(prefix "gene_1"), GENE_SHARE(prefix "gene_2"), \
    GENE_SHARE(prefix "gene_3"), GENE_SHARE(prefix "gene_4"), GENE_SHARE(prefix "gene_5"), \
    GENE_SHARE(prefix "gene_6"), GENE_SHARE(prefix "gene_7")

const struct schema life_schema = {
    .game = "life",
    .pace = PACE_FREE,
    .kinds = {"plant", "animal", "predator",
              "sowing", "new_animals", "new_predators", "clearing", "option_change"},
    .entity_fields = {
        [ANIMAL_ENERGY] = {"energy", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_HEADING] = {"heading", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_BORN] = {"born", FIELD_NUMBER, OF_ANIMALS | OF_EDITS},
        [ANIMAL_CHILDREN] = {"children", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_GENOME] = {"genome", FIELD_GENES, OF_ANIMALS},
        [ANIMAL_MARKS] = {"marks", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_VIGILANCE] = {"vigilance", FIELD_HUNDREDTHS, 1U << LIFE_ANIMAL},
        [ANIMAL_REST] = {"rest", FIELD_NUMBER, 1U << LIFE_PREDATOR},
    },
    .info = {
        LIFE_FIRST_OPTIONS_INFO,
        [LIFE_INFO_JUNGLE_X] = {"jungle_x"}, {"jungle_y"}, {"jungle_width"}, {"jungle_height"},
        [LIFE_INFO_NEXT_ID] = {"next_id"}, {"next_tracker"},
        [LIFE_INFO_WORLDS] = WORLD_INFO(""), WORLD_INFO("walled_"),
        [LIFE_INFO_TRACKERS] =
            TRACKER_INFO("track0_"), TRACKER_INFO("track1_"), TRACKER_INFO("track2_"),
            TRACKER_INFO("track3_"), TRACKER_INFO("track4_"), TRACKER_INFO("track5_"),
            TRACKER_INFO("track6_"), TRACKER_INFO("track7_"),
        [LIFE_INFO_ECOLOGY] = LIFE_ECOLOGY_INFO,
    },
    .columns = {STATISTICS(""), STATISTICS("walled_"),
                LATER_STATISTICS(""), LATER_STATISTICS("walled_")},
    .first_later_column = LIFE_FIRST_LATER_COLUMN,
};
/* clang-format on */
