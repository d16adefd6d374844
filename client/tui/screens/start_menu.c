#include "tui/screens/start_menu.h"

#include "tui/editor/editor.h"
#include "tui/match/match_screen.h"
#include "tui/records/records.h"
#include "tui/screens/address_prompt.h"
#include "tui/screens/help.h"
#include "tui/screens/host.h"
#include "tui/screens/names.h"
#include "tui/screens/play.h"
#include "tui/screens/settings.h"
#include "tui/widgets/menu.h"

enum { MENU_WIDTH = 58, LABEL_WIDTH = 14, LOGO_ROWS = 3, BANNER_ROWS = LOGO_ROWS + 3 };

struct start_menu {
    struct screen screen;
    struct menu menu;
};

static void open_safari(struct app *app)
{
    play_open_modes(app, painter_find("life", NULL)->with_players);
}

/* These follow the games. This machine's records are read through a private server. */
static const struct {
    const char *label, *summary;
    void (*open)(struct app *app);
    void (*open_records)(struct client_session *session);
} entries[] = {
    {"Play " SAFARI_TITLE, "Hunt prey that evolve against you", open_safari},
    {"Host", "Start a server for your friends", host_open},
    {"Join", "Play on a server", address_prompt_open_to_join},
    {"Watch", "Watch the matches on a server", address_prompt_open_to_watch},
    {"Saves", "Go on with a saved match", .open_records = saves_open},
    {"Replays", "Watch a past match, or take it over", .open_records = replays_open},
    {"Rankings", "Ratings, high scores and streaks", .open_records = rankings_open},
    {"Map editor", "Draw a map for Snake or Hunt", editor_ask_file},
    {"Names", "Take your name to another computer", names_open},
    {"Settings", "Name, keys, and a light or dark theme", settings_screen_open},
    {"Help", "The rules and the keys", help_open},
    {"Quit", "", app_quit},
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
            style = style_coloured(colour_rgb(leaves[row], BASIC_GREEN));
        draw_centred(area_take_top(&area, 1), style, "%s", draw_pick(utf8[row], ascii[row]));
    }
    area_take_top(&area, 1);
    draw_centred(area, style_of(ROLE_FAINT), "Small worlds to play in, alone or with friends");
}

static void draw_entry(void *context, struct menu_row row)
{
    (void)context;
    struct area label = area_take_left(&row.line, LABEL_WIDTH);
    if (row.index < painter_count()) {
        draw_text(label, style_with(row.text, EFFECT_BOLD), "Play %s", painters[row.index]->title);
        draw_text(row.line, row.faint, "%s", painters[row.index]->summary);
    } else {
        draw_text(label, style_with(row.text, row.index == painter_count() ? EFFECT_BOLD : 0), "%s",
                  entries[row.index - painter_count()].label);
        draw_text(row.line, row.faint, "%s", entries[row.index - painter_count()].summary);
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
    menu_draw(&start->menu, area, draw_entry, NULL);
}

static void open_row(struct app *app, int row)
{
    int index = row - painter_count();
    if (index < 0)
        play_open_modes(app, painters[row]);
    else if (entries[index].open)
        entries[index].open(app);
    else
        session_open(app, &(struct session_plan){SESSION_LOCAL, match_screen_open,
                                                 entries[index].open_records});
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct start_menu *start = (struct start_menu *)screen;
    if (input->control == CONTROL_LEAVE)
        screen_close(screen);
    else if (input->control == CONTROL_HELP)
        help_open(screen->app);
    else if (menu_input(&start->menu, input) == MENU_CHOSEN)
        open_row(screen->app, start->menu.selected);
}

void start_menu_open(struct app *app)
{
    static const struct screen_type type = {draw, take_input};
    struct start_menu *start = screen_open(app, &type, sizeof *start);
    start->menu.count = painter_count() + (int)COUNT_OF(entries);
}
