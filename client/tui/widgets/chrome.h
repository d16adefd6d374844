/* What every screen has: a title on its top line and key hints on its bottom one. */
#pragma once

#include "tui/term/draw.h"
#include "tui/term/input.h"

enum { HINTS_MAX = 16 };

/* Borrows its texts. All zeroes is an empty list. */
struct hints {
    struct {
        const char *key, *label;
    } items[HINTS_MAX];
    int count;
};

void hints_add(struct hints *hints, const char *key, const char *label);
void hints_add_control(struct hints *hints, enum control control, const char *label);
int hints_width(const struct hints *hints);

/* Where they do not all fit, the last two stay and those before them go, latest first. */
void hints_draw(const struct hints *hints, struct area line);

/* Draws the title's badge, and returns the rest of the line. */
struct area chrome_draw_title(struct area line, const char *title);

/* Draws both lines, and returns the area between them. `detail` follows the title, or is NULL. */
struct area chrome_draw(struct area area, const char *title, const char *detail,
                        const struct hints *hints);

/* Makes a sentence of a failure's clause: a capital, and a full stop. */
void chrome_sentence(char *out, size_t size, const char *clause);
