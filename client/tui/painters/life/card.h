/* All about the picked animal, and its family if it is tracked. */
#pragma once

#include "tui/painters/life/lens.h"

int card_rows(int width);
void card_draw(const struct lens *lens, const struct survey *survey, struct area area);
