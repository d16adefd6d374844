/* terrarium: the terminal client. */
#include <stdlib.h>

#include "base/choices.h"
#include "base/cli.h"
#include "io/bot_program.h"
#include "io/invitation.h"
#include "tui/editor/editor.h"
#include "tui/match/match_screen.h"
#include "tui/replay/viewer.h"
#include "tui/screens/lobby.h"
#include "tui/screens/play.h"
#include "tui/screens/start_menu.h"

enum flag {
    FLAG_NAME,
    FLAG_ROOM,
    FLAG_ROOM_PASSWORD,
    FLAG_SIDE,
    FLAG_GAME,
    FLAG_SET,
    FLAG_SEED,
    FLAG_MODE,
    FLAG_BOT,
    FLAG_START_TIME,
    FLAG_TLS,
    FLAG_GUEST,
    FLAG_RESTRICTED,
};

static const struct cli_flag flags[] = {
    {FLAG_NAME, "name", "NAME",
     "play under this name (default: as in the settings,\nor your login name)"},
    {FLAG_ROOM, "room", "ROOM", "join this room, or create it (default: main)"},
    {FLAG_ROOM_PASSWORD, "room-password", "TEXT",
     "the room's password, or the one to give a new room"},
    {FLAG_SIDE, "side", "SIDE", "in Hunt, steer the snakes or the scorpions"},
    {FLAG_GAME, "game", "GAME", "the game of a new room or map"},
    {FLAG_SET, "set", "KEY=VALUE",
     "set an option of the game; may be repeated\n(terrarium-server --help lists them)"},
    {FLAG_SEED, "seed", "N", "fix the luck, which makes the match unranked"},
    {FLAG_MODE, "mode", "MODE", "with play: one of the modes listed below"},
    {FLAG_BOT, "bot", "BOT",
     "with play: give the other seats to easy, normal or\nhard bots, a strategy by name, "
     "exec:COMMAND, or a\nBattlesnake at http://ADDRESS"},
    {FLAG_START_TIME, "start-time", "MS",
     "with --bot exec: the time that the program has for\nits first answer (default: 5000)"},
    {FLAG_TLS, "tls", NULL, "on this machine too, always encrypt, and pin the key"},
    {FLAG_GUEST, "guest", NULL, "claim no name, and play unranked"},
    {FLAG_RESTRICTED, "restricted", NULL,
     "for ssh guests: reach no file, no command and no\nserver but the one named here"},
};

struct command_line {
    struct app_flags flags;
    const char *operand; /* The word after the subcommand, or NULL. */
    struct join join;
    struct play_arguments play;
    const char *settings[SETTINGS_MAX]; /* They may name files, so they wait for --restricted. */
    int setting_count;
    char name[NAME_SIZE], room[NAME_SIZE];
};

static bool take_word(const char *what, const char *text, char word[WORD_SIZE], struct failure *why)
{
    struct slice trimmed = text_trim(slice_of_text(text));
    text_clean(word, WORD_SIZE, trimmed);
    return (trimmed.size > 0 && trimmed.size < WORD_SIZE) ||
           failure_set(why, "there is no %s '%s'", what, text);
}

static bool take_flag(void *context, int id, const char *argument, struct failure *why)
{
    struct command_line *line = context;
    switch ((enum flag)id) {
    case FLAG_NAME:
        line->flags.name = line->name;
        return name_parse("a name", slice_of_text(argument), line->name, why);
    case FLAG_ROOM:
        if (!name_parse("a room name", slice_of_text(argument), line->room, why))
            return false;
        line->join.room = slice_of_text(line->room);
        return true;
    case FLAG_ROOM_PASSWORD:
        line->join.password = slice_of_text(argument);
        return password_fits(argument, why);
    case FLAG_SIDE:
        return take_word("side", argument, line->join.side, why);
    case FLAG_GAME:
        return take_word("game", argument, line->join.game, why);
    case FLAG_SET:
        if (line->setting_count == SETTINGS_MAX)
            return failure_set(why, "at most %d options can be set", SETTINGS_MAX);
        line->settings[line->setting_count++] = argument;
        return true;
    case FLAG_SEED:
        line->join.has_seed = true;
        return number_parse("--seed", argument, 0, INT64_MAX, &line->join.seed, why);
    case FLAG_MODE:
        line->play.mode = argument;
        return true;
    case FLAG_BOT:
        line->play.bot = argument;
        return true;
    case FLAG_START_TIME:
        line->play.start_time = argument;
        return number_parse("--start-time", argument, 1, PROGRAM_TIME_MAX_MS, &(int64_t){0}, why);
    default:
        line->flags.tls |= id == FLAG_TLS;
        line->flags.guest |= id == FLAG_GUEST;
        line->flags.restricted |= id == FLAG_RESTRICTED;
        return true;
    }
}

