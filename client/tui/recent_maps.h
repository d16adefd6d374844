/* The map files that the editor saved last for each game, so that a form can offer them. */
#pragma once

#include "tui/recent_list.h"

/* Files that have gone are left out. One under the working directory is given as "./PATH". */
struct recent_list recent_maps_load(const char *game);

void recent_maps_add(const char *game, const char *path);
