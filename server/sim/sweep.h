/* --sweep KEY=V1,V2: options that an experiment varies, and every combination of their values. A
 * value may be a range, FIRST:LAST:STEP. */
#pragma once

#include "games/game.h"

enum { SWEEP_KEYS_MAX = 8, SWEEP_COMBINATIONS_MAX = 10000, SWEEP_LABEL_SIZE = 400 };

struct sweep_axis {
    const char *argument; /* Borrowed. */
    const struct option_spec *spec;
    int option; /* The index of `spec` in the game's table. */
    int64_t *values;
    int count;
};

/* It starts as all zeroes, which varies nothing. */
struct sweep {
    struct sweep_axis axes[SWEEP_KEYS_MAX];
    int count;
    int combinations;       /* It is 1 if nothing is varied. sweep_resolve sets it. */
    struct failure warning; /* Empty, or says that a list may not mean what was intended. */
};

/* Keeps the argument, for sweep_resolve to read once the game is known. */
bool sweep_add(struct sweep *sweep, const char *argument, struct failure *why);
bool sweep_resolve(struct sweep *sweep, struct option_table table, struct failure *why);

/* Returns `base` with one combination's values. The last key varies fastest. The result borrows the
 * map from `base`. */
struct options sweep_options(const struct sweep *sweep, const struct options *base,
                             int combination);

/* Writes the value that one combination gives to one axis. */
void sweep_value_text(const struct sweep *sweep, int axis, int combination,
                      char text[OPTION_TEXT_SIZE]);

/* Writes "width=5 wrap=off", without the axis `left_out`, which may be -1. */
void sweep_label(const struct sweep *sweep, int combination, int left_out,
                 char label[SWEEP_LABEL_SIZE]);

/* These start a line of CSV, with a cell and a comma for each axis. */
void sweep_put_names(const struct sweep *sweep, struct bytes *out);
void sweep_put_values(const struct sweep *sweep, int combination, struct bytes *out);

void sweep_free(struct sweep *sweep);
