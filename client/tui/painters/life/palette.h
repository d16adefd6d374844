/* The colours of a world, in each theme. */
#pragma once

#include "tui/term/draw.h"

/* As 0xRRGGBB. The `few` ones are dimmer, for the sparse blocks of a zoomed-out map. */
struct palette {
    uint32_t steppe, jungle, plant, dying, thriving;
    uint32_t few_plants, few_dying, few_thriving;
    uint32_t reach; /* The ground within reach of the keeper's hand or a player's predator. */
};

static inline struct palette life_palette(void)
{
    static const struct palette dark = {0x1c1c1c, 0x005f00, 0xd7af5f, 0x5f87ff, 0x5fff5f,
                                        0x5f5f00, 0x005faf, 0x00af5f, 0x444444};
    static const struct palette light = {0xffffd7, 0xafd7af, 0xaf5f00, 0x0000ff, 0x008700,
                                         0xffd787, 0x87afff, 0x5fd75f, 0xd0d0d0};
    static const struct palette colour_blind = {0x1c1c1c, 0x444444, 0xd78700, 0x5f5fff, 0xafffd7,
                                                0x875f00, 0x0000d7, 0x5fafaf, 0x626262};
    if (style_theme() == THEME_LIGHT)
        return light;
    return style_theme() == THEME_COLOUR_BLIND ? colour_blind : dark;
}

static inline struct colour life_ground_colour(bool jungle)
{
    return colour_rgb(jungle ? life_palette().jungle : life_palette().steppe, BASIC_DEFAULT);
}
