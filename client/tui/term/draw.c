#include "tui/term/draw.h"

#include <curses.h>
#include <langinfo.h>
#include <utf8proc.h>
#include <uv.h>
#include <wchar.h>

#include "base/text.h"

static struct {
    bool utf8;
    bool has_cursor;
    int cursor_x, cursor_y;
    int again_ms;
} frame;

bool draw_has_utf8(void)
{
    return frame.utf8;
}

static wchar_t in_ascii(wchar_t character)
{
    static const wchar_t marks[] = L"·•…×–—↑→↓←▲▶▼◀▴▸▾◂─│╭╮╰╯┌┐└┘█░━✓●○★±";
    static const wchar_t ascii[] = L".*~x--^>v<^>v<^>v<-|++++++++#-=+*o*~";
    const wchar_t *found = wcschr(marks, character);
    return character < 0x80 ? character : found ? ascii[found - marks] : L'?';
}

static int colour_number(struct colour colour)
{
    if (style_depth() == DEPTH_RICH && colour.rich)
        return colour.rich;
    return colour.basic - BASIC_BLACK;
}

static void use_style(struct style style)
{
    attr_t attributes = (style.effects & EFFECT_BOLD ? A_BOLD : 0) |
                        (style.effects & EFFECT_DIM ? A_DIM : 0) |
                        (style.effects & EFFECT_REVERSE ? A_REVERSE : 0) |
                        (style.effects & EFFECT_UNDERLINE ? A_UNDERLINE : 0);
    int ink = colour_number(style.ink);
    int paper = colour_number(style.paper);
    bool coloured = style_depth() != DEPTH_NONE && (ink >= 0 || paper >= 0);
    int pair = coloured ? alloc_pair(ink, paper) : 0;
    wattr_set(stdscr, attributes, (short)CLAMP(pair, 0, INT16_MAX), NULL);
}

/* Each character is placed by the width that layouts count with. One that the C library measures
 * otherwise would shift the rest of the line, so it gets a stand-in. */
static void put_characters(int x, int y, const char *text, size_t size)
{
    bool follows_base = false;
    for (size_t at = 0; at < size;) {
        int32_t code = '?';
        utf8proc_ssize_t length =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &code);
        at += length > 0 ? (size_t)length : 1;
        if (length <= 0 || code < ' ')
            code = '?';
        int width = utf8proc_charwidth(code);
        wchar_t character = frame.utf8 ? (wchar_t)code : in_ascii((wchar_t)code);
        bool agreed = wcwidth(character) == width;
        if (width == 0) {
            if (agreed && follows_base)
                addnwstr(&character, 1);
            continue;
        }
        follows_base = x + width <= COLS && wmove(stdscr, y, x) == OK;
        if (follows_base)
            addnwstr(agreed ? &character : L"??", agreed ? 1 : width);
        x += width;
    }
}

void draw_glyph(int x, int y, struct style style, const char *text)
{
    use_style(style);
    put_characters(x, y, text, strlen(text));
}

enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

/* Returns the columns used. */
static PRINTF_LIKE(4, 0) int put_line(struct area area, struct style style,
                                      enum alignment alignment, const char *format,
                                      va_list arguments)
{
    if (area_is_empty(area))
        return 0;
    char text[DRAW_LINE_SIZE];
    text_format_list(text, sizeof text, format, arguments);
    int width = text_width(text);
    if (width <= area.width) {
        draw_glyph(area.x + (area.width - width) * (int)alignment / 2, area.y, style, text);
        return width;
    }
    text[text_fit(text, area.width - 1)] = '\0';
    draw_glyph(area.x, area.y, style, text);
    draw_glyph(area.x + text_width(text), area.y, style, "…");
    return area.width;
}

void draw_text(struct area area, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_line(area, style, ALIGN_LEFT, format, arguments);
    va_end(arguments);
}

void draw_centred(struct area area, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_line(area, style, ALIGN_CENTRE, format, arguments);
    va_end(arguments);
}

void draw_span(struct area *line, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    area_take_left(line, put_line(*line, style, ALIGN_LEFT, format, arguments));
    va_end(arguments);
}

void draw_span_right(struct area *line, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    area_take_right(line, put_line(*line, style, ALIGN_RIGHT, format, arguments));
    va_end(arguments);
}

