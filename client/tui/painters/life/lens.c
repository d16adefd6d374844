#include "tui/painters/life/lens.h"

enum { LARGEST_CELL_ROWS = 2, FOCUS_MARGIN = 3, LEAP = 8, CLICK_REACH = 2 };

static int divide_up(int amount, int each)
{
    return (amount + each - 1) / each;
}

static int zoom_to_fit(struct size world, struct area area)
{
    int columns = MAX_OF(area.width - 2, 1);
    int rows = MAX_OF(area.height - 2, 1);
    if (2 * world.width <= columns && world.height <= rows)
        return 1;
    return 2 * MAX_OF(divide_up(world.width, columns), divide_up(world.height, 2 * rows));
}

void lens_place(struct lens *lens, const struct survey *survey, int world, struct area area)
{
    lens->widest_zoom = zoom_to_fit(survey->size, area);
    lens->zoomed_in = lens->zoomed_in && lens->zoom < lens->widest_zoom;
    if (!lens->zoomed_in)
        lens->zoom = lens->widest_zoom;
    if (!lens->has_focus)
        lens->focus = cell_at(survey->size.width / 2, survey->size.height / 2);

    struct size block = lens_block(lens);
    struct size board = {divide_up(survey->size.width, block.width),
                         divide_up(survey->size.height, block.height)};
    struct size cell = {1, 1};
    if (lens->zoom == 1)
        cell = viewport_best_cell(area, board, LARGEST_CELL_ROWS);
    struct viewport *viewport = &lens->viewports[world];
    viewport_place(viewport, area, board, cell);

    /* Twins scroll together, so that the same places can be compared. */
    struct cell focus =
        cell_at(lens->focus.x % survey->size.width / block.width, lens->focus.y / block.height);
    viewport_follow(viewport, focus, lens->recentre ? VIEW_SIDE_MAX : FOCUS_MARGIN);
    if (world == survey->world_count - 1)
        lens->recentre = false;
}

void lens_follow(struct lens *lens, const struct survey *survey)
{
    const struct entity *animal = view_find(survey->view, lens->picked.id);
    if (!animal)
        return;
    lens->picked = *animal;
    if (!lens->shows_cursor)
        lens->focus = animal->at;
}

static void zoom(struct lens *lens, bool in)
{
    int closer = lens->zoom > 2 ? lens->zoom / 4 * 2 : 1;
    int further = MIN_OF(lens->zoom * 2, lens->widest_zoom); /* 0 before the first frame. */
    lens->zoom = in ? closer : MAX_OF(further, 1);
    lens->zoomed_in = lens->recentre = true;
}

static void put_cursor(struct lens *lens, const struct survey *survey, int x, int y)
{
    lens->focus = cell_at(CLAMP(x, 0, survey->size.width * survey->world_count - 1),
                          CLAMP(y, 0, survey->size.height - 1));
    lens->has_focus = lens->shows_cursor = true;
}

static void move_cursor(struct lens *lens, const struct survey *survey, enum direction way,
                        bool leaps)
{
    struct size block = lens_block(lens);
    struct cell step = cell_step(cell_at(0, 0), way);
    int blocks = leaps ? LEAP : 1;
    put_cursor(lens, survey, lens->focus.x + step.x * block.width * blocks,
               lens->focus.y + step.y * block.height * blocks);
}

/* Animals do not keep still, so the nearest will do. Picking again goes through a crowd. */
static void pick(struct lens *lens, const struct survey *survey, int reach)
{
    const struct entity *animal = survey_nearest(survey, lens->focus, reach, lens->picked.id);
    if (!animal)
        return;
    lens->picked = *animal;
    lens->focus = animal->at;
    lens->has_focus = true;
    lens->shows_cursor = false;
}

static bool point(struct lens *lens, const struct survey *survey, const struct input *input)
{
    struct size block = lens_block(lens);
    for (int world = 0; world < survey->world_count; world++) {
        struct cell at;
        if (viewport_cell_at(&lens->viewports[world], input->x, input->y, &at)) {
            put_cursor(lens, survey, survey_left(survey, world) + at.x * block.width,
                       at.y * block.height + block.height / 2);
            return true;
        }
    }
    return false;
}

static bool take_mouse(struct lens *lens, const struct survey *survey, const struct input *input)
{
    if (input->key == INPUT_RELEASE || input->key == INPUT_DRAG || !point(lens, survey, input))
        return false;
    if (input->key == INPUT_PRESS)
        pick(lens, survey, MIN_OF(CLICK_REACH * lens->zoom, VIEW_SIDE_MAX));
    else
        zoom(lens, input->key == INPUT_WHEEL_UP);
    return true;
}

static bool take_key(struct lens *lens, const struct survey *survey, int key)
{
    bool has_twin = survey->world_count > 1 && !view_is_over(survey->view); /* Or Tab is taken. */
    if (key == INPUT_ENTER) {
        pick(lens, survey, VIEW_SIDE_MAX);
    } else if (key == INPUT_TAB && has_twin) {
        put_cursor(lens, survey, (lens->focus.x + survey->size.width) % (2 * survey->size.width),
                   lens->focus.y);
    } else if (key == INPUT_ESCAPE && (lens->shows_cursor || lens->picked.id)) {
        lens->shows_cursor = false;
        lens->picked.id = 0;
    } else if (key == 'z' || key == 'x') {
        zoom(lens, key == 'z');
    } else if (key == 'g') {
        lens->highlights = !lens->highlights;
    } else {
        return false;
    }
    return true;
}

bool lens_input(struct lens *lens, const struct survey *survey, const struct input *input)
{
    enum direction way;
    if (input_is_mouse(input))
        return take_mouse(lens, survey, input);
    if (!input_direction(input, &way))
        return input->control == CONTROL_NONE && take_key(lens, survey, input->key);
    move_cursor(lens, survey, way, input->key >= 'A' && input->key <= 'Z');
    return true;
}
