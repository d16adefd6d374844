#include "tui/screens/play.h"

#include "tui/screens/help.h"
#include "tui/screens/option_form.h"
#include "tui/session.h"
#include "tui/widgets/menu.h"

#define EXEC_PREFIX "exec:"

enum { KEYBOARD_SEATS = 2, MENU_WIDTH = 48, LABEL_WIDTH = 28 };

struct mode_menu {
    struct screen screen;
    const struct painter *painter;
    struct menu menu;
    int level;
};

static void open_form(struct session *session, void *context)
{
    const struct play_mode *mode = context;
    option_form_open(session, session_take_join(session), mode->preset);
}

/* Only the server knows what a preset holds. The player's own settings come after it. */
static void apply_preset(struct session *session, void *context)
{
    const struct play_mode *mode = context;
    const struct join *asked = session_take_join(session);
    const struct game_entry *game = session_game(session, asked->game);
    int preset = game ? session_preset(game, mode->preset) : -1;
    struct join join = *asked;
    join.settings = (struct settings){0};
    settings_put_words(&join.settings, preset >= 0 ? game->presets[preset].settings : "");
    settings_put_all(&join.settings, &asked->settings);
    session_join(session, &join);
    settings_free(&join.settings);
}

/* Completes `asked`, whose own settings come last and so count, and starts the game. */
static void start(struct app *app, const struct painter *painter, const struct play_mode *mode,
                  const struct join *asked, const char *bot_command, bool form)
{
    struct join join = *asked;
    join.mode = JOIN_NEW;
    join.seats = join.seats ? join.seats : mode->seats;
    join.settings.count = 0;
    text_copy(join.game, sizeof join.game, painter->game);
    settings_put_words(&join.settings, mode->settings ? mode->settings : "");
    settings_put_all(&join.settings, &asked->settings);
    struct session_plan plan = {SESSION_LOCAL, .bot_command = bot_command, .context = (void *)mode,
                                .join = &join};
    if (form || mode->preset)
        plan.ready = form ? open_form : apply_preset;
    session_open(app, &plan);
    settings_free(&join.settings);
}

/* The menu */

static void draw_mode(void *context, struct menu_row row)
{
    const struct mode_menu *modes = context;
    const struct play_mode *mode = &modes->painter->modes[row.index];
    draw_text(area_take_left(&row.line, mode->bots ? LABEL_WIDTH : row.line.width), row.text, "%s",
              mode->label);
    if (mode->bots)
        menu_draw_choice(row, bot_levels[modes->level]);
}

static void draw(struct screen *screen, struct area area)
{
    struct mode_menu *modes = (struct mode_menu *)screen;
    const struct play_mode *mode = &modes->painter->modes[modes->menu.selected];
    struct hints hints = {{{"Enter", "play"}, {"o", "options first"}}, 2};
    if (mode->bots)
        hints_add(&hints, "←→", "difficulty");
    hints_add_control(&hints, CONTROL_HELP, "rules");
    hints_add(&hints, "Esc", "back");
    struct area body = chrome_draw(area, modes->painter->title, modes->painter->summary, &hints);
    struct area inside = draw_panel(body, (struct size){MENU_WIDTH, modes->menu.count + 3},
                                    style_of(ROLE_FRAME), "How do you want to play?");
    struct area help = area_take_bottom(&inside, 2);
    area_take_bottom(&inside, 1);
    menu_draw(&modes->menu, inside, draw_mode, modes);
    draw_wrapped(&help, style_of(ROLE_FAINT), mode->help ? mode->help : "");
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct mode_menu *modes = (struct mode_menu *)screen;
    bool wants_form = input->key == 'o' || input->key == 'O';
    bool chosen = wants_form || menu_input(&modes->menu, input) == MENU_CHOSEN;
    const struct play_mode *mode = &modes->painter->modes[modes->menu.selected];
    if (chosen) {
        struct join join = {0};
        text_copy(join.bots, sizeof join.bots, mode->bots ? bot_levels[modes->level] : "");
        start(screen->app, modes->painter, mode, &join, NULL, wants_form || mode->form);
    } else if (input_is_back(input)) {
        screen_close(screen);
    } else if (input->control == CONTROL_HELP) {
        help_open_for_match(screen->app, modes->painter);
    } else if (mode->bots) {
        modes->level = (modes->level + menu_sideways(input) + BOT_LEVEL_COUNT) % BOT_LEVEL_COUNT;
    }
}

