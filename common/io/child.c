#include "io/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#define GUARD_SCRIPT "trap '' HUP INT TERM; read -r line; kill -s KILL 0"

enum { READ_END, WRITE_END };

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it.

static int spawn_shell(const char *script, int input, int output, int errors, pid_t group,
                       pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);

    /* The child must not inherit our blocked signals or our ignored SIGPIPE. */
    sigset_t none, ignored;
    sigemptyset(&none);
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    char *const arguments[] = {(char *)"sh", (char *)"-c", (char *)script, NULL};
    int error = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return -error;
}

static void close_pipe_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void reap(pid_t pid)
{
    while (pid > 0 && waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}

bool child_start(struct child *child, const char *command, int errors, struct failure *why)
{
    uv_file lifeline[2] = {-1, -1}, input[2] = {-1, -1}, output[2] = {-1, -1};
    pid_t guard = 0, pid = 0;
    int error = uv_pipe(lifeline, 0, 0);
    if (!error)
        error = uv_pipe(input, 0, UV_NONBLOCK_PIPE);
    if (!error)
        error = uv_pipe(output, UV_NONBLOCK_PIPE, 0);
    if (!error)
        error = spawn_shell(GUARD_SCRIPT, lifeline[READ_END], errors, errors, 0, &guard);
    if (!error)
        error = spawn_shell(command, input[READ_END], output[WRITE_END], errors, guard, &pid);
    close_pipe_end(&lifeline[READ_END]);
    close_pipe_end(&output[WRITE_END]);

    *child = (struct child){.started = true,
                            .input = input[WRITE_END],
                            .output = output[READ_END],
                            .input_far_end = input[READ_END],
                            .lifeline = lifeline[WRITE_END],
                            .guard = guard,
                            .command = pid};
    if (!error)
        return true;
    child_end(child);
    return failure_set(why, "%s", uv_strerror(error));
}

size_t child_unread(const struct child *child)
{
    int count = 0;
    ioctl(child->input_far_end, FIONREAD, &count);
    return (size_t)count;
}

void child_close_input(struct child *child)
{
    close_pipe_end(&child->input);
}

bool child_has_exited(struct child *child)
{
    if (!child->exited)
        child->exited = waitpid(child->command, &child->status, WNOHANG) == child->command;
    return child->exited;
}

void child_terminate(const struct child *child)
{
    kill(-child->guard, SIGTERM);
}

void child_end(struct child *child)
{
    if (!child->started)
        return;
    /* Until a process is reaped, its id cannot be reused, so these reach no other process. */
    if (child->guard > 0)
        kill(-child->guard, SIGKILL);
    if (child->command > 0 && !child->exited) {
        kill(child->command, SIGKILL); /* It may have left the group. */
        reap(child->command);
    }
    reap(child->guard);
    close_pipe_end(&child->input);
    close_pipe_end(&child->output);
    close_pipe_end(&child->input_far_end);
    close_pipe_end(&child->lifeline);
    *child = (struct child){0};
}
