/* The command line of terrarium-bot, parsed and checked. */
#pragma once

#include "base/cli.h"
#include "games/game.h"
#include "io/bot_program.h"
#include "link/link.h"

enum bot_output { OUTPUT_SUMMARY, OUTPUT_TRACE, OUTPUT_JSON };

struct bot_args {
    unsigned given;          /* A bit for each flag that was given. */
    const struct game *game; /* The game that --game names, or NULL. */
    const char *preset;      /* Its name as it was typed, or NULL. */
    struct link_config link; /* Its name is NULL unless one was given. */
    struct join join;
    char name[NAME_SIZE], room[NAME_SIZE]; /* The texts that `link` and `join` point to. */

    char strategy[WORD_SIZE]; /* As it was typed, or empty for the game's default. */
    const char *command;      /* A program or web bot to play instead of a strategy, or NULL. */
    struct program_limits limits;
    bool pauses_for_start_up;     /* A real-time match is paused until the program first answers. */
    char default_name[NAME_SIZE]; /* The name to play under if none was given. */

    char ladder[WORD_SIZE]; /* The ladder to stay on in place of a room, or empty. */

    int64_t games, seconds; /* When to leave. Each is 0 for no limit. */
    int64_t clients;        /* It is 0 unless this is a load test. */
    int64_t pace;           /* Moves a second in each room of a load test, or 0 for flat out. */
    enum bot_output output;
};

extern const struct cli bot_cli;

/* Exits by itself for --help, --version and wrong usage. `args` must not be moved afterwards, and
 * the caller frees the settings in `join`. */
void bot_args_parse(struct bot_args *args, int argc, char **argv);

/* The strategy to play with, in the match that `view` shows. */
const struct strategy *bot_args_strategy(const struct bot_args *args, const struct game *game,
                                         const struct view *view, struct failure *why);
