/* A bot in one seat of one match: asks it for moves, and counts what it does wrong. */
#pragma once

#include "match/match.h"
#include "runner/runner.h"
#include "sim/args.h"

/* The kinds of complaint about a bot are the values of enum program_fault, followed by these. */
enum { COMPLAINT_ILLEGAL = FAULT_COUNT, COMPLAINT_REFUSED, COMPLAINT_TOO_SLOW, COMPLAINT_COUNT };

/* How a bot behaved in one match. */
struct bot_conduct {
    int64_t moves; /* The number of decisions that it was asked for. */
    int64_t timeouts, faults;
    bool broken;                       /* It can make no more moves. */
    char *complaints[COMPLAINT_COUNT]; /* The first of each kind, or NULL. Owned. */
};

struct seated_bot {
    int seat;
    const struct sim_args *args;
    const struct listed_bot *bot;
    const struct player *players;
    struct bot_conduct *conduct;
    struct web_match *web; /* The match's seats share it. Only a web bot needs it. */

    struct runner *runner; /* It is started at the first decision. */
    struct failure why_broken;
    int64_t spent_us; /* Waiting for its answers, after the first. */
};

/* Asks the bot to decide on the match's view, and applies its move. A program that gives no legal
 * answer gets the game's default move, unless that has just broken it. A bot that was already
 * broken is not asked, and gets the default move so that the others can play on. */
void seated_bot_move(struct seated_bot *seated, struct match *match);

/* Tells the bot the result, if `view` has one, and ends its program. */
void seated_bot_leave(struct seated_bot *seated, const struct view *view);
