/* Why something failed, in words for the person who asked for it.
 *
 * A function that can fail takes a `struct failure *why` last, and fills it only when it returns
 * false or NULL. The text has no full stop, and is safe to print whatever went into it. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

enum { FAILURE_SIZE = 400 };

struct failure {
    char text[FAILURE_SIZE];
};

/* Both return false, for `return failure_set(...)`, and accept a NULL `why`. */
bool failure_set(struct failure *why, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts context in front: "maze.txt: " + "line 3, column 1: ...". */
bool failure_prefix(struct failure *why, const char *format, ...) PRINTF_LIKE(2, 3);
