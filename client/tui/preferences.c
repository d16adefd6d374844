#include "tui/preferences.h"

#include <ini.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"

enum { FILE_MAX = 64 * 1024, LINE_SIZE = 200 };

#define FILE_NAME "settings.ini"

struct parse {
    struct preferences *preferences;
    struct slice rest;
    int line;
    bool assigned[CONTROL_COUNT];
    struct failure *why;
    bool failed;
};

struct preferences preferences_standard(void)
{
    return (struct preferences){.theme = THEME_DARK, .bindings = bindings_standard()};
}

void preferences_use(const struct preferences *preferences)
{
    style_set_theme(preferences->theme);
    bindings_use(&preferences->bindings);
}

bool preferences_path(char path[PATH_SIZE], struct failure *why)
{
    char directory[PATH_SIZE];
    return file_user_directory(USER_CONFIG, directory, why) &&
           file_join(path, directory, FILE_NAME, why);
}

bool preferences_set_name(struct preferences *preferences, const char *text, struct failure *why)
{
    char name[NAME_SIZE] = "";
    struct slice typed = text_trim(slice_of_text(text));
    if (typed.size > 0 && !name_parse("a name", typed, name, why))
        return false;
    if (strpbrk(name, ";#"))
        return failure_set(why, "a name in the settings cannot hold ; or #, which start comments");
    memcpy(preferences->name, name, sizeof name);
    return true;
}

static bool set_theme(struct preferences *preferences, const char *text, struct failure *why)
{
    for (enum theme theme = 0; theme < THEME_COUNT; theme++) {
        if (text_is_word(text, theme_name(theme))) {
            preferences->theme = theme;
            return true;
        }
    }
    return failure_set(why, "the theme is dark, light, colour-blind or plain, not '%s'", text);
}

/* A key that the file gives to a control is taken from the one that has it by default. */
static bool set_keys(struct parse *parse, enum control control, char *text)
{
    struct bindings *bindings = &parse->preferences->bindings;
    memset(bindings->keys[control], 0, sizeof bindings->keys[control]);
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        int key = 0;
        if (!key_parse(word, &key, parse->why))
            return false;
        if (count == CONTROL_KEYS_MAX)
            return failure_set(parse->why, "a control has at most %d keys", CONTROL_KEYS_MAX);
        for (enum control other = CONTROL_UP; other < CONTROL_COUNT; other++) {
            for (int i = 0; (parse->assigned[other] || other == control) && i < CONTROL_KEYS_MAX;
                 i++) {
                if (bindings->keys[other][i] == key)
                    return failure_set(parse->why, "%s is already the key for %s", word,
                                       control_name(other));
            }
        }
        bindings_remove(bindings, key);
        bindings->keys[control][count++] = key;
    }
    parse->assigned[control] = true;
    return true;
}

static bool set_value(struct parse *parse, const char *name, char *value)
{
    if (text_is_word(name, "name"))
        return preferences_set_name(parse->preferences, value, parse->why);
    if (text_is_word(name, "theme"))
        return set_theme(parse->preferences, value, parse->why);
    struct nearest_word nearest = {.typed = name};
    nearest_word_offer(&nearest, "name");
    nearest_word_offer(&nearest, "theme");
    for (enum control control = CONTROL_UP; control < CONTROL_COUNT; control++) {
        if (text_is_word(name, control_name(control)))
            return set_keys(parse, control, value);
        nearest_word_offer(&nearest, control_name(control));
    }
    return failure_set(parse->why, "there is no setting '%s'; the nearest is '%s'", name,
                       nearest.best);
}

static int on_value(void *context, const char *section, const char *name, const char *value)
{
    (void)section; /* Every name is unique, so sections are only for the reader. */
    struct parse *parse = context;
    char *text = memory_copy_text(value);
    parse->failed = !set_value(parse, name, text);
    free(text);
    return !parse->failed;
}

/* inih would split a long line, join an indented one to the last, and keep a '#' comment. */
static char *read_line(char *out, int size, void *context)
{
    struct parse *parse = context;
    if (parse->failed || parse->rest.size == 0)
        return NULL;
    const uint8_t *end = memchr(parse->rest.data, '\n', parse->rest.size);
    struct slice line = {parse->rest.data,
                         end ? (size_t)(end - parse->rest.data) : parse->rest.size};
    parse->rest = slice_after(parse->rest, line.size + (end ? 1 : 0));
    parse->line++;
    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] == '#' || line.data[i] == ';')
            line.size = i;
    }
    line = text_trim(line);
    if (line.size + 2 > (size_t)MIN_OF(size, LINE_SIZE)) {
        parse->failed = !failure_set(parse->why, "a line has at most %d bytes", LINE_SIZE - 2);
        return NULL;
    }
    snprintf(out, (size_t)size, "%.*s\n", (int)line.size, (const char *)line.data);
    return out;
}

bool preferences_load(struct preferences *preferences, struct failure *why)
{
    char path[PATH_SIZE];
    if (!preferences_path(path, NULL) || access(path, F_OK) != 0)
        return true;
    struct bytes text = {0};
    bool ok = file_read(path, FILE_MAX, &text, why);
    if (ok) {
        struct parse parse = {.preferences = preferences, .rest = bytes_slice(&text), .why = why};
        int bad_line = ini_parse_stream(read_line, &parse, on_value, &parse);
        if (bad_line != 0 && (!parse.failed || bad_line < parse.line))
            failure_set(why, "write NAME = VALUE, or a [section]");
        if (bad_line != 0 || parse.failed)
            ok = failure_prefix(why, "%s, line %d: ", path, bad_line ? bad_line : parse.line);
    }
    bytes_free(&text);
    return ok;
}

bool preferences_save(const struct preferences *preferences, struct failure *why)
{
    struct bytes text = {0};
    bytes_printf(&text,
                 "; Terrarium's settings screen rewrites this file.\n\n"
                 "[player]\nname = %s\ntheme = %s\n\n[keys]\n",
                 preferences->name, theme_name(preferences->theme));
    for (enum control control = CONTROL_UP; control < CONTROL_COUNT; control++) {
        const int *keys = preferences->bindings.keys[control];
        bytes_printf(&text, "%s =", control_name(control));
        for (int i = 0; i < CONTROL_KEYS_MAX && keys[i]; i++) {
            char name[KEY_NAME_SIZE];
            key_spell(keys[i], name);
            bytes_printf(&text, " %s", name);
        }
        bytes_printf(&text, "\n");
    }
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    bool ok = file_user_directory(USER_CONFIG, directory, why) &&
              file_make_directory(directory, why) && file_join(path, directory, FILE_NAME, why) &&
              file_replace(path, bytes_slice(&text), 0644, why);
    bytes_free(&text);
    return ok;
}
