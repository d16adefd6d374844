/* Drawing. Every frame is drawn whole, and ncurses sends only the cells that changed.
 *
 * Text is UTF-8, is made safe here, and is cut to its area with an ellipsis. Outside a UTF-8 locale
 * common marks (arrows, lines, blocks, · … ×) become ASCII by themselves and anything else becomes
 * '?', so draw_pick is needed only to choose the stand-in. */
#pragma once

#include "base/memory.h"
#include "tui/term/area.h"
#include "tui/term/style.h"

bool draw_has_utf8(void);

static inline const char *draw_pick(const char *utf8, const char *ascii)
{
    return draw_has_utf8() ? utf8 : ascii;
}

/* The quick way to put a cell's few characters, clipped only by the terminal. */
void draw_glyph(int x, int y, struct style style, const char *text);

/* One line, on the area's first row. */
void draw_text(struct area area, struct style style, const char *format, ...) PRINTF_LIKE(3, 4);
void draw_centred(struct area area, struct style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* These take the columns they use off the left or the right of `line`, ready for the next piece. */
void draw_span(struct area *line, struct style style, const char *format, ...) PRINTF_LIKE(3, 4);
void draw_span_right(struct area *line, struct style style, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Takes off `text` and returns what fits on one line, breaking at a space or a line break. */
enum { DRAW_LINE_SIZE = 1024 };
void draw_take_line(const char **text, int width, char line[DRAW_LINE_SIZE]);

/* A paragraph, which takes the rows it uses off the top of `area`. */
void draw_wrapped(struct area *area, struct style style, const char *text);
int draw_wrapped_rows(const char *text, int width);

/* Repeats a glyph that is one column wide. */
void draw_fill(struct area area, struct style style, const char *glyph);

/* A frame along the area's edge. `title` may be NULL. */
void draw_box(struct area area, struct style style, const char *title);

enum { PANEL_MARGINS = 6 }; /* Columns that a panel adds to its inside. */

/* A box that hides what is behind it, centred, with room inside for `inside`. Returns that room. */
struct area draw_panel(struct area over, struct size inside, struct style style, const char *title);

/* Greys what has been drawn there, to set a dialog off. */
void draw_fade(struct area area);

/* A gauge across the area's first row. Any numbers are safe. */
void draw_bar(struct area area, struct style style, int64_t part, int64_t whole);

/* Shows the terminal's cursor there in this frame. */
void draw_cursor(int x, int y);
void draw_no_cursor(void);

/* Frames follow keys and messages. Whatever changes with time asks for one while it is drawn. */
uint64_t draw_now_ms(void);
void draw_again_in(int ms);

/* For the app. draw_end returns the shortest wait that was asked for, or -1. */
struct area draw_begin(void);
int draw_end(void);
