/* Games on this machine: the menu of a game's modes, and `terrarium play`. */
#pragma once

#include "tui/entries.h"
#include "tui/painter.h"

void play_open_modes(struct app *app, const struct painter *painter);

bool play_check(struct request *request, struct failure *why);
bool play_start(struct app *app, const struct request *request, struct failure *why);
