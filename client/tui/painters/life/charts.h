/* A world's statistics with their history, and its genes. */
#pragma once

#include "tui/painters/life/lens.h"

enum { CHARTS_ROWS_MIN = 7 };

/* Every figure has at least a line; spare rows make the charts taller. */
void charts_draw(const struct lens *lens, const struct survey *survey, int world, struct area area);

/* A genome's digits, on one row or two, which it takes off the area. */
int charts_genome_rows(int width);
void charts_draw_genome(struct area *area, int64_t genes);
