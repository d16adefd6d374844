#include "sim/bot_names.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/choices.h"
#include "base/text_file.h"
#include "sim/command.h"

enum { PARTS_MAX = 32 };

/* This many bots in folders side by side are taken for a class, with a folder for each student. */
enum { CLASS_MIN = 3 };

/* Names of files and folders that say nothing about whose bot it is. */
static const char generic_names[] =
    "bot main agent player snake run index app a src bin build dist target release debug";

/* Folders that hold many people's bots, and so would be a worse name than a generic one. */
static const char shared_folders[] = "examples bots tmp";

/* A command's words and folder names, without their extensions. */
struct command_parts {
    char items[PARTS_MAX][NAME_SIZE];
    int count;
    int top, script; /* The parts of the script's path, from its outermost folder to its file. */
};

static void add_parts(struct command_parts *parts, const char *word)
{
    for (const char *at = word; *at && parts->count < PARTS_MAX; at += strspn(at, "/=")) {
        size_t size = strcspn(at, "/=");
        const char *dot = at[size] ? NULL : strrchr(at, '.');
        bool has_extension = dot && dot > at && isalpha((unsigned char)dot[1]);
        struct slice part = {(const uint8_t *)at, has_extension ? (size_t)(dot - at) : size};
        if (size > strspn(at, ".-~ "))
            text_clean(parts->items[parts->count++], NAME_SIZE, blanks_trim(part));
        at += size;
    }
}

static void split_command(const char *command, struct command_parts *parts)
{
    struct command_word script, word, inner;
    if (!command_find_script(command, &script))
        return;
    /* In sh -c 'python3 ana.py', it is the quoted command that matters. */
    for (const char *rest = command; command_next_word(&rest, &word);) {
        if (strcmp(word.text, "-c") == 0 && command_next_word(&rest, &inner) &&
            inner.typed.data == script.typed.data && command_find_script(inner.text, &script)) {
            command = inner.text;
            break;
        }
    }
    while (command_next_word(&command, &word)) {
        int first = parts->count;
        add_parts(parts, word.text);
        if (word.typed.data == script.typed.data && parts->count > first) {
            parts->top = first;
            parts->script = parts->count - 1;
        }
    }
}

static bool is_among(const char *part, const char *words)
{
    for (struct slice word; (word = word_take(&words)).size > 0;) {
        if (strlen(part) == word.size && strncasecmp(part, (const char *)word.data, word.size) == 0)
            return true;
    }
    return false;
}

/* Whether two scripts are in different folders of one parent, at the first one's part `at`. */
static bool is_in_sibling_folder(const struct command_parts *own, int at,
                                 const struct command_parts *other)
{
    int depth = at - own->top;
    bool is_sibling = other->top + depth < other->script &&
                      strcmp(own->items[at], other->items[other->top + depth]) != 0;
    for (int i = 0; is_sibling && i < depth; i++)
        is_sibling = strcmp(own->items[own->top + i], other->items[other->top + i]) == 0;
    return is_sibling;
}

/* The part of the script's path that stands for its author. */
static int find_author(const struct command_parts *own, const struct command_parts *all, int count)
{
    /* In a class it is the student's folder, whatever the file in it is called. */
    for (int at = own->script - 1; at > own->top; at--) {
        int folders = 1;
        for (int i = 0; i < count; i++)
            folders += is_in_sibling_folder(own, at, &all[i]);
        if (folders >= CLASS_MIN)
            return at;
    }
    int at = own->script;
    while (at >= own->top && is_among(own->items[at], generic_names))
        at--;
    return at < own->top || is_among(own->items[at], shared_folders) ? own->script : at;
}

/* How many of the commands contain that part. */
static int count_holders(const struct command_parts *all, int count, const char *part)
{
    int holders = 0;
    for (int i = 0; i < count; i++) {
        int at = 0;
        while (at < all[i].count && strcmp(all[i].items[at], part) != 0)
            at++;
        holders += at < all[i].count;
    }
    return holders;
}

