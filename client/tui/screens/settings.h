/* The name, the theme and the keys. Each change takes effect, and is written, at once. */
#pragma once

#include "tui/app.h"

void settings_screen_open(struct app *app);
