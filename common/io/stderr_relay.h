/* Passes what a child prints on stderr to our own, as safe text with a label on each line, and
 * keeps the latest of it for a recording.
 *
 * A thread of its own does the reading, so a child never waits for its owner to look. The owner may
 * use a relay from one thread at a time. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"

enum {
    RELAY_LINE_MAX = 64 * 1024, /* A longer line is passed on in pieces. */
    RELAY_KEPT_MAX = 4096,      /* The most that one relay_take gives. */
};

struct relay;

/* Returns NULL if the system has no pipe or thread to spare. */
struct relay *relay_open(const char *label, struct failure *why);

/* The descriptor to give a child as its stderr. It stays the relay's. */
int relay_inlet(const struct relay *relay);

void relay_set_label(struct relay *relay, const char *label);

/* Passes on everything that has been printed, and returns the end of what came since the last call,
 * without labels. That lasts until the next call. */
struct slice relay_take(struct relay *relay);

/* Passes on what is left, and frees the relay. It accepts NULL. */
void relay_close(struct relay *relay);
