/* The screen that plays a replay, drawn by its game's painter. */
#pragma once

#include "tui/entries.h"

/* Takes the bytes, leaving the buffer empty, whether or not it fails. */
bool viewer_open(struct app *app, struct bytes *replay, struct failure *why);

bool viewer_open_file(struct app *app, const char *path, struct failure *why);

/* `terrarium replay FILE`. */
bool viewer_start(struct app *app, const struct request *request, struct failure *why);
