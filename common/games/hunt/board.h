/* The state of a match of Hunt: the board, the creatures on it, and what each kind eats.
 *
 * The grid holds the rocks and the kind of creature on each cell, and the list holds the creatures
 * themselves. The functions here keep the two consistent. The order of a turn is in rules.h. */
#pragma once

#include <stdlib.h>

#include "base/failure.h"
#include "base/view.h"

enum {
    HUNT_SIDE_MAX = 100,     /* Keeps a turn cheap on a shared server, even with the board full. */
    HUNT_PERIOD_MAX = 10000, /* Turns between births, or without a meal. */
    HUNT_COUNT_MAX = INT32_MAX, /* Limits turns, ids, ages and meals to half their range. */
    HUNT_SIDES = 2,
    HUNT_PLAYERS_MAX = 4,
    HUNT_BUG_POINTS_MAX = 10, /* Keeps the score of the longest match within HUNT_COUNT_MAX. */
    HUNT_PERCENT = 100,
};

/* What a cell holds. The creatures and the rock are the view's kinds, and a predator's kind is its
 * side. */
enum hunt_kind {
    HUNT_SNAKE,
    HUNT_SCORPION,
    HUNT_BUG,
    HUNT_ANT,
    HUNT_WORM,
    HUNT_ROCK,
    HUNT_FLOOR,
    HUNT_EDGE
};
enum { HUNT_KINDS = HUNT_ROCK }; /* The kinds of creature. */

enum hunt_event { HUNT_ATE, HUNT_BORN, HUNT_STARVED, HUNT_HANDED, HUNT_EVENTS };

/* These numbers are in saved matches. */
enum hunt_ending {
    HUNT_PLAYING,
    HUNT_NO_PREY,
    HUNT_NO_PREDATOR,
    HUNT_ANTS_SAFE,
    HUNT_WORMS_SAFE,
    HUNT_HEMMED_IN,
    HUNT_NO_SNAKE, /* Only rivals end in these three ways. */
    HUNT_NO_SCORPION,
    HUNT_LAST_TURN,
};

struct creature {
    uint32_t id;
    uint32_t age;
    struct cell at;
    uint16_t hunger; /* Whole turns without a meal. */
    uint8_t kind;
    int8_t seat; /* Who steers it, or SEAT_NONE for a prey. */
    bool fed;    /* This turn will not add to its hunger. */
};

/* The options that still matter once the board is laid out. */
struct hunt_rules {
    uint16_t prey_breed, predator_breed, starve;
    uint8_t skittish; /* In percent. */
    uint8_t players;
    bool rivals;
    uint8_t bug_points; /* This and max_turns are 0 unless the sides are rivals. */
    uint16_t max_turns;
};

struct hunt {
    struct rng rng;
    struct hunt_rules rules;
    int16_t width, height;
    enum hunt_ending ending;
    uint32_t turn;
    uint32_t last_id;
    uint32_t scores[HUNT_SIDES];
    uint16_t rocks;              /* They have the ids from 1 to this, in reading order. */
    uint16_t living[HUNT_KINDS]; /* How many of each kind are alive. */

    struct creature *creatures; /* Oldest first, which is also the order of their ids. */
    size_t count, capacity;
    size_t prompted; /* The index of the predator that must step, while the match is on. */

    struct event *events; /* What has happened since the latest move began. */
    size_t event_count, event_capacity;

    uint8_t grid[]; /* Each cell's enum hunt_kind, inside a frame of HUNT_EDGE one cell wide. */
};

static inline bool hunt_is_predator(enum hunt_kind kind)
{
    return kind == HUNT_SNAKE || kind == HUNT_SCORPION;
}

static inline bool hunt_eats(enum hunt_kind eater, enum hunt_kind food)
{
    static const uint8_t diets[HUNT_EDGE + 1] = {
        [HUNT_SNAKE] = 1U << HUNT_WORM | 1U << HUNT_BUG,
        [HUNT_SCORPION] = 1U << HUNT_BUG | 1U << HUNT_ANT,
    };
    return diets[eater] >> food & 1;
}

