/* The help pages. */
#pragma once

#include "tui/painter.h"

/* The game's rules, and the keys of every match. `painter` may be NULL. */
void help_open_for_match(struct app *app, const struct painter *painter);

/* From the start menu: how to get about, and every game. */
void help_open(struct app *app);
