/* The command line of terrarium-server, which either serves or sends an admin command. */
#include <stdlib.h>
#include <unistd.h>

#include "base/cli.h"
#include "base/file.h"
#include "base/number.h"
#include "host/operate/admin.h"
#include "host/rooms/room_options.h"
#include "host/serve.h"

enum flag { LISTEN, WEB, DATA, CONFIG, GAME, SEED, SET, OPTION, ATTACHED, PRIVATE, BRANCH, STEP };

static const struct cli_flag flags[] = {
    [LISTEN] = {LISTEN, "listen", "ADDR",
                "where to listen (default 127.0.0.1:7412); 0.0.0.0 or\n"
                "[::] lets other machines in; port 0 picks a free port"},
    [WEB] = {WEB, "web", NULL, "also serve a page on that port, to play in a browser"},
    [DATA] = {DATA, "data", "DIR",
              "where to keep the database and certificate\n"
              "(default ~/.local/share/terrarium)"},
    [CONFIG] = {CONFIG, "config", "FILE", "an INI file of the keys below; flags override it"},
    [GAME] = {GAME, "game", "GAME", "the game in the standing room, main"},
    [SEED] = {SEED, "seed", "N", "its first match's seed; each rematch takes the next"},
    [SET] = {SET, "set", "KEY=VALUE", "set one of that game's options"},
    [OPTION] = {OPTION, "option", "KEY=VALUE", "set a configuration key"},
    [ATTACHED] = {ATTACHED, "attached", NULL, "stop when standard input ends"},
    [PRIVATE] = {PRIVATE, "private", NULL, "one local game: attached, quiet, no TLS or console"},
    [BRANCH] = {BRANCH, "branch", "FILE", "start the standing room from a replay"},
    [STEP] = {STEP, "step", "N", "the step of that replay to start from (default 0)"},
};

/* Flags are gathered first and applied after the file, wherever --config stands among them. */
struct arguments {
    struct given {
        enum flag flag;
        const char *value;
    } * given;
    size_t count, capacity;
    const char *config_path;
};

static bool take_flag(void *context, int id, const char *value, struct failure *why)
{
    (void)why;
    struct arguments *arguments = context;
    if (id == CONFIG)
        arguments->config_path = value;
    arguments->given = memory_reserve(arguments->given, &arguments->capacity, arguments->count + 1,
                                      sizeof *arguments->given);
    arguments->given[arguments->count++] = (struct given){(enum flag)id, value};
    return true;
}

static void print_more_help(FILE *out)
{
    admin_print_help(out);
    config_print_help(out);
    games_print_help(out);
    fputs("\nHunt also takes move_clock=30: the seconds for a move when several people\n"
          "play, after which a bot makes it. 0 turns the clock off. Snake and a\n"
          "safari take bot_time=0: the milliseconds that each step waits for a bot. All\n"
          "three take first_to=0: the wins that decide a series of matches.\n",
          out);
}

static const struct cli cli = {
    .program = "terrarium-server",
    .usage = "Usage: terrarium-server [OPTION]...\n"
             "  or:  terrarium-server [--data DIR | --config FILE] admin COMMAND [ARGUMENT]\n"
             "Host Terrarium games, or manage a server that is running.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = print_more_help,
    .examples = "  terrarium-server                          Hunt, for this machine only\n"
                "  terrarium-server --listen 0.0.0.0         let other machines join\n"
                "  terrarium-server --listen 0.0.0.0 --web   and phones, by a link\n"
                "  terrarium-server --game snake --set players=4\n"
                "  terrarium-server admin status\n",
    .take = take_flag,
};

static bool set_key(struct config *config, const char *assignment, struct failure *why)
{
    size_t length = strcspn(assignment, "=");
    if (!assignment[length])
        return failure_set(why, "--option takes KEY=VALUE, such as rooms=100");
    char key[NAME_SIZE];
    text_clean(key, sizeof key, (struct slice){(const uint8_t *)assignment, length});
    return config_set(config, key, assignment + length + 1, why);
}

static bool apply_flag(struct config *config, struct given given, struct failure *why)
{
    switch (given.flag) {
    case CONFIG:
    case SET: /* These two are read before the others. */
        return true;
    case WEB:
        config->web = true;
        return true;
    case OPTION:
        return set_key(config, given.value, why);
    case PRIVATE:
        config->private_server = true;
        config->log_level = LOG_ERROR;
        config->attached = true;
        return true;
    case ATTACHED:
        config->attached = true;
        return true;
    case BRANCH:
        config->branch_path = given.value;
        return true;
    case STEP:
        return number_parse("--step", given.value, 0, VIEW_VALUE_MAX, &config->branch_step, why);
    default:
        return config_set(config, flags[given.flag].name, given.value, why);
    }
}

