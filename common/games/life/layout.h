/* Where things are in Life's view. Saves store these positions too: see SAVE_VERSION. */
#pragma once

#include "games/life/world.h"

enum { LIFE_WORLDS_MAX = 2 };

enum life_kind { LIFE_PLANT, LIFE_ANIMAL };

enum life_command { LIFE_TRACK = 1, LIFE_HOLD };

enum animal_field {
    ANIMAL_ENERGY,
    ANIMAL_HEADING,
    ANIMAL_BORN,
    ANIMAL_CHILDREN,
    ANIMAL_GENOME,
    ANIMAL_MARKS,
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

/* The info starts with the options. */
enum life_info {
    LIFE_INFO_JUNGLE_X = LIFE_OPTION_COUNT,
    LIFE_INFO_JUNGLE_Y,
    LIFE_INFO_JUNGLE_WIDTH,
    LIFE_INFO_JUNGLE_HEIGHT,
    LIFE_INFO_NEXT_ID,
    LIFE_INFO_NEXT_TRACKER,
    LIFE_INFO_WORLDS,
    LIFE_INFO_TRACKERS = LIFE_INFO_WORLDS + LIFE_WORLDS_MAX * WORLD_INFO_COUNT,
    LIFE_INFO_COUNT = LIFE_INFO_TRACKERS + TRACKER_COUNT * TRACKED_INFO_COUNT,
};

static inline int64_t *life_world_info(const struct view *view, int world)
{
    return &view->info[LIFE_INFO_WORLDS + world * WORLD_INFO_COUNT];
}

static inline int64_t *life_tracker_info(const struct view *view, int tracker)
{
    return &view->info[LIFE_INFO_TRACKERS + tracker * TRACKED_INFO_COUNT];
}

/* A match of one world uses only the first STATISTIC_COUNT of its history's columns. */
extern const struct schema life_schema;
