#include "base/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/choices.h"
#include "base/cli.h"
#include "base/file.h"
#include "base/map.h"
#include "base/number.h"
#include "base/text_file.h"

void option_key(struct slice typed, char key[NAME_SIZE])
{
    text_clean(key, NAME_SIZE, blanks_trim(typed));
    for (; *key; key++)
        *key = (char)(*key == '-' ? '_' : tolower((unsigned char)*key));
}

static int find_normal_key(const struct settings *settings, struct slice normal)
{
    for (int i = 0; i < settings->count; i++) {
        if (slice_equal(settings->items[i].key, normal))
            return i;
    }
    return -1;
}

int settings_find(const struct settings *settings, const char *key)
{
    char normal[NAME_SIZE];
    option_key(slice_of_text(key), normal);
    return find_normal_key(settings, slice_of_text(normal));
}

bool settings_put(struct settings *settings, const char *key, const char *value,
                  struct failure *why)
{
    char normal[NAME_SIZE];
    option_key(slice_of_text(key), normal);
    int index = find_normal_key(settings, slice_of_text(normal));
    if (index < 0) {
        if (settings->count == SETTINGS_MAX)
            return failure_set(why, "at most %d options can be set", SETTINGS_MAX);
        index = settings->count++;
        settings->items[index] = (struct setting){slice_of_text(memory_copy_text(normal))};
    }
    free((void *)settings->items[index].value.data);
    settings->items[index].value = slice_of_text(memory_copy_text(value));
    return true;
}

static bool put_map_file(struct settings *settings, const char *typed, struct failure *why)
{
    char path[PATH_SIZE];
    struct bytes text = {0};
    bool ok = file_expand_home(typed, path, why) && map_read_file(path, &text, why);
    if (ok) {
        bytes_append(&text, "\n", 1); /* A line break tells a map's text from a map's name. */
        ok = settings_put(settings, "map", bytes_text(&text), why);
        const char *slash = strrchr(typed, '/');
        text_copy(settings->map_file, sizeof settings->map_file, slash ? slash + 1 : typed);
    }
    bytes_free(&text);
    return ok;
}

/* A bare word is a built-in map's name, unless the working directory has such a file. */
static bool names_a_file(const char *value)
{
    struct stat found;
    return strpbrk(value, "/.") || (stat(value, &found) == 0 && !S_ISDIR(found.st_mode));
}

bool settings_put_local(struct settings *settings, const char *key, const char *value,
                        struct failure *why)
{
    char *text = slice_copy_text(blanks_trim(slice_of_text(value)));
    bool is_map = text_is_word(key, "map");
    if (is_map)
        settings->map_file[0] = '\0';
    bool ok = is_map && names_a_file(text) ? put_map_file(settings, text, why)
                                           : settings_put(settings, key, text, why);
    free(text);
    return ok;
}

bool settings_blame_map(const struct settings *settings, struct failure *why)
{
    return settings->map_file[0] && failure_prefix(why, "%s: ", settings->map_file);
}

bool settings_put_argument(struct settings *settings, const char *argument, struct failure *why)
{
    const char *equals = strchr(argument, '=');
    if (!equals)
        return failure_set(why, "an option is set as KEY=VALUE, such as width=20, not '%.40s'",
                           argument);
    char key[NAME_SIZE];
    option_key((struct slice){(const uint8_t *)argument, (size_t)(equals - argument)}, key);
    return settings_put_local(settings, key, equals + 1, why);
}

void settings_put_all(struct settings *settings, const struct settings *more)
{
    if (settings_find(more, "map") >= 0)
        memcpy(settings->map_file, more->map_file, sizeof settings->map_file);
    for (int i = 0; i < more->count; i++) {
        char *key = slice_copy_text(more->items[i].key);
        char *value = slice_copy_text(more->items[i].value);
        settings_put(settings, key, value, NULL);
        free(key);
        free(value);
    }
}

void settings_put_words(struct settings *settings, const char *words)
{
    for (struct slice word; (word = word_take(&words)).size > 0;) {
        char *key = slice_copy_text(word), *value = key;
        strsep(&value, "=");
        if (value)
            settings_put(settings, key, value, NULL);
        free(key);
    }
}

bool settings_are_above_zero(const struct settings *settings, const char *key)
{
    int index = settings_find(settings, key);
    if (index < 0)
        return false;
    char *text = slice_copy_text(settings->items[index].value);
    int64_t value;
    bool is_above = number_parse(key, text, 1, INT64_MAX, &value, NULL);
    free(text);
    return is_above;
}

void settings_free(struct settings *settings)
{
    for (int i = 0; i < settings->count; i++) {
        free((void *)settings->items[i].key.data);
        free((void *)settings->items[i].value.data);
    }
    settings->map_file[0] = '\0';
    settings->count = 0;
}

int option_find(struct option_table table, const char *name, struct failure *why)
{
    char key[NAME_SIZE];
    option_key(slice_of_text(name), key);
    struct choices names = {.typed = key};
    for (int i = 0; i < table.count; i++) {
        if (choices_offer(&names, table.specs[i].name))
            return i;
    }
    choices_refuse(&names, "option", why);
    return -1;
}

