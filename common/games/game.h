/* What a game is: a table of pure functions over a state that only the game understands.
 *
 * A rule does no I/O and uses no clock, global or floating point, and all chance comes from one
 * RNG seeded at creation, so the same seed and intents give the same match on every machine.
 * Different states may be used from different threads at once. contract.h checks a game against
 * what this file and view.h require. */
#pragma once

#include "base/intent.h"
#include "base/options.h"
#include "base/view.h"
#include "games/observation.h"

/* A way to play. It sees only the view, so it serves on the server, in the simulator and as a
 * network bot alike. Its effort is counted in steps, never in time, so its choices repeat. */
struct strategy {
    const char *name;
    /* Called only when `seat` has a decision, on a view that passed the game's `check_view`. */
    enum direction (*choose)(const struct view *view, int seat, struct rng *rng);
};

/* Rules that make a match unlike the usual game, and may call for other opponents. */
struct game_variant {
    const char *name; /* The lobby shows it beside the game's. It may be empty. */
    const struct strategy *easy, *normal, *hard;
    const char *old_client_warning; /* For a client of version 1.0, which cannot show the rules. */
    int bot_time_ms; /* If not 0, a room waits this long for a bot, unless `bot_time` is set. */
};

/* An action other than a move. The first in a game's list is action 1. */
struct game_command {
    const char *name;
    bool open_to_spectators;
    bool only_from_room; /* No client may send it. */
};

struct game_preset {
    const char *name;
    const char *help;
    const char *settings; /* KEY=VALUE words, separated by spaces. */
};

struct game_map {
    const char *name;
    const char *text;
};

struct game_level {
    const char *name; /* Stars are stored under it, so it outlasts a change of title or order. */
    const char *title;
    const char *lesson;   /* It is shown while the level is played. */
    const char *map;      /* The map's text, which includes its options. */
    int par;              /* In turns. */
    int64_t seed;         /* A room gives every attempt this same luck. */
    const char *solution; /* The initial of each move's direction. It makes par with `seed`. */
};

/* Designed matches that are played in order, for stars. */
struct game_campaign {
    const char *option; /* It numbers the levels from 1, and is 0 in any other match. */
    const struct game_level *levels;
    int count;
    const struct strategy *adviser; /* In a level it takes the place of the hard strategy. */
};

/* How results are ranked. These numbers are in the database and on the wire. */
enum ranking {
    RANKING_NONE,
    RANKING_RATING,       /* Glicko-2, from the seats' places. */
    RANKING_HIGH_SCORE,   /* The best score. */
    RANKING_FEWEST_TURNS, /* The quickest win, and the longest run of wins. */
};

/* A way to play that is as standard as the defaults are, and is ranked in a way of its own. */
struct ranked_mode {
    const char *settings; /* KEY=VALUE words, separated by spaces. */
    enum ranking ranking; /* A game has one table for each kind of ranking. */
};

/* What kind of program runs the match. This decides the limits on its size, and what it keeps. */
enum game_host {
    HOST_ROOM,      /* It must be small enough to show live, and it keeps its whole history. */
    HOST_SIMULATOR, /* It may be as large as the options allow, and keeps only its newest row. */
};

struct game {
    const struct schema *schema; /* Holds its name and pace. */
    const char *title;
    const char *summary;
    struct option_table options;
    const char *seats_option; /* The option that sets the number of seats, if one does. */

    /* What a world becomes when it is given players, or NULL. That game has the same name and
     * options, and is not in `games`: game_for_settings and game_for_schema find it. */
    const struct game *with_players;

    /* If these are not 0, players may come and go during a match. It starts with all of them, and a
     * room gives these commands for a seat that is taken or given up. The view shows who is in the
     * match in the seat field PLAYING_FIELD. */
    int join_action, leave_action;

    /* Each list ends with a NULL name, or is NULL. Strategies go from weakest to strongest,
     * which must also be from cheapest to costliest. */
    const struct game_preset *presets;
    const struct game_map *maps;
    const struct game_command *commands;
    const struct strategy *strategies;

    const struct game_campaign *campaign; /* Or NULL. */

    /* The daily boards, from Monday to Sunday, or NULL. One player takes every seat, and the
     * quickest win is the best. The seed of a past day replays its board only if these stay as they
     * are. */
    const struct game_preset *daily;

