/* Parses a command line. One table of flags drives both the parsing and --help, and the man pages
 * and shell completion are made from --help. */
#pragma once

#include <stdio.h>

#include "base/failure.h"

enum { EXIT_USAGE = 2 };

/* In --help, the column at which descriptions start, and the longest that a line may be. */
enum { HELP_INDENT = 26, HELP_WIDTH = 80 };

struct cli_flag {
    int id;               /* The program's own number for it, passed to `take`. */
    const char *name;     /* Without the dashes. */
    const char *argument; /* Its name in --help; NULL if the flag takes none. */
    const char *help;     /* A line break continues it. NULL keeps the flag out of --help. */
};

struct cli {
    const char *program;
    const char *usage; /* The "Usage:" lines and the summary, ending in a line break. */
    const struct cli_flag *flags;
    size_t flag_count;
    void (*print_more_help)(FILE *out); /* May be NULL. */
    const char *examples;

    /* Takes one flag. A false return is reported as wrong usage. */
    bool (*take)(void *context, int id, const char *argument, struct failure *why);
};

/* Feeds the flags to `take`, and returns the index in `argv` where the other arguments start.
 * Exits by itself for --help, --version and wrong usage. */
int cli_parse(const struct cli *cli, int argc, char **argv, void *context);

/* Starts an entry in --help with its name. Returns the column reached, for cli_continue_help. */
int cli_start_help(FILE *out, const char *name);

/* Adds a space and `words` to a description in --help that has reached `column`, or starts a new
 * line with them if they do not fit. Returns the column reached. */
int cli_continue_help(FILE *out, int column, const char *words);

/* Prints the message with a pointer to --help, and exits with EXIT_USAGE. */
_Noreturn void cli_usage_error(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints "program: message" on stderr, and returns EXIT_FAILURE. */
int cli_fail(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* Flushes stdout and returns `status`, or fails if the output could not be written. */
int cli_finish(const struct cli *cli, int status);
