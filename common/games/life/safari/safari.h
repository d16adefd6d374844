/* Safari: a world of Life in real time, in which each seat steers one predator.
 *
 * It is the game that Life becomes when `players` is above 0. A tick is one era. Its view leaves
 * out what changes in every animal in every era, such as energy, so that a diff stays small. */
#pragma once

#include "base/safari_motion.h"
#include "games/life/state.h"

enum {
    SAFARI_TICK_MIN_MS = 40,
    SAFARI_TICK_MAX_MS = 1000,
    SAFARI_WAIT_MS = 2000,   /* From starving to taking over the next predator. */
    SAFARI_ERAS_PER_ROW = 8, /* The history gains a row this often. */
};

enum safari_command { SAFARI_JOIN = 1, SAFARI_LEAVE };

/* An event's subject is the seat. Its object is the animal that was eaten, or else the predator. */
enum safari_event { SAFARI_ATE, SAFARI_STARVED, SAFARI_TOOK_OVER };

/* The view's kinds are the first three of enum life_kind. Only animals have fields. */
enum safari_field { SAFARI_VIGILANCE, SAFARI_FLEEING, SAFARI_HIDDEN };

enum hunter_field {
    HUNTER_PLAYING,
    HUNTER_PREDATOR,
    HUNTER_HEADING,
    HUNTER_QUEUED,
    HUNTER_ENERGY,
    HUNTER_REST,
    HUNTER_STARVED,
    HUNTER_RETURNS,
};

/* The info starts with the options. */
enum safari_info {
    SAFARI_INFO_JUNGLE_X = LIFE_OPTION_COUNT,
    SAFARI_INFO_JUNGLE_Y,
    SAFARI_INFO_JUNGLE_WIDTH,
    SAFARI_INFO_JUNGLE_HEIGHT,
    SAFARI_INFO_NEXT_ID,
    SAFARI_INFO_ENDS,
    SAFARI_INFO_COUNT,
};

enum safari_column {
    SAFARI_COLUMN_ERA,
    SAFARI_COLUMN_ANIMALS,
    SAFARI_COLUMN_PREDATORS,
    SAFARI_COLUMN_VIGILANCE,
    SAFARI_COLUMN_COUNT,
};

/* A seat. All zeroes is one that nobody is in. */
struct hunter {
    bool playing;
    uint32_t predator; /* Its id, or 0 while the player has none. */
    enum direction heading;
    struct snake_turns turns;
    int64_t meals, starved;
    int64_t returns; /* The era in which a player who has starved gets the next predator. */
};

struct safari {
    struct life *life; /* It has one world. */
    struct result result;
    struct hunter hunters[SEATS_MAX];
    struct event events[VIEW_EVENTS_MAX]; /* Of the latest era. */
    size_t event_count;
    struct view chart; /* Only its history is used. */
};

static inline struct world *safari_world(const struct safari *safari)
{
    return &safari->life->worlds[0];
}

static inline int safari_seat_count(const struct safari *safari)
{
    return (int)safari->life->options[LIFE_PLAYERS];
}

/* The seat's predator, or NULL. */
static inline struct animal *safari_predator(const struct safari *safari, int seat)
{
    return world_find(safari_world(safari), safari->hunters[seat].predator);
}

/* The era in which time is up, or 0 if it never is. */
static inline int64_t safari_last_era(const int64_t *options)
{
    return (options[LIFE_SECONDS] * 1000 + options[LIFE_DELAY] - 1) / options[LIFE_DELAY];
}

extern const struct game safari_game;

/* rules.c */
bool safari_check_options(const int64_t *options, struct failure *why);
struct safari *safari_from_life(struct life *life); /* Owns `life`. Nobody is playing yet. */
void *safari_create(const struct options *options, uint64_t seed, enum game_host host,
                    struct failure *why);
void safari_destroy(void *state);
bool safari_apply(void *state, const struct intent *intent, struct failure *why);
bool safari_advance(void *state);

/* show.c */
extern const struct schema safari_schema;
void safari_show(const void *state, struct view *view);
bool safari_check_view(const struct view *view, struct failure *why);
void *safari_from_view(const struct view *view, uint64_t seed);

/* save.c */
void safari_save(const void *state, struct bytes *out);
void *safari_load(struct slice saved, struct failure *why);

/* strategies.c, in the order of the list */
enum { SAFARI_RANDOM, SAFARI_NOVICE, SAFARI_CASUAL, SAFARI_GREEDY, SAFARI_EXPERT };
extern const struct strategy safari_strategies[];
