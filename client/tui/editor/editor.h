/* The map editor. A file that is not a map is refused, and so is never written to. */
#pragma once

#include "tui/entries.h"

/* From the start menu: asks for a file, which may be new. */
void editor_ask_file(struct app *app);

/* `terrarium edit FILE`. */
bool editor_check(struct request *request, struct failure *why);
bool editor_start(struct app *app, const struct request *request, struct failure *why);
