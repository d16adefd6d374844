/* The server's configuration file. Keys under [game] are options of the standing room's game. Any
 * other section is only a heading for the reader. */
#include "host/config.h"

#include "base/ini.h"
#include "host/rooms/room_options.h"

struct reading {
    struct config *config;
    int option_lines[SETTINGS_MAX]; /* The line that set each of config->settings. */
};

static bool take_option(struct reading *reading, const struct ini_entry *entry, struct failure *why)
{
    struct settings *settings = &reading->config->settings;
    if (!settings_put_local(settings, entry->key, entry->value, why))
        return false;
    reading->option_lines[settings_find(settings, entry->key)] = entry->line_number;
    return true;
}

/* These values are valid, but a host who did not mean them would not otherwise find out. */
static void warn_of_doubts(const struct ini_entry *entry)
{
    const char *value = entry->value;
    if (!text_is_word(entry->key, "password")) {
        if (strchr(value, '$'))
            ini_warn(entry, "$ is taken as it is, not as a variable; ~/ stands for the home");
        return;
    }
    if (strstr(value, "\u00a0"))
        ini_warn(entry, "the password holds a no-break space, not a plain one");
    if (entry->quoting == INI_UNQUOTED && (value[0] == '#' || value[0] == ';'))
        ini_warn(entry, "all that follows the = is the password, though it looks like a comment");
    else if (entry->comment[0])
        ini_warn(entry, "the password ends at the # or ;, unless you put it in double quotes");
}

static bool is_game_option(const char *key)
{
    struct option_spec specs[OPTIONS_MAX];
    for (const struct game *const *game = games; *game; game++) {
        if (option_find(room_options_table(*game, specs), key, NULL) >= 0)
            return true;
    }
    return false;
}

static bool take_entry(void *context, const struct ini_entry *entry, struct failure *why)
{
    struct reading *reading = context;
    const char *key = entry->key;
    if (entry->quoting == INI_OPEN_QUOTE)
        return failure_set(why, "the value's closing quote is missing");
    warn_of_doubts(entry);
    bool is_under_game = text_is_word(entry->section, "game");
    if (!config_has_key(key) && is_under_game)
        return take_option(reading, entry, why);
    if (!config_has_key(key) && is_game_option(key))
        return failure_set(why, "%s is a game's option, so it belongs under [game]", key);
    if (is_under_game && !text_is_word(key, "game") && !text_is_word(key, "seed"))
        return failure_set(why, "%s is the server's key, so it belongs outside [game]", key);
    return config_set(reading->config, key, entry->value, why);
}

/* The options are checked last, because the `game` key may come after them. */
static bool check_options(const struct reading *reading, const char *path,
                          const struct settings *overrides, struct failure *why)
{
    const struct config *config = reading->config;
    const struct game *game = game_for_settings(config->game, &config->settings);
    game = game_for_settings(game, overrides);
    for (int i = 0; i < config->settings.count; i++) {
        struct settings one = {{config->settings.items[i]}, 1};
        struct options options;
        if (!room_options_parse(game, &one, &options, why))
            return failure_prefix(why, "%s, line %d: ", path, reading->option_lines[i]);
        options_free(&options);
    }
    return true;
}

bool config_read(struct config *config, const char *path, const struct settings *overrides,
                 struct failure *why)
{
    struct reading reading = {config};
    return ini_read(path, take_entry, &reading, why) &&
           check_options(&reading, path, overrides, why);
}
