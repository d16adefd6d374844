/* A bot in any language: a command that is given a state as a line and answers with a direction.
 *
 * Calls block. Each program may be used from one thread at a time. It runs as a child (child.h), so
 * the processes that it starts end with it. A late answer never counts for a later state. Neither
 * does a second direction for one state, once the program has been seen to print those. */
#pragma once

#include <stdatomic.h>
#include <strings.h>

#include "base/bytes.h"
#include "base/failure.h"
#include "base/grid.h"

enum {
    PROGRAM_MOVE_MS = 1000,            /* The default for `move_ms`. */
    PROGRAM_START_MS = 5000,           /* The default for `start_ms`. */
    PROGRAM_TIME_MAX_MS = 3600 * 1000, /* The most that either can be set to. */
    PROGRAM_OUTPUT_MAX = 64 * 1024,    /* Printing more bytes than this for one move is a flood. */
    PROGRAM_NONSENSE_MAX = 3,          /* This many nonsense answers break a program. */
    PROGRAM_TERM_MS = 2000,            /* With `final_state`, the time from SIGTERM to SIGKILL. */
};

struct program_limits {
    int move_ms;
    /* The time for a process's first answer, whatever else it prints meanwhile. It is also how long
     * a later answer may take before the program counts as hung. At least `move_ms` is allowed. */
    int start_ms;
    const atomic_bool *cancel; /* Set it from any thread to end a wait at once. May be NULL. */
    bool move_time_is_chosen;  /* The user gave `move_ms`, so no other default takes its place. */
    bool final_state; /* It is told each result, and has `start_ms` to exit once its input ends. */
};

enum program_fault {
    FAULT_NONE,
    FAULT_EXTRA_LINES, /* It printed more than its answer, which still counts. */
    FAULT_LATE,        /* It did not answer in time. That answer is thrown away when it comes. */
    FAULT_UNREACHABLE, /* A web bot could not be called. */
    FAULT_NONSENSE,    /* It answered with something other than a direction, and is restarted. */
    /* Each of the faults from here on breaks the program. */
    FAULT_CANNOT_START,
    FAULT_CRASHED,
    FAULT_HUNG, /* It hangs, or it forgot to flush. */
    FAULT_NOT_READING,
    FAULT_FLOOD,
    FAULT_CANCELLED,
    FAULT_COUNT
};

struct program_answer {
    bool answered; /* If so, `way` is its choice, which may still be illegal. */
    enum direction way;
    enum program_fault fault;
    struct failure why; /* It reads on from the bot's name: "crashed with exit status 1". */
    bool broken;        /* The program has been ended, and every later call returns this answer. */
    int64_t took_us;
    struct slice errors; /* The end of its stderr since its last answer, until the next call. */
};

struct program;

/* Reads the value of --move-time or --start-time. */
bool program_parse_time(const char *flag, const char *text, int *ms, struct failure *why);

/* Whether the user named a web bot, and not a command. */
static inline bool program_is_web_address(const char *text)
{
    return strncasecmp(text, "http://", strlen("http://")) == 0 ||
           strncasecmp(text, "https://", strlen("https://")) == 0;
}

/* Also sets `broken`, if that fault breaks a program. */
void program_set_fault(struct program_answer *answer, enum program_fault fault, const char *format,
                       ...) PRINTF_LIKE(3, 4);

/* Borrows the command, which is for `sh -c`, and starts it. A failure shows in the first answer.
 * Each line of its stderr is passed on to ours, with the label before it. */
struct program *program_start(const char *command, const char *label, struct program_limits limits);

void program_set_label(struct program *program, const char *label);
void program_set_move_time(struct program *program, int move_ms);

/* `state` ends with a line break. Returns within the time limit. */
struct program_answer program_ask(struct program *program, struct slice state);

/* Sends a match's last state, which needs no answer. The program may then exit, and is started
 * again if there is another question. */
void program_tell_result(struct program *program, struct slice state);

/* Lets a broken program start again at the next question. */
void program_revive(struct program *program);

/* Closes its input, gives it time to finish, ends it and frees it. It accepts NULL. */
void program_stop(struct program *program);
