#include "games/life/safari/safari.h"

#include "base/game_facts.h"

static int interval(const struct options *options)
{
    return (int)options->values[LIFE_DELAY];
}

static uint64_t decision(const struct view *view, int seat)
{
    return view->seats[seat].length > 0 ? (uint64_t)view->turn + 1 : 0;
}

static unsigned legal(const struct view *view, int seat)
{
    (void)view;
    (void)seat;
    return DIRECTIONS_ALL;
}

static const struct game_variant *variant(const struct view *view)
{
    static const struct game_variant safari = {
        "safari", &safari_strategies[SAFARI_NOVICE], &safari_strategies[SAFARI_CASUAL],
        &safari_strategies[SAFARI_EXPERT], "it cannot show a safari's predators"};
    (void)view;
    return &safari;
}

static const struct game_command commands[] = {
    [SAFARI_JOIN - 1] = {"join", .only_from_room = true},
    [SAFARI_LEAVE - 1] = {"leave", .only_from_room = true},
    {NULL},
};

const struct game safari_game = {
    .schema = &safari_schema,
    .title = SAFARI_TITLE,
    .summary = "Steer a predator among prey that evolve against you",
    .options = {life_option_specs, LIFE_OPTION_COUNT},
    .seats_option = LIFE_SEATS_OPTION,
    .join_action = SAFARI_JOIN,
    .leave_action = SAFARI_LEAVE,
    .presets = life_presets,
    .commands = commands,
    .strategies = safari_strategies,
    .default_strategy = &safari_strategies[SAFARI_GREEDY],
    .stand_in = &safari_strategies[SAFARI_GREEDY],
    .easy = &safari_strategies[SAFARI_NOVICE],
    .normal = &safari_strategies[SAFARI_CASUAL],
    .hard = &safari_strategies[SAFARI_EXPERT],
    .variant = variant,
    /* These tell the simulator how to compare bots. A server ranks no safari, since its options are
     * never the standard ones. */
    .ranking_alone = RANKING_HIGH_SCORE,
    .ranking_together = RANKING_RATING,
    .simulator_turns = 100000,
    .create = safari_create,
    .destroy = safari_destroy,
    .apply = safari_apply,
    .advance = safari_advance,
    .interval = interval,
    .show = safari_show,
    .save = safari_save,
    .load = safari_load,
    .check_view = safari_check_view,
    .from_view = safari_from_view,
    .decision = decision,
    .legal = legal,
};
