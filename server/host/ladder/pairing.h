/* Chooses whom a bot on a ladder plays next. It knows nothing of rooms or clocks.
 *
 * A bot's neighbours are the few nearest to it in rating. It wants the one that it has gone longest
 * without meeting, and waits for that one to finish a match. So it goes round all of its
 * neighbours, and on a small ladder everyone meets everyone. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PAIRING_NEIGHBOURS = 5,
    PAIRING_MEMORY = 16, /* The number of its latest opponents that a bot remembers. */
    /* After this long it takes any neighbour that is free, except the one that it has just met. */
    PAIRING_PATIENCE_MS = 30000,
};

/* A bot on a ladder. */
struct climber {
    int64_t id; /* From 1. */
    int rating;
    bool is_free;                /* It is waiting for a match. */
    int64_t met[PAIRING_MEMORY]; /* Its opponents' ids, the latest first. */
};

/* Returns the index in `all` of the opponent for `all[own]`, or -1 if that bot should wait. */
int pairing_choose(struct climber *const *all, int count, int own, int64_t waited_ms);

/* Notes that the two have begun a match. */
void pairing_note_match(struct climber *one, struct climber *other);
