/* terrarium: the terminal client. */
#include <stdlib.h>

#include "base/cli.h"
#include "tui/entries.h"
#include "tui/painter.h"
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
     "with play: give the other seats to easy, normal or\nhard bots, a strategy by name, or "
     "exec:COMMAND"},
    {FLAG_TLS, "tls", NULL, "encrypt even to this machine"},
    {FLAG_GUEST, "guest", NULL, "claim no name, and play unranked"},
    {FLAG_RESTRICTED, "restricted", NULL,
     "for ssh guests: reach no file, no command and no\nserver but the one named here"},
};

struct command_line {
    struct request request;
    const char *settings[SETTINGS_MAX]; /* Read once it is known whether files may be. */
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
    struct request *request = &line->request;
    switch ((enum flag)id) {
    case FLAG_NAME:
        request->flags.name = line->name;
        return name_parse("a name", slice_of_text(argument), line->name, why);
    case FLAG_ROOM:
        if (!name_parse("a room name", slice_of_text(argument), line->room, why))
            return false;
        request->join.room = slice_of_text(line->room);
        return true;
    case FLAG_ROOM_PASSWORD:
        request->join.password = slice_of_text(argument);
        return strlen(argument) <= PASSWORD_MAX ||
               failure_set(why, "a password has at most %d bytes", PASSWORD_MAX);
    case FLAG_SIDE:
        return take_word("side", argument, request->join.side, why);
    case FLAG_GAME:
        return take_word("game", argument, request->join.game, why);
    case FLAG_SET:
        if (line->setting_count == SETTINGS_MAX)
            return failure_set(why, "at most %d options can be set", SETTINGS_MAX);
        line->settings[line->setting_count++] = argument;
        return true;
    case FLAG_SEED:
        request->join.has_seed = true;
        return number_parse("--seed", argument, 0, INT64_MAX, &request->join.seed, why);
    case FLAG_MODE:
        request->mode = argument;
        return true;
    case FLAG_BOT:
        request->bot = argument;
        return true;
    default:
        request->flags.tls |= id == FLAG_TLS;
        request->flags.guest |= id == FLAG_GUEST;
        request->flags.restricted |= id == FLAG_RESTRICTED;
        return true;
    }
}

static void print_modes(FILE *out)
{
    fprintf(out, "\nGames and their modes:\n");
    for (const struct painter *const *painter = painters; *painter; painter++) {
        fprintf(out, "  %-24s", (*painter)->game);
        for (const struct play_mode *mode = (*painter)->modes; mode->name; mode++)
            fprintf(out, "%s%s", mode->name, mode[1].name ? ", " : "\n");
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
             "HOST:PORT or [V6]:PORT (default: 127.0.0.1:7412). A server's password is asked\n"
             "for, or taken from TERRARIUM_PASSWORD.\n",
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

static const struct subcommand *find_subcommand(const char *name)
{
    struct nearest_word nearest = {.typed = name};
    for (const struct subcommand *each = subcommands; each->name; each++) {
        if (text_is_word(name, each->name))
            return each;
        nearest_word_offer(&nearest, each->name);
    }
    if (painter_find(name, NULL))
        cli_usage_error(&cli, "there is no command '%s'; try 'terrarium play %s'", name, name);
    cli_usage_error(&cli, "there is no command '%s'; the nearest is '%s'", name, nearest.best);
}

static void read_settings(struct command_line *line)
{
    struct failure why;
    if (line->setting_count > 0 && line->request.flags.restricted)
        cli_usage_error(&cli, "--set can read a file, so --restricted does not allow it");
    for (int i = 0; i < line->setting_count; i++) {
        if (!settings_put_argument(&line->request.join.settings, line->settings[i], &why))
            cli_usage_error(&cli, "%s", why.text);
    }
}

/* NULL for the start menu. Exits on wrong usage. */
static const struct subcommand *read_arguments(struct command_line *line, int count, char **words)
{
    struct request *request = &line->request;
    read_settings(line);
    if (count == 0 && request_describes_a_match(request))
        cli_usage_error(&cli, "those flags need a command, such as 'play hunt' or 'join'");
    if (count == 0 && !request->flags.restricted)
        return NULL;
    const struct subcommand *subcommand = find_subcommand(count ? words[0] : "lobby");
    if (request->flags.restricted && !subcommand->for_guests)
        cli_usage_error(&cli, "--restricted does not allow '%s'", subcommand->name);
    if (count > 2)
        cli_usage_error(&cli, "'%s' is one argument too many", words[2]);
    if (count < 2 && subcommand->operand)
        cli_usage_error(&cli, "%s needs a %s", subcommand->name, subcommand->operand);
    request->operand = count == 2 ? words[1] : NULL;
    struct failure why;
    if (subcommand->check && !subcommand->check(request, &why))
        cli_usage_error(&cli, "%s", why.text);
    return subcommand;
}

static int run(const struct subcommand *subcommand, const struct request *request)
{
    struct app app;
    struct failure why;
    if (!app_open(&app, request->flags, &why))
        return cli_fail(&cli, "%s", why.text);
    if (!subcommand)
        start_menu_open(&app);
    else if (!subcommand->start(&app, request, &why))
        app_fail(&app, EXIT_FAILURE, why.text);
    return app_run(&app);
}

int main(int argc, char **argv)
{
    struct command_line line = {0};
    int first = cli_parse(&cli, argc, argv, &line);
    int status = run(read_arguments(&line, argc - first, argv + first), &line.request);
    settings_free(&line.request.join.settings);
    return status;
}
