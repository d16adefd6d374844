#include "tui/term/area.h"

struct area area_take_top(struct area *area, int rows)
{
    struct area strip = {area->x, area->y, area->width, CLAMP(rows, 0, area->height)};
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

struct area area_take_bottom(struct area *area, int rows)
{
    rows = CLAMP(rows, 0, area->height);
    area->height -= rows;
    return (struct area){area->x, area->y + area->height, area->width, rows};
}

struct area area_take_left(struct area *area, int columns)
{
    struct area strip = {area->x, area->y, CLAMP(columns, 0, area->width), area->height};
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

struct area area_take_right(struct area *area, int columns)
{
    columns = CLAMP(columns, 0, area->width);
    area->width -= columns;
    return (struct area){area->x + area->width, area->y, columns, area->height};
}

struct area area_inset(struct area area, int columns, int rows)
{
    return area_centre(area, area.width - 2 * columns, area.height - 2 * rows);
}

struct area area_centre(struct area area, int width, int height)
{
    width = CLAMP(width, 0, area.width);
    height = CLAMP(height, 0, area.height);
    return (struct area){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                         width, height};
}
