/* Reads the JSON of state_json.h back into a view. */
#pragma once

#include <jansson.h>

#include "base/failure.h"
#include "base/view.h"

/* The largest board, full of bricks and with a space after every token, takes a quarter of this. */
enum { STATE_TEXT_MAX = 10 * 1024 * 1024 };

/* Returns the state as an object that has a string "game". Release it with json_decref. */
json_t *state_parse(const char *text, struct failure *why);

/* Fills `view` from that object, given its game's schema. A missing field of the schema is 0, since
 * an earlier version may have written the state. The view is as trustworthy as one from the
 * network. It has no events, and no count of the cells that a body has crawled. */
bool state_read_view(json_t *state, const struct schema *schema, struct view *view,
                     struct failure *why);
