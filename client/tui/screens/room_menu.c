#include "tui/screens/room_menu.h"

#include <ctype.h>

#include "tui/painters/painters.h"
#include "tui/screens/game_choice.h"
#include "tui/screens/level_list.h"
#include "tui/screens/option_form.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/menu.h"

enum { ROWS_MAX = 32, MENU_WIDTH = 52, LABEL_WIDTH = 30, HELP_ROWS = 2 };

struct room_menu {
    struct screen screen;
    struct offer {
        const struct painter *painter;
        const struct play_mode *mode; /* NULL for the game as it comes. */
        bool is_current;              /* It starts from the options that the room has now. */
    } offers[ROWS_MAX];
    struct menu menu;
    int level; /* Of the bots. */
    enum room_menu_purpose purpose;
};

/* An older server lacks the options or the preset that a newer mode is made of. */
static bool server_has_mode(const struct game_entry *game, const struct play_mode *mode)
{
    struct option_table table = catalog_options(game);
    struct settings settings = {0};
    struct options options;
    settings_put_words(&settings, mode->settings ? mode->settings : "");
    bool parses = options_parse(table, &settings, &options, NULL);
    settings_free(&settings);
    options_free(&options);
    return parses && (!mode->preset || catalog_preset(game, mode->preset) >= 0) &&
           (!mode->level_option || option_find(table, mode->level_option, NULL) >= 0);
}

/* A series goes on from one game to the next, and a game in real time seats the whole party. */
static void carry_party_over(const struct client_session *session, const struct game_entry *game,
                             struct settings *settings)
{
    struct option_table table = catalog_options(game);
    char number[OPTION_TEXT_SIZE];
    text_format(number, sizeof number, "%d", session_party(session)->first_to);
    if (session_party(session)->first_to && option_find(table, FIRST_TO_OPTION, NULL) >= 0)
        settings_put(settings, FIRST_TO_OPTION, number, NULL);
    int people = 1 + companions_find(session->link).count;
    int seats = option_find(table, SNAKE_SEATS_OPTION, NULL);
    if (game->pace == PACE_TICKS && seats >= 0 && people > 1) {
        text_format(number, sizeof number, "%d", (int)MIN_OF(people, table.specs[seats].max));
        settings_put(settings, SNAKE_SEATS_OPTION, number, NULL);
    }
}

static void keep_settings(const struct client_session *session, struct settings *settings)
{
    settings_put_words(settings, session_party(session)->settings);
    if (session->typed_map[0] && session_owns_room(session))
        settings_put(settings, "map", session->typed_map, NULL);
}

static void choose(struct room_menu *rooms)
{
    static const struct play_mode plain = {.form = true};
    struct client_session *session = rooms->screen.session;
    const struct offer *offer = &rooms->offers[rooms->menu.selected];
    const struct play_mode *mode = offer->mode ? offer->mode : &plain;
    const struct game_entry *game = catalog_find(&session->catalog, offer->painter->game);
    bool quick = rooms->purpose == ROOM_MENU_QUICK;
    struct join join = {.mode = quick ? JOIN_QUICK : JOIN_NEW, .seats = mode->seats};
    bool shows_form = mode->form && !quick;
    /* A form applies the preset itself. */
    int preset = shows_form ? -1 : catalog_preset(game, mode->preset);
    text_copy(join.game, sizeof join.game, game->name);
    text_copy(join.bots, sizeof join.bots, mode->bots ? bot_levels[rooms->level] : "");
    settings_put_words(&join.settings, preset >= 0 ? game->presets[preset].settings : "");
    settings_put_words(&join.settings, mode->settings ? mode->settings : "");
    if (offer->is_current)
        keep_settings(session, &join.settings);
    else if (rooms->purpose == ROOM_MENU_CHANGE)
        carry_party_over(session, game, &join.settings);

    screen_close(&rooms->screen);
    if (mode->level_option)
        level_list_open(session, &join);
    else if (shows_form)
        option_form_open(session, &join, mode->preset);
    else
        game_choice_play(session, &join);
    settings_free(&join.settings);
}