    /* Each of these points into `strategies`, and all are NULL in a game that has none. */
    const struct strategy *default_strategy; /* For a bot that is given no strategy. */
    const struct strategy *stand_in; /* It plays for someone absent, and must take microseconds. */
    const struct strategy *easy, *normal, *hard; /* The hard one also gives hints. */

    /* The variant that a match is played by, or NULL for none. The function itself may be NULL. */
    const struct game_variant *(*variant)(const struct view *view);

    enum ranking ranking_alone;             /* For a match of one seat. */
    enum ranking ranking_together;          /* For a match of several. */
    const struct ranked_mode *ranked_modes; /* It ends with NULL settings, or is NULL. */

    /* The simulator stops a match after this many turns, unless --turns is given. */
    int64_t simulator_turns;

    /* Returns NULL if the options cannot make a match, and then `why` says what would work. */
    void *(*create)(const struct options *options, uint64_t seed, enum game_host host,
                    struct failure *why);
    void (*destroy)(void *state);

    /* It may be given any intent at all. An intent that it refuses changes nothing. */
    bool (*apply)(void *state, const struct intent *intent, struct failure *why);

    /* Plays one tick or era. It returns false once the match is over, and the view must then have a
     * result. NULL for PACE_TURNS. */
    bool (*advance)(void *state);

    /* Milliseconds between advances, at the start of a match. NULL for PACE_TURNS. Callers use
     * game_interval, which keeps it within its limits. */
    int (*interval)(const struct options *options);

    /* Fills the view, starting with view_begin. The view's history may borrow from the state until
     * it next changes. Its events are those of the latest advance, or for PACE_TURNS of the latest
     * move. */
    void (*show)(const void *state, struct view *view);

    /* Returns the newest row of the history, without the cost of `show`. Experiments use it, so
     * PACE_FREE requires it, and any other game may leave it NULL. */
    const int64_t *(*statistics)(const void *state);

    /* `save` writes the game's own format version and then everything, RNG included. A loaded state
     * continues exactly as the saved one would. `load` trusts nothing in the bytes, and may
     * refuse a state that was not created for HOST_ROOM. */
    void (*save)(const void *state, struct bytes *out);
    void *(*load)(struct slice saved, struct failure *why);

    /* Whether a view from the network is safe to give to strategies and to the functions below. */
    bool (*check_view)(const struct view *view, struct failure *why);

    /* Builds a state that shows as `view` does. A view has no RNG, so `seed` starts a new one. */
    void *(*from_view)(const struct view *view, uint64_t seed);

    /* These two are for PACE_TICKS. `decision` returns 0 if `seat` has nothing to decide, and
     * otherwise a number that changes whenever it has something new to decide. `legal` returns the
     * directions that it may then choose. */
    uint64_t (*decision)(const struct view *view, int seat);
    unsigned (*legal)(const struct view *view, int seat);

    /* Passes at once over as many as `most` advances that could neither end the match nor give a
     * seat anything new to decide, and returns how many. The match must not be over, and must be
     * advanced before it is next shown. The function may be NULL. */
    int64_t (*skip_quiet)(void *state, int64_t most);

    /* Whether a seat that is out, and so has its place, may yet win. The function may be NULL. */
    bool (*places_may_change)(const struct view *view);

    /* Starts fetching the state's memory into the cache. The function may be NULL. */
    void (*prefetch)(const void *state);

    /* These two are for the library, which refuses a game in which they are NULL. `clone` copies a
     * state, and gives the copy `rng` unless that is NULL. `observe` draws the view on the canvas,
     * and copies what each seat sees to its place in `observations`, unless that is NULL. */
    void *(*clone)(const void *state, const struct rng *rng);
    void (*observe)(const struct view *view, struct observation_canvas *canvas,
                    uint8_t *const observations[SEATS_MAX]);
};

/* Every game, ending with NULL. The first is the default. */
extern const struct game *const games[];

/* Both ignore letter case, and on failure list the names that exist. A strategy can also be named
 * by its level: "easy", "normal" or "hard". */
