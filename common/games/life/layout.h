/* Where things are in Life's view. Saves store these positions too: see SAVE_VERSION. */
#pragma once

#include "games/life/world.h"

enum {
    LIFE_WORLDS_MAX = 2,
    LIFE_FIRST_LATER_COLUMN = LIFE_WORLDS_MAX * STATISTIC_COUNT,
    EDITS_MAX = 256, /* The most records of the keeper's edits that a view keeps. */
};

enum life_kind {
    LIFE_PLANT,
    LIFE_ANIMAL,
    LIFE_PREDATOR,
    /* The rest are records of the keeper's edits. Their one field is ANIMAL_BORN, the turn. */
    LIFE_SOWING,
    LIFE_NEW_ANIMALS,
    LIFE_NEW_PREDATORS,
    LIFE_CLEARING,
    LIFE_OPTION_CHANGE,
};

enum life_command {
    LIFE_TRACK = 1,
    LIFE_HOLD,
    LIFE_SOW,
    LIFE_ADD_ANIMALS,
    LIFE_ADD_PREDATORS,
    LIFE_CLEAR,
    LIFE_FIRST_SETTER, /* From here on, each sets the option whose name it has. */
};

enum animal_field {
    ANIMAL_ENERGY,
    ANIMAL_HEADING,
    ANIMAL_BORN,
    ANIMAL_CHILDREN,
    ANIMAL_GENOME,
    ANIMAL_MARKS,
    ANIMAL_VIGILANCE,
    ANIMAL_REST,
    ANIMAL_FIELD_COUNT,
};

enum world_info {
    WORLD_ERA,
    WORLD_HELD,
    WORLD_DEAD,
    WORLD_LIFESPANS,
    WORLD_MAGIC_COUNT,
    WORLD_MAGIC_ERA,
    WORLD_INFO_COUNT,
};

enum tracker_info {
    TRACKED_ID,
    TRACKED_SINCE,
    TRACKED_CHILDREN,
    TRACKED_DESCENDANTS,
    TRACKED_DIED,
    TRACKED_GENOME,
    TRACKED_INFO_COUNT,
};

/* The info starts with the options of version 1.0, and ends with those of the ecology. */
enum life_info {
    LIFE_INFO_JUNGLE_X = LIFE_PREDATORS,
    LIFE_INFO_JUNGLE_Y,
    LIFE_INFO_JUNGLE_WIDTH,
    LIFE_INFO_JUNGLE_HEIGHT,
    LIFE_INFO_NEXT_ID,
    LIFE_INFO_NEXT_TRACKER,
    LIFE_INFO_WORLDS,
    LIFE_INFO_TRACKERS = LIFE_INFO_WORLDS + LIFE_WORLDS_MAX * WORLD_INFO_COUNT,
    LIFE_INFO_ECOLOGY = LIFE_INFO_TRACKERS + TRACKER_COUNT * TRACKED_INFO_COUNT,
    LIFE_INFO_COUNT = LIFE_INFO_ECOLOGY + LIFE_PLAYERS - LIFE_PREDATORS,
};

/* The options as a schema's info. Those of the ecology are the ones from `predators` on. */
/* clang-format off */
#define LIFE_FIRST_OPTIONS_INFO \
    {"world_width"}, {"world_height"}, {"start_animals"}, {"start_energy"}, {"move_energy"}, \
    {"plant_energy"}, {"jungle_millionths"}, {"delay"}, {"wrap", FIELD_FLAG}, \
    {"magic", FIELD_FLAG}, {"jungle_plants"}, {"steppe_plants"}, {"max_energy"}, \
    {"twin", FIELD_FLAG}

#define LIFE_ECOLOGY_INFO \
    {"start_predators"}, {"predator_sight"}, {"predator_rest"}, \
    {"predator_move_energy"}, {"meal_energy"}, {"refuge", FIELD_FLAG}, {"mutation_millionths"}, \
    {"vigilance", FIELD_FLAG}
/* clang-format on */

/* These put the options into a view, and read them. An option that it lacks has its default. */
void life_show_options(const int64_t options[LIFE_OPTION_COUNT], struct view *view);
void life_options_of(const struct view *view, int64_t options[LIFE_OPTION_COUNT]);

/* ANIMAL_VIGILANCE is in hundredths. */
enum { VIGILANCE_HUNDREDTHS = 100 / VIGILANCE_STEPS };

static inline int64_t *life_world_info(const struct view *view, int world)
{
    return &view->info[LIFE_INFO_WORLDS + world * WORLD_INFO_COUNT];
}

static inline int64_t *life_tracker_info(const struct view *view, int tracker)
{
    return &view->info[LIFE_INFO_TRACKERS + tracker * TRACKED_INFO_COUNT];
}

/* A match of one world uses none of the walled world's columns. */
extern const struct schema life_schema;
