/* One match from start to finish, on any thread. */
#pragma once

#include "sim/seat.h"

/* Who plays, and on which seed. */
struct fixture {
    int64_t seed;
    int bots[SEATS_MAX]; /* Each seat's index in the plan's bots. */
    unsigned withdrawn;  /* A bit for each seat whose bot is broken from the start. */
    bool recorded;
};

/* How it went. All zeroes to start. */
struct report {
    struct fixture fixture;
    bool failed; /* It could not be played, and only `why` is set. */
    struct failure why;

    struct result result;
    int64_t turns;
    int64_t scores[SEATS_MAX];
    struct conduct conduct[SEATS_MAX];
    struct bytes last_state; /* For --json. */
    struct bytes replay;
    bool replay_cut_short;
};

/* Plays the report's fixture. For --trace it prints each state as it goes. Returns false if it
 * was interrupted. */
bool play(const struct plan *plan, struct report *report);

/* Leaves all zeroes. */
void report_free(struct report *report);

/* Writes to stdout and flushes it. */
bool print_states(struct slice lines, struct failure *why);
