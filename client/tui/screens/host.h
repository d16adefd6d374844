/* Hosting from the menu: a few questions, then a server that lasts as long as its lobby is open. */
#pragma once

#include "tui/app.h"

void host_open(struct app *app);