static void print_modes(FILE *out)
{
    fprintf(out, "\nGames and their modes:\n");
    for (const struct painter *const *painter = painters; *painter; painter++) {
        for (const struct painter *each = *painter; each; each = each->with_players) {
            char name[NAME_SIZE];
            option_key(slice_of_text(each->title), name);
            int column = cli_start_help(out, name);
            for (const struct play_mode *mode = each->modes; mode->name; mode++) {
                char word[NAME_SIZE];
                text_format(word, sizeof word, "%s%s", mode->name, mode[1].name ? "," : "");
                column = cli_continue_help(out, column, word);
            }
            fputc('\n', out);
        }
    }
}

static const struct cli cli = {
    .program = "terrarium",
    .usage = "Usage: terrarium                      open the start menu\n"
             "       terrarium play GAME [OPTION]...\n"
             "       terrarium join [ADDR] [OPTION]...\n"
             "       terrarium watch [ADDR] [OPTION]...\n"
             "       terrarium lobby [ADDR] [OPTION]...\n"
             "       terrarium edit FILE [--game GAME]\n"
             "       terrarium replay FILE\n"
             "\n"
             "Play Hunt, Snake and Life in a terminal, alone or over a network. ADDR is HOST,\n"
             "HOST:PORT, [V6]:PORT or an invitation, terrarium://HOST:PORT/ROOM#FINGERPRINT\n"
             "(default: 127.0.0.1:7412). An invitation alone means join. A server's password\n"
             "is asked for, or taken from TERRARIUM_PASSWORD.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = print_modes,
    .examples = "  terrarium play hunt\n"
                "  terrarium play snake --bot hard\n"
                "  terrarium play hunt --bot 'exec:python3 mybot.py'\n"
                "  terrarium join example.org --name ana\n"
                "  terrarium join example.org --room duel --game snake --set wrap=off\n"
                "  terrarium edit maze.txt --game snake\n",
    .take = take_flag,
};

/* Each subcommand checks its usage first, and only then takes over the terminal. */

static void open_app(struct app *app, const struct command_line *line)
{
    struct failure why;
    if (!app_open(app, line->flags, &why))
        exit(cli_fail(&cli, "%s", why.text));
}

static bool describes_a_match(const struct command_line *line)
{
    const struct join *join = &line->join;
    return join->settings.count || join->has_seed || join->room.size || join->game[0] ||
           join->side[0] || join->password.size || line->play.bot || line->play.mode ||
           line->play.start_time;
}

static void start_play(struct app *app, struct command_line *line)
{
    struct failure why;
    line->play.game = line->operand;
    line->play.join = &line->join;
    if (!play_check(&line->play, &why))
        cli_usage_error(&cli, "%s", why.text);
    open_app(app, line);
    play_start(app, &line->play);
}

/* Sends the join, or opens the lobby if there is none. --room overrides an invitation's room. */
static void start_remote(struct app *app, const struct command_line *line, struct join *join)
{
    struct session_plan plan = {SESSION_REMOTE,
                                match_screen_open,
                                join ? NULL : lobby_open,
                                .on_left = join ? lobby_open : NULL,
                                .watching = join && join->watch,
                                .join = join};
    struct failure why;
    if (line->play.bot || line->play.mode)
        cli_usage_error(&cli, "--bot and --mode are for 'terrarium play'; in a room, press b to "
                              "add a bot");
    if (line->play.start_time)
        cli_usage_error(&cli, "--start-time is for 'terrarium play'");
    struct invitation invitation;
    if (!invitation_parse(line->operand ? line->operand : "", DEFAULT_PORT, &invitation, &why))
        cli_usage_error(&cli, "%s", why.text);
    plan.address = invitation.address;
    memcpy(plan.key, invitation.key, FINGERPRINT_SIZE);
    if (join && join->room.size == 0 && !text_is_word(invitation.room, STANDING_ROOM))
        join->room = slice_of_text(invitation.room);
    open_app(app, line);
    session_open(app, &plan);
}

