/* A world's map, and the key to its signs. */
#pragma once

#include "tui/painters/life/lens.h"

enum { BOARD_LEGEND_ROWS = 3 };

/* After lens_place. */
void board_draw(const struct lens *lens, const struct survey *survey, int world);

void board_draw_legend(const struct survey *survey, struct area area);

/* From blue, near death, to green. */
struct colour board_energy_colour(const struct survey *survey, int64_t energy);
