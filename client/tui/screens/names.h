/* The names that the user has on each server, and taking one to another computer. */
#pragma once

#include "tui/app.h"

void names_open(struct app *app);
