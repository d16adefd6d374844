/* A shell command with pipes to its stdin and stdout, which cannot outlive this process.
 *
 * It shares our stderr, and runs in a process group of its own beside a guard: a shell that waits
 * for the end of a pipe that only we hold, and then kills the group. So the command and all that
 * it starts end with us even if we are killed, unless they leave the group on purpose. */
#pragma once

#include <sys/types.h>

#include "base/failure.h"

/* All zeroes is no child. */
struct child {
    bool started;
    int input, output; /* Our ends, which never block. Writing never raises SIGPIPE. */
    int input_far_end, lifeline;
    pid_t guard, command;
    bool exited;
    int status; /* As from waitpid, once `exited`. */
};

bool child_start(struct child *child, const char *command, struct failure *why);

/* Bytes written to its input that it has not read. */
size_t child_unread(const struct child *child);

void child_close_input(struct child *child);

/* Does not wait. */
bool child_has_exited(struct child *child);

/* Kills the whole group, and leaves no child. */
void child_end(struct child *child);