void play_open_modes(struct app *app, const struct painter *painter)
{
    static const struct screen_type type = {draw, take_input};
    struct mode_menu *modes = screen_open(app, &type, sizeof *modes);
    modes->painter = painter;
    modes->level = BOT_LEVEL_NORMAL;
    while (painter->modes[modes->menu.count].name)
        modes->menu.count++;
}

/* The command line */

static const struct play_mode *bot_mode(const struct painter *painter)
{
    const struct play_mode *mode = painter->modes;
    while (mode->name && !mode->bots)
        mode++;
    return mode->name ? mode : NULL;
}

/* A preset would change the defaults that --set starts from. */
static const struct play_mode *plain_mode(const struct painter *painter)
{
    const struct play_mode *mode = painter->modes;
    while (mode->preset)
        mode++;
    return mode;
}

static const struct play_mode *find_mode(const struct painter *painter,
                                         const struct request *request, struct failure *why)
{
    if (request->bot && !bot_mode(painter)) {
        failure_set(why, "%s has no bots", painter->title);
        return NULL;
    }
    bool leaves_a_side = request->bot || request->join.side[0];
    if (!request->mode)
        return leaves_a_side && bot_mode(painter) ? bot_mode(painter) : plain_mode(painter);
    struct bytes known = {0};
    const struct play_mode *mode = painter->modes;
    for (; mode->name && !text_is_word(request->mode, mode->name); mode++)
        bytes_printf(&known, "%s%s", mode == painter->modes ? "" : ", ", mode->name);
    if (!mode->name)
        failure_set(why, "%s has no mode '%s'; its modes are %s", painter->title, request->mode,
                    bytes_text(&known));
    bytes_free(&known);
    return mode->name ? mode : NULL;
}

static const char *command_of(const char *bot)
{
    bool is_command = bot && strncmp(bot, EXEC_PREFIX, strlen(EXEC_PREFIX)) == 0;
    return is_command ? bot + strlen(EXEC_PREFIX) : NULL;
}

bool play_check(struct request *request, struct failure *why)
{
    const char *command = command_of(request->bot);
    if (command && text_trim(slice_of_text(command)).size == 0)
        return failure_set(why, "exec: needs a command, as in --bot 'exec:python3 mybot.py'");
    const struct painter *painter = painter_find(request->operand, why);
    return painter && find_mode(painter, request, why);
}

bool play_start(struct app *app, const struct request *request, struct failure *why)
{
    const struct painter *painter = painter_find(request->operand, why);
    const struct play_mode *mode = find_mode(painter, request, why);
    struct join join = request->join;
    bool has_options = join.settings.count > 0 || join.has_seed;
    if (painter->asks_mode && !has_options && !request->bot && !request->mode) {
        play_open_modes(app, painter);
        return true;
    }

    /* With no mode named, --set may add seats: the keyboard takes two, and bots the rest. */
    bool unnamed = !request->mode && !mode->bots && bot_mode(painter);
    const char *command = command_of(request->bot);
    join.seats = unnamed ? KEYBOARD_SEATS : 0;
    if (!command && (request->bot || mode->bots || unnamed))
        text_copy(join.bots, sizeof join.bots,
                  request->bot ? request->bot : bot_levels[BOT_LEVEL_NORMAL]);
    start(app, painter, mode, &join, command, mode->form && !has_options);
    return true;
}
