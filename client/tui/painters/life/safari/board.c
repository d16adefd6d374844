/* Draws the world around a player's predator, and the whole of it in miniature. */
#include <stdlib.h>

#include "tui/painters/life/safari/safari.h"

enum { CELL_WIDTH = 2 };

struct style safari_animal_style(int64_t vigilance)
{
    enum hue wary = vigilance < VERY_WARY_PERCENT ? HUE_YELLOW : HUE_VIOLET;
    return style_with(style_coloured(colour_of(vigilance < WARY_PERCENT ? HUE_GREEN : wary)),
                      EFFECT_BOLD);
}

const char *safari_animal_glyph(int64_t vigilance)
{
    if (vigilance < WARY_PERCENT)
        return draw_pick("●", "@");
    return vigilance < VERY_WARY_PERCENT ? draw_pick("◐", "e") : draw_pick("○", "o");
}

/* The part of a world that is on the screen. */
struct window {
    const struct life_view *life;
    struct area cells;  /* It may run past the world's edges, where they meet. */
    struct area inside; /* On the terminal. */
    bool wraps, has_refuge;
    const struct cell *pouncer; /* The followed predator, if it is ready to catch. */
};

static int wrapped(int value, int side)
{
    return (value % side + side) % side;
}

/* The way from one coordinate to another, which is the shorter one if the edges meet. */
static int offset_along(int from, int to, int side, bool wraps)
{
    return wraps ? wrapped(to - from + side / 2, side) - side / 2 : to - from;
}

/* The view scrolls only when the predator leaves its middle, since a map that slid on every step
 * would be tiring to aim on. */
static int follow_along(int first, int count, int at, int side, bool wraps)
{
    if (count >= side)
        return 0;
    int slack = count / 8;
    int offset = offset_along(first + count / 2, at, side, wraps);
    first += offset - CLAMP(offset, -slack, slack);
    return wraps ? wrapped(first, side) : CLAMP(first, 0, side - count);
}

/* Where a cell is on the terminal. The area is empty if it is out of view. */
static struct area area_of(const struct window *window, struct cell at)
{
    int x = wrapped(at.x - window->cells.x, window->life->size.width);
    int y = wrapped(at.y - window->cells.y, window->life->size.height);
    if (x >= window->cells.width || y >= window->cells.height)
        return (struct area){0};
    return (struct area){window->inside.x + CELL_WIDTH * x, window->inside.y + y, CELL_WIDTH, 1};
}

static bool is_within_pounce(const struct window *window, struct cell at)
{
    struct size size = window->life->size;
    return window->pouncer &&
           abs(offset_along(window->pouncer->x, at.x, size.width, window->wraps)) <= 1 &&
           abs(offset_along(window->pouncer->y, at.y, size.height, window->wraps)) <= 1;
}

static void put(const struct window *window, struct cell at, struct style style, const char *glyph,
                const char *sign)
{
    struct area area = area_of(window, at);
    bool jungle = area_contains(window->life->jungle, at.x, at.y);
    if (area_is_empty(area))
        return;
    style.background = !(jungle && window->has_refuge) && is_within_pounce(window, at)
                           ? colour_rgb(life_palette().reach, BASIC_DEFAULT)
                           : life_ground_colour(jungle);
    draw_glyph(area.x, area.y, style, glyph);
    draw_glyph(area.x + 1, area.y, style, sign);
}

static void draw_ground(const struct window *window)
{
    struct size size = window->life->size;
    struct palette shades = life_palette();
    struct style leaves =
        style_coloured(colour_blend(shades.jungle, shades.thriving, 1, 4, BASIC_GREEN));
    for (int y = 0; y < window->cells.height; y++) {
        for (int x = 0; x < window->cells.width; x++) {
            struct cell at =
                cell_at((window->cells.x + x) % size.width, (window->cells.y + y) % size.height);
            put(window, at, leaves, area_contains(window->life->jungle, at.x, at.y) ? ":" : " ",
                " ");
        }
    }
}

static bool is_steered(const struct scene *scene, uint32_t id)
{
    for (int seat = 0; seat < scene->mirror->view.seat_count; seat++) {
        if (scene_seat_value(scene, seat, "predator") == id)
            return true;
    }
    return false;
}

static void draw_kind(const struct window *window, int kind)
{
    const struct life_view *life = window->life;
    struct style plant = style_coloured(colour_rgb(life_palette().few_plants, BASIC_YELLOW));
    for (size_t i = 0; i < life->view->entity_count; i++) {
        const struct entity *entity = &life->view->entities[i];
        if (entity->kind != kind || area_is_empty(area_of(window, entity->at)))
            continue;
        if (kind == life->plant_kind) {
            put(window, entity->at, plant, "\"", " ");
        } else if (kind == life->animal_kind) {
            int64_t vigilance = scene_entity_value(life->scene, entity, "vigilance");
            put(window, entity->at, safari_animal_style(vigilance), safari_animal_glyph(vigilance),
                scene_entity_value(life->scene, entity, "fleeing") ? "!" : " ");
        } else if (!is_steered(life->scene, entity->id)) {
            put(window, entity->at, style_coloured(colour_of(HUE_RED)), draw_pick("▲", "X"), " ");
        }
    }
}

/* Writes on the row above a cell, or below it at the top of the view. */
static void draw_word(const struct window *window, struct cell at, struct style style,
                      const char *text)
{
    struct area cell = area_of(window, at), inside = window->inside;
    int width = draw_width(text);
    if (area_is_empty(cell) || width > inside.width || inside.height < 2)
        return;
    draw_glyph(CLAMP(cell.x + (CELL_WIDTH - width) / 2, inside.x, inside.x + inside.width - width),
               cell.y + (cell.y > inside.y ? -1 : 1), style, text);
}