/* If --game names another game than the file does, the file's options no longer apply. */
static void forget_settings_of_other_game(struct config *config, const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->given[i].flag == GAME &&
            game_find(arguments->given[i].value, NULL) != config->game)
            settings_free(&config->settings);
    }
}

/* The options are first parsed alone, so that a mistake in one is not blamed on the map's file. */
static bool check_standing_room(const struct config *config, struct failure *why)
{
    const struct game *game = game_for_settings(config->game, &config->settings);
    struct options options;
    if (!room_options_parse(game, &config->settings, &options, why))
        return false;
    options_free(&options);
    return room_options_check(game, &config->settings, why) ||
           settings_blame_map(&config->settings, why);
}

/* Reads the file, and then lets the options of --set replace the file's. */
static bool read_file_and_options(struct config *config, const struct arguments *arguments,
                                  struct failure *why)
{
    struct settings overrides = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < arguments->count; i++) {
        if (arguments->given[i].flag == SET)
            ok = settings_put_argument(&overrides, arguments->given[i].value, why);
    }
    if (ok && arguments->config_path)
        ok = config_read(config, arguments->config_path, &overrides, why);
    forget_settings_of_other_game(config, arguments);
    settings_put_all(&config->settings, &overrides);
    settings_free(&overrides);
    return ok;
}

static bool configure(struct config *config, const struct arguments *arguments, struct failure *why)
{
    const char *password = getenv("TERRARIUM_PASSWORD");
    if (!read_file_and_options(config, arguments, why))
        return false;
    if (password && password[0] && !config_set(config, "password", password, why))
        return failure_prefix(why, "TERRARIUM_PASSWORD: ");
    for (size_t i = 0; i < arguments->count; i++) {
        if (!apply_flag(config, arguments->given[i], why))
            return false;
    }
    return config_finish(config, why) && check_standing_room(config, why);
}

static int administer(const struct config *config, char **words, int count)
{
    if (count == 0)
        cli_usage_error(&cli, "admin needs a command, such as status");
    bool is_backup = count > 1 && text_is_word(words[0], "backup");
    if (is_backup && file_is_stdout(words[1]))
        cli_usage_error(&cli, "the server writes a backup itself, so name a file in place of -");
    struct bytes argument = {0};
    /* The server has its own working directory, so it needs an absolute path. */
    if (is_backup && words[1][0] != '/') {
        char *here = getcwd(NULL, 0);
        bytes_printf(&argument, "%s/", here ? here : ".");
        free(here);
    }
    for (int i = 1; i < count; i++)
        bytes_printf(&argument, "%s%s", i > 1 ? " " : "", words[i]);
    struct failure why;
    if (!admin_check_usage(words[0], bytes_text(&argument), &why))
        cli_usage_error(&cli, "%s", why.text);

    struct bytes request = {0};
    struct bytes reply = {0};
    bool succeeded = false;
    bytes_printf(&request, "%s %s", words[0], bytes_text(&argument));
    bool answered =
        admin_send(config->admin_socket, bytes_text(&request), &reply, &succeeded, &why);
    int status = EXIT_SUCCESS;
    if (succeeded)
        fputs(bytes_text(&reply), stdout);
    else
        status = cli_fail(&cli, "%s", answered ? bytes_text(&reply) : why.text);
    bytes_free(&argument);
    bytes_free(&request);
    bytes_free(&reply);
    return cli_finish(&cli, status);
}

int main(int argc, char **argv)
{
    struct arguments arguments = {0};
    int first = cli_parse(&cli, argc, argv, &arguments);
    bool is_admin = first < argc && text_is_word(argv[first], "admin");
    if (first < argc && !is_admin)
        cli_usage_error(&cli, "unexpected argument '%s'; an address goes after --listen",
                        argv[first]);

    struct config config;
    struct failure why;
    config_defaults(&config);
    if (!configure(&config, &arguments, &why))
        cli_usage_error(&cli, "%s", why.text);
    free(arguments.given);
    log_set_level(config.log_level);

    int status = EXIT_SUCCESS;
    if (is_admin)
        status = administer(&config, argv + first + 1, argc - first - 1);
    else if (!serve(&config, &why))
        status = cli_fail(&cli, "%s", why.text);
    config_free(&config);
    return status;
}
