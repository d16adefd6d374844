/* The user's name, display settings and keys, which are kept in settings.ini. */
#pragma once

#include "base/file.h"
#include "base/text.h"
#include "tui/term/input.h"
#include "tui/term/style.h"

/* How Hunt's creatures are drawn. CREATURES_AUTO is pictures in a large window, or else letters. */
enum creatures { CREATURES_AUTO, CREATURES_LETTERS, CREATURES_EMOJI, CREATURES_COUNT };

const char *creatures_name(enum creatures creatures);

struct preferences {
    char name[NAME_SIZE]; /* Empty for the login name. */
    enum theme theme;
    bool ascii; /* Draw in ASCII even if the terminal seems able to do more. */
    enum creatures creatures;
    bool alerts; /* The bell and the window's title say when it is the user's move. */
    struct bindings bindings;
};

struct preferences preferences_default(void);

bool preferences_path(char path[PATH_SIZE], struct failure *why);

/* Applies the file, if there is one. A failure names the file and the line. */
bool preferences_load(struct preferences *preferences, struct failure *why);

bool preferences_save(const struct preferences *preferences, struct failure *why);

/* Takes a name as it was typed. An empty one stands for the login name. */
bool preferences_set_name(struct preferences *preferences, const char *text, struct failure *why);
