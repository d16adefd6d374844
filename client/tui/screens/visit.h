/* The ways to someone else's server. */
#pragma once

#include "tui/entries.h"

/* From the start menu: ask for an address, and open its lobby. */
void visit_ask_to_join(struct app *app);
void visit_ask_to_watch(struct app *app);

/* `terrarium join`, `watch` and `lobby`. */
bool visit_check(struct request *request, struct failure *why);
bool visit_join(struct app *app, const struct request *request, struct failure *why);
bool visit_watch(struct app *app, const struct request *request, struct failure *why);
bool visit_check_lobby(struct request *request, struct failure *why);
bool visit_lobby(struct app *app, const struct request *request, struct failure *why);