static void name_after_command(struct listed_bot *bot, const struct command_parts *own,
                               const struct command_parts *all, int count)
{
    /* The name is the part that the fewest commands share. A tie goes to the author, the script,
     * the folders above it, and its arguments, in that order. */
    int author = find_author(own, all, count), best = author;
    int fewest = count_holders(all, count, own->items[best]);
    for (int i = 0; i < own->count; i++) {
        int at = i <= own->script ? own->script - i : i;
        int holders = count_holders(all, count, own->items[at]);
        if (holders < fewest) {
            fewest = holders;
            best = at;
        }
    }
    const char *part = own->items[best];
    char name[NAME_SIZE];
    /* A flag or a number means nothing by itself, so the author goes before it. */
    if (best > own->script && strchr("-0123456789", part[0]))
        text_format(name, sizeof name, "%s-%s", own->items[author], part + strspn(part, "-"));
    else
        text_copy(name, sizeof name, part);
    struct slice fitted = {(const uint8_t *)name, text_fit(name, NAME_COLUMNS)};
    if (!name_parse("a name", fitted, bot->name, NULL))
        text_copy(bot->name, sizeof bot->name, "program");
}

void bot_names_fit_file(char *text)
{
    for (char *slash = strchr(text, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
}

/* Two names that are the same in a file's name would overwrite each other's replays. */
static bool repeats_earlier_name(const struct bot_list *bots, int index)
{
    char name[NAME_SIZE], earlier[NAME_SIZE];
    memcpy(name, bots->items[index].name, sizeof name);
    bot_names_fit_file(name);
    for (int i = 0; i < index; i++) {
        memcpy(earlier, bots->items[i].name, sizeof earlier);
        bot_names_fit_file(earlier);
        if (name_is_same(earlier, name))
            return true;
    }
    return false;
}

void bot_names_give(struct bot_list *bots)
{
    struct command_parts *parts = memory_new((size_t)bots->count + 1, sizeof *parts);
    for (int i = 0; i < bots->count; i++)
        split_command(bots->items[i].command ? bots->items[i].command : "", &parts[i]);
    for (int i = 0; i < bots->count; i++) {
        struct listed_bot *bot = &bots->items[i];
        if (!bot->name[0] && bot->strategy)
            text_copy(bot->name, sizeof bot->name, bot->strategy->name);
        else if (!bot->name[0])
            name_after_command(bot, &parts[i], parts, bots->count);

        char plain[NAME_SIZE];
        memcpy(plain, bot->name, sizeof plain);
        for (int number = 2; repeats_earlier_name(bots, i); number++)
            name_numbered(plain, number, bot->name);
    }
    free(parts);
}

static int find_name(const struct bot_list *bots, const char *name)
{
    for (int i = 0; i < bots->count; i++) {
        if (name_is_same(bots->items[i].name, name))
            return i;
    }
    return -1;
}

static bool is_known_as(const struct listed_bot *bot, const char *name)
{
    struct command_parts parts = {0};
    split_command(bot->command ? bot->command : "", &parts);
    for (int i = 0; i < parts.count; i++) {
        if (name_is_same(parts.items[i], name))
            return true;
    }
    char words[NAME_SIZE];
    memcpy(words, bot->name, sizeof words);
    for (char *rest = words; rest;) {
        const char *word = strsep(&rest, " _-.,");
        if (word[0] && name_is_same(word, name))
            return true;
    }
    return false;
}

int bot_names_find(const struct bot_list *bots, const char *name, struct failure *why)
{
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, text_trim(slice_of_text(name)));
    int found = find_name(bots, clean);
    struct choices choices = {.typed = clean};
    for (int i = 0; i < bots->count && found < 0; i++) {
        choices_offer(&choices, bots->items[i].name);
        if (text_is_word(name, bots->items[i].description))
            found = i;
    }
    if (found >= 0)
        return found;
    for (int i = 0; i < bots->count; i++) {
        if (!is_known_as(&bots->items[i], clean))
            continue;
        if (found >= 0) {
            failure_set(why, "'%s' could be %s or %s; give the whole name", clean,
                        bots->items[found].name, bots->items[i].name);
            return -1;
        }
        found = i;
    }
    if (found < 0 && choices.nearest)
        failure_set(why, "no bot is named '%s'; the nearest is %s", clean, choices.nearest);
    else if (found < 0)
        choices_refuse(&choices, "bot named", why);
    return found;
}
