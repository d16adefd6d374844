/* The bots on the command line. Each is STRATEGY, exec:COMMAND or http://ADDRESS, and may start
 * with NAME=. */
#pragma once

#include "base/text.h"
#include "games/game.h"
#include "io/bot_program.h"

enum { BOTS_MAX = 256 };

struct listed_bot {
    char *description;               /* As typed, without the name. */
    const struct strategy *strategy; /* NULL for a program. */
    const char *command;             /* What is run. NULL for a strategy. */
    char *command_in_folder; /* If it is set, `command` is this, and not the description's. */
    int64_t script_stamp;    /* It changes when the program's file does. */
    char name[NAME_SIZE];
    const char *file; /* The file that listed it, and the line; NULL if it came from --bot. */
    int line;
};

static inline bool bot_is_web(const struct listed_bot *bot)
{
    return bot->command && program_is_web_address(bot->command);
}

/* All zeroes is an empty list. */
struct bot_list {
    struct listed_bot items[BOTS_MAX];
    int count;
};

bool bot_list_add(struct bot_list *bots, const char *text, struct failure *why);

/* Reads one bot from each line that is not blank and does not start with '#'. Borrows `path`. */
bool bot_list_add_file(struct bot_list *bots, const char *path, struct failure *why);

/* Copies bots that have not been resolved into a list that owns nothing. */
void bot_list_copy(struct bot_list *to, const struct bot_list *from);

/* Finds the strategies, and gives every bot a name of its own. A level is looked up for the match
 * that `view` shows. */
bool bot_list_resolve(struct bot_list *bots, const struct game *game, const struct view *view,
                      struct failure *why);

/* Makes a program run in the folder of its script. Returns false, and changes nothing, if the
 * script cannot be found. Name the bot first. */
bool bot_enter_own_folder(struct listed_bot *bot);

/* Its name, or what was typed for it if it has none, as a level has none outside a match. */
static inline const char *bot_label(const struct listed_bot *bot)
{
    return bot->name[0] ? bot->name : bot->description;
}

void bot_list_free(struct bot_list *bots);
