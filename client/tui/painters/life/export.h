/* Writing the history to a CSV file on the viewer's own machine. */
#pragma once

#include "tui/painter.h"

/* Asks for a name, and never replaces a file. */
void export_ask(struct scene *scene);
