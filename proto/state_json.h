/* Writes a state as one line of JSON, for traces and for bots in other languages. */
#pragma once

#include "proto/message.h"

struct state_report {
    const struct schema *schema;
    const struct view *view;
    enum phase phase;             /* A view with a result is over, whatever this says. */
    const struct player *players; /* SEATS_MAX of them, by seat; empty seats are left out. */
    int you;                      /* The seat that must decide, or SEAT_NONE for a trace. */
    unsigned legal;               /* Its choices. A trace shows the prompt's instead. */
};

/* Appends the line, with its line break. */
void state_json(const struct state_report *report, struct bytes *out);

/* Appends any of jansson's values, with no spaces or line breaks. */
struct json_t;
void bytes_put_json(struct bytes *out, const struct json_t *value);

/* "waiting", "playing", "paused" or "over". */
const char *phase_name(enum phase phase);
