#include "games/life/options.h"

#include <inttypes.h>

#include "base/game_facts.h"
#include "base/number.h"
#include "games/life/radar.h"

enum {
    SIDE_MAX = 4096,
    AMOUNT_MAX = 1000000,
    DELAY_MAX = 10000,
    REST_MAX = 250,
    SECONDS_MAX = 3600
};

const struct option_spec life_option_specs[LIFE_OPTION_COUNT] = {
    [LIFE_WIDTH] = {"width", OPTION_NUMBER, 1, SIDE_MAX, 25, "Cells across"},
    [LIFE_HEIGHT] = {"height", OPTION_NUMBER, 1, SIDE_MAX, 20, "Cells down"},
    [LIFE_ANIMALS] = {"animals", OPTION_NUMBER, 1, AMOUNT_MAX, 40, "Animals at the start"},
    [LIFE_START_ENERGY] = {"start_energy", OPTION_NUMBER, 1, AMOUNT_MAX, 60,
                           "Starting energy; breeding needs half"},
    [LIFE_MOVE_ENERGY] = {"move_energy", OPTION_NUMBER, 0, AMOUNT_MAX, 2,
                          "Energy that an animal uses each era"},
    [LIFE_PLANT_ENERGY] = {"plant_energy", OPTION_NUMBER, 0, AMOUNT_MAX, 60,
                           "Energy gained by eating a plant"},
    [LIFE_JUNGLE_RATIO] = {"jungle_ratio", OPTION_RATIO, 0, RATIO_ONE, RATIO_ONE / 10,
                           "Share of the map that is jungle, 0 to 1"},
    [LIFE_DELAY] = {"delay", OPTION_NUMBER, 0, DELAY_MAX, 100,
                    "Milliseconds between eras (time steps)"},
    [LIFE_WRAP] = {"wrap", OPTION_SWITCH, 0, 1, 1, "Wrap round at the edges; off for walls"},
    [LIFE_MAGIC] = {"magic", OPTION_SWITCH, 0, 1, 0, "Clone the last 5 alive, up to 3 times"},
    [LIFE_JUNGLE_PLANTS] = {"jungle_plants", OPTION_NUMBER, 0, AMOUNT_MAX, 1,
                            "New plants each era in the jungle"},
    [LIFE_STEPPE_PLANTS] = {"steppe_plants", OPTION_NUMBER, 0, AMOUNT_MAX, 1,
                            "New plants each era outside the jungle"},
    [LIFE_MAX_ENERGY] = {"max_energy", OPTION_NUMBER, 0, AMOUNT_MAX, 0,
                         "Cap on an animal's energy; 0 for none"},
    [LIFE_TWIN] = {"twin", OPTION_SWITCH, 0, 1, 0, "Two worlds: one wrapped, one walled"},
    [LIFE_PREDATORS] = {"predators", OPTION_NUMBER, 0, AMOUNT_MAX, 0, "Predators at the start"},
    [LIFE_PREDATOR_SIGHT] = {"predator_sight", OPTION_NUMBER, 0, RADAR_REACH_MAX, 2,
                             "How many cells away a predator sees"},
    [LIFE_PREDATOR_REST] = {"predator_rest", OPTION_NUMBER, 0, REST_MAX, 4,
                            "Eras that a predator rests after a meal"},
    [LIFE_PREDATOR_MOVE_ENERGY] = {"predator_move_energy", OPTION_NUMBER, 0, AMOUNT_MAX, 1,
                                   "Energy that a predator uses each era"},
    [LIFE_MEAL_ENERGY] = {"meal_energy", OPTION_NUMBER, 0, AMOUNT_MAX, 20,
                          "Energy that a meal gives a predator"},
    [LIFE_REFUGE] = {"refuge", OPTION_SWITCH, 0, 1, 1, "The jungle hides animals from predators"},
    [LIFE_MUTATION] = {"mutation", OPTION_RATIO, 0, RATIO_ONE, 0,
                       "Chance that a child mutates, 0 to 1"},
    [LIFE_VIGILANCE] = {"vigilance", OPTION_SWITCH, 0, 1, 0,
                        "Animals evolve to watch for predators"},
    [LIFE_PLAYERS] = {LIFE_SEATS_OPTION, OPTION_NUMBER, 0, SEATS_MAX, 0,
                      "Players who steer predators (a safari)"},
    [LIFE_SECONDS] = {"seconds", OPTION_NUMBER, 0, SECONDS_MAX, 300,
                      "A safari's length; 0 is 100,000 eras"},
};

