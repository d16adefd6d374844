#include "games/hunt/start.h"

#include "base/game_facts.h"
#include "base/map.h"
#include "base/number.h"
#include "games/hunt/levels.h"
#include "games/hunt/rules.h"
#include "games/hunt/scatter.h"
#include "games/hunt/teams.h"

enum { KIND_MAX = 2000 };

static const char symbols[] = "SCbaw#"; /* In the order of enum hunt_kind. */

const struct option_spec hunt_options[HUNT_OPTIONS] = {
    {"width", OPTION_NUMBER, 2, HUNT_SIDE_MAX, 12, "Cells across"},
    {"height", OPTION_NUMBER, 2, HUNT_SIDE_MAX, 12, "Cells down"},
    {"snakes", OPTION_NUMBER, 0, KIND_MAX, 2, "Snakes, which eat bugs and worms"},
    {"scorpions", OPTION_NUMBER, 0, KIND_MAX, 2, "Scorpions, which eat bugs and ants"},
    {"bugs", OPTION_NUMBER, 0, KIND_MAX, 4, "Bugs at the start"},
    {"ants", OPTION_NUMBER, 0, KIND_MAX, 4, "Ants at the start"},
    {"worms", OPTION_NUMBER, 0, KIND_MAX, 4, "Worms at the start"},
    {"prey_breed", OPTION_NUMBER, 1, HUNT_PERIOD_MAX, 12, "Turns between a prey's children"},
    {"predator_breed", OPTION_NUMBER, 1, HUNT_PERIOD_MAX, 24,
     "Turns between a predator's children"},
    {"starve", OPTION_NUMBER, 1, HUNT_PERIOD_MAX, 12, "Turns a predator lasts without a meal"},
    {"map", OPTION_MAP, 0, 0, 0, "A map file or built-in map; replaces size and counts"},
    {"skittish", OPTION_RATIO, 0, 0, 0, "Chance that a hunted prey flees, 0 to 1"},
    {"players", OPTION_NUMBER, HUNT_SIDES, HUNT_PLAYERS_MAX, HUNT_SIDES,
     "Players; with 3 or 4, two share a side"},
    {"rivals", OPTION_SWITCH, 0, 1, 0, "Snakes against scorpions, for points"},
    {"max_turns", OPTION_NUMBER, 1, HUNT_PERIOD_MAX, 36, "For rivals: how many turns are played"},
    {"bug_points", OPTION_NUMBER, 0, HUNT_BUG_POINTS_MAX, 2, "For rivals: points for eating a bug"},
    {HUNT_LEVEL_OPTION, OPTION_NUMBER, 0, HUNT_LEVELS, 0, "Play a level of the campaign; 0 is off"},
};

static struct hunt_rules rules_of(const struct options *options)
{
    const int64_t *values = options->values;
    bool rivals = values[HUNT_OPTION_RIVALS];
    return (struct hunt_rules){
        .prey_breed = (uint16_t)values[HUNT_OPTION_PREY_BREED],
        .predator_breed = (uint16_t)values[HUNT_OPTION_PREDATOR_BREED],
        .starve = (uint16_t)values[HUNT_OPTION_STARVE],
        .skittish =
            (uint8_t)((values[HUNT_OPTION_SKITTISH] * HUNT_PERCENT + RATIO_ONE / 2) / RATIO_ONE),
        .players = (uint8_t)values[HUNT_OPTION_PLAYERS],
        .rivals = rivals,
        .bug_points = (uint8_t)(rivals ? values[HUNT_OPTION_BUG_POINTS] : 0),
        .max_turns = (uint16_t)(rivals ? values[HUNT_OPTION_MAX_TURNS] : 0),
    };
}

static void copy_cells(struct hunt *hunt, const struct map *map)
{
    for (int i = 0; i < map->width * map->height; i++) {
        if (map->cells[i] == symbols[HUNT_ROCK])
            hunt_add_rock(hunt, cell_from_index(i, map->width));
    }
    for (int i = 0; i < map->width * map->height; i++) {
        const char *symbol = memchr(symbols, map->cells[i], HUNT_KINDS);
        if (symbol)
            hunt_add(hunt, (enum hunt_kind)(symbol - symbols), cell_from_index(i, map->width));
    }
}

