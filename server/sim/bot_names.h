/* Names the bots as a person would, and finds the one that a person means. */
#pragma once

#include "sim/bot_list.h"

/* Gives a name to each bot that has none, and numbers any that repeat. A strategy has its own name.
 * A program is named by the part of its command that best tells it from the others, such as
 * "Ana Lopez" for "python3 'class/Ana Lopez/bot.py'". The strategies must have been found. */
void bot_names_give(struct bot_list *bots);

/* Changes text that holds names, so that it can be the name of a file. */
void bot_names_fit_file(char *text);

/* Returns the index of the bot with that name or description, or else of the only one that has it
 * as a word of its name or as a part of its command. Fails with -1. */
int bot_names_find(const struct bot_list *bots, const char *name, struct failure *why);
