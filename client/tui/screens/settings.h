/* The screen that edits the preferences. Each change takes effect and is saved at once. */
#pragma once

#include "tui/app.h"

void settings_screen_open(struct app *app);
