/* Snake's entry in the list of games: its schema, its options and its table of functions. */
#include "games/snake/snake.h"

#include "base/map.h"
#include "games/snake/party.h"

enum {
    SIDE_MIN = 8, /* Every one of eight snakes can have a row to itself. */
    BRICKS_MAX = 2000,
    SIMULATOR_TURNS = 60 * 60 * 1000 / SNAKE_TICK_MS, /* An hour of play. */
    SPECIAL_KINDS = (1U << SNAKE_KIND_COUNT) - (1U << SNAKE_LIFE),
};

static const struct schema schema = {
    .game = "snake",
    .pace = PACE_TICKS,
    .kinds = {"brick", "fruit", "life", "fast", "slow", "unstoppable", "jet"},
    .entity_fields = {[SNAKE_ITEM_EXPIRES] = {"expires", FIELD_UNTIL, SPECIAL_KINDS}},
    .bodies = "snakes",
    .seat_fields =
        {
            [SNAKE_FIELD_ALIVE] = {"alive", FIELD_FLAG},
            [SNAKE_FIELD_HEADING] = {"heading", FIELD_DIRECTION},
            [SNAKE_FIELD_LIVES] = {"lives", FIELD_NUMBER},
            [SNAKE_FIELD_GROWING] = {"growing", FIELD_FLAG},
            [SNAKE_FIELD_FAST] = {"fast", FIELD_UNTIL},
            [SNAKE_FIELD_SLOW] = {"slow", FIELD_UNTIL},
            [SNAKE_FIELD_UNSTOPPABLE] = {"unstoppable", FIELD_UNTIL},
            [SNAKE_FIELD_INVINCIBLE] = {"invincible", FIELD_UNTIL},
            [SNAKE_FIELD_COLOUR] = {"colour", FIELD_NUMBER},
            [SNAKE_FIELD_DEATH] = {"death", FIELD_NUMBER},
            [SNAKE_FIELD_KILLER] = {"killer", FIELD_NUMBER},
            [SNAKE_FIELD_HEALTH] = {"health", FIELD_NUMBER},
            [SNAKE_FIELD_STARVED] = {"starved", FIELD_FLAG},
            [SNAKE_FIELD_RETURNS] = {"returns_in", FIELD_UNTIL},
        },
    .info =
        {
            [SNAKE_INFO_WRAP] = {"wrap", FIELD_FLAG},
            [SNAKE_INFO_SPECIALS] = {"specials", FIELD_FLAG},
            [SNAKE_INFO_FRUIT] = {"fruit", FIELD_NUMBER},
            [SNAKE_INFO_SPEED] = {"speed", FIELD_NUMBER},
            [SNAKE_INFO_HUNGER] = {"hunger", FIELD_NUMBER},
            [SNAKE_INFO_SHRINK] = {"shrink", FIELD_NUMBER},
            [SNAKE_INFO_RESPAWN] = {"respawn", FIELD_FLAG},
            [SNAKE_INFO_SECONDS] = {"seconds", FIELD_NUMBER},
            [SNAKE_INFO_ENDS] = {"ends_in", FIELD_UNTIL},
            [SNAKE_INFO_SAFE_X] = {"safe_x", FIELD_NUMBER},
            [SNAKE_INFO_SAFE_Y] = {"safe_y", FIELD_NUMBER},
            [SNAKE_INFO_SAFE_WIDTH] = {"safe_width", FIELD_NUMBER},
            [SNAKE_INFO_SAFE_HEIGHT] = {"safe_height", FIELD_NUMBER},
            [SNAKE_INFO_SHRINK_SIDE] = {"shrink_side", FIELD_DIRECTION},
            [SNAKE_INFO_SHRINKS] = {"shrinks_in", FIELD_UNTIL},
            [SNAKE_INFO_BATTLESNAKE] = {"battlesnake", FIELD_FLAG},
        },
    .events = {"ate", "broke", "spent_life", "died", "returned"},
};

