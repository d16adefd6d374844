/* Draws a world's map and its legend. */
#include <inttypes.h>
#include <stdlib.h>

#include "tui/painters/life/life.h"

/* What sets an animal apart, from the least to the most important. */
enum mark { MARK_NONE, MARK_COMMONEST, MARK_DESCENDANT, MARK_PICKED };

/* A summary of what is in a block of cells. */
struct patch {
    int animals, plants;
    int64_t energy; /* The mean energy of the animals. */
    enum mark mark;
    bool jungle;
    int predators;
    bool is_under_hand;
};

struct colour board_energy_colour(const struct life_view *life, int64_t energy)
{
    enum basic_colour basic = energy < life->breeding ? BASIC_CYAN : BASIC_GREEN;
    return colour_blend(life_palette().dying, life_palette().thriving, energy, life->thriving,
                        energy < life->breeding / 2 ? BASIC_BLUE : basic);
}

static struct colour ground_colour(struct patch patch)
{
    return patch.is_under_hand ? colour_rgb(life_palette().reach, BASIC_DEFAULT)
                               : life_ground_colour(patch.jungle);
}

static struct colour mark_colour(enum mark mark)
{
    static const enum hue hues[] = {
        [MARK_COMMONEST] = HUE_MAGENTA, [MARK_DESCENDANT] = HUE_ORANGE, [MARK_PICKED] = HUE_YELLOW};
    return colour_of(hues[mark]);
}

static const char *patch_glyph(const struct life_view *life, struct patch patch)
{
    static const char *const crowds[] = {"2", "3", "4", "5", "6", "7", "8", "9", "#"};
    if (patch.predators > 0)
        return draw_pick("▲", "X");
    if (patch.animals > 1)
        return crowds[MIN_OF(patch.animals - 2, (int)COUNT_OF(crowds) - 1)];
    if (patch.animals == 1)
        return patch.energy < life->breeding ? draw_pick("○", "o") : draw_pick("●", "@");
    if (patch.plants > 0)
        return "\"";
    return patch.jungle ? ":" : "·";
}

static struct style patch_style(const struct life_view *life, struct patch patch)
{
    struct style style = style_of(ROLE_FRAME);
    if (patch.mark != MARK_NONE)
        return style_tile(mark_colour(patch.mark));
    if (patch.predators > 0)
        style = style_with(style_coloured(colour_of(HUE_RED)), EFFECT_BOLD);
    else if (patch.animals > 0)
        style = style_with(style_coloured(board_energy_colour(life, patch.energy)), EFFECT_BOLD);
    else if (patch.plants > 0)
        style = style_coloured(colour_rgb(life_palette().plant, BASIC_YELLOW));
    else if (patch.jungle)
        style.foreground =
            colour_blend(life_palette().jungle, life_palette().thriving, 1, 4, BASIC_GREEN);
    style.background = ground_colour(patch);
    return style;
}

/* In a cell of 4×2, a predator, a lone animal or a plant gets a picture. Returns false for anything
 * else. */
static bool draw_picture(const struct life_view *life, struct patch patch, struct area area)
{
    static const char *const pictures[][2] = {
        {"    ", "\\||/"}, {"╭──╮", "╰──╯"}, {"▗██▖", "▝██▘"}, {"▙▄▄▟", "▝▜▛▘"}};
    if ((!patch.predators && (patch.animals ? patch.animals : patch.plants) != 1) ||
        patch.mark != MARK_NONE || !draw_has_symbols())
        return false;
    int picture = patch.predators ? 3 : !patch.animals ? 0 : 1 + (patch.energy >= life->breeding);
    for (int row = 0; row < 2; row++)
        draw_glyph(area.x, area.y + row, patch_style(life, patch), pictures[picture][row]);
    return true;
}

/* A marked animal gets a coloured background, and also a sign for terminals without colour. */
static void draw_patch(const struct life_view *life, struct patch patch, struct area area)
{
    static const char *const signs[] = {" ", "*", "+", "<"};
    if (area.height > 1 && draw_picture(life, patch, area))
        return;
    struct style style = patch_style(life, patch);
    if (area.height > 1 && patch.animals > 1 && patch.mark == MARK_NONE)
        style = style_tile(style.foreground);
    const char *glyph = patch_glyph(life, patch);
    draw_fill(area, style, " ");
    int x = area.x + (area.width - 1) / 2;
    draw_glyph(x, area.y, style, glyph);
    if (area.width > 1)
        draw_glyph(x + 1, area.y, style, signs[patch.mark]);
}

/* When zoomed out on a terminal with 256 colours, each character shows two square pixels. */
static bool uses_pixels(const struct camera *camera)
{
    return camera->zoom > 1 && style_depth() == DEPTH_RICH && draw_has_symbols();
}

