/* A shell command with pipes to its stdin and stdout, which cannot outlive this process.
 *
 * The command runs in a new process group, together with a guard process. The guard reads from a
 * pipe that only we hold open, and kills the group when that pipe closes. So the command and its
 * children end even if we are killed, unless they leave the group on purpose. */
#pragma once

#include <sys/types.h>

#include "base/failure.h"

/* All zeroes is no child. */
struct child {
    bool started;
    int input, output; /* Our ends, which never block. Writing never raises SIGPIPE. */
    int input_far_end; /* The command's end of its input, kept open to count unread bytes. */
    int lifeline;      /* Our end of the guard's pipe. */
    pid_t guard, command;
    bool exited;
    int status; /* As from waitpid, once `exited`. */
};

/* `errors` is the descriptor that becomes its stderr. */
bool child_start(struct child *child, const char *command, int errors, struct failure *why);

/* Returns how many bytes written to its input it has not read yet. */
size_t child_unread(const struct child *child);

void child_close_input(struct child *child);

/* This does not block. */
bool child_has_exited(struct child *child);

/* Sends SIGTERM to the whole group of a child that was started. The guard ignores it. */
void child_terminate(const struct child *child);

/* Kills the whole group, and leaves no child. */
void child_end(struct child *child);
