/* One of Terrarium's other programs, found beside this one and run in a session of its own, so that
 * nothing it prints reaches the terminal and no key there signals it. */
#pragma once

#include <uv.h>

#include "base/failure.h"

struct sibling;

struct sibling_events {
    /* A line of its output, as safe text. */
    void (*on_line)(void *context, const char *line, bool is_stderr);

    /* It has ended by itself, and all that it printed has been passed on. */
    void (*on_exit)(void *context, int status);
};

/* `arguments` starts with the program's name and ends with NULL. It gets `password`, which may be
 * empty, as TERRARIUM_PASSWORD. */
struct sibling *sibling_start(uv_loop_t *loop, const char *const *arguments, const char *password,
                              const struct sibling_events *events, void *context,
                              struct failure *why);

/* Asks it to end, and frees it once it has; no callback runs after this. Takes NULL. */
void sibling_end(struct sibling *sibling);