bool option_parse(const struct option_spec *spec, const char *text, int64_t *value,
                  struct failure *why)
{
    if (spec->type == OPTION_RATIO)
        return number_parse_ratio(spec->name, text, value, why);
    if (spec->type != OPTION_SWITCH)
        return number_parse(spec->name, text, spec->min, spec->max, value, why);
    bool on = false;
    if (!number_parse_switch(spec->name, text, &on, why))
        return false;
    *value = on;
    return true;
}

void option_text(const struct option_spec *spec, int64_t value, char text[OPTION_TEXT_SIZE])
{
    if (spec->type == OPTION_NUMBER) {
        snprintf(text, OPTION_TEXT_SIZE, "%" PRId64, value);
    } else if (spec->type == OPTION_SWITCH) {
        text_copy(text, OPTION_TEXT_SIZE, value ? "on" : "off");
    } else if (spec->type == OPTION_RATIO) {
        int millionths = (int)CLAMP(value, 0, RATIO_ONE);
        int length = snprintf(text, OPTION_TEXT_SIZE, "%d.%06d", millionths / RATIO_ONE,
                              millionths % RATIO_ONE);
        while (text[length - 1] == '0')
            length--;
        text[text[length - 1] == '.' ? length - 1 : length] = '\0';
    } else {
        text[0] = '\0';
    }
}

static bool apply_setting(struct option_table table, const struct setting *setting,
                          struct options *options, struct failure *why)
{
    char key[NAME_SIZE];
    option_key(setting->key, key);
    int index = option_find(table, key, why);
    if (index < 0)
        return false;
    char *text = slice_copy_text(setting->value);
    bool ok = true;
    if (strlen(text) != setting->value.size) {
        ok = failure_set(why, "%s cannot hold a NUL byte", key);
    } else if (table.specs[index].type == OPTION_MAP) {
        free(options->map);
        options->map = text[0] ? memory_copy_text(text) : NULL;
    } else {
        ok = option_parse(&table.specs[index], text, &options->values[index], why);
    }
    free(text);
    return ok;
}

static bool apply_settings(struct option_table table, const struct settings *settings,
                           struct options *options, struct failure *why)
{
    for (int i = 0; settings && i < settings->count; i++) {
        if (!apply_setting(table, &settings->items[i], options, why))
            return false;
    }
    return true;
}

bool options_read_map(struct option_table table, const char *text, int64_t values[OPTIONS_MAX],
                      struct failure *why)
{
    bool ok = true;
    struct map_option option = {text};
    while (ok && map_next_option(&option)) {
        char *key = slice_copy_text(option.key), *value = slice_copy_text(option.value);
        int index = option_find(table, key, why);
        if (index >= 0 && table.specs[index].type == OPTION_MAP)
            ok = failure_set(why, "a map cannot name another map");
        else
            ok = index >= 0 && option_parse(&table.specs[index], value, &values[index], why);
        free(key);
        free(value);
    }
    return ok || failure_prefix(why, "line %d of the map: ", option.line);
}

bool options_parse(struct option_table table, const struct settings *settings,
                   struct options *options, struct failure *why)
{
    *options = (struct options){0};
    for (int i = 0; i < table.count; i++)
        options->values[i] = table.specs[i].default_value;
    bool ok = apply_settings(table, settings, options, why);
    /* The settings name the map, and are applied again because they override what it sets. */
    if (ok && options->map && strchr(options->map, '\n'))
        ok = options_read_map(table, options->map, options->values, why) &&
             apply_settings(table, settings, options, why);
    if (!ok)
        options_free(options);
    return ok;
}

void options_to_settings(struct option_table table, const struct options *options,
                         struct settings *settings)
{
    for (int i = 0; i < table.count; i++) {
        const struct option_spec *spec = &table.specs[i];
        char text[OPTION_TEXT_SIZE];
        option_text(spec, options->values[i], text);
        bool has_map = spec->type == OPTION_MAP && options->map;
        settings_put(settings, spec->name, has_map ? options->map : text, NULL);
    }
}

bool options_are_standard(struct option_table table, const struct options *options)
{
    for (int i = 0; i < table.count; i++) {
        if (!table.specs[i].keeps_ranking && options->values[i] != table.specs[i].default_value)
            return false;
    }
    return !options->map;
}

void options_free(struct options *options)
{
    free(options->map);
    options->map = NULL;
}

void options_print_help(struct option_table table, FILE *out)
{
    for (int i = 0; i < table.count; i++) {
        const struct option_spec *spec = &table.specs[i];
        char default_text[OPTION_TEXT_SIZE];
        char setting[WORD_SIZE + OPTION_TEXT_SIZE];
        option_text(spec, spec->default_value, default_text);
        text_format(setting, sizeof setting, "%s=%s", spec->name, default_text);
        int column = cli_continue_help(out, cli_start_help(out, setting), spec->help);
        if (spec->type == OPTION_NUMBER) {
            char range[sizeof "(-9223372036854775808 to -9223372036854775808)"];
            text_format(range, sizeof range, "(%" PRId64 " to %" PRId64 ")", spec->min, spec->max);
            cli_continue_help(out, column, range);
        }
        fputc('\n', out);
    }
}
