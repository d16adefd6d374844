/* The keeper's keys that change a running world: at the cursor, and in its options. */
#pragma once

#include "tui/painters/life/camera.h"
#include "tui/widgets/menu.h"

enum { HAND_OPTIONS_MAX = 11 };

/* All zeroes is a hand of the usual size, with the options put away. */
struct hand {
    int size; /* Steps up or down from the usual one. */
    bool shows_options;
    struct menu options;
    const struct option_spec *specs[HAND_OPTIONS_MAX]; /* One for each of that menu's rows. */

    /* The latest change, since keys may come faster than the view shows what they did. */
    const struct option_spec *nudged;
    int64_t nudged_to;
    uint64_t nudged_at_ms;
};

/* How far each way from the cursor the hand reaches. */
int hand_radius(const struct hand *hand);

/* Returns true if it used the key. While the options are shown, it takes the direction keys too. */
bool hand_input(struct scene *scene, struct hand *hand, struct camera *camera,
                const struct input *input);

void hand_draw_options(const struct scene *scene, struct hand *hand);
void hand_add_hints(const struct hand *hand, struct hints *hints);
