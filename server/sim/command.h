/* Reads a bot's shell command as far as the simulator needs to: its words, which of them is the
 * bot's own file, and how to run it in that file's folder. It expands no variable or pattern. */
#pragma once

#include "base/file.h"

struct command_word {
    struct slice typed;   /* It points into the command. */
    char text[PATH_SIZE]; /* Without its quotes and backslashes, and cut to fit. */
};

/* Takes the next word off `*rest`, skipping operators such as && and >. False after the last. */
bool command_next_word(const char **rest, struct command_word *word);

/* Finds the word that most likely names the bot: "ana/bot.py" in "python3 -u ana/bot.py --deep".
 * It does not look at the disk. Returns false if the command has no words. */
bool command_find_script(const char *command, struct command_word *script);

/* Gives the path of that word. Returns false unless it is a file or folder that exists. */
bool command_script_path(const char *command, char path[PATH_SIZE]);

/* A number that changes when that file is written, or 0 if there is no such file. */
int64_t command_script_stamp(const char *command);

/* Returns a command that does the same in the script's folder, for the caller to free. Paths in it
 * that exist from here keep their meaning. A command that starts with `cd` is returned as it is.
 * Returns NULL if the script does not exist. */
char *command_in_own_folder(const char *command);

/* Appends `text` as one word of a shell command, in quotes if it needs them. */
void command_put_word(struct bytes *out, const char *text);
