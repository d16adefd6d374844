/* Life's options and presets, and the limits that each host puts on a match. */
#pragma once

#include "games/game.h"

enum life_option {
    LIFE_WIDTH,
    LIFE_HEIGHT,
    LIFE_ANIMALS,
    LIFE_START_ENERGY,
    LIFE_MOVE_ENERGY,
    LIFE_PLANT_ENERGY,
    LIFE_JUNGLE_RATIO,
    LIFE_DELAY,
    LIFE_WRAP,
    LIFE_MAGIC,
    LIFE_JUNGLE_PLANTS,
    LIFE_STEPPE_PLANTS,
    LIFE_MAX_ENERGY,
    LIFE_TWIN,
    LIFE_PREDATORS,
    LIFE_PREDATOR_SIGHT,
    LIFE_PREDATOR_REST,
    LIFE_PREDATOR_MOVE_ENERGY,
    LIFE_MEAL_ENERGY,
    LIFE_REFUGE,
    LIFE_MUTATION,
    LIFE_VIGILANCE,
    LIFE_PLAYERS,
    LIFE_SECONDS,
    LIFE_OPTION_COUNT,
};

/* What an animal can hold when max_energy is 0. */
enum { LIFE_ENERGY_MAX = 1000000000 };

/* Cells and animals are counted over both of twin worlds, and predators count as animals. */
struct life_limits {
    int64_t cells;
    int64_t first_animals;
    int64_t animals; /* The run stops after an era that ends with more. */
    int64_t eras;
};

extern const struct option_spec life_option_specs[LIFE_OPTION_COUNT];
extern const struct game_preset life_presets[];
extern const struct life_limits life_limits[]; /* For each enum game_host. */

/* Whether these values, which may be out of range, make a match that `host` can run. */
bool life_check_options(const int64_t *values, enum game_host host, struct failure *why);