void draw_take_line(const char **text, int width, char line[DRAW_LINE_SIZE])
{
    text_clean(line, DRAW_LINE_SIZE, (struct slice){(const uint8_t *)*text, strcspn(*text, "\n")});
    size_t length = text_fit(line, MAX_OF(width, 2)); /* Two columns hold any character. */
    if (line[length] != '\0') {
        size_t space = length;
        while (space > 0 && line[space] != ' ')
            space--;
        length = space > 0 ? space : length;
    }
    line[length] = '\0';
    *text += length;
    if (**text == ' ' || **text == '\n')
        ++*text;
}

void draw_wrapped(struct area *area, struct style style, const char *text)
{
    while (*text && area->height > 0) {
        char line[DRAW_LINE_SIZE];
        draw_take_line(&text, area->width, line);
        bool is_cut = *text && area->height == 1;
        draw_text(area_take_top(area, 1), style, "%s%s", line, is_cut ? "…" : "");
    }
}

int draw_wrapped_rows(const char *text, int width)
{
    int rows = 0;
    for (char line[DRAW_LINE_SIZE]; *text; rows++)
        draw_take_line(&text, width, line);
    return rows;
}

void draw_fill(struct area area, struct style style, const char *glyph)
{
    use_style(style);
    size_t size = strlen(glyph);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++)
            put_characters(x, y, glyph, size);
    }
}

static void draw_box_end(struct area row, struct style style, const char *left, const char *right)
{
    draw_fill(area_take_left(&row, 1), style, left);
    draw_fill(area_take_right(&row, 1), style, right);
    draw_fill(row, style, "─");
}

void draw_box(struct area area, struct style style, const char *title)
{
    struct area top = area_take_top(&area, 1);
    draw_box_end(top, style, "╭", "╮");
    draw_box_end(area_take_bottom(&area, 1), style, "╰", "╯");
    draw_fill(area_take_left(&area, 1), style, "│");
    draw_fill(area_take_right(&area, 1), style, "│");
    if (title)
        draw_text(area_inset(top, 2, 0), style_of(ROLE_STRONG), " %s ", title);
}

struct area draw_panel(struct area over, struct size inside, struct style style, const char *title)
{
    int padding = inside.height + 4 <= over.height ? 2 : 1;
    struct area panel =
        area_centre(over, inside.width + PANEL_MARGINS, inside.height + 2 * padding);
    draw_fill(panel, style_of(ROLE_TEXT), " ");
    draw_box(panel, style, title);
    return area_inset(panel, PANEL_MARGINS / 2, padding);
}

void draw_fade(struct area area)
{
    attr_t attributes = 0;
    short pair = 0;
    use_style(style_of(ROLE_FRAME));
    (wattr_get)(stdscr, &attributes, &pair, NULL);
    for (int y = area.y; y < area.y + area.height; y++)
        mvwchgat(stdscr, y, area.x, area.width, attributes & ~A_COLOR, pair, NULL);
}

void draw_bar(struct area area, struct style style, int64_t part, int64_t whole)
{
    struct area row = area_take_top(&area, 1);
    double share = whole > 0 ? (double)CLAMP(part, 0, whole) / (double)whole : 0;
    int filled = (int)(share * row.width + 0.001);
    draw_fill(area_take_left(&row, share > 0 ? MAX_OF(filled, 1) : 0), style, "█");
    draw_fill(row, style_of(ROLE_FRAME), "░");
}

void draw_cursor(int x, int y)
{
    frame.has_cursor = true;
    frame.cursor_x = x;
    frame.cursor_y = y;
}

void draw_no_cursor(void)
{
    frame.has_cursor = false;
}

uint64_t draw_now_ms(void)
{
    return uv_hrtime() / 1000000;
}

void draw_again_in(int ms)
{
    ms = MAX_OF(ms, 1); /* A timer re-armed with 0 would starve the loop. */
    if (frame.again_ms < 0 || ms < frame.again_ms)
        frame.again_ms = ms;
}

struct area draw_begin(void)
{
    frame.utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    frame.has_cursor = false;
    frame.again_ms = -1;
    werase(stdscr);
    return (struct area){0, 0, COLS, LINES};
}

int draw_end(void)
{
    leaveok(stdscr, !frame.has_cursor);
    curs_set(frame.has_cursor);
    if (frame.has_cursor)
        wmove(stdscr, frame.cursor_y, frame.cursor_x);
    wrefresh(stdscr);
    return frame.again_ms;
}
