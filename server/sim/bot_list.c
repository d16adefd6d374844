#include "sim/bot_list.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text_file.h"
#include "runner/runner.h"
#include "runner/web_bot.h"
#include "sim/bot_names.h"
#include "sim/command.h"

#define EXEC_PREFIX "exec:"

enum { BOTS_FILE_MAX = 1024 * 1024 };

bool bot_list_add(struct bot_list *bots, const char *text, struct failure *why)
{
    if (bots->count == BOTS_MAX)
        return failure_set(why, "at most %d bots can play", BOTS_MAX);
    struct listed_bot *bot = &bots->items[bots->count];
    size_t label = strcspn(text, "=:");
    if (text[label] == '=') {
        if (!name_parse("a bot's name", blanks_trim((struct slice){(const uint8_t *)text, label}),
                        bot->name, why))
            return false;
        text += label + 1;
    }
    bot->description = slice_copy_text(blanks_trim(slice_of_text(text)));
    bots->count++;
    if (program_is_web_address(bot->description)) {
        bot->command = bot->description;
        return runner_check(bot->command, why);
    }
    if (strncasecmp(bot->description, EXEC_PREFIX, strlen(EXEC_PREFIX)) != 0)
        return true;
    bot->command = bot->description + strlen(EXEC_PREFIX);
    if (!bot->command[0])
        return failure_set(why, "exec: needs a command, as in --bot 'exec:python3 mybot.py'");
    return runner_check(bot->command, why);
}

bool bot_list_add_file(struct bot_list *bots, const char *path, struct failure *why)
{
    struct text_file file;
    bool ok = text_file_open(&file, path, BOTS_FILE_MAX, why);
    int before = bots->count;
    for (const char *line; ok && (line = text_file_next(&file));) {
        if (!line[0] || line[0] == '#')
            continue;
        ok = bot_list_add(bots, line, why) || text_file_blame(&file, why);
        if (ok) {
            bots->items[bots->count - 1].file = path;
            bots->items[bots->count - 1].line = file.line_number;
        }
    }
    text_file_close(&file);
    return ok && (bots->count > before || failure_set(why, "%s lists no bots", path));
}

void bot_list_copy(struct bot_list *to, const struct bot_list *from)
{
    *to = *from;
    for (struct listed_bot *bot = to->items; bot < to->items + to->count; bot++) {
        char *description = memory_copy_text(bot->description);
        if (bot->command)
            bot->command = description + (bot->command - bot->description);
        bot->description = description;
    }
}

bool bot_list_resolve(struct bot_list *bots, const struct game *game, const struct view *view,
                      struct failure *why)
{
    for (int i = 0; i < bots->count; i++) {
        struct listed_bot *bot = &bots->items[i];
        if (!bot->name[0] && bot_is_web(bot))
            web_bot_name(bot->command, bot->name);
        if (bot->command) {
            bot->script_stamp = command_script_stamp(bot->command);
            continue;
        }
        struct failure unknown;
        bot->strategy = game_find_strategy_for(game, view, bot->description, &unknown);
        if (!bot->strategy) {
            failure_set(why, "%s, or run a program with 'exec:COMMAND'", unknown.text);
            return bot->file && failure_prefix(why, "%s, line %d: ", bot->file, bot->line);
        }
    }
    bot_names_give(bots);
    return true;
}

bool bot_enter_own_folder(struct listed_bot *bot)
{
    if (!bot->command || bot_is_web(bot))
        return true;
    bot->command_in_folder = command_in_own_folder(bot->command);
    if (bot->command_in_folder)
        bot->command = bot->command_in_folder;
    return bot->command_in_folder;
}

void bot_list_free(struct bot_list *bots)
{
    for (int i = 0; i < bots->count; i++) {
        free(bots->items[i].description);
        free(bots->items[i].command_in_folder);
    }
}
