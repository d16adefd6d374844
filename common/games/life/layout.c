#include "games/life/layout.h"

#define OF_ANIMALS (1U << LIFE_ANIMAL)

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

const struct schema life_schema = {
    .game = "life",
    .pace = PACE_FREE,
    .kinds = {[LIFE_PLANT] = "plant", [LIFE_ANIMAL] = "animal"},
    .entity_fields = {
        [ANIMAL_ENERGY] = {"energy", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_HEADING] = {"heading", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_BORN] = {"born", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_CHILDREN] = {"children", FIELD_NUMBER, OF_ANIMALS},
        [ANIMAL_GENOME] = {"genome", FIELD_GENES, OF_ANIMALS},
        [ANIMAL_MARKS] = {"marks", FIELD_NUMBER, OF_ANIMALS},
    },
    .info = {
        {"world_width"}, {"world_height"}, {"start_animals"}, {"start_energy"}, {"move_energy"},
        {"plant_energy"}, {"jungle_millionths"}, {"delay"}, {"wrap", FIELD_FLAG},
        {"magic", FIELD_FLAG}, {"jungle_plants"}, {"steppe_plants"}, {"max_energy"},
        {"twin", FIELD_FLAG},
        [LIFE_INFO_JUNGLE_X] = {"jungle_x"}, {"jungle_y"}, {"jungle_width"}, {"jungle_height"},
        [LIFE_INFO_NEXT_ID] = {"next_id"}, {"next_tracker"},
        [LIFE_INFO_WORLDS] = WORLD_INFO(""), WORLD_INFO("walled_"),
        [LIFE_INFO_TRACKERS] =
            TRACKER_INFO("track0_"), TRACKER_INFO("track1_"), TRACKER_INFO("track2_"),
            TRACKER_INFO("track3_"), TRACKER_INFO("track4_"), TRACKER_INFO("track5_"),
            TRACKER_INFO("track6_"), TRACKER_INFO("track7_"),
    },
    .columns = {STATISTICS(""), STATISTICS("walled_")},
};
/* clang-format on */
