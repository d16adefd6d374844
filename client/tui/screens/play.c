#include "tui/screens/play.h"

#include <strings.h>

#include "base/choices.h"
#include "io/bot_program.h"
#include "tui/match/match_screen.h"
#include "tui/screens/help.h"
#include "tui/screens/level_list.h"
#include "tui/screens/option_form.h"
#include "tui/widgets/menu.h"

#define EXEC_PREFIX "exec:"

enum { KEYBOARD_SEATS = 2, MENU_WIDTH = 48, LABEL_WIDTH = 28 };

struct mode_menu {
    struct screen screen;
    const struct painter *painter;
    struct menu menu;
    int level;
};

static void open_form(struct client_session *session)
{
    const struct play_mode *mode = session->plan.context;
    session->joining = false; /* The form sends the join when it is done. */
    option_form_open(session, &session->join, mode->preset);
}

static void open_levels(struct client_session *session)
{
    session->joining = false; /* The list sends the join once a level is chosen. */
    level_list_open(session, &session->join);
}

/* Only the server knows what a preset holds. The player's own settings override it. */
static void apply_preset(struct client_session *session)
{
    const struct play_mode *mode = session->plan.context;
    const struct game_entry *game = catalog_find(&session->catalog, session->join.game);
    int preset = game ? catalog_preset(game, mode->preset) : -1;
    struct settings settings = {0};
    settings_put_words(&settings, preset >= 0 ? game->presets[preset].settings : "");
    settings_put_all(&settings, &session->join.settings);
    settings_free(&session->join.settings);
    session->join.settings = settings;
}

/* Starts the game. The settings in `asked` override those of the mode. */
static void start(struct app *app, const struct painter *painter, const struct play_mode *mode,
                  const struct join *asked, struct bot_program bot, bool form)
{
    struct join join = *asked;
    join.mode = JOIN_NEW;
    join.seats = join.seats ? join.seats : mode->seats;
    join.settings.count = 0;
    text_copy(join.game, sizeof join.game, painter->game);
    settings_put_words(&join.settings, mode->settings ? mode->settings : "");
    settings_put_all(&join.settings, &asked->settings);
    struct session_plan plan = {SESSION_LOCAL, match_screen_open, .context = (void *)mode,
                                .bot = bot, .join = &join};
    if (mode->level_option && settings_find(&join.settings, mode->level_option) < 0)
        plan.on_ready = open_levels;
    else if (form || mode->preset)
        plan.on_ready = form ? open_form : apply_preset;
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
    bool wants_form = input->key == 'o';
    bool chosen = wants_form || menu_input(&modes->menu, input) == MENU_CHOSEN;
    const struct play_mode *mode = &modes->painter->modes[modes->menu.selected];
    if (chosen) {
        struct join join = {0};
        text_copy(join.bots, sizeof join.bots, mode->bots ? bot_levels[modes->level] : "");
        start(screen->app, modes->painter, mode, &join, (struct bot_program){0},
              wants_form || mode->form);
    } else if (input_is_back(input)) {
        screen_close(screen);
    } else if (input->control == CONTROL_HELP) {
        help_open_for_match(screen->app, modes->painter);
    } else if (mode->bots) {
        modes->level = menu_cycle(modes->level, menu_sideways(input), BOT_LEVEL_COUNT);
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

/* Returns the first mode with no preset, since a preset changes the defaults that --set amends. */
static const struct play_mode *plain_mode(const struct painter *painter)
{
    const struct play_mode *mode = painter->modes;
    while (mode->preset)
        mode++;
    return mode->name ? mode : painter->modes;
}

static const struct play_mode *find_mode(const struct painter *painter,
                                         const struct play_arguments *arguments,
                                         struct failure *why)
{
    if (arguments->bot && !bot_mode(painter)) {
        failure_set(why, "%s has no bots", painter->title);
        return NULL;
    }
    bool leaves_a_side = arguments->bot || arguments->join->side[0];
    if (!arguments->mode)
        return leaves_a_side && bot_mode(painter) ? bot_mode(painter) : plain_mode(painter);
    struct choices choices = {.typed = arguments->mode};
    for (const struct play_mode *mode = painter->modes; mode->name; mode++) {
        if (choices_offer(&choices, mode->name))
            return mode;
    }
    choices_refuse(&choices, "mode", why);
    return NULL;
}

/* Returns the COMMAND of "exec:COMMAND", or a web bot's address, or else NULL. */
static const char *command_of(const char *bot)
{
    bot = bot ? bot + strspn(bot, TEXT_SPACES) : NULL;
    if (bot && program_is_web_address(bot))
        return bot;
    bool is_command = bot && strncasecmp(bot, EXEC_PREFIX, strlen(EXEC_PREFIX)) == 0;
    return is_command ? bot + strlen(EXEC_PREFIX) : NULL;
}

/* The game that a world becomes with players is asked for by its title, by one of its modes, or by
 * giving the world both players and a bot. */
static const struct painter *find_painter(const struct play_arguments *arguments,
                                          struct failure *why)
{
    for (const struct painter *const *each = painters; *each; each++) {
        if ((*each)->with_players && text_is_word(arguments->game, (*each)->with_players->title))
            return (*each)->with_players;
    }
    const struct painter *painter = painter_find(arguments->game, why);
    const struct painter *other = painter ? painter->with_players : NULL;
    if (other && arguments->mode)
        return find_mode(other, arguments, NULL) ? other : painter;
    bool has_players = settings_are_above_zero(&arguments->join->settings, LIFE_SEATS_OPTION);
    return other && arguments->bot && has_players ? other : painter;
}

bool play_check(const struct play_arguments *arguments, struct failure *why)
{
    const char *command = command_of(arguments->bot);
    if (command && text_trim(slice_of_text(command)).size == 0)
        return failure_set(why, "exec: needs a command, as in --bot 'exec:python3 mybot.py'");
    if (arguments->start_time && !command)
        return failure_set(why,
                           "--start-time is for a program, as in --bot 'exec:python3 mybot.py'");
    const struct painter *painter = find_painter(arguments, why);
    return painter && find_mode(painter, arguments, why);
}

void play_start(struct app *app, const struct play_arguments *arguments)
{
    const struct painter *painter = find_painter(arguments, NULL);
    const struct play_mode *mode = find_mode(painter, arguments, NULL);
    struct join join = *arguments->join;
    bool has_options = join.settings.count > 0 || join.has_seed;
    if (painter->asks_mode && !has_options && !arguments->bot && !arguments->mode) {
        play_open_modes(app, painter);
        return;
    }

    /* If no mode was named, --set may add seats. The keyboard takes two, and bots the rest. */
    bool unnamed = !arguments->mode && !mode->bots && bot_mode(painter);
    const char *command = command_of(arguments->bot);
    bool wants_partner = mode->level_option && (arguments->bot || join.side[0]);
    if (unnamed || wants_partner) /* Otherwise the mode decides. */
        join.seats = unnamed ? KEYBOARD_SEATS : 1;
    int usual = wants_partner ? BOT_LEVEL_HARD : BOT_LEVEL_NORMAL; /* A puzzle needs a good one. */
    if (!command && (arguments->bot || mode->bots || unnamed || wants_partner))
        text_copy(join.bots, sizeof join.bots, arguments->bot ? arguments->bot : bot_levels[usual]);
    start(app, painter, mode, &join, (struct bot_program){command, arguments->start_time},
          mode->form && !has_options);
}