static void start_join(struct app *app, struct command_line *line)
{
    start_remote(app, line, &line->join);
}

static void start_watch(struct app *app, struct command_line *line)
{
    line->join.watch = true;
    start_join(app, line);
}

static void start_lobby(struct app *app, struct command_line *line)
{
    if (describes_a_match(line))
        cli_usage_error(&cli, "the lobby takes no flags about a match; use 'terrarium join'");
    start_remote(app, line, NULL);
}

static void start_editor(struct app *app, struct command_line *line)
{
    struct failure why;
    if (!line->operand[0])
        cli_usage_error(&cli, "edit needs a FILE");
    const struct map_kind *kind = map_kind_find(line->join.game, &why);
    if (!kind && line->join.game[0])
        cli_usage_error(&cli, "%s", why.text);
    open_app(app, line);
    if (!editor_open(app, line->operand, kind, &why))
        app_fail(app, EXIT_FAILURE, why.text);
}

static void start_replay(struct app *app, struct command_line *line)
{
    struct failure why;
    open_app(app, line);
    if (!viewer_open_file(app, line->operand, &why))
        app_fail(app, EXIT_FAILURE, why.text);
}

static const struct subcommand {
    const char *name;
    void (*start)(struct app *app, struct command_line *line);
    const char *operand; /* The operand's name, if one must be given. */
    bool for_guests;     /* It is allowed with --restricted. */
} subcommands[] = {
    {"play", start_play, "GAME"},
    {"join", start_join, .for_guests = true},
    {"watch", start_watch, .for_guests = true},
    {"lobby", start_lobby, .for_guests = true},
    {"edit", start_editor, "FILE"},
    {"replay", start_replay, "FILE"},
};

static const struct subcommand *find_subcommand(const char *name)
{
    struct choices choices = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (choices_offer(&choices, subcommands[i].name))
            return &subcommands[i];
    }
    if (painter_find(name, NULL))
        cli_usage_error(&cli, "there is no command '%s'; try 'terrarium play %s'", name, name);
    struct failure why;
    choices_refuse(&choices, "command", &why);
    cli_usage_error(&cli, "%s", why.text);
}

/* Reads the words that are not flags, and opens the first screen. Exits on wrong usage. */
static void start(struct app *app, struct command_line *line, int count, char **words)
{
    struct failure why;
    if (line->setting_count > 0 && line->flags.restricted)
        cli_usage_error(&cli, "--set can read a file, so --restricted does not allow it");
    for (int i = 0; i < line->setting_count; i++) {
        if (!settings_put_argument(&line->join.settings, line->settings[i], &why))
            cli_usage_error(&cli, "%s", why.text);
    }
    if (count == 0 && describes_a_match(line))
        cli_usage_error(&cli, "those flags need a command, such as 'play hunt' or 'join'");
    if (count == 0 && !line->flags.restricted) {
        open_app(app, line);
        start_menu_open(app);
        return;
    }
    if (count == 1 && strstr(words[0], "://")) {
        line->operand = words[0];
        start_join(app, line);
        return;
    }
    const struct subcommand *subcommand = find_subcommand(count > 0 ? words[0] : "lobby");
    if (line->flags.restricted && !subcommand->for_guests)
        cli_usage_error(&cli, "--restricted does not allow '%s'", subcommand->name);
    if (count > 2)
        cli_usage_error(&cli, "'%s' is one argument too many", words[2]);
    if (count < 2 && subcommand->operand)
        cli_usage_error(&cli, "%s needs a %s", subcommand->name, subcommand->operand);
    line->operand = count == 2 ? words[1] : NULL;
    subcommand->start(app, line);
}

int main(int argc, char **argv)
{
    struct command_line line = {0};
    int first = cli_parse(&cli, argc, argv, &line);
    struct app app;
    start(&app, &line, argc - first, argv + first);
    settings_free(&line.join.settings);
    return app_run(&app);
}
