/* The glyphs and colours of everything on Snake's board. The glyphs alone tell them all apart. */
#include "tui/painters/snake/snake.h"

enum {
    /* The slowest snake steps every five ticks, so each half of a blink is seen at least once. */
    BLINK_TICKS = 6,
    BLINKS = 2,
    RAINBOW = 1, /* The first of the secret colours. */
};

static const struct {
    const char *name, *help, *glyph;
    enum hue hue;
} items[ITEM_COUNT] = {
    [BRICK] = {"brick", "a crash", "##", HUE_GREY},
    [FRUIT] = {"fruit", "score and grow", "()", HUE_RED},
    [LIFE] = {"life", "survive a crash", "+1", HUE_YELLOW},
    [FAST] = {"fast", "for 6 s", ">>", HUE_CYAN},
    [SLOW] = {"slow", "for 6 s", "<<", HUE_BLUE},
    [UNSTOPPABLE] = {"unstoppable", "smash and strike", "!!", HUE_MAGENTA},
    [JET] = {"jet", "three cells at once", "=>", HUE_VIOLET},
};

static const struct colour secret_colours[SECRET_COLOURS] = {
    {198, BASIC_MAGENTA}, {202, BASIC_RED}, {184, BASIC_YELLOW},  {118, BASIC_GREEN},
    {43, BASIC_CYAN},     {33, BASIC_BLUE}, {129, BASIC_MAGENTA},
};

static const struct colour dark_red = {88, BASIC_RED};
static const struct colour white = {231, BASIC_WHITE};

static struct look look_of(struct style style, const char *text)
{
    struct look look = {style};
    text_copy(look.text, sizeof look.text, text);
    return look;
}

static bool is_rich(void)
{
    return style_depth() == DEPTH_RICH && draw_has_utf8();
}

const char *snake_item_name(enum item item)
{
    return items[item].name;
}

const char *snake_item_help(enum item item)
{
    return items[item].help;
}

struct look snake_item_look(enum item item)
{
    struct style style = style_ink(colour_of(items[item].hue));
    if (item == BRICK && is_rich())
        return look_of((struct style){style.ink, colour_of(HUE_SHADOW)}, "┬┴");
    if (item == BRICK)
        return look_of(style, draw_pick("▒▒", items[item].glyph));
    style.effects = EFFECT_BOLD;
    return look_of(style, item == FRUIT ? draw_pick("● ", items[item].glyph) : items[item].glyph);
}

struct colour snake_gold(void)
{
    return (struct colour){style_theme() == THEME_LIGHT ? 178 : 220, BASIC_YELLOW};
}

/* Shown but for two short gaps just before the end. */
static bool effect_shows(int64_t ticks_left)
{
    int64_t phase = (ticks_left - 1) / BLINK_TICKS;
    return ticks_left > 0 && (phase >= 2 * BLINKS || phase % 2 == 0);
}

struct coat snake_coat(const struct scene *scene, int seat)
{
    return (struct coat){
        .seat = seat,
        .secret = (int)CLAMP(scene_seat_value(scene, seat, "colour"), 0, SECRET_COLOURS),
        .alive = scene_seat_value(scene, seat, "alive"),
        .gold = effect_shows(scene_seat_value(scene, seat, "invincible")),
        .red = effect_shows(scene_seat_value(scene, seat, "unstoppable")),
        .heading = (enum direction)(scene_seat_value(scene, seat, "heading") & 3),
    };
}

static struct colour segment_colour(const struct coat *coat, size_t segment)
{
    if (coat->secret == RAINBOW)
        return secret_colours[segment % SECRET_COLOURS];
    return coat->secret ? secret_colours[coat->secret - 1] : colour_of_seat(coat->seat);
}

struct colour snake_colour(const struct scene *scene, int seat)
{
    struct coat coat = snake_coat(scene, seat);
    return segment_colour(&coat, 0);
}

static struct look body_look(const struct coat *coat, size_t segment)
{
    static const char *const patterns[SEATS_MAX] = {"[]", "{}", "oo", "ss", "zz", "ee", "cc", "uu"};
    if (!coat->alive)
        return look_of(style_ink(segment_colour(coat, segment)), draw_pick("░░", "::"));
    if (coat->gold && (!coat->red || segment % 2))
        return look_of(style_tile(snake_gold()), "**");
    if (coat->red && style_depth() == DEPTH_RICH)
        return look_of((struct style){white, dark_red, EFFECT_BOLD}, "XX");
    if (coat->red)
        return look_of(style_tile(dark_red), "XX");
    if (is_rich() && segment > 0)
        return look_of(style_ink(segment_colour(coat, segment)), segment % 2 ? "▓▓" : "██");
    bool striped = coat->secret && segment % 2;
    return look_of(style_tile(segment_colour(coat, segment)),
                   striped ? "~~" : patterns[coat->seat]);
}

struct look snake_segment_look(const struct coat *coat, size_t segment)
{
    static const char *const arrows[DIRECTION_COUNT] = {"▴", "▸", "▾", "◂"};
    struct look look = body_look(coat, segment);
    if (segment > 0)
        return look;
    const char *mark = coat->alive ? arrows[coat->heading] : "×";
    if (!coat->alive)
        look.style = style_tile(colour_of(HUE_RED));
    if (coat->heading == DIRECTION_LEFT)
        text_format(look.text, sizeof look.text, "%s%d", mark, coat->seat + 1);
    else
        text_format(look.text, sizeof look.text, "%d%s", coat->seat + 1, mark);
    return look;
}
