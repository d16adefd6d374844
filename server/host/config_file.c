/* The INI file. Keys under [game] are the standing room's options; elsewhere sections are only
 * headings for the reader. */
#include "host/config.h"

#include <ini.h>
#include <stdlib.h>

#include "base/file.h"
#include "host/rooms/room_options.h"

enum { CONFIG_FILE_MAX = 1024 * 1024 };

struct parse {
    struct config *config;
    const char *rest;
    int line;
    struct slice text; /* Of that line. */
    int setting_lines[SETTINGS_MAX];
    bool failed;
    struct failure *why;
};

/* Hands inih one trimmed line. Left alone it would split a long line in two, and take an indented
 * key as more of the value before it. */
static char *next_line(char *buffer, int size, void *context)
{
    struct parse *parse = context;
    if (parse->failed || !parse->rest[0])
        return NULL;
    parse->rest += strspn(parse->rest, " \t\v\f"); /* All that inih counts as an indent. */
    size_t length = strcspn(parse->rest, "\r\n");
    struct slice line = text_trim((struct slice){(const uint8_t *)parse->rest, length});
    parse->rest += length + (parse->rest[length] == '\r');
    parse->rest += parse->rest[0] == '\n';
    parse->line++;
    if (line.size > 0 && strchr("#;", line.data[0]))
        line.size = 0;
    if (line.size >= (size_t)size) {
        parse->failed = !failure_set(parse->why, "a line can be at most %d bytes long", size - 1);
        return NULL;
    }
    parse->text = line;
    memcpy(buffer, line.data, line.size);
    buffer[line.size] = '\0';
    return buffer;
}

static bool is_comment(const char *text)
{
    size_t spaces = strspn(text, " \t");
    return spaces > 0 && text[spaces] && strchr("#;", text[spaces]);
}

/* The line's value, without its quotes or comment. inih's own keeps a # comment, and ends at a ;
 * even within quotes. NULL if a quote is left open. */
static char *read_value(struct slice line)
{
    char *text = slice_copy_text(line);
    const char *start = text + strcspn(text, "=:") + 1;
    start += strspn(start, " \t");
    bool is_quoted = start[0] == '"';
    start += is_quoted;
    const char *end = start;
    while (*end && !(is_quoted ? *end == '"' && (!end[1] || is_comment(end + 1)) : is_comment(end)))
        end++;
    struct slice value = {(const uint8_t *)start, (size_t)(end - start)};
    char *copy = is_quoted && !*end ? NULL : slice_copy_text(value);
    free(text);
    return copy;
}

static int take_key(void *context, const char *section, const char *key, const char *value)
{
    (void)value;
    struct parse *parse = context;
    struct settings *settings = &parse->config->settings;
    /* Left as a line that makes no sense, since the key could be half of a password. */
    if (strpbrk(key, " \t"))
        return false;
    char *bare = read_value(parse->text);
    if (!bare) {
        parse->failed = !failure_set(parse->why, "the value's closing quote is missing");
        return false;
    }
    if (text_is_word(section, "game") && !text_is_word(key, "game") && !text_is_word(key, "seed")) {
        int known = settings->count;
        parse->failed = !settings_put_local(settings, key, bare, parse->why);
        if (settings->count > known)
            parse->setting_lines[known] = parse->line;
    } else {
        parse->failed = !config_set(parse->config, key, bare, parse->why);
    }
    free(bare);
    return !parse->failed;
}

/* Only now is the game known, since its key may come after its options. */
static bool check_settings(struct parse *parse)
{
    const struct config *config = parse->config;
    for (int i = 0; i < config->settings.count; i++) {
        struct settings one = {{config->settings.items[i]}, 1};
        struct options options;
        parse->line = parse->setting_lines[i];
        if (!room_options_parse(config->game, &one, &options, parse->why))
            return false;
        options_free(&options);
    }
    return true;
}

bool config_read(struct config *config, const char *path, struct failure *why)
{
    struct bytes text = {0};
    bool ok = file_read(path, CONFIG_FILE_MAX, &text, why);
    if (ok && strlen(bytes_text(&text)) != text.size)
        ok = failure_set(why, "%s is not plain text; save it as UTF-8", path);
    if (ok) {
        struct parse parse = {
            .config = config, .rest = text_after_bom(bytes_text(&text)), .why = why};
        int bad_line = ini_parse_stream(next_line, &parse, take_key, &parse);
        if (bad_line > 0 && !(parse.failed && bad_line == parse.line)) {
            parse.line = bad_line;
            parse.failed = !failure_set(why, "expected KEY = VALUE, a [section] or a # comment");
        }
        ok = (!parse.failed && check_settings(&parse)) ||
             failure_prefix(why, "%s, line %d: ", path, parse.line);
    }
    bytes_free(&text);
    return ok;
}
