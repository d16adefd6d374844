/* The bots named on the command line: STRATEGY or exec:COMMAND, either with NAME= in front. */
#pragma once

#include "base/text.h"
#include "games/game.h"

enum { BOTS_MAX = 256 };

struct bot {
    char *description;               /* As typed, without the name. */
    const struct strategy *strategy; /* NULL for a program. */
    const char *command;             /* Within the description; NULL for a strategy. */
    char name[NAME_SIZE];
};

/* All zeroes is an empty list. */
struct bots {
    struct bot items[BOTS_MAX];
    int count;
};

bool bots_add(struct bots *bots, const char *text, struct failure *why);

/* One bot a line. Blank lines and those that start with '#' are skipped. */
bool bots_add_file(struct bots *bots, const char *path, struct failure *why);

/* Finds the strategies, and gives every bot a name of its own: "greedy", "greedy-2", or for
 * "python3 class/ana/bot.py" the part of the command that best tells it from the others. */
bool bots_resolve(struct bots *bots, const struct game *game, struct failure *why);

/* The index of the bot with that name or description, or -1. */
int bots_find(const struct bots *bots, const char *name, struct failure *why);

void bots_free(struct bots *bots);
