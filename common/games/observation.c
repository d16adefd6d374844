#include "games/observation.h"

#include <stdlib.h>

static size_t canvas_size(const struct observation_canvas *canvas)
{
    return (size_t)canvas->stride * (size_t)(canvas->height + 1);
}

static void resize(struct observation_canvas *canvas, int width, int height, bool wraps)
{
    int margin = canvas->window / 2;
    canvas->width = width;
    canvas->height = height;
    canvas->stride = width + 2 * margin;
    canvas->wraps = wraps;
    canvas->cells = memory_resize(canvas->cells, 2, canvas_size(canvas));
    uint8_t *blank = canvas->cells + canvas_size(canvas);
    memset(blank, wraps ? SEEN_FLOOR : SEEN_WALL, canvas_size(canvas));
    for (int y = 0; y < height; y++)
        memset(blank + y * canvas->stride + margin, SEEN_FLOOR, (size_t)width);
}

void observation_begin(struct observation_canvas *canvas, int width, int height, bool wraps)
{
    if (canvas->width != width || canvas->height != height || canvas->wraps != wraps)
        resize(canvas, width, height, wraps);
    memcpy(canvas->cells, canvas->cells + canvas_size(canvas), canvas_size(canvas));
}

/* The usual rows are so short that two overlapping words are much quicker than a call. */
static inline void copy_row(uint8_t *to, const uint8_t *from, size_t size)
{
    const size_t word = sizeof(uint64_t);
    if (size < word || size > 2 * word) {
        memcpy(to, from, size);
        return;
    }
    memcpy(to, from, word);
    memcpy(to + size - word, from + size - word, word);
}

void observation_copy(const struct observation_canvas *canvas, const struct cell *centre,
                      uint8_t *out)
{
    const size_t window = (size_t)canvas->window;
    const size_t stride = (size_t)canvas->stride;
    const int height = canvas->height;
    if (window == 0) {
        memcpy(out, canvas->cells, stride * (size_t)height);
        return;
    }
    if (!centre) {
        memset(out, SEEN_FLOOR, window * window);
        return;
    }
    const uint8_t *left = canvas->cells + centre->x;
    int y = centre->y - canvas->window / 2;
    if (canvas->wraps) {
        y = (y % height + height) % height;
        for (size_t row = 0; row < window; row++, y = y + 1 < height ? y + 1 : 0)
            copy_row(out + row * window, left + (size_t)y * stride, window);
    } else {
        /* As an unsigned number, a row above the board is below it too. */
        for (size_t row = 0; row < window; row++, y++)
            copy_row(out + row * window, left + MIN_OF((size_t)y, (size_t)height) * stride, window);
    }
}

void observation_free(struct observation_canvas *canvas)
{
    free(canvas->cells);
}