static const struct option_spec option_specs[SNAKE_OPTION_COUNT] = {
    [SNAKE_OPTION_PLAYERS] = {SNAKE_SEATS_OPTION, OPTION_NUMBER, 1, SEATS_MAX, 2,
                              "Snakes; 1 plays alone for a high score", .keeps_ranking = true},
    [SNAKE_OPTION_WIDTH] = {"width", OPTION_NUMBER, SIDE_MIN, MAP_SIDE_MAX, 38, "Cells across"},
    [SNAKE_OPTION_HEIGHT] = {"height", OPTION_NUMBER, SIDE_MIN, MAP_SIDE_MAX, 20, "Cells down"},
    [SNAKE_OPTION_WRAP] = {"wrap", OPTION_SWITCH, 0, 1, 1,
                           "Wrap round at the edges; off for walls"},
    [SNAKE_OPTION_SPECIALS] = {"specials", OPTION_SWITCH, 0, 1, 1,
                               "Special foods appear now and then"},
    [SNAKE_OPTION_FRUIT] = {"fruit", OPTION_NUMBER, 0, SNAKE_FRUIT_MAX, 3,
                            "Fruit on the board at a time"},
    [SNAKE_OPTION_BRICKS] = {"bricks", OPTION_NUMBER, 0, BRICKS_MAX, 24,
                             "Most bricks to build, if no map is set"},
    [SNAKE_OPTION_MAP] = {"map", OPTION_MAP, 0, 0, 0, "A map file, or a built-in map's name"},
    [SNAKE_OPTION_SPEED] = {"speed", OPTION_NUMBER, SNAKE_SPEED_MIN, SNAKE_SPEED_MAX,
                            SNAKE_SPEED_USUAL, "Percent of the usual pace"},
    [SNAKE_OPTION_HUNGER] = {"hunger", OPTION_NUMBER, 0, SNAKE_HUNGER_MAX, 0,
                             "Steps a snake lasts unfed; 0 is off"},
    [SNAKE_OPTION_SHRINK] = {"shrink", OPTION_NUMBER, 0, SNAKE_SHRINK_MAX, 0,
                             "Board closes in every N steps; 0 is off"},
    [SNAKE_OPTION_RESPAWN] = {"respawn", OPTION_SWITCH, 0, 1, 0,
                              "Snakes that die come back after 2 s"},
    [SNAKE_OPTION_SECONDS] = {"seconds", OPTION_NUMBER, 0, SNAKE_SECONDS_MAX, 0,
                              "Time limit (top score wins); 0 is off"},
    [SNAKE_OPTION_BATTLESNAKE] = {"battlesnake", OPTION_SWITCH, 0, 1, 0,
                                  "Battlesnake's starts, fruit and deaths"},
};

static const struct game_preset presets[] = {
    {"single", "Alone: eat as much fruit as you can", "players=1"},
    {"classic", "Alone, with closed edges and one fruit",
     "players=1 wrap=off specials=off fruit=1 bricks=0"},
    {"party", "Four snakes and plenty of fruit", "players=4 fruit=6"},
    {"frenzy", "Two minutes, and nobody stays out", "respawn=on seconds=120"},
    {"royale", "Eat or starve, as the safe area shrinks", "hunger=100 shrink=25"},
    {"battlesnake", "Battlesnake's standard game",
     "battlesnake=on width=11 height=11 wrap=off specials=off fruit=1 bricks=0 hunger=100"},
    {NULL},
};

static const struct game_command commands[] = {{"colour"}, {NULL}};

static enum direction choose_random(const struct view *view, int seat, struct rng *rng)
{
    return direction_pick(snake_legal(view, seat), rng);
}

enum { RANDOM, NOVICE, GREEDY, EXPERT };

static const struct strategy strategies[] = {
    [RANDOM] = {"random", choose_random},
    [NOVICE] = {"novice", snake_choose_novice},
    [GREEDY] = {"greedy", snake_choose_greedy},
    [EXPERT] = {"expert", snake_choose_expert},
    {NULL},
};

