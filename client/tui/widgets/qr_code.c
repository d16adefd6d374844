#include "tui/widgets/qr_code.h"

#include <qrencode.h>

/* The standard asks for a light margin of four modules, and cameras manage with two. */
enum { MARGIN_MAX = 4, MARGIN_MIN = 2 };

static bool is_dark(const QRcode *code, int x, int y)
{
    return is_within(x, 0, code->width - 1) && is_within(y, 0, code->width - 1) &&
           code->data[y * code->width + x] & 1;
}

/* A camera needs dark on light, whatever the theme. Without colours, the terminal's own must do. */
static struct style ink_on_paper(void)
{
    bool is_light = style_theme() == THEME_LIGHT;
    if (style_depth() == DEPTH_NONE)
        return (struct style){.effects = is_light ? 0 : EFFECT_REVERSE};
    return (struct style){colour_rgb(0x000000, BASIC_BLACK),
                          colour_rgb(0xffffff, is_light ? BASIC_DEFAULT : BASIC_WHITE)};
}

/* A module must be square. That is half a cell or, with no half blocks to draw, two cells. */
static struct size size_of(int modules)
{
    return draw_has_symbols() ? (struct size){modules, (modules + 1) / 2}
                              : (struct size){2 * modules, modules};
}

static void draw_cell(const QRcode *code, int margin, struct area area, int x, int y)
{
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    struct style style = ink_on_paper();
    int half = 0;
    if (draw_has_symbols())
        half = is_dark(code, x - margin, 2 * y - margin) +
               2 * is_dark(code, x - margin, 2 * y + 1 - margin);
    else if (is_dark(code, x / 2 - margin, y - margin))
        style.effects ^= EFFECT_REVERSE;
    draw_glyph(area.x + x, area.y + y, style, halves[half]);
}

bool qr_code_draw(struct area *area, const char *text)
{
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    bool fits = false;
    for (int margin = MARGIN_MAX; code && !fits && margin >= MARGIN_MIN; margin--) {
        struct size size = size_of(code->width + 2 * margin);
        fits = size.width <= area->width && size.height <= area->height;
        for (int i = 0; fits && i < size.width * size.height; i++)
            draw_cell(code, margin, *area, i % size.width, i / size.width);
        area_take_left(area, fits ? size.width : 0);
    }
    QRcode_free(code);
    return fits;
}
