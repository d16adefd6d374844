/* A scrolling list with one row selected. Its owner keeps the items, and draws each row. */
#pragma once

#include "tui/term/draw.h"
#include "tui/term/input.h"

/* A zeroed menu is empty. `count` may be changed at any time. */
struct menu {
    int count;
    int selected;
    bool is_idle;     /* Another part of the screen has the keys, so no row is marked. */
    int top;          /* The first row in view. */
    struct area area; /* Where it was last drawn. */
};

enum menu_event { MENU_IGNORED, MENU_MOVED, MENU_CHOSEN };

/* Takes the keys for up and down, Tab, Home, End, the page keys, Enter and the mouse. */
enum menu_event menu_input(struct menu *menu, const struct input *input);

struct menu_row {
    int index;
    bool selected;
    struct area line;
    struct style text, faint; /* Both suit the row's background. */
};

void menu_draw(struct menu *menu, struct area area,
               void (*draw_row)(void *context, struct menu_row row), void *context);

/* Takes a row for headings off the top of a menu's area. It lines up with each row's `line`. */
struct area menu_take_heading(struct area *area);

/* Returns -1 for left, 1 for right and otherwise 0. It serves a row that steps through choices. */
int menu_sideways(const struct input *input);

/* Returns the choice that is `step` (-1, 0 or 1) from `index`, going round at either end. */
static inline int menu_cycle(int index, int step, int count)
{
    return (index + step + count) % count;
}

/* Draws such a row's value, between arrows if the row is selected. */
void menu_draw_choice(struct menu_row row, const char *value);
