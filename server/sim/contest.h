/* Many matches on all cores: what a plain series and a tournament have in common.
 *
 * It shows progress, prints states, reports each kind of fault once for each bot, and withdraws a
 * bot that keeps forfeiting or timing out, so that it costs little time. */
#pragma once

#include "sim/play.h"

/* A bot is withdrawn once it has forfeited this many games, and more than half of those it had; or
 * has timed out this many times, and more than once a game. */
enum { WITHDRAWAL_FORFEITS = 3, WITHDRAWAL_TIMEOUTS = 30 };

struct contest {
    const struct plan *plan;
    int64_t count;
    void *context;

    /* On any thread. */
    struct fixture (*fixture)(const void *context, int64_t index);

    /* One at a time, in order. */
    bool (*take)(void *context, const struct report *report, struct failure *why);
};

/* Fails if it is interrupted too. Either way, every report before that has been taken. */
bool contest_run(const struct contest *contest, struct failure *why);

bool contest_save_replay(const struct report *report, const char *path, struct failure *why);
