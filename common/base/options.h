/* A game's options. One table of them drives --set, --help, the config file and the new-room form.
 *
 * "Settings" are what someone typed: KEY=VALUE texts that have not been checked. They are what goes
 * on the wire and into stored matches, so adding or reordering options breaks nothing. "Options"
 * are the checked values, in the order of their table. */
#pragma once

#include <stdio.h>

#include "base/failure.h"
#include "base/schema.h"
#include "base/text.h"

enum { OPTIONS_MAX = 28, SETTINGS_MAX = 32, OPTION_HELP_SIZE = 96, OPTION_TEXT_SIZE = 24 };

/* These numbers are on the wire. */
enum option_type {
    OPTION_NUMBER,
    OPTION_SWITCH,
    OPTION_RATIO, /* In millionths. */
    OPTION_MAP,   /* A built-in map's name, or a map's text, which always holds a line break. */
};

struct option_spec {
    char name[WORD_SIZE];
    enum option_type type;
    int64_t min, max; /* Of a number. */
    int64_t default_value;
    char help[OPTION_HELP_SIZE];
    bool keeps_ranking; /* A match that changes only such options still counts as standard. */
};

struct option_table {
    const struct option_spec *specs;
    int count;
};

struct setting {
    struct slice key, value;
};

/* A list built by settings_put owns its texts, and any other borrows them. All zeroes is empty. */
struct settings {
    struct setting items[SETTINGS_MAX];
    int count;
    char map_file[NAME_SIZE]; /* For messages: the file that settings_put_local read, if any. */
};

struct options {
    int64_t values[OPTIONS_MAX];
    char *map; /* Owned; NULL for none. */
};

/* Returns the index of the key's setting, however the key was typed, or -1. */
int settings_find(const struct settings *settings, const char *key);

/* Whether the key is set, to a whole number above 0. */
bool settings_are_above_zero(const struct settings *settings, const char *key);

/* Copies both texts in, replacing an earlier value of that key. Release with settings_free. */
bool settings_put(struct settings *settings, const char *key, const char *value,
                  struct failure *why);

/* The same for what a user typed on this machine. If `map` names a file, the file's text becomes
 * the value. Never use this on settings that came from a client. */
bool settings_put_local(struct settings *settings, const char *key, const char *value,
                        struct failure *why);

/* Call this when a game could not be set up from valid options. If the map came from a file, it
 * puts the file's name before the failure. Returns false. */
bool settings_blame_map(const struct settings *settings, struct failure *why);

/* Calls settings_put_local for one KEY=VALUE argument. */
bool settings_put_argument(struct settings *settings, const char *argument, struct failure *why);

/* Copies in all of another list, or KEY=VALUE words separated by spaces. What does not fit, or is
 * not of that form, is left out. */
void settings_put_all(struct settings *settings, const struct settings *more);
void settings_put_words(struct settings *settings, const char *words);

void settings_free(struct settings *settings);

/* Spells a key as its table does: trimmed, in lower case, with '_' for '-'. */
void option_key(struct slice typed, char key[NAME_SIZE]);

/* Returns the index of the option `name`, however it was typed, or fails with -1. */
int option_find(struct option_table table, const char *name, struct failure *why);

/* Checks one value that is not a map. */
bool option_parse(const struct option_spec *spec, const char *text, int64_t *value,
                  struct failure *why);

/* The reverse of option_parse. */
void option_text(const struct option_spec *spec, int64_t value, char text[OPTION_TEXT_SIZE]);

/* Applies the options in a map's text to `values`. A failure gives the line. */
bool options_read_map(struct option_table table, const char *text, int64_t values[OPTIONS_MAX],
                      struct failure *why);

/* Starts from the defaults, and applies first the options in the text of the map that `settings`
 * give, and then the `settings` themselves, which may be NULL. A failure leaves nothing to free. */
bool options_parse(struct option_table table, const struct settings *settings,
                   struct options *options, struct failure *why);

/* Writes every value as a setting. Defaults are included, in case a later version changes one. */
void options_to_settings(struct option_table table, const struct options *options,
                         struct settings *settings);

/* Whether a match with these options counts in the rankings. */
bool options_are_standard(struct option_table table, const struct options *options);

void options_free(struct options *options);

/* Prints one line for each option, for --help. */
void options_print_help(struct option_table table, FILE *out);
