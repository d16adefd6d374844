/* Snake's board. A cell is 2×1 characters, or 4×2 in a terminal with room for that. */
#include "tui/painters/snake/snake.h"

enum { FOLLOW_MARGIN = 14, FADING_TICKS = 2 * TICKS_PER_SECOND };

/* Returns this keyboard's first snake that is on the board, or else the first of anyone's. A
 * player who is about to come back is not made to follow another. */
static int followed_seat(const struct scene *scene)
{
    const struct view *view = &scene->mirror->view;
    int focus = SEAT_NONE;
    for (int seat = view->seat_count - 1; seat >= 0; seat--) {
        bool outranked = focus != SEAT_NONE && mirror_holds_seat(scene->mirror, focus) &&
                         !mirror_holds_seat(scene->mirror, seat);
        if (view->seats[seat].length > 0 && !outranked)
            focus = seat;
    }
    bool awaits_return = scene->mirror->seats && scene_info(scene, "respawn");
    return awaits_return && !mirror_holds_seat(scene->mirror, focus) ? SEAT_NONE : focus;
}

static void fill_cell(struct area area, struct glyph glyph)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x += 2)
            draw_glyph(x, y, glyph.style, glyph.text);
    }
}

static void draw_food(struct area area, enum item item, struct glyph glyph)
{
    if (area.height < 2) {
        fill_cell(area, glyph);
    } else if (item == FRUIT && draw_has_symbols()) {
        draw_glyph(area.x, area.y, glyph.style, "▗██▖");
        draw_glyph(area.x, area.y + 1, glyph.style, "▝██▘");
    } else {
        draw_glyph(area.x, area.y, glyph.style, "╭  ╮");
        draw_glyph(area.x + 1, area.y, glyph.style, glyph.text);
        draw_glyph(area.x, area.y + 1, glyph.style, "╰──╯");
    }
}

/* Dots help to line a head up with a fruit, but only where they can be drawn faintly. */
static void draw_floor(const struct viewport *viewport)
{
    struct area inside = viewport->inside;
    if (style_depth() != DEPTH_RICH)
        return;
    for (int y = 0; y < inside.height; y += viewport->cell.height) {
        for (int x = viewport->cell.width / 4; x < inside.width; x += viewport->cell.width)
            draw_glyph(inside.x + x, inside.y + y, style_of(ROLE_FRAME), "·");
    }
}

/* The row or column that is about to be lost is marked too, more lightly. */
static void draw_unsafe_cells(const struct scene *scene, const struct viewport *viewport)
{
    struct area safe = {scene_coordinate(scene, "safe_x"), scene_coordinate(scene, "safe_y"),
                        scene_coordinate(scene, "safe_width"),
                        scene_coordinate(scene, "safe_height")};
    enum direction side = (enum direction)(scene_info(scene, "shrink_side") & 3);
    bool is_soon = scene_info(scene, "shrinks_in") <= FADING_TICKS;
    struct glyph unsafe = snake_unsafe_glyph();
    struct glyph warning = {style_coloured(colour_of(HUE_YELLOW)), "/ "};
    struct area shown = viewport->cells;
    for (int i = 0; i < shown.width * shown.height; i++) {
        struct cell cell = cell_at(shown.x + i % shown.width, shown.y + i / shown.width);
        struct cell beyond = cell_step(cell, side);
        if (!area_contains(safe, cell.x, cell.y))
            fill_cell(viewport_area(viewport, cell), unsafe);
        else if (is_soon && !area_contains(safe, beyond.x, beyond.y))
            fill_cell(viewport_area(viewport, cell), warning);
    }
}

static void draw_items(const struct scene *scene, const struct viewport *viewport)
{
    const struct view *view = &scene->mirror->view;
    for (enum item item = BRICK; item < ITEM_COUNT; item++) {
        int kind = schema_kind(scene_schema(scene), snake_items[item].name);
        struct glyph glyph = snake_item_glyph(item);
        for (size_t i = 0; i < view->entity_count; i++) {
            const struct entity *entity = &view->entities[i];
            if (entity->kind != kind)
                continue;
            struct glyph shown = glyph;
            if (item >= LIFE && scene_entity_value(scene, entity, "expires") <= FADING_TICKS)
                shown.style.effects = EFFECT_DIM;
            else if (item >= LIFE)
                shown.style.effects |= EFFECT_UNDERLINE;
            if (item == BRICK)
                fill_cell(viewport_area(viewport, entity->at), shown);
            else
                draw_food(viewport_area(viewport, entity->at), item, shown);
        }
    }
}

/* Heads are drawn last, so that no body hides one. */
static void draw_snakes(const struct scene *scene, const struct viewport *viewport)
{
    const struct view *view = &scene->mirror->view;
    struct skin skins[SEATS_MAX];
    for (int seat = 0; seat < view->seat_count; seat++) {
        const struct view_seat *snake = &view->seats[seat];
        skins[seat] = snake_skin(scene, seat);
        for (size_t i = snake->length; i-- > 1;)
            fill_cell(viewport_area(viewport, snake->body[i]),
                      snake_segment_glyph(&skins[seat], i));
    }
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (view->seats[seat].length == 0)
            continue;
        struct area area = viewport_area(viewport, view->seats[seat].body[0]);
        struct glyph head = snake_segment_glyph(&skins[seat], 0);
        draw_fill(area, head.style, " ");
        draw_centred(area, head.style, "%s", head.text);
    }
}

void snake_draw_board(const struct scene *scene, struct viewport *viewport)
{
    const struct mirror *mirror = scene->mirror;
    int focus = followed_seat(scene);
    if (focus != SEAT_NONE)
        viewport_follow(viewport, mirror->view.seats[focus].body[0], FOLLOW_MARGIN);
    viewport_draw_frame(viewport, style_of(scene_info(scene, "wrap") ? ROLE_FRAME : ROLE_STRONG),
                        NULL);
    draw_floor(viewport);
    if (scene_info(scene, "shrink"))
        draw_unsafe_cells(scene, viewport);
    if (!snake_is_still(scene)) /* In play, a label must hide nothing. */
        snake_draw_labels(scene, viewport);
    draw_items(scene, viewport);
    draw_snakes(scene, viewport);
    if (snake_is_still(scene))
        snake_draw_labels(scene, viewport);
}
