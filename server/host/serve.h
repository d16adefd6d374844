/* Running a server as a program: its greeting to the host, and what makes it stop. */
#pragma once

#include "host/config.h"

/* Returns when the server has stopped. It fails if the server could not start, or stopped with
 * moves or results unwritten. */
bool serve(const struct config *config, struct failure *why);
