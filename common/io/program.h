/* A bot in any language: a command that is given a state line and answers with a direction.
 *
 * Calls block. A program may be used from any one thread at a time, and different programs at
 * once. It runs as a child (child.h), so nothing it starts outlives it or us. A late answer never
 * counts for a later state, nor does a second direction once it has been seen to print those. */
#pragma once

#include <stdatomic.h>

#include "base/bytes.h"
#include "base/failure.h"
#include "base/grid.h"

enum {
    PROGRAM_MOVE_MS = 1000,  /* The usual limits... */
    PROGRAM_START_MS = 5000, /* ...for programs to offer as their defaults. */
    PROGRAM_TIME_MAX_MS = 3600 * 1000,
    PROGRAM_OUTPUT_MAX = 64 * 1024, /* Bytes printed for one move; more is a flood. */
    PROGRAM_NONSENSE_MAX = 3,
};

struct program_limits {
    int move_ms;
    /* For the first answer, and how long any later one may be overdue before the program counts as
     * hung. Never taken as less than `move_ms`. */
    int start_ms;
    const atomic_bool *cancel; /* Set it from any thread to end a wait at once. May be NULL. */
};

enum program_fault {
    FAULT_NONE,
    FAULT_EXTRA_LINES, /* It printed more than its answer, which still counts. */
    FAULT_LATE,        /* No answer in time. When that one comes it is thrown away. */
    FAULT_NONSENSE,    /* Something other than a direction. It starts afresh for the next move. */
    FAULT_CANNOT_START,
    FAULT_CRASHED,
    FAULT_HUNG, /* Or it forgot to flush. */
    FAULT_DEAF, /* It does not read its input. */
    FAULT_FLOOD,
    FAULT_CANCELLED,
    FAULT_COUNT
};

struct program_answer {
    bool answered; /* `way` is its choice, which may yet be illegal. */
    enum direction way;
    enum program_fault fault;
    struct failure why; /* The fault, to follow the bot's name: "crashed with exit status 1". */
    bool broken; /* It has been ended, and will give this same answer from now on, at once. */
};

struct program;

/* Copies the command, which is for `sh -c`, and starts it. A failure shows in the first answer. */
struct program *program_start(const char *command, struct program_limits limits);

/* `state` ends with a line break. Returns within the time limit. */
struct program_answer program_ask(struct program *program, struct slice state);

/* Closes its input, gives it a moment to finish, ends it and frees it. Takes NULL too. */
void program_stop(struct program *program);
