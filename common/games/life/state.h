/* A match of Life: one world or twins, their history, and the functions of its `struct game`. */
#pragma once

#include "games/life/layout.h"

/* The record of one of the keeper's edits. */
struct edit {
    uint32_t id;
    enum life_kind kind;
    struct cell at; /* In the view's cells. */
    uint32_t turn;
};

struct life {
    int64_t options[LIFE_OPTION_COUNT];
    enum game_host host;
    int64_t turn; /* Advances so far. A world that was held, or died out, has had fewer eras. */
    struct result result;
    struct registry registry;

    struct world worlds[LIFE_WORLDS_MAX]; /* With twins, the wrapped world comes first. */
    bool held[LIFE_WORLDS_MAX];
    int world_count;

    int64_t *history; /* A row a turn, with each world's statistics side by side. */
    size_t rows, history_capacity;
    bool keeps_history;       /* If not, it has only the newest row. */
    bool lacks_later_columns; /* Version 1.0 began its history: see enum later_statistic. */

    struct edit edits[EDITS_MAX]; /* Oldest first. */
    int edit_count;
};

/* A match with empty worlds and no history, from checked options. See world_create. */
struct life *life_new(const int64_t *options, uint64_t seed, enum game_host host);
void life_destroy(void *state);

static inline int life_columns(const struct life *life)
{
    return life->lacks_later_columns
               ? life->world_count * STATISTIC_COUNT
               : LIFE_FIRST_LATER_COLUMN + life->world_count * LATER_STATISTIC_COUNT;
}

/* Makes a match with its first animals, whatever `players` is, or fails as `create` does. */
struct life *life_start_worlds(const int64_t *options, uint64_t seed, enum game_host host,
                               struct failure *why);
bool life_advance(void *state);

/* The animals and predators of all its worlds. */
int64_t life_population(const struct life *life);

/* The highest that the next id could be after another era. */
int64_t life_ids_needed(const struct life *life);

/* The keeper's commands, in hand.c. `value` is a hand_square, or the option's new value. */
bool life_edit_area(struct life *life, enum life_command command, int64_t value,
                    struct failure *why);
bool life_edit_option(struct life *life, const char *name, int64_t value, struct failure *why);

void life_show(const void *state, struct view *view);

/* The part of life_show that adds the plants, animals, predators and edits, in order of id. */
void life_show_entities(const struct life *life, struct view *view);

/* The first checks that a view shows a match that a room could run, and the second builds it. */
bool life_check_view(const struct view *view, struct failure *why);
void *life_from_view(const struct view *view, uint64_t seed);

void life_save(const void *state, struct bytes *out);
void *life_load(struct slice saved, struct failure *why);

/* These write and read a result, except for its winner. */
void life_put_result(struct bytes *out, const struct result *result);
void life_read_result(struct reader *reader, struct result *result);
