/* The first screen: the games, and then the entries of entries.c. */
#pragma once

#include "tui/app.h"

void start_menu_open(struct app *app);
