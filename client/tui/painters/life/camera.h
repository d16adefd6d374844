/* What one viewer is looking at in Life: the zoom, the cursor and the picked animal. */
#pragma once

#include "tui/painters/life/life_view.h"
#include "tui/widgets/viewport.h"

/* All zeroes shows the whole map with nothing chosen. */
struct camera {
    /* How many cells one row of the terminal covers: 1, or an even number. A column covers half. */
    int zoom;
    int widest_zoom; /* The lowest zoom at which the whole map fitted in the last frame. */
    bool zoomed_in;  /* If not, `zoom` follows `widest_zoom`. */
    bool recentre;
    struct viewport viewports[WORLDS_MAX]; /* Each of their cells is a block of world cells. */

    struct cell focus; /* What is kept in view: the cursor, or the picked animal. */
    bool has_focus, shows_cursor;
    struct entity picked; /* As it was last seen alive. Its id is 0 if none is picked. */
    bool highlights;      /* Animals with the most common genome are highlighted. */
};

/* Returns how many of the world's cells one cell of a viewport covers. */
static inline struct size camera_block(const struct camera *camera)
{
    return (struct size){MAX_OF(camera->zoom / 2, 1), MAX_OF(camera->zoom, 1)};
}

/* Lays a world out in `area`, and scrolls to the focus. */
void camera_place(struct camera *camera, const struct life_view *life, int world, struct area area);

/* Updates the picked animal, and moves the focus with it. */
void camera_follow(struct camera *camera, const struct life_view *life);

/* Takes the keys and clicks that move the view or pick an animal. Returns true if it used one. */
bool camera_input(struct camera *camera, const struct life_view *life, const struct input *input);
