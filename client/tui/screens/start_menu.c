#include "tui/screens/start_menu.h"

#include "tui/entries.h"
#include "tui/screens/help.h"
#include "tui/screens/play.h"
#include "tui/widgets/menu.h"

enum { MENU_WIDTH = 58, LABEL_WIDTH = 14, LOGO_ROWS = 3, BANNER_ROWS = LOGO_ROWS + 3 };

struct start_menu {
    struct screen screen;
    struct menu menu;
    int game_count;
};

static void draw_logo(struct area area)
{
    static const char *const utf8[LOGO_ROWS] = {
        "▀▀█▀▀ █▀▀▀ █▀▀▄ █▀▀▄ ▄▀▀▄ █▀▀▄ █ █  █ █▄ ▄█",
        "  █   █▀▀  █▄▄▀ █▄▄▀ █▄▄█ █▄▄▀ █ █  █ █ ▀ █",
        "  █   █▄▄▄ █  █ █  █ █  █ █  █ █ ▀▄▄▀ █   █",
    };
    static const char *const ascii[LOGO_ROWS] = {"", "T E R R A R I U M", ""};
    static const uint32_t leaves[LOGO_ROWS] = {0x87ff5f, 0x5fd75f, 0x00af5f};
    for (int row = 0; row < LOGO_ROWS; row++) {
        struct style style = style_of(ROLE_TITLE);
        if (style_theme() == THEME_DARK)
            style = style_ink(colour_rgb(leaves[row], BASIC_GREEN));
        draw_centred(area_take_top(&area, 1), style, "%s", draw_pick(utf8[row], ascii[row]));
    }
    area_take_top(&area, 1);
    draw_centred(area, style_of(ROLE_FAINT), "Small worlds to play in, alone or with friends");
}

static void draw_entry(void *context, struct menu_row row)
{
    const struct start_menu *start = context;
    struct area label = area_take_left(&row.line, LABEL_WIDTH);
    if (row.index < start->game_count) {
        draw_text(label, style_with(row.text, EFFECT_BOLD), "Play %s", painters[row.index]->title);
        draw_text(row.line, row.faint, "%s", painters[row.index]->summary);
    } else {
        draw_text(label, row.text, "%s", menu_entries[row.index - start->game_count].label);
        draw_text(row.line, row.faint, "%s", menu_entries[row.index - start->game_count].summary);
    }
}

static void draw(struct screen *screen, struct area area)
{
    struct start_menu *start = (struct start_menu *)screen;
    struct hints hints = {{{"↑↓", "choose"}, {"Enter", "open"}}, 2};
    hints_add_control(&hints, CONTROL_HELP, "help");
    hints_add_control(&hints, CONTROL_LEAVE, "quit");
    struct area line = area_inset(area_take_bottom(&area, 1), 1, 0);
    draw_span_right(&line, style_of(ROLE_FAINT), " Terrarium %s", TERRARIUM_VERSION);
    hints_draw(&hints, line);

    bool has_banner = area.height >= start->menu.count + BANNER_ROWS;
    area = area_centre(area, MENU_WIDTH, start->menu.count + (has_banner ? BANNER_ROWS : 0));
    if (has_banner)
        draw_logo(area_take_top(&area, BANNER_ROWS));
    menu_draw(&start->menu, area, draw_entry, start);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct start_menu *start = (struct start_menu *)screen;
    if (input->control == CONTROL_LEAVE)
        screen_close(screen);
    else if (input->control == CONTROL_HELP)
        help_open(screen->app);
    else if (menu_input(&start->menu, input) != MENU_CHOSEN)
        return;
    else if (start->menu.selected < start->game_count)
        play_open_modes(screen->app, painters[start->menu.selected]);
    else
        menu_entries[start->menu.selected - start->game_count].open(screen->app);
}

void start_menu_open(struct app *app)
{
    static const struct screen_type type = {draw, take_input};
    struct start_menu *start = screen_open(app, &type, sizeof *start);
    while (painters[start->game_count])
        start->game_count++;
    start->menu.count = start->game_count;
    for (const struct menu_entry *entry = menu_entries; entry->label; entry++)
        start->menu.count++;
}
