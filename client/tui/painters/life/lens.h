/* One viewer's way of looking at Life: the zoom, the cursor and the chosen animal. */
#pragma once

#include "tui/painters/life/survey.h"
#include "tui/widgets/viewport.h"

/* All zeroes shows the whole map with nothing chosen. */
struct lens {
    /* Cells to a row of the terminal: 1, or an even number. A column is half as many. */
    int zoom;
    int widest_zoom; /* The least at which the whole map fitted when it was last drawn. */
    bool zoomed_in;  /* If not, `zoom` follows `widest_zoom`. */
    bool recentre;
    struct viewport viewports[WORLDS_MAX]; /* Their cells are blocks of the world's. */

    struct cell focus; /* What is kept in view: the cursor, or the picked animal. */
    bool has_focus, shows_cursor;
    struct entity picked; /* As last seen alive; an id of 0 for none. */
    bool highlights;      /* The carriers of the most common genome. */

    int64_t magic_seen[WORLDS_MAX];
};

/* The cells that one of a viewport's covers. */
static inline struct size lens_block(const struct lens *lens)
{
    return (struct size){MAX_OF(lens->zoom / 2, 1), MAX_OF(lens->zoom, 1)};
}

/* Lays a world out in `area`, and scrolls to the focus. */
void lens_place(struct lens *lens, const struct survey *survey, int world, struct area area);

/* Keeps up with the picked animal. */
void lens_follow(struct lens *lens, const struct survey *survey);

/* Takes the keys and clicks that look around and pick. */
bool lens_input(struct lens *lens, const struct survey *survey, const struct input *input);
