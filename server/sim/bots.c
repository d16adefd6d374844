#include "sim/bots.h"

#include <stdlib.h>
#include <strings.h>

#include "base/file.h"

#define EXEC_PREFIX "exec:"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { BOTS_FILE_MAX = 1024 * 1024, PARTS_MAX = 32 };

bool bots_add(struct bots *bots, const char *text, struct failure *why)
{
    if (bots->count == BOTS_MAX)
        return failure_set(why, "at most %d bots can play", BOTS_MAX);
    struct bot *bot = &bots->items[bots->count];
    size_t label = strcspn(text, "=:");
    if (text[label] == '=') {
        if (!name_parse("a bot's name", (struct slice){(const uint8_t *)text, label}, bot->name,
                        why))
            return false;
        text += label + 1;
    }
    bot->description = slice_copy_text(text_trim(slice_of_text(text)));
    bots->count++;
    if (strncasecmp(bot->description, EXEC_PREFIX, strlen(EXEC_PREFIX)) != 0)
        return true;
    bot->command = bot->description + strlen(EXEC_PREFIX);
    return bot->command[0] ||
           failure_set(why, "exec: needs a command, as in --bot 'exec:python3 mybot.py'");
}

bool bots_add_file(struct bots *bots, const char *path, struct failure *why)
{
    struct bytes contents = {0};
    bool ok = file_read(path, BOTS_FILE_MAX, &contents, why);
    char *rest = bytes_text(&contents);
    if (ok && strlen(rest) < contents.size)
        ok = failure_set(why, "%s is not plain text; save it as UTF-8", path);
    if (strncmp(rest, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        rest += strlen(BYTE_ORDER_MARK);
    int before = bots->count;
    for (int number = 1; ok && rest; number++) {
        char *line = strsep(&rest, "\n");
        line += strspn(line, TEXT_SPACES);
        if (line[0] && line[0] != '#' && !bots_add(bots, line, why))
            ok = failure_prefix(why, "%s, line %d: ", path, number);
    }
    bytes_free(&contents);
    return ok && (bots->count > before || failure_set(why, "%s lists no bots", path));
}

/* A command's words and folder names, without their extensions. */
struct parts {
    struct slice items[PARTS_MAX];
    int count;
    int script; /* The last part that had an extension, or else the last of the first word. */
};

static void split_command(const char *command, struct parts *parts)
{
    static const char separators[] = TEXT_SPACES "/'\"=;&|<>()";
    *parts = (struct parts){0};
    command += strspn(command, TEXT_SPACES);
    const char *first_word_end = command + strcspn(command, TEXT_SPACES);
    for (const char *at = command; *at && parts->count < PARTS_MAX;) {
        size_t size = strcspn(at, separators);
        size_t stem = strcspn(at, ".");
        bool has_extension = stem + 1 < size && at[stem + 1] >= 'A';
        if (size > strspn(at, ".-")) {
            if (has_extension || at < first_word_end)
                parts->script = parts->count;
            parts->items[parts->count++] =
                (struct slice){(const uint8_t *)at, has_extension && stem ? stem : size};
        }
        at += size + strspn(at + size, separators);
    }
}

static int count_holders(const struct parts *all, int count, struct slice part)
{
    int holders = 0;
    for (int i = 0; i < count; i++) {
        int at = 0;
        while (at < all[i].count && !slice_equal(all[i].items[at], part))
            at++;
        holders += at < all[i].count;
    }
    return holders;
}

static void name_after_command(struct bot *bot, const struct parts *own, const struct parts *all,
                               int count)
{
    /* Among equally rare parts: the script, then the folders above it, then its arguments. */
    int best = 0;
    int fewest = count + 1;
    for (int i = 0; i < own->count; i++) {
        int at = i <= own->script ? own->script - i : i;
        int holders = count_holders(all, count, own->items[at]);
        if (holders < fewest) {
            fewest = holders;
            best = at;
        }
    }
    char script[NAME_SIZE], part[NAME_SIZE], name[NAME_SIZE];
    text_clean(script, sizeof script, own->items[own->script]);
    text_clean(part, sizeof part, own->items[best]);
    if (best > own->script && strchr("-0123456789", part[0])) /* Meaningless by itself. */
        text_format(name, sizeof name, "%s-%s", script, part + strspn(part, "-"));
    else
        text_copy(name, sizeof name, part);
    struct slice fitted = {(const uint8_t *)name, text_fit(name, NAME_COLUMNS)};
    if (!name_parse("a name", fitted, bot->name, NULL))
        text_copy(bot->name, sizeof bot->name, "program");
}

static int find_name(const struct bots *bots, int count, const char *name)
{
    char wanted[NAME_KEY_SIZE], key[NAME_KEY_SIZE];
    name_key(name, wanted);
    for (int i = 0; i < count; i++) {
        name_key(bots->items[i].name, key);
        if (strcmp(key, wanted) == 0)
            return i;
    }
    return -1;
}

static void name_bots(struct bots *bots)
{
    struct parts *parts = memory_new((size_t)bots->count + 1, sizeof *parts);
    for (int i = 0; i < bots->count; i++)
        split_command(bots->items[i].command ? bots->items[i].command : "", &parts[i]);
    for (int i = 0; i < bots->count; i++) {
        struct bot *bot = &bots->items[i];
        if (!bot->name[0] && bot->strategy)
            text_copy(bot->name, sizeof bot->name, bot->strategy->name);
        else if (!bot->name[0])
            name_after_command(bot, &parts[i], parts, bots->count);

        char plain[NAME_SIZE];
        memcpy(plain, bot->name, sizeof plain);
        for (int number = 2; find_name(bots, i, bot->name) >= 0; number++)
            name_numbered(plain, number, bot->name);
    }
    free(parts);
}

bool bots_resolve(struct bots *bots, const struct game *game, struct failure *why)
{
    for (int i = 0; i < bots->count; i++) {
        struct bot *bot = &bots->items[i];
        if (bot->command)
            continue;
        struct failure unknown;
        bot->strategy = game_find_strategy(game, bot->description, &unknown);
        if (!bot->strategy)
            return failure_set(why, "%s, or run a program with 'exec:COMMAND'", unknown.text);
    }
    name_bots(bots);
    return true;
}

int bots_find(const struct bots *bots, const char *name, struct failure *why)
{
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, text_trim(slice_of_text(name)));
    int found = find_name(bots, bots->count, clean);
    struct nearest_word nearest = {.typed = clean};
    for (int i = 0; i < bots->count && found < 0; i++) {
        nearest_word_offer(&nearest, bots->items[i].name);
        if (text_is_word(name, bots->items[i].description))
            found = i;
    }
    if (found < 0)
        failure_set(why, "no bot is named '%s'; the nearest is %s", clean, nearest.best);
    return found;
}

void bots_free(struct bots *bots)
{
    for (int i = 0; i < bots->count; i++)
        free(bots->items[i].description);
    bots->count = 0;
}
