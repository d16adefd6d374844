#include "host/rooms/room_options.h"

#include <assert.h>

#include "base/game_facts.h"
#include "host/rooms/driver.h"
#include "proto/message.h"

/* Those that a room has follow its game's options, in this order. */
enum room_option { MOVE_CLOCK, DAILY, BOT_TIME, FIRST_TO, ROOM_OPTION_COUNT };

static const struct option_spec room_specs[ROOM_OPTION_COUNT] = {
    [MOVE_CLOCK] = {MOVE_CLOCK_OPTION, OPTION_NUMBER, 0, 3600, 30,
                    "seconds for a move when several people play; 0 for no limit",
                    .keeps_ranking = true},
    [DAILY] = {DAILY_OPTION, OPTION_SWITCH, 0, 1, 0, "play the server's board of the day, alone"},
    [BOT_TIME] = {BOT_TIME_OPTION, OPTION_NUMBER, 0, BOT_TIME_MAX_MS, 0,
                  "wait for a bot's move, in ms; 0 is off"},
    [FIRST_TO] = {FIRST_TO_OPTION, OPTION_NUMBER, 0, 99, 0, "wins that take a series; 0 is off",
                  .keeps_ranking = true},
};

static bool has_option(const struct game *game, enum room_option option)
{
    switch (option) {
    case MOVE_CLOCK:
        return driver_of(game)->takes_turns;
    case DAILY:
        return game->daily;
    case BOT_TIME:
        return driver_of(game)->is_real_time;
    default:
        return driver_of(game)->needs_players;
    }
}

/* 0 if a room of that game has no such option. */
static inline int64_t value_of(const struct game *game, const struct options *options,
                               enum room_option option)
{
    int index = game->options.count;
    for (enum room_option earlier = 0; earlier < option; earlier++)
        index += has_option(game, earlier);
    return has_option(game, option) ? options->values[index] : 0;
}

struct option_table room_options_table(const struct game *game,
                                       struct option_spec specs[OPTIONS_MAX])
{
    int count = game->options.count;
    assert(count <= game_options_max(game));
    memcpy(specs, game->options.specs, (size_t)count * sizeof *specs);
    for (enum room_option option = 0; option < ROOM_OPTION_COUNT; option++) {
        if (has_option(game, option))
            specs[count++] = room_specs[option];
    }
    return (struct option_table){specs, count};
}

int64_t room_options_move_clock_ms(const struct game *game, const struct options *options)
{
    return value_of(game, options, MOVE_CLOCK) * 1000;
}

bool room_options_want_daily(const struct game *game, const struct options *options)
{
    return value_of(game, options, DAILY);
}

int room_options_bot_time_ms(const struct game *game, const struct options *options)
{
    return (int)value_of(game, options, BOT_TIME);
}

int room_options_first_to(const struct game *game, const struct options *options)
{
    return (int)value_of(game, options, FIRST_TO);
}

bool room_options_parse(const struct game *game, const struct settings *settings,
                        struct options *options, struct failure *why)
{
    struct option_spec specs[OPTIONS_MAX];
    if (!options_parse(room_options_table(game, specs), settings, options, why))
        return false;
    if (!room_options_want_daily(game, options) || options_are_standard(game->options, options))
        return true;
    options_free(options);
    return failure_set(why, "the daily board has options of its own, so set no others");
}

bool room_options_check(const struct game *game, const struct settings *settings,
                        struct failure *why)
{
    struct options options;
    game = game_for_settings(game, settings);
    if (!room_options_parse(game, settings, &options, why))
        return false;
    void *state = game->create(&options, 0, HOST_ROOM, why);
    options_free(&options);
    if (!state)
        return false;
    game->destroy(state);
    return true;
}

/* Writes the options that differ from those in `usual`. */
static void spell_changes(struct option_table table, const struct options *usual,
                          const struct options *options, char *text, size_t size)
{
    const struct option_spec *specs = table.specs;
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; i < table.count; i++) {
        char number[OPTION_TEXT_SIZE];
        option_text(&specs[i], options->values[i], number);
        bool is_map = specs[i].type == OPTION_MAP;
        bool is_shown = is_map ? options->map && !strchr(options->map, '\n')
                               : options->values[i] != usual->values[i];
        const char *value = is_map ? options->map : number;
        if (is_shown && used + strlen(specs[i].name) + strlen(value) + sizeof " =" <= size)
            used += (size_t)snprintf(text + used, size - used, "%s%s=%s", used ? " " : "",
                                     specs[i].name, value);
    }
}

/* Returns the values that a preset's settings give, without any map. */
static struct options values_of(struct option_table table, const char *words)
{
    struct settings settings = {0};
    struct options parsed = {0}, options = {0};
    settings_put_words(&settings, words);
    if (options_parse(table, &settings, &parsed, NULL))
        memcpy(options.values, parsed.values, sizeof options.values);
    options_free(&parsed);
    settings_free(&settings);
    return options;
}

void room_options_spell(const struct game *game, const struct options *options, char *text,
                        size_t size)
{
    struct option_spec specs[OPTIONS_MAX];
    struct option_table table = room_options_table(game, specs);
    struct options defaults = values_of(table, "");
    spell_changes(table, &defaults, options, text, size);
}

/* Counts the options that a preset changes, or returns 0 unless `options` has them all. The seats
 * are left out, since a room fits those to its party. */
static int count_followed(struct option_table table, const struct options *preset,
                          const struct options *options)
{
    int count = 0;
    for (int i = 0; i < table.count; i++) {
        const struct option_spec *spec = &table.specs[i];
        if (preset->values[i] == spec->default_value || strcmp(spec->name, SNAKE_SEATS_OPTION) == 0)
            continue;
        if (preset->values[i] != options->values[i])
            return 0;
        count++;
    }
    return count;
}

void room_options_describe(const struct game *game, const struct options *options, char *text,
                           size_t size)
{
    struct option_spec specs[OPTIONS_MAX];
    struct option_table table = room_options_table(game, specs);
    struct options usual = values_of(table, "");
    const char *name = "";
    int most = 0;
    /* A safari has the presets of Life, whose name it goes by. */
    const struct game_preset *preset = game_find(game->schema->game, NULL)->presets;
    for (; preset && preset->name; preset++) {
        struct options given = values_of(table, preset->settings);
        int followed = count_followed(table, &given, options);
        if (followed > most) {
            most = followed;
            usual = given;
            name = text_is_word(game->title, preset->name) ? "" : preset->name;
        }
    }
    char changes[SETTINGS_TEXT_SIZE];
    spell_changes(table, &usual, options, changes, sizeof changes);
    text_format(text, size, "%s%s%s%s%s", game->title, name[0] ? ", " : "", name,
                changes[0] ? ": " : "", changes);
}

bool room_options_equal(const struct options *a, const struct options *b)
{
    return memcmp(a->values, b->values, sizeof a->values) == 0 &&
           strcmp(a->map ? a->map : "", b->map ? b->map : "") == 0;
}
