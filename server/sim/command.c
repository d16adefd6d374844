#include "sim/command.h"

#include <ctype.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rng.h"
#include "base/text.h"

#define BETWEEN_WORDS TEXT_SPACES ";&|<>()"

bool command_next_word(const char **rest, struct command_word *word)
{
    const char *start = *rest + strspn(*rest, BETWEEN_WORDS), *at = start;
    size_t size = 0;
    for (char quote = 0; *at && (quote || !strchr(BETWEEN_WORDS, *at)); at++) {
        if (quote ? *at == quote : *at == '\'' || *at == '"') {
            quote = (char)(quote ? 0 : *at);
            continue;
        }
        if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
            at++;
        if (size + 1 < sizeof word->text)
            word->text[size++] = *at;
    }
    word->text[size] = '\0';
    word->typed = (struct slice){(const uint8_t *)start, (size_t)(at - start)};
    *rest = at;
    return at > start;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* How surely a word names the bot's own file, from least to most. */
enum likeness { LIKE_NOTHING, LIKE_A_COMMAND, LIKE_A_PATH, LIKE_A_PROGRAM, LIKE_A_SCRIPT };

static enum likeness likeness_of(const char *word, bool is_first)
{
    static const char *const extensions[] = {"py",  "js", "mjs", "cjs", "ts", "rb",  "pl",  "lua",
                                             "php", "sh", "r",   "jl",  "go", "jar", "java"};
    const char *dot = strrchr(word, '.');
    bool has_extension = dot && isalpha((unsigned char)dot[1]) && !strchr(dot, '/');
    if (word[0] == '-' || starts_with(word, "/dev/"))
        return LIKE_NOTHING;
    for (size_t i = 0; has_extension && i < COUNT_OF(extensions); i++) {
        if (text_is_word(dot + 1, extensions[i]))
            return LIKE_A_SCRIPT;
    }
    bool is_path = strchr(word, '/') && !starts_with(word, "/usr/") && !starts_with(word, "/bin/");
    if (is_first)
        return is_path ? LIKE_A_PROGRAM : LIKE_A_COMMAND;
    return is_path || has_extension ? LIKE_A_PATH : LIKE_NOTHING;
}

bool command_find_script(const char *command, struct command_word *script)
{
    bool found = false;
    enum likeness best = LIKE_NOTHING;
    for (struct command_word word; command_next_word(&command, &word); found = true) {
        enum likeness likeness = likeness_of(word.text, !found);
        if (!found || likeness > best) {
            *script = word;
            best = likeness;
        }
    }
    return found;
}

bool command_script_path(const char *command, char path[PATH_SIZE])
{
    struct command_word script;
    return command_find_script(command, &script) && file_expand_home(script.text, path, NULL) &&
           access(path, F_OK) == 0;
}

int64_t command_script_stamp(const char *command)
{
    char path[PATH_SIZE];
    struct stat found;
    if (!command_script_path(command, path) || stat(path, &found) != 0 || !S_ISREG(found.st_mode))
        return 0;
    return (int64_t)(rng_mix((uint64_t)found.st_mtime) ^ (uint64_t)found.st_size);
}

/* Returns how much of the word comes before a relative path that exists, as "--data=" does in
 * "--data=shared/book.txt", or -1. A bare name is left to mean a file in the bot's own folder. */
static int find_relative_path(const struct command_word *word, const char *script)
{
    size_t key = strcspn(word->text, "=/");
    bool has_key = word->text[key] == '=' && memcmp(word->text, word->typed.data, key + 1) == 0;
    size_t start = has_key && strcmp(word->text, script) != 0 ? key + 1 : 0;
    const char *path = word->text + start;
    bool is_path = strchr(path, '/') || strcmp(path, script) == 0;
    return is_path && path[0] != '/' && access(path, F_OK) == 0 ? (int)start : -1;
}

char *command_in_own_folder(const char *command)
{
    const char *rest = command;
    struct command_word word;
    if (command_next_word(&rest, &word) && strcmp(word.text, "cd") == 0)
        return memory_copy_text(command);
    char script[PATH_SIZE], folder[PATH_SIZE];
    struct stat found;
    if (!command_script_path(command, script) || stat(script, &found) != 0)
        return NULL;
    memcpy(folder, script, sizeof folder);

    /* The "./" keeps cd from searching CDPATH, and cd leaves the folder that it left in OLDPWD. */
    struct bytes out = {0};
    bytes_printf(&out, "cd %s", script[0] == '/' ? "" : "./");
    command_put_word(&out, S_ISDIR(found.st_mode) ? folder : dirname(folder));
    bytes_printf(&out, " || exit; ");
    const char *copied = command;
    for (rest = command; command_next_word(&rest, &word);) {
        int start = find_relative_path(&word, script);
        if (start < 0)
            continue;
        const char *path = (const char *)word.typed.data + start;
        bytes_printf(&out, "%.*s\"$OLDPWD\"/", (int)(path - copied), copied);
        copied = path;
    }
    bytes_printf(&out, "%s", copied);
    return bytes_text(&out);
}

void command_put_word(struct bytes *out, const char *text)
{
    bool is_plain = text[0] != '\0';
    for (const char *at = text; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("-_./=:,+%@", *at);
    bytes_printf(out, "%s", is_plain ? "" : "'");
    for (; *text; text++) {
        if (*text == '\'')
            bytes_printf(out, "'\\''");
        else
            bytes_append(out, text, 1);
    }
    bytes_printf(out, "%s", is_plain ? "" : "'");
}