static void draw_flashes(const struct window *window, const struct safari_display *display)
{
    for (size_t i = 0; i < MIN_OF(display->flash_count, FLASHES_MAX); i++) {
        const struct flash *flash = &display->flashes[i];
        const char *sign = flash->starved ? "×" : "+";
        if (window->life->view->turn < flash->until)
            put(window, flash->at,
                style_with(style_coloured(colour_of_seat(flash->seat)), EFFECT_BOLD), sign, sign);
    }
}

static void draw_hunter(const struct window *window, const struct safari_display *display, int seat)
{
    static const char *const arrows[] = {"▴", "▸", "▾", "◂"};
    const struct scene *scene = window->life->scene;
    const struct view_seat *hunter = &scene->mirror->view.seats[seat];
    if (hunter->length == 0 || !safari_is_playing(scene, seat))
        return;
    struct area area = area_of(window, hunter->body[0]);
    struct style style = style_with(style_tile(colour_of_seat(seat)), EFFECT_BOLD);
    draw_text(area, style, "%d%s", seat + 1, arrows[scene_seat_value(scene, seat, "heading") & 3]);
    if (!mirror_holds_seat(scene->mirror, seat))
        return;
    const struct room_state *room = &scene->mirror->room;
    if (room->phase != PHASE_PLAYING || room->counting_down ||
        scene->mirror->view.turn < display->label_until[seat])
        draw_word(window, hunter->body[0], style, " you ");
    else if (safari_is_starving(scene, seat))
        draw_word(window, hunter->body[0], style_of(ROLE_BAD), "eat!");
}

void safari_draw_board(struct scene *scene, const struct life_view *life, struct area area)
{
    struct safari_display *display = scene->state;
    struct size size = life->size;
    struct window window = {life, .wraps = scene_info(scene, "wrap"),
                            .has_refuge = scene_info(scene, "refuge")};
    window.cells.width = CLAMP((area.width - 2) / CELL_WIDTH, 0, size.width);
    window.cells.height = CLAMP(area.height - 2, 0, size.height);
    struct area frame =
        area_centre(area, window.cells.width * CELL_WIDTH + 2, window.cells.height + 2);
    window.inside = area_inset(frame, 1, 1);

    int seat = safari_followed_seat(scene);
    struct cell focus = cell_at(display->corner.x + window.cells.width / 2,
                                display->corner.y + window.cells.height / 2);
    if (seat != SEAT_NONE && life->view->seats[seat].length > 0) {
        focus = life->view->seats[seat].body[0];
        window.pouncer = scene_seat_value(scene, seat, "rest") == 0 ? &focus : NULL;
    }
    window.cells.x =
        follow_along(display->corner.x, window.cells.width, focus.x, size.width, window.wraps);
    window.cells.y =
        follow_along(display->corner.y, window.cells.height, focus.y, size.height, window.wraps);
    display->corner = cell_at(window.cells.x, window.cells.y);

    draw_box(frame, style_of(window.wraps ? ROLE_FRAME : ROLE_STRONG), NULL);
    draw_ground(&window);
    draw_kind(&window, life->plant_kind);
    draw_flashes(&window, display);
    draw_kind(&window, life->predator_kind);
    draw_kind(&window, life->animal_kind);
    for (int each = 0; each < life->view->seat_count; each++) {
        if (each != seat)
            draw_hunter(&window, display, each);
    }
    if (seat != SEAT_NONE)
        draw_hunter(&window, display, seat);
}

/* Each character shows how many animals there are in a block of the world. */
void safari_draw_map(const struct scene *scene, const struct life_view *life, struct area area)
{
    static const char *const herds[] = {" ", "·", "∙", "•", "●"};
    static const char *const letters[] = {" ", ".", ".", "o", "@"};
    struct size size = life->size;
    if (area_is_empty(area))
        return;
    int *counts = memory_new((size_t)area.width * (size_t)area.height, sizeof *counts);
    for (size_t i = 0; i < life->view->entity_count; i++) {
        struct cell at = life->view->entities[i].at;
        counts[at.y * area.height / size.height * area.width + at.x * area.width / size.width] +=
            life->view->entities[i].kind == life->animal_kind;
    }
    for (int i = 0; i < area.width * area.height; i++) {
        int x = i % area.width, y = i / area.width;
        int level = MIN_OF((counts[i] + 1) / 2, (int)COUNT_OF(herds) - 1);
        bool jungle = area_contains(life->jungle, (2 * x + 1) * size.width / (2 * area.width),
                                    (2 * y + 1) * size.height / (2 * area.height));
        struct style style = {colour_rgb(life_palette().few_thriving, BASIC_GREEN),
                              life_ground_colour(jungle)};
        draw_glyph(area.x + x, area.y + y, style, draw_pick(herds[level], letters[level]));
    }
    free(counts);
    for (int seat = life->view->seat_count; seat-- > 0;) {
        const struct view_seat *hunter = &life->view->seats[seat];
        if (hunter->length > 0 && safari_is_playing(scene, seat))
            draw_glyph(area.x + hunter->body[0].x * area.width / size.width,
                       area.y + hunter->body[0].y * area.height / size.height,
                       style_tile(colour_of_seat(seat)), (const char[]){(char)('1' + seat), '\0'});
    }
}
