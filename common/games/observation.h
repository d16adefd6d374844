/* Draws what a learning program sees of a match: a byte for each cell, over the whole board or in a
 * square window round one cell.
 *
 * A game paints the board once, and copies it out for each seat after repainting the few cells that
 * look different to that seat. docs/library.md lists what each game's bytes mean. */
#pragma once

#include "base/grid.h"

/* Every game has these two codes. Whatever lies beyond a closed edge is a wall. */
enum { SEEN_FLOOR, SEEN_WALL };

/* Set `window` and leave the rest zero. */
struct observation_canvas {
    int window; /* An odd number of cells across, or 0 for the whole board. */

    /* The board is held with a margin of half a window to its left and right, so that each row of a
     * window is one run of bytes. A last row, of wall, stands for those above and below it. */
    int width, height, stride;
    bool wraps;
    uint8_t *cells; /* It is followed by the same again with nothing painted, for clearing. */
};

/* Clears the canvas. Its memory is kept while the boards stay alike. */
void observation_begin(struct observation_canvas *canvas, int width, int height, bool wraps);

/* It takes a copy of the canvas, or the compiler would read its size again after every byte. */
static inline void observation_paint(struct observation_canvas canvas, struct cell at, int code)
{
    uint8_t *row = canvas.cells + at.y * canvas.stride;
    int column = at.x + canvas.window / 2;
    if (!canvas.wraps) {
        row[column] = (uint8_t)code;
        return;
    }
    for (column %= canvas.width; column < canvas.stride; column += canvas.width)
        row[column] = (uint8_t)code;
}

static inline int observation_code_at(struct observation_canvas canvas, struct cell at)
{
    return canvas.cells[at.y * canvas.stride + at.x + canvas.window / 2];
}

/* The number of bytes in one observation of such a board. */
static inline size_t observation_size(int window, int width, int height)
{
    return window ? (size_t)window * (size_t)window : (size_t)width * (size_t)height;
}

/* Writes one observation, row after row. A window with no `centre` is all floor. */
void observation_copy(const struct observation_canvas *canvas, const struct cell *centre,
                      uint8_t *out);

void observation_free(struct observation_canvas *canvas);