const struct game *game_find(const char *name, struct failure *why);
const struct strategy *game_find_strategy(const struct game *game, const char *name,
                                          struct failure *why);

/* Returns `game`, or its `with_players` if the settings give it players. They may be NULL. */
const struct game *game_for_settings(const struct game *game, const struct settings *settings);

/* The game of a room or a replay that has this schema. It fails as game_find does. */
const struct game *game_for_schema(const struct schema *schema, struct failure *why);

/* Finds a strategy for the match that `view` shows, in which a level may mean another strategy. */
const struct strategy *game_find_strategy_for(const struct game *game, const struct view *view,
                                              const char *name, struct failure *why);

/* The match's variant, or else one with no name and the game's own levels. `view` may be NULL. */
struct game_variant game_variant(const struct game *game, const struct view *view);

/* Puts the settings of the named preset under those that `settings` has already, which therefore
 * win. It ignores letter case, and on failure lists the presets that exist. */
bool game_apply_preset(const struct game *game, const char *name, struct settings *settings,
                       struct failure *why);

/* The action number of a command, or 0 if there is none of that name. */
int game_find_command(const struct game *game, const char *name);

/* Returns the text of a `map` option: the value itself, or the built-in map that it names. */
const char *game_map_text(const struct game_map *maps, const char *value, struct failure *why);

/* Fills `view` with the start of a new match, which is not kept. It fails as `create` does. */
bool game_first_view(const struct game *game, const struct options *options, uint64_t seed,
                     enum game_host host, struct view *view, struct failure *why);

/* The game's `interval`: at least 1 ms for a tick, at most INTERVAL_MAX_MS, 0 for PACE_TURNS. */
int game_interval(const struct game *game, const struct options *options);

/* How matches with these options are compared, whether or not the options are standard. */
enum ranking game_ranking(const struct game *game, const struct options *options, int seat_count);

/* Whether the options are the defaults or those of a ranked mode, as a ranked match needs. */
bool game_is_standard(const struct game *game, const struct options *options);

/* `decision` and `legal` for a game of any pace. In a game of turns, game_decision says only
 * whether the seat is prompted. decisions.h can tell one prompt from the next. */
uint64_t game_decision(const struct game *game, const struct view *view, int seat);
unsigned game_legal(const struct game *game, const struct view *view, int seat);

/* Whether seats make moves in this game, rather than only watch it and give it commands. */
static inline bool game_is_steered(const struct game *game)
{
    return game->schema->pace != PACE_FREE;
}

/* Whether players may come and go during a match. */
static inline bool game_is_drop_in(const struct game *game)
{
    return game->join_action != 0;
}

/* The most options that a game can have. A room adds its own: `move_clock` or `bot_time`, and
 * `first_to`, to any game but a world, and `daily` to a game that has daily boards. A client of
 * version 1.0 can list 24 in all, but is never sent those of the game that a world becomes. */
static inline int game_options_max(const struct game *game)
{
    return (game_is_drop_in(game) ? OPTIONS_MAX : 24) - (game_is_steered(game) ? 2 : 0) -
           (game->daily != NULL);
}

/* The move for a seat that gives no usable answer. A prompted piece takes its first legal
 * direction. In real time the seat makes no move, and this returns false. */
bool game_default_move(const struct game *game, const struct view *view, int seat,
                       enum direction *way);

/* Whether one of the game's strategies costs no more to run than its stand-in does. */
static inline bool strategy_is_cheap(const struct game *game, const struct strategy *strategy)
{
    return strategy <= game->stand_in;
}

/* The strategy's move. Its RNG is seeded from the view and the seat, so a bot makes the same
 * move from the same position wherever it runs, and learns nothing of the match's own RNG. */
enum direction strategy_decide(const struct strategy *strategy, const struct view *view, int seat);

/* The same for a caller that already has the view's view_hash, as when several seats decide. */
enum direction strategy_decide_hashed(const struct strategy *strategy, const struct view *view,
                                      uint64_t hash, int seat);

/* For strategies: picks the one of the `open` ways that costs least, breaking ties at random. */
enum direction pick_cheapest(unsigned open, const int costs[DIRECTION_COUNT], struct rng *rng);

/* Prints every game's options, presets, maps and strategies, for --help. */
void games_print_help(FILE *out);
