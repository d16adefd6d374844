/* A match as anyone may see it: all that clients, strategies and replays are ever given.
 *
 * A game's `show` fills a view, proto turns two views into a diff, and a client applies the diff
 * to its own copy. The game's schema says what kinds, fields and events mean. A view that came
 * from the network has every cell on the board and every seat and kind within the arrays here, but
 * its field values can be anything within VIEW_VALUE_MAX. All zeroes is an empty view. */
#pragma once

#include "base/grid.h"
#include "base/schema.h"

enum {
    SEAT_NONE = -1,
    VIEW_SIDE_MAX = 8192,
    VIEW_EVENTS_MAX = 32,
    REASON_SIZE = 160,
};

/* Every field value is within plus or minus this: exact in JSON, and safe to add or subtract. */
#define VIEW_VALUE_MAX (INT64_C(1) << 53)

struct entity {
    uint32_t id; /* From 1. An entity may leave the view and return, at the cost of a snapshot. */
    struct cell at;
    uint8_t kind; /* It never changes. */
    int8_t seat;  /* Who steers it, or SEAT_NONE. A change costs a snapshot. */
    int64_t fields[SCHEMA_ENTITY_FIELDS_MAX];
};

struct view_seat {
    int64_t score;
    int place; /* It is 1 for the best and equal for a tie, or 0 until it is known. */
    int64_t fields[SCHEMA_SEAT_FIELDS_MAX];

    /* The body is listed head first. `crawled` counts the cells its head has entered, which tells a
     * diff how much of the front is new. */
    struct cell *body;
    size_t length, body_capacity;
    uint32_t crawled;
};

/* Something that happened on the way to this view. The game defines `subject` and `object`. */
struct event {
    uint8_t type;
    int32_t subject, object;
    struct cell at;
};

/* The entity that must move now, in a game of turns. An id of 0 means none. The same entity may be
 * prompted several times in a turn. */
struct prompt {
    uint32_t id;
    int seat;
    unsigned legal; /* A set of directions. */
};

/* These numbers are on the wire. */
enum outcome { OUTCOME_NONE, OUTCOME_WON, OUTCOME_LOST, OUTCOME_DRAW, OUTCOME_STOPPED };

struct result {
    enum outcome outcome;
    int winner;               /* A seat, the first seat of a team, or SEAT_NONE. */
    char reason[REASON_SIZE]; /* A clause in lower case: "no prey is left". */
};

/* A table that only ever gains rows, with the schema's columns. */
struct history {
    const int64_t *values; /* The rows, which are in `storage` or borrowed from the game. */
    size_t rows;
    int columns; /* The length of a row. */

    /* If this is not 0, only that many of the columns before the schema's `first_later_column` are
     * in use, and the rest of them hold zeroes. A CSV then keeps its older columns in place. */
    int early_columns;

    int64_t *storage;
    size_t capacity;
};

struct view {
    int width, height;
    int64_t turn;
    struct prompt prompt;
    struct result result;

    struct entity *entities; /* In order of id. */
    size_t entity_count, entity_capacity;

    struct view_seat *seats;
    int seat_count;

    int64_t *info; /* Numbers about the whole match, such as its options. */
    int info_count;

    struct event *events;
    size_t event_count, event_capacity;

    struct history history;
};

/* Starts a view afresh, keeping its memory: no entities, and zeroed seats and info. */
void view_begin(struct view *view, int width, int height, int seat_count, int info_count);

/* Appends an entity with no seat and zeroed fields. The pointer lasts until the next one. */
struct entity *view_add_entity(struct view *view, uint32_t id, int kind, struct cell at);

/* Events after the first VIEW_EVENTS_MAX are dropped. */
void view_add_event(struct view *view, struct event event);

/* Sets the body's length, keeping the cells it had, and returns it for the caller to fill. */
struct cell *view_resize_body(struct view_seat *seat, size_t length);

/* Appends one row to a history that the view owns, and returns it for the caller to fill. */
int64_t *view_add_history_row(struct view *view);

/* The columns that a history uses. */
column_set history_column_set(const struct history *history, const struct schema *schema);

/* NULL if there is none with that id. */
struct entity *view_find(const struct view *view, uint32_t id);

/* An info value, or 0 if the view leaves it out, as it may for a rule that is off. */
static inline int64_t view_info(const struct view *view, int index)
{
    return index >= 0 && index < view->info_count ? view->info[index] : 0;
}

static inline bool view_is_over(const struct view *view)
{
    return view->result.outcome != OUTCOME_NONE;
}

/* A win with no winner is everyone's. A winner's team-mates are the seats that share its place. */
bool view_seat_won(const struct view *view, int seat);

/* Copies the history into the view, if it is borrowed from a game. */
void view_own_history(struct view *view);

/* A deep copy, which owns its history. `to` must be a view already, if only an empty one. */
void view_copy(struct view *to, const struct view *from);

/* Equal views have equal hashes on every machine. Of the history, it covers only the early
 * columns of the last row. */
uint64_t view_hash(const struct view *view);

/* Appends events to a saved game: their number, and then the members of each. */
void bytes_put_events(struct bytes *out, const struct event *events, size_t count);

void view_free(struct view *view);

/* "won", "lost", "draw" or "stopped". */
const char *outcome_name(enum outcome outcome);
