/* The parts that every screen has: a title on the top line, and key hints on the bottom line. */
#pragma once

#include "tui/term/draw.h"
#include "tui/term/input.h"

enum { HINTS_MAX = 32 };

/* A list of keys and what they do. It borrows its texts, and a zeroed list is empty. */
struct hints {
    struct {
        const char *key, *label;
    } items[HINTS_MAX];
    int count;
};

void hints_add(struct hints *hints, const char *key, const char *label);
void hints_add_control(struct hints *hints, enum control control, const char *label);
int hints_width(const struct hints *hints);

/* If the hints do not all fit, some are left out, starting with the third from the end and working
 * backwards. The last two are always drawn. */
void hints_draw(const struct hints *hints, struct area line);

/* Draws the title's badge, and returns the rest of the line. */
struct area chrome_draw_title(struct area line, const char *title);

/* Draws both lines, and returns the area between them. `detail` follows the title, or is NULL. */
struct area chrome_draw(struct area area, const char *title, const char *detail,
                        const struct hints *hints);

/* Turns a failure's text into a sentence, by adding a capital letter and a full stop. */
void chrome_sentence(char *out, size_t size, const char *clause);