const struct game_preset life_presets[] = {
    {"savanna", "Predators, and prey that evolve to keep watch",
     "width=76 height=40 animals=300 predators=20 plant_energy=30 jungle_plants=8 steppe_plants=25 "
     "mutation=0.2 vigilance=on"},
    {"safari", "Up to eight players steer predators for five minutes",
     "players=8 width=56 height=36 animals=200 move_energy=1 plant_energy=30 jungle_ratio=0.03 "
     "steppe_plants=6 predator_sight=3 predator_rest=2 meal_energy=10 mutation=1 vigilance=on "
     "delay=120"},
    {"oasis", "A crowded jungle in a barren steppe",
     "jungle_ratio=0.16 jungle_plants=4 steppe_plants=0 plant_energy=40"},
    {"nomads", "Thin grazing everywhere rewards long, straight walks",
     "jungle_ratio=0 steppe_plants=1 plant_energy=50 move_energy=1 start_energy=100"},
    {"famine", "Too little food, and up to three miracles",
     "animals=30 plant_energy=6 move_energy=1 start_energy=80 magic=on"},
    {"twins", "The same start in a wrapped world and a walled one",
     "twin=on width=18 height=13 animals=25 plant_energy=40"},
    {"continent", "Thousands of animals on a map to scroll and zoom",
     "width=150 height=120 animals=2000 jungle_plants=40 steppe_plants=25 delay=50"},
    {NULL},
};

const struct life_limits life_limits[] = {
    [HOST_ROOM] = {256 * 256, 10000, 20000, 100000},
    [HOST_SIMULATOR] = {2 * SIDE_MAX * SIDE_MAX, 4 * AMOUNT_MAX, 2500000, 2000000000},
};

bool life_check_options(const int64_t *values, enum game_host host, struct failure *why)
{
    for (int i = 0; i < LIFE_OPTION_COUNT; i++) {
        const struct option_spec *spec = &life_option_specs[i];
        if (!is_within(values[i], spec->min, spec->max))
            return failure_set(why, "%s must be from %" PRId64 " to %" PRId64, spec->name,
                               spec->min, spec->max);
    }
    int width = (int)values[LIFE_WIDTH];
    int height = (int)values[LIFE_HEIGHT];
    int animals = (int)values[LIFE_ANIMALS];
    if (animals > width * height)
        return failure_set(why,
                           "%d animals do not fit on the %d cells of a %dx%d map; set animals to "
                           "at most %d, or raise width or height",
                           animals, width * height, width, height, width * height);

    /* The options' own ranges keep within the simulator's limits, so these are about a room. */
    struct life_limits limits = life_limits[host];
    int worlds = values[LIFE_TWIN] ? 2 : 1;
    const char *world = values[LIFE_TWIN] ? "each live twin world" : "a live world";
    if (width * height > limits.cells / worlds)
        return failure_set(why,
                           "%s has at most %" PRId64 " cells, such as 256x%d, not %dx%d; "
                           "terrarium-sim runs larger ones",
                           world, limits.cells / worlds, 256 / worlds, width, height);
    if (animals + values[LIFE_PREDATORS] > limits.first_animals / worlds)
        return failure_set(
            why, "%s starts with at most %" PRId64 " animals%s; terrarium-sim runs more", world,
            limits.first_animals / worlds, values[LIFE_PREDATORS] ? " and predators together" : "");
    return true;
}