static inline enum hunt_kind hunt_side_of(int seat)
{
    return (enum hunt_kind)(seat % HUNT_SIDES);
}

static inline enum hunt_kind hunt_other_side(enum hunt_kind side)
{
    return side == HUNT_SNAKE ? HUNT_SCORPION : HUNT_SNAKE;
}

/* The prey that only this side eats. */
static inline enum hunt_kind hunt_herd_of(enum hunt_kind side)
{
    return side == HUNT_SNAKE ? HUNT_WORM : HUNT_ANT;
}

/* What eating a prey scores. */
static inline int hunt_points(const struct hunt *hunt, enum hunt_kind prey)
{
    return hunt->rules.rivals && prey == HUNT_BUG ? hunt->rules.bug_points : 1;
}

/* Steps between two cells on an empty board. */
static inline int hunt_distance(struct cell a, struct cell b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline size_t hunt_grid_size(int width, int height)
{
    return (size_t)(width + 2) * (size_t)(height + 2);
}

static inline int hunt_grid_index(const struct hunt *hunt, struct cell cell)
{
    return (cell.y + 1) * (hunt->width + 2) + cell.x + 1;
}

/* `cell` is on the board or one step off it. */
static inline enum hunt_kind hunt_at(const struct hunt *hunt, struct cell cell)
{
    return hunt->grid[hunt_grid_index(hunt, cell)];
}

/* The set of directions in which the neighbour of `cell` is empty. */
static inline unsigned hunt_open_ways(const struct hunt *hunt, struct cell cell)
{
    const uint8_t *here = &hunt->grid[hunt_grid_index(hunt, cell)];
    int row = hunt->width + 2;
    return (unsigned)(here[-row] == HUNT_FLOOR) << DIRECTION_UP |
           (unsigned)(here[1] == HUNT_FLOOR) << DIRECTION_RIGHT |
           (unsigned)(here[row] == HUNT_FLOOR) << DIRECTION_DOWN |
           (unsigned)(here[-1] == HUNT_FLOOR) << DIRECTION_LEFT;
}

/* An empty board on turn 1, with room for `expected` creatures before its list must grow. */
struct hunt *hunt_new(int width, int height, struct hunt_rules rules, size_t expected);
void hunt_free(void *state);

/* Makes `to` the same match as `from`, whose board is the same size, but with no events. */
void hunt_copy(struct hunt *to, const struct hunt *from);

/* The `clone` of a struct game. */
void *hunt_clone(const void *state, const struct rng *rng);

/* Puts a rock on an empty cell. Rocks are added in reading order, before any creature. */
void hunt_add_rock(struct hunt *hunt, struct cell at);

/* Adds a rock from a saved match or a view. It fails unless the rock comes after `previous` in
 * reading order, and otherwise updates `previous`. */
bool hunt_restore_rock(struct hunt *hunt, struct cell at, struct cell *previous,
                       struct failure *why);

/* Puts a new creature on an empty cell. A predator gets the first seat of its side. Earlier
 * pointers into the list become invalid. */
struct creature *hunt_add(struct hunt *hunt, enum hunt_kind kind, struct cell at);

/* Adds a creature from a saved match or a view. It fails if the creature could not be there. */
bool hunt_restore(struct hunt *hunt, struct creature creature, struct failure *why);

/* Moves a creature to a neighbour, which must be empty. */
void hunt_step(struct hunt *hunt, struct creature *creature, enum direction way);

/* Takes the creature at `cell` off the grid. It stays in the list, so that a loop over the list is
 * not disturbed. Call hunt_remove_dead before another creature of its kind can enter the cell. */
void hunt_kill(struct hunt *hunt, struct cell cell);
void hunt_remove_dead(struct hunt *hunt);

/* Events after the first VIEW_EVENTS_MAX are dropped. */
void hunt_add_event(struct hunt *hunt, struct event event);
