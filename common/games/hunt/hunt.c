/* Hunt's entry in the list of games. */
#include "games/hunt/hunt.h"

#include "base/game_facts.h"
#include "games/hunt/levels.h"
#include "games/hunt/observe.h"
#include "games/hunt/rules.h"
#include "games/hunt/save.h"
#include "games/hunt/show.h"
#include "games/hunt/start.h"
#include "games/hunt/strategies.h"

static bool check_view(const struct view *view, struct failure *why)
{
    struct hunt *hunt = hunt_from_view(view, 0, why);
    if (!hunt)
        return failure_prefix(why, "this is not a position of Hunt: ");
    hunt_free(hunt);
    return true;
}

static void *from_view(const struct view *view, uint64_t seed)
{
    return hunt_from_view(view, seed, NULL);
}

static const struct game_preset presets[] = {
    {"standard", "two of each predator against twelve prey", ""},
    {"lean", "one of each predator, and little to eat",
     "snakes=1 scorpions=1 bugs=2 ants=2 worms=2"},
    {"large", "a long hunt on a wide board",
     "width=22 height=16 snakes=4 scorpions=4 bugs=10 ants=10 worms=10"},
    {"rivals", "snakes against scorpions: race for the bugs, and let your herd breed", "rivals=on"},
    {NULL},
};

static const struct ranked_mode ranked_modes[] = {{"rivals=on", RANKING_RATING}, {NULL}};

enum { RANDOM, GREEDY, HERDER, EXPERT };

static const struct strategy strategies[] = {
    [RANDOM] = {"random", hunt_choose_random},
    [GREEDY] = {"greedy", hunt_choose_greedy},
    [HERDER] = {"herder", hunt_choose_herder},
    [EXPERT] = {"expert", hunt_choose_expert},
    {NULL},
};

/* A variant's easy, normal and hard strategies. */
#define LEVELS(easy, normal) &strategies[easy], &strategies[normal], &strategies[EXPERT]

static const struct game_variant *variant_of(const struct view *view)
{
    static const struct game_variant rivals = {"rivals", LEVELS(GREEDY, HERDER),
                                               "the sides are rivals, and the higher score wins"};
    static const struct game_variant rocks = {"", LEVELS(RANDOM, HERDER),
                                              "each ? is a rock, and its bot cannot play here"};
    static const struct game_variant skittish = {"", LEVELS(RANDOM, HERDER), "the prey flee"};
    static const struct game_variant teams = {"", LEVELS(RANDOM, GREEDY),
                                              "players share a side, and its bot cannot play here"};
    if (hunt_shows_rivals(view))
        return &rivals;
    if (hunt_shows_rocks(view))
        return &rocks;
    if (hunt_shows_skittish_prey(view))
        return &skittish;
    return view->seat_count > HUNT_SIDES ? &teams : NULL;
}

static const struct game_preset daily[] = {
    {"monday", "the standard hunt", ""},
    {"tuesday", "one of each predator",
     "width=9 height=9 snakes=1 scorpions=1 bugs=2 ants=2 worms=2"},
    {"wednesday", "a crowded board", "width=8 height=8 bugs=6 ants=6 worms=6"},
    {"thursday", "a long, narrow board", "width=20 height=5"},
    {"friday", "predators starve in 8 turns", "width=10 height=10 starve=8"},
    {"saturday", "the prey run away", "width=8 height=8 bugs=3 ants=3 worms=3 skittish=0.5"},
    {"sunday", "the prey double every 8 turns",
     "width=14 snakes=3 scorpions=3 bugs=6 ants=6 worms=6 prey_breed=8"},
};

const struct game hunt_game = {
    .schema = &hunt_schema,
    .title = HUNT_TITLE,
    .summary = "Snakes and scorpions clear the board of prey together, turn by turn",
    .options = {hunt_options, HUNT_OPTIONS},
    .seats_option = "players",
    .presets = presets,
    .daily = daily,
    .maps = hunt_maps,
    .campaign = &hunt_campaign,
    .strategies = strategies,
    .default_strategy = &strategies[GREEDY],
    .stand_in = &strategies[HERDER],
    .easy = &strategies[RANDOM],
    .normal = &strategies[GREEDY],
    .hard = &strategies[EXPERT],
    .variant = variant_of,
    .ranking_together = RANKING_FEWEST_TURNS,
    .ranked_modes = ranked_modes,
    .simulator_turns = 500,
    .create = hunt_start,
    .destroy = hunt_free,
    .apply = hunt_apply,
    .show = hunt_show,
    .save = hunt_save,
    .load = hunt_load,
    .check_view = check_view,
    .from_view = from_view,
    .clone = hunt_clone,
    .observe = hunt_observe,
};