/* What a map lacks, as the end of "the map has ...", or NULL if it can be played. */
static const char *find_lack(const struct hunt *hunt)
{
    size_t predators = (size_t)hunt->living[HUNT_SNAKE] + hunt->living[HUNT_SCORPION];
    if (predators == 0)
        return "no predator; add a snake (S) or a scorpion (C)";
    if (predators == hunt->count)
        return "no prey; add a bug (b), an ant (a) or a worm (w)";
    if (hunt->rules.rivals && !(hunt->living[HUNT_SNAKE] && hunt->living[HUNT_SCORPION]))
        return "only one side, and rivals need both a snake (S) and a scorpion (C)";
    return NULL;
}

static struct hunt *follow_map(const struct options *options, const struct map *map,
                               struct failure *why)
{
    bool too_wide = map->width > HUNT_SIDE_MAX;
    if (too_wide || map->height > HUNT_SIDE_MAX) {
        failure_set(why, "a Hunt map can be at most %d by %d", HUNT_SIDE_MAX, HUNT_SIDE_MAX);
        map_blame(map, too_wide ? cell_at(HUNT_SIDE_MAX, 0) : cell_at(0, HUNT_SIDE_MAX), why);
        return NULL;
    }
    struct hunt *hunt = hunt_new(map->width, map->height, rules_of(options), 0);
    copy_cells(hunt, map);
    const char *lack = find_lack(hunt);
    if (!lack)
        return hunt;
    failure_set(why, "the map has %s", lack);
    map_blame(map, cell_at(0, 0), why);
    hunt_free(hunt);
    return NULL;
}

static struct hunt *start_drawn(const struct options *options, struct failure *why)
{
    const char *text = game_map_text(hunt_maps, options->map, why);
    struct map map;
    if (!text || !map_parse(text, symbols, &map, why))
        return NULL;
    struct hunt *hunt = follow_map(options, &map, why);
    map_free(&map);
    return hunt;
}

static struct hunt *start_scattered(const struct options *options, struct rng *rng,
                                    struct failure *why)
{
    const int64_t *values = options->values;
    return hunt_scatter((int)values[HUNT_OPTION_WIDTH], (int)values[HUNT_OPTION_HEIGHT],
                        rules_of(options), &values[HUNT_OPTION_COUNTS], rng, why);
}

static struct hunt *start_level(const struct options *options, struct failure *why)
{
    for (int i = 0; i < HUNT_OPTION_LEVEL; i++) {
        if (i == HUNT_OPTION_MAP ? options->map != NULL
                                 : options->values[i] != hunt_options[i].default_value) {
            failure_set(why, "a level has its own map and options; leave out %s, or set %s=0",
                        hunt_options[i].name, HUNT_LEVEL_OPTION);
            return NULL;
        }
    }
    struct options own = *options;
    own.map = memory_copy_text(hunt_campaign.levels[options->values[HUNT_OPTION_LEVEL] - 1].map);
    struct option_table table = {hunt_options, HUNT_OPTIONS};
    struct hunt *hunt =
        options_read_map(table, own.map, own.values, why) ? start_drawn(&own, why) : NULL;
    options_free(&own);
    return hunt;
}

void *hunt_start(const struct options *options, uint64_t seed, enum game_host host,
                 struct failure *why)
{
    (void)host;
    struct rng rng = rng_seeded(seed);
    struct hunt *hunt = options->values[HUNT_OPTION_LEVEL] ? start_level(options, why)
                        : options->map                     ? start_drawn(options, why)
                                                           : start_scattered(options, &rng, why);
    if (!hunt || !hunt_deal_predators(hunt, why)) {
        hunt_free(hunt);
        return NULL;
    }
    hunt->rng = rng;
    hunt_begin(hunt);
    return hunt;
}
