#include "base/ini.h"

#include "base/log.h"
#include "base/options.h"
#include "base/text_file.h"

#define COMMENT_MARKS "#;"

void ini_warn(const struct ini_entry *entry, const char *warning)
{
    log_line(LOG_WARNING, "%s, line %d: %s", entry->path, entry->line_number, warning);
}

/* Ends the text at `end`, and trims it in place. */
static char *cut(char *text, char *end)
{
    *end = '\0';
    text = text_after_blanks(text);
    text[blanks_trim(slice_of_text(text)).size] = '\0';
    return text;
}

static bool is_empty_or_comment(const char *text)
{
    return !text[0] || strchr(COMMENT_MARKS, text[0]);
}

/* Whether a value can end here: at the end of the line, or at spaces followed by a comment. A
 * no-break space does not count, since it may be part of a password. */
static bool ends_value(const char *text)
{
    size_t spaces = strspn(text, " \t");
    return !text[0] || (spaces > 0 && is_empty_or_comment(text + spaces));
}

static void read_value(char *text, struct ini_entry *entry)
{
    text = text_after_blanks(text);
    entry->comment = "";
    entry->quoting = text[0] == '"' ? INI_OPEN_QUOTE : INI_UNQUOTED;
    if (text[0] == '"') {
        for (char *quote = text; (quote = strchr(quote + 1, '"'));) {
            if (ends_value(quote + 1)) {
                *quote = '\0';
                entry->value = text + 1;
                entry->quoting = INI_QUOTED;
                return;
            }
        }
    }
    char *end = text;
    while (!ends_value(end))
        end += MAX_OF(strspn(end, " \t"), 1);
    entry->comment = text_after_blanks(end);
    entry->value = cut(text, end);
}

static bool read_entry(char *line, struct ini_entry *entry, struct failure *why)
{
    char *separator = strpbrk(line, "=:");
    if (separator) {
        read_value(separator + 1, entry);
        const char *rest = entry->key = cut(line, separator);
        /* In "password hunter=2" the key would be half of a password, and must not be reported. */
        if (word_take(&rest).size > 0 && !rest[0])
            return true;
    }
    return failure_set(why, "expected KEY = VALUE, a [section] or a # comment");
}

/* Takes a heading off `*line`, and leaves only a KEY = VALUE or a comment that follows it. */
static bool take_heading(char **line, struct ini_entry *entry, struct failure *why)
{
    char *bracket = strchr(*line, ']');
    if (!bracket)
        return failure_set(why, "the section's closing ] is missing");
    entry->section = cut(*line + 1, bracket);
    char *rest = *line = text_after_blanks(bracket + 1);
    size_t word_size = strcspn(rest, "=: \t");
    bool is_entry = word_size > 0 && text_after_blanks(rest + word_size)[0] == '=';
    if (!is_entry && !is_empty_or_comment(rest)) {
        ini_warn(entry, "the text after the [section] is ignored");
        rest[0] = '\0';
    }
    return true;
}

/* `keys` holds each key so far, with a space on either side. */
static void warn_if_repeated(const struct ini_entry *entry, struct bytes *keys)
{
    char key[NAME_SIZE], listed[NAME_SIZE + 2];
    option_key(slice_of_text(entry->key), key);
    text_format(listed, sizeof listed, " %s ", key);
    if (!strstr(bytes_text(keys), listed)) {
        bytes_printf(keys, "%s", listed);
        return;
    }
    struct failure warning;
    failure_set(&warning, "this %s the %s set on an earlier line",
                entry->value[0] ? "replaces" : "removes", key);
    ini_warn(entry, warning.text);
}

bool ini_read(const char *path, ini_receiver *receive, void *context, struct failure *why)
{
    struct text_file file;
    struct ini_entry entry = {.section = "", .path = path};
    struct bytes keys = {0};
    bool ok = text_file_open(&file, path, INI_FILE_MAX, why);
    for (char *line; ok && (line = text_file_next(&file));) {
        entry.line_number = file.line_number;
        ok = line[0] != '[' || take_heading(&line, &entry, why);
        if (ok && !is_empty_or_comment(line)) {
            ok = read_entry(line, &entry, why) && receive(context, &entry, why);
            if (ok)
                warn_if_repeated(&entry, &keys);
        }
        if (!ok)
            text_file_blame(&file, why);
    }
    bytes_free(&keys);
    text_file_close(&file);
    return ok;
}