static struct colour pixel_colour(const struct life_view *life, struct patch patch, int cells)
{
    enum { MANY_ANIMALS_IN = 5, FEW_PLANTS_IN = 4 }; /* One in so many cells. */
    struct palette shades = life_palette();
    if (patch.mark != MARK_NONE)
        return mark_colour(patch.mark);
    if (patch.predators > 0)
        return colour_of(HUE_RED);
    if (patch.animals * MANY_ANIMALS_IN >= cells)
        return board_energy_colour(life, patch.energy);
    if (patch.animals > 0)
        return colour_rgb(patch.energy < life->breeding ? shades.few_dying : shades.few_thriving,
                          BASIC_DEFAULT);
    if (patch.plants * FEW_PLANTS_IN < cells)
        return ground_colour(patch);
    /* Plants may cover the whole map, and must not hide where the jungle or the hand is. */
    uint32_t ground = patch.is_under_hand ? shades.reach : shades.jungle;
    return colour_blend(shades.few_plants, ground, patch.is_under_hand || patch.jungle ? 3 : 0, 4,
                        BASIC_DEFAULT);
}

/* The patches in view, row after row. */
struct patch_grid {
    struct size block;
    struct area blocks;
    struct patch *patches;
};

static struct patch_grid open_grid(const struct camera *camera, const struct life_view *life,
                                   int world, int hand_radius)
{
    struct patch_grid grid = {camera_block(camera), camera->viewports[world].cells};
    if (uses_pixels(camera)) {
        grid.block.height /= 2;
        grid.blocks.y *= 2;
        grid.blocks.height *= 2;
    }
    int count = grid.blocks.width * grid.blocks.height;
    grid.patches = memory_new((size_t)count, sizeof *grid.patches);
    for (int i = 0; i < count; i++) {
        int x = (grid.blocks.x + i % grid.blocks.width) * grid.block.width;
        int y = (grid.blocks.y + i / grid.blocks.width) * grid.block.height;
        grid.patches[i].jungle =
            area_contains(life->jungle, x + grid.block.width / 2, y + grid.block.height / 2);
        int across = camera->focus.x - life_view_world_x(life, world) - x,
            down = camera->focus.y - y;
        grid.patches[i].is_under_hand =
            hand_radius >= 0 &&
            is_within(across, -hand_radius, grid.block.width - 1 + hand_radius) &&
            is_within(down, -hand_radius, grid.block.height - 1 + hand_radius);
    }
    return grid;
}

static void fill_grid(const struct patch_grid *grid, const struct camera *camera,
                      const struct life_view *life, int world)
{
    int64_t commonest = life_view_latest(life, life_view_column(life, world, "genome"));
    int tracker = life_view_find_tracker(life, camera->picked.id);
    int64_t family = tracker >= 0 ? INT64_C(1) << tracker : 0;
    for (size_t i = 0; i < life->view->entity_count; i++) {
        const struct entity *entity = &life->view->entities[i];
        int x = (entity->at.x - life_view_world_x(life, world)) / grid->block.width;
        int y = entity->at.y / grid->block.height;
        if (life_view_world_at(life, entity->at) != world || !area_contains(grid->blocks, x, y))
            continue;
        struct patch *patch =
            &grid->patches[(y - grid->blocks.y) * grid->blocks.width + x - grid->blocks.x];
        patch->plants += entity->kind == life->plant_kind;
        bool is_predator = entity->kind == life->predator_kind;
        if (entity->kind != life->animal_kind && !is_predator)
            continue;
        enum mark mark = MARK_NONE;
        if (entity->id == camera->picked.id)
            mark = MARK_PICKED;
        else if (camera->highlights && !is_predator &&
                 entity->fields[life->genome_field] == commonest)
            mark = MARK_COMMONEST;
        else if (!camera->highlights && (entity->fields[life->marks_field] & family))
            mark = MARK_DESCENDANT;
        patch->mark = MAX_OF(patch->mark, mark);
        if (is_predator)
            patch->predators++;
        else
            patch->energy +=
                (entity->fields[life->energy_field] - patch->energy) / ++patch->animals;
    }
}

static void draw_grid(const struct patch_grid *grid, const struct camera *camera,
                      const struct life_view *life, const struct viewport *viewport)
{
    int width = grid->blocks.width;
    int cells = grid->block.width * grid->block.height;
    for (int y = 0; y < viewport->cells.height; y++) {
        for (int x = 0; x < width; x++) {
            struct cell at = cell_at(viewport->cells.x + x, viewport->cells.y + y);
            struct area area = viewport_area(viewport, at);
            if (!uses_pixels(camera)) {
                draw_patch(life, grid->patches[y * width + x], area);
                continue;
            }
            const struct patch *upper = &grid->patches[2 * y * width + x];
            struct style style = {pixel_colour(life, upper[0], cells),
                                  pixel_colour(life, upper[width], cells)};
            draw_glyph(area.x, area.y, style, "▀");
        }
    }
}

