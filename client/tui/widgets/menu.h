/* A scrolling list with one row selected. Its owner keeps the items, and draws each row. */
#pragma once

#include "tui/term/draw.h"
#include "tui/term/input.h"

/* All zeroes is an empty menu. `count` may be changed at any time. */
struct menu {
    int count;
    int selected;
    int top;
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

/* -1 for left, 1 for right and otherwise 0: for a row whose value is one of a few. */
int menu_sideways(const struct input *input);

/* Draws such a value, between arrows if the row is selected. */
void menu_draw_choice(struct menu_row row, const char *value);
