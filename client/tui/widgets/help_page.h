/* A page of help that wraps and scrolls.
 *
 * Each line of the text is a paragraph. One that starts with "# " is a heading, and "KEY\tWHAT" is
 * a row of a table. {pause} stands for the key of the control of that name, and {move} and
 * {other_move} for the two sets of direction keys. */
#pragma once

#include "tui/app.h"

/* Copies the text. */
void help_page_open(struct app *app, const char *title, const char *text);