static void draw_frame(const struct camera *camera, const struct life_view *life, int world)
{
    const struct viewport *viewport = &camera->viewports[world];
    bool wraps = life->world_count > 1 ? world == 0 : scene_info(life->scene, "wrap") != 0;
    struct style style = style_of(wraps ? ROLE_FRAME : ROLE_STRONG);
    viewport_draw_frame(viewport, style, wraps ? "wrapped" : "walled");

    struct area frame = area_inset(viewport->frame, 2, 0);
    struct area top = area_take_top(&frame, 1);
    area_take_left(&top, (int)strlen(" wrapped "));
    if (life_view_info(life, world, "held"))
        draw_span_right(&top, style_tile(colour_of(HUE_YELLOW)), " held ");
    if (life->world_count > 1)
        draw_span_right(&top, style_of(ROLE_FAINT), " era %" PRId64 " ",
                        life_view_info(life, world, "era"));

    struct area bottom = area_take_bottom(&frame, 1);
    if (life_view_info(life, world, "magic_count") > 0)
        draw_span(&bottom, style_with(style_coloured(colour_of(HUE_MAGENTA)), EFFECT_BOLD),
                  " ★ magic %" PRId64 " of 3, era %" PRId64 " ",
                  life_view_info(life, world, "magic_count"),
                  life_view_info(life, world, "magic_era"));
    if (camera->widest_zoom > 1)
        draw_span_right(&bottom, style_of(ROLE_FAINT), " 1:%d ", camera->zoom);
}

/* The cursor recolours its own cell, because brackets around it would hide the neighbours. */
static void draw_cursor_patch(const struct patch_grid *grid, const struct camera *camera,
                              const struct life_view *life, int world)
{
    struct size block = camera_block(camera);
    int x = (camera->focus.x - life_view_world_x(life, world)) / block.width;
    struct area area =
        viewport_area(&camera->viewports[world], cell_at(x, camera->focus.y / block.height));
    if (area_is_empty(area))
        return;
    int row = camera->focus.y / grid->block.height - grid->blocks.y;
    struct patch patch = grid->patches[row * grid->blocks.width + x - grid->blocks.x];
    struct style style = style_tile(colour_of(HUE_CYAN));
    draw_fill(area, style, " ");
    draw_glyph(area.x + (area.width - 1) / 2, area.y, style, patch_glyph(life, patch));
}

void board_draw(const struct camera *camera, const struct life_view *life, int world,
                int hand_radius)
{
    bool has_cursor = camera->shows_cursor && life_view_world_at(life, camera->focus) == world;
    struct patch_grid grid = open_grid(camera, life, world, has_cursor ? hand_radius : -1);
    fill_grid(&grid, camera, life, world);
    draw_grid(&grid, camera, life, &camera->viewports[world]);
    if (has_cursor)
        draw_cursor_patch(&grid, camera, life, world);
    draw_frame(camera, life, world);
    free(grid.patches);
}

/* The samples are drawn by the board's own code, at its size, so that the two always match. */
void board_draw_legend(const struct camera *camera, const struct life_view *life,
                       bool with_predators, struct area *area)
{
    enum { NAME_WIDTH = 9, PIXEL_CELLS = 20, FEW = 1, MANY = PIXEL_CELLS / 2 };
    bool pixels = uses_pixels(camera);
    const struct {
        struct patch patch;
        const char *name;
        bool is_shown;
    } entries[] = {
        {{pixels ? MANY : 1, 0, life->thriving}, "well fed", true},
        {{pixels ? MANY : 1}, "weak", true},
        {{3, 0, life->thriving}, "a crowd", !pixels},
        {{FEW, 0, life->thriving}, "a few", pixels && camera->zoom > 4},
        {{.predators = 1}, "predator", with_predators},
        {{0, pixels ? MANY : 1}, pixels ? "plants" : "plant", true},
        {{.jungle = true}, "jungle", true},
        {{0}, "steppe", true},
    };
    struct size cell = camera->viewports[0].cell;
    cell.width = pixels ? 2 : cell.width;
    int each = MAX_OF(cell.width, 2) + 1 + NAME_WIDTH;
    int per_row = MAX_OF((area->width + 1) / each, 1);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        count += entries[i].is_shown;
    struct area block = area_take_bottom(area, (count + per_row - 1) / per_row * cell.height);
    struct area line = {0};
    for (size_t i = 0, drawn = 0; i < COUNT_OF(entries); i++) {
        if (!entries[i].is_shown)
            continue;
        if (drawn++ % (size_t)per_row == 0)
            line = area_take_top(&block, cell.height);
        struct area entry = area_take_left(&line, each);
        struct area sample = area_take_left(&entry, cell.width);
        if (sample.width < cell.width || sample.height < cell.height)
            return;
        if (pixels)
            draw_fill(sample, style_coloured(pixel_colour(life, entries[i].patch, PIXEL_CELLS)),
                      "█");
        else
            draw_patch(life, entries[i].patch, sample);
        draw_text(entry, style_of(ROLE_FAINT), " %s", entries[i].name);
    }
}
