/* A bot in a seat for one match: getting its moves, and keeping count of what it does wrong. */
#pragma once

#include "io/program.h"
#include "proto/message.h"
#include "sim/plan.h"

/* A program forfeits at this many time-outs in one match, or a slow one would take all day. */
enum { SEAT_TIMEOUTS_MAX = 10 };

/* Kinds of complaint: each program_fault, and these. */
enum { COMPLAINT_ILLEGAL = FAULT_COUNT, COMPLAINT_TOO_SLOW, COMPLAINT_COUNT };

struct conduct {
    int64_t moves; /* Decisions asked of it. */
    int64_t timeouts, faults;
    bool broken;                       /* It can make no more moves. */
    char *complaints[COMPLAINT_COUNT]; /* The first of each kind, or NULL. Owned. */
};

struct seat {
    int number;
    const struct plan *plan;
    const struct bot *bot;
    const struct player *players;
    struct conduct *conduct;

    struct program *program; /* Started at its first decision. */
    struct bytes line;
    uint64_t last_decision;
    struct failure breakage; /* Why it is broken. */
};

/* Whether the seat has a new decision and makes a move. When a program gives no legal answer, a
 * prompted seat takes the first legal direction, and any other makes no move. */
bool seat_decide(struct seat *seat, const struct view *view, enum direction *way);

void seat_leave(struct seat *seat);
void conduct_free(struct conduct *conduct);
