#include "tui/widgets/menu.h"

static int rows_to_move(const struct menu *menu, const struct input *input)
{
    enum direction way;
    if (input_direction(input, &way))
        return (way == DIRECTION_DOWN) - (way == DIRECTION_UP);
    switch (input->key) {
    case INPUT_TAB:
    case INPUT_WHEEL_DOWN:
        return 1;
    case INPUT_BACK_TAB:
    case INPUT_WHEEL_UP:
        return -1;
    case INPUT_PAGE_DOWN:
        return MAX_OF(menu->area.height, 2);
    case INPUT_PAGE_UP:
        return -MAX_OF(menu->area.height, 2);
    case INPUT_END:
        return menu->count;
    case INPUT_HOME:
        return -menu->count;
    default:
        return 0;
    }
}

enum menu_event menu_input(struct menu *menu, const struct input *input)
{
    if (menu->count == 0)
        return MENU_IGNORED;
    menu->selected = CLAMP(menu->selected, 0, menu->count - 1);
    if (input->key == INPUT_ENTER)
        return MENU_CHOSEN;
    if (input->key == INPUT_PRESS && area_contains(menu->area, input->x, input->y) &&
        menu->top + input->y - menu->area.y < menu->count) {
        menu->selected = menu->top + input->y - menu->area.y;
        return MENU_CHOSEN;
    }
    int rows = rows_to_move(menu, input);
    if ((rows == 1 || rows == -1) && !input_is_mouse(input))
        menu->selected = menu_cycle(menu->selected, rows, menu->count);
    else
        menu->selected = CLAMP(menu->selected + rows, 0, menu->count - 1);
    return rows ? MENU_MOVED : MENU_IGNORED;
}

void menu_draw(struct menu *menu, struct area area,
               void (*draw_row)(void *context, struct menu_row row), void *context)
{
    menu->area = area;
    menu->selected = CLAMP(menu->selected, 0, MAX_OF(menu->count - 1, 0));
    menu->top = CLAMP(menu->top, menu->selected - area.height + 1, menu->selected);
    menu->top = CLAMP(menu->top, 0, MAX_OF(menu->count - area.height, 0));
    for (int index = menu->top; index < menu->count && area.height > 0; index++) {
        struct menu_row row = {index, index == menu->selected && !menu->is_idle,
                               area_take_top(&area, 1), style_of(ROLE_TEXT), style_of(ROLE_FAINT)};
        if (row.selected) {
            row.text = row.faint = style_of(ROLE_SELECTED);
            row.faint.effects &= ~(unsigned)EFFECT_BOLD;
            draw_fill(row.line, row.text, " ");
        }
        draw_span(&row.line, row.text, " %s ", row.selected ? "▸" : " ");
        bool more_above = index == menu->top && index > 0;
        bool more_below = area.height == 0 && index < menu->count - 1;
        draw_span_right(&row.line, row.faint, "%s ", more_above ? "▴" : more_below ? "▾" : " ");
        draw_row(context, row);
    }
}

struct area menu_take_heading(struct area *area)
{
    struct area line = area_take_top(area, 1);
    area_take_left(&line, draw_width(" ▸ "));
    area_take_right(&line, draw_width("▾ "));
    return line;
}

int menu_sideways(const struct input *input)
{
    enum direction way;
    return input_direction(input, &way) ? (way == DIRECTION_RIGHT) - (way == DIRECTION_LEFT) : 0;
}

void menu_draw_choice(struct menu_row row, const char *value)
{
    draw_text(row.line, row.text, "%s %s %s", row.selected ? "◂" : " ", value,
              row.selected ? "▸" : " ");
}