/* A game is also chosen by the first letter of its title. */
static bool select_by_letter(struct room_menu *rooms, int key)
{
    for (int i = 0; i < rooms->menu.count; i++) {
        const struct offer *offer = &rooms->offers[i];
        if (!offer->is_current && tolower((unsigned char)offer->painter->title[0]) == key) {
            rooms->menu.selected = i;
            return true;
        }
    }
    return false;
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct room_menu *rooms = (struct room_menu *)screen;
    const struct play_mode *mode = rooms->offers[rooms->menu.selected].mode;
    if (select_by_letter(rooms, input->key) || menu_input(&rooms->menu, input) == MENU_CHOSEN)
        choose(rooms);
    else if (input_is_back(input))
        screen_close(screen);
    else if (mode && mode->bots)
        rooms->level = menu_cycle(rooms->level, menu_sideways(input), BOT_LEVEL_COUNT);
}

static void draw_offer(void *context, struct menu_row row)
{
    const struct room_menu *rooms = context;
    const struct offer *offer = &rooms->offers[row.index];
    if (!offer->mode) {
        draw_text(row.line, style_with(row.text, EFFECT_BOLD), "%s",
                  offer->is_current ? "This game as it is now, with other options"
                                    : offer->painter->title);
        return;
    }
    /* Quick match lists no world, so a world's mode with players stands as a game of its own. */
    if (offer->mode->has_players && rooms->purpose == ROOM_MENU_QUICK) {
        draw_text(row.line, style_with(row.text, EFFECT_BOLD), "%s", offer->mode->label);
        return;
    }
    draw_text(area_take_left(&row.line, LABEL_WIDTH), row.text, "  %s", offer->mode->label);
    if (offer->mode->bots)
        menu_draw_choice(row, bot_levels[rooms->level]);
}

static void draw(struct screen *screen, struct area area)
{
    struct room_menu *rooms = (struct room_menu *)screen;
    const struct offer *offer = &rooms->offers[rooms->menu.selected];
    struct hints hints = {{{"↑↓", "choose"}, {"Enter", "open"}}, 2};
    if (offer->mode && offer->mode->bots)
        hints_add(&hints, "←→", "difficulty");
    hints_add(&hints, "Esc", "back");
    static const char *const titles[] = {"New room", "Quick match", "Change the game"};
    struct area body = chrome_draw(area, titles[rooms->purpose], NULL, &hints);
    struct area inside =
        draw_panel(body, (struct size){MENU_WIDTH, rooms->menu.count + HELP_ROWS + 1},
                   style_of(ROLE_FRAME), "Which game?");
    struct area help = area_take_bottom(&inside, HELP_ROWS);
    area_take_bottom(&inside, 1);
    menu_draw(&rooms->menu, inside, draw_offer, rooms);
    draw_wrapped(&help, style_of(ROLE_FAINT),
                 offer->mode ? offer->mode->help : offer->painter->summary);
}

static void add_offer(struct room_menu *rooms, struct offer offer)
{
    if (rooms->menu.count < ROWS_MAX)
        rooms->offers[rooms->menu.count++] = offer;
}

static bool suits(enum room_menu_purpose purpose, const struct play_mode *mode)
{
    if (purpose == ROOM_MENU_QUICK)
        return !mode->bots && !mode->level_option && mode->seats <= 1;
    return purpose == ROOM_MENU_NEW || mode->seats <= 1;
}

void room_menu_open(struct client_session *session, enum room_menu_purpose purpose)
{
    static const struct screen_type type = {draw, take_input};
    struct room_menu *rooms = screen_open(session->screen.app, &type, sizeof *rooms);
    rooms->purpose = purpose;
    rooms->level = BOT_LEVEL_NORMAL;
    const struct entered *room = link_mirror(session->link)->entered;
    const struct painter *current = room ? painter_find(room->schema.game, NULL) : NULL;
    if (current && catalog_find(&session->catalog, current->game))
        add_offer(rooms, (struct offer){current, .is_current = true});
    for (int i = 0; i < session->catalog.count; i++) {
        const struct game_entry *game = &session->catalog.games[i];
        const struct painter *painter = painter_find(game->name, NULL);
        if (!painter)
            continue;
        bool needs_players = purpose == ROOM_MENU_QUICK && game->pace == PACE_FREE;
        if (!needs_players)
            add_offer(rooms, (struct offer){painter, NULL});
        for (const struct play_mode *mode = painter->room_modes; mode && mode->name; mode++) {
            if (server_has_mode(game, mode) && suits(purpose, mode) &&
                (mode->has_players || !needs_players))
                add_offer(rooms, (struct offer){painter, mode});
        }
    }
    if (rooms->menu.count == 0) {
        screen_close(&rooms->screen);
        dialog_tell(session->screen.app, "Sorry",
                    "this server has no game that this version knows");
    }
}