static bool apply(void *state, const struct intent *intent, struct failure *why)
{
    struct snake_match *match = state;
    if (intent->seat < 0 || intent->seat >= match->players)
        return failure_set(why, "only a player can steer a snake");
    if (snake_is_over(match))
        return failure_set(why, "the match is over");
    struct snake *snake = &match->snakes[intent->seat];
    if (!snake->alive && !match->party.respawn)
        return failure_set(why, "your snake is out");

    switch (intent->action) {
    case ACTION_MOVE:
        if (intent->value < DIRECTION_UP || intent->value > DIRECTION_LEFT)
            return failure_set(why, "a move is up, down, left or right");
        if (!snake->alive) /* A key pressed while waiting to come back is no mistake. */
            return true;
        if (match->battlesnake)
            snake_turns_push(&snake->turns, snake->heading, (enum direction)intent->value);
        else
            snake_steer(snake, (enum direction)intent->value);
        return true;
    case SNAKE_ACTION_COLOUR:
        if (intent->value < 0 || intent->value > SNAKE_COLOUR_MAX)
            return failure_set(why, "a colour is a number from 0 to %d", SNAKE_COLOUR_MAX);
        snake->colour = (int)intent->value;
        /* A colour is shown at once, and that view must not repeat the tick's events. */
        match->event_count = 0;
        return true;
    default:
        return failure_set(why, "Snake has no action %d", intent->action);
    }
}

static int interval(const struct options *options)
{
    return snake_tick_ms((int)options->values[SNAKE_OPTION_SPEED]);
}

static void *from_view(const struct view *view, uint64_t seed)
{
    struct snake_match *match = snake_from_view(view);
    match->rng = rng_seeded(seed);
    snake_seal_unreachable(match);
    snake_seal_unsafe(match);
    snake_schedule_special(match);
    return match;
}

static uint64_t decision(const struct view *view, int seat)
{
    if (seat < 0 || seat >= view->seat_count || !view->seats[seat].fields[SNAKE_FIELD_ALIVE])
        return 0;
    return (uint64_t)view->seats[seat].crawled + 1;
}

/* Battlesnake accepts a turn into the neck, and it kills. The strategies never make one. */
static unsigned accepted_moves(const struct view *view, int seat)
{
    unsigned ways = snake_legal(view, seat);
    return ways && snake_shows_battlesnake(view) ? DIRECTIONS_ALL : ways;
}

/* When the time is up the scores decide, even those of the snakes that are out. */
static bool has_time_limit(const struct view *view)
{
    return view_info(view, SNAKE_INFO_SECONDS) > 0;
}

static const struct game_variant *variant_of(const struct view *view)
{
    static const struct game_variant battlesnake = {"battlesnake",
                                                    &strategies[NOVICE],
                                                    &strategies[GREEDY],
                                                    &strategies[EXPERT],
                                                    "snakes starve, and turning back kills",
                                                    BATTLESNAKE_ANSWER_MS};
    return snake_shows_battlesnake(view) ? &battlesnake : NULL;
}

const struct game snake_game = {
    .schema = &schema,
    .title = SNAKE_TITLE,
    .summary = "The arcade game in real time: eat, grow and outlast the rest",
    .options = {option_specs, SNAKE_OPTION_COUNT},
    .seats_option = SNAKE_SEATS_OPTION,
    .presets = presets,
    .maps = snake_maps,
    .commands = commands,
    .strategies = strategies,
    .default_strategy = &strategies[GREEDY],
    .stand_in = &strategies[GREEDY],
    .easy = &strategies[NOVICE],
    .normal = &strategies[GREEDY],
    .hard = &strategies[EXPERT],
    .variant = variant_of,
    .ranking_alone = RANKING_HIGH_SCORE,
    .ranking_together = RANKING_RATING,
    .simulator_turns = SIMULATOR_TURNS,
    .create = snake_create,
    .destroy = snake_match_free,
    .apply = apply,
    .advance = snake_advance,
    .interval = interval,
    .show = snake_show,
    .save = snake_save,
    .load = snake_load,
    .check_view = snake_check_view,
    .from_view = from_view,
    .skip_quiet = snake_skip_quiet_ticks,
    .places_may_change = has_time_limit,
    .prefetch = snake_prefetch,
    .clone = snake_clone,
    .observe = snake_observe,
    .decision = decision,
    .legal = accepted_moves,
};
