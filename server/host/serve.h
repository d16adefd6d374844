/* Running a server as a program: its greeting to the host, and what makes it stop. */
#pragma once

#include "host/config.h"

/* Returns when the server has stopped cleanly; false if it could not start. */
bool serve(const struct config *config, struct failure *why);
