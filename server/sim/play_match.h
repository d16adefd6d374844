/* Plays one match from start to finish, on any thread. */
#pragma once

#include "sim/seated_bot.h"

/* Who plays, and on which seed. */
struct match_setup {
    int64_t seed;
    int bots[SEATS_MAX]; /* Each seat's index in the list of bots. */
    unsigned withdrawn;  /* A bit for each seat whose bot is broken from the start. */
    bool recorded;
};

/* How a match went. It starts as all zeroes, apart from `setup`. */
struct match_report {
    struct match_setup setup;
    bool failed; /* The match could not be played, and only `why` is set. */
    struct failure why;

    struct result result;
    int64_t turns;
    int64_t scores[SEATS_MAX];
    struct bot_conduct conduct[SEATS_MAX];
    struct bytes last_state; /* For --json. */
    struct bytes replay;
    bool replay_cut_short;
    bool recalled;        /* An earlier run played it, and has saved its replay. */
    uint64_t replay_hash; /* It stands for the replay of a match that was recalled. */
};

/* Plays the match in `report->setup`. For --trace it prints each state as it goes. Returns false if
 * a stop was requested before the match ended. */
bool play_match(const struct sim_args *args, struct match_report *report);

/* Frees what a struct match_report holds. It takes any pointer so as to serve a thread pool. */
void match_report_free(void *result);

/* Writes the report's `last_state` to stdout. */
bool print_last_state(const struct match_report *report, struct failure *why);
