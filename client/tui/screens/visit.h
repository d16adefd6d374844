/* The ways to someone else's server. */
#pragma once

#include "tui/entries.h"

/* `terrarium join` and `watch`. */
bool visit_check(struct request *request, struct failure *why);
bool visit_join(struct app *app, const struct request *request, struct failure *why);
bool visit_watch(struct app *app, const struct request *request, struct failure *why);
