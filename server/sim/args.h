/* The simulator's command line. prepare.h works out what follows from it. */
#pragma once

#include "base/cli.h"
#include "io/bot_program.h"
#include "sim/bot_list.h"
#include "sim/sweep.h"

/* What goes to stdout. The last two are for a file that is named "-". */
enum sim_output {
    OUTPUT_SUMMARY,
    OUTPUT_EVERY_STATE,
    OUTPUT_LAST_STATES,
    OUTPUT_CSV,
    OUTPUT_REPLAY
};

enum sim_task { TASK_PLAY, TASK_VERIFY, TASK_STATES };

enum { GAMES_MAX = 100000000, ARG_UNSET = -1 };

struct sim_args {
    enum sim_task task;
    const char *replay_path; /* For a task other than TASK_PLAY, which sets nothing further. */
    const char *seat;        /* The seat whose states are wanted, as it was typed, or NULL. */
    bool has_flags_for_play; /* A flag other than --seat was given. */

    const struct game *game;
    const char *preset;       /* Its name as it was typed, or NULL. */
    struct settings settings; /* As they were typed. */
    struct sweep sweep;
    struct bot_list bots; /* One for each seat, or all of a tournament's entrants. */
    bool tournament, restart;
    const char *losses; /* The name of the bot whose lost games are recorded, or NULL. */

    int64_t seed, threads;
    int64_t games, turns; /* If they were not given, they are ARG_UNSET until prepare_run. */
    struct program_limits limits;
    int budget_ms;   /* A program's time for all its answers in a game, or 0 for no limit. */
    bool own_folder; /* Each program runs in the folder of its script. */

    enum sim_output output;
    const char *csv_path, *record_path, *report_path; /* Any may be NULL. */
    int64_t every;      /* The turns between an experiment's rows of CSV, or 0 if not given. */
    char *command_line; /* All of it, as a shell would take it. */

    /* prepare_run sets the rest. */
    struct options options;
    enum game_host host;
    int seat_count;                     /* It is 0 for a game that nobody steers. */
    int most_seats;                     /* In any combination of the sweep. */
    char combination[SWEEP_LABEL_SIZE]; /* For messages: empty, or "with width=5: ". */
    column_set *columns; /* In an experiment, the statistics that each combination has. */
    int loser;           /* The index in `bots` of the one that `losses` names. */
};

extern const struct cli sim_cli;

/* Exits by itself for --help, --version and wrong usage. `args` borrows from `argv`. */
void sim_args_parse(struct sim_args *args, int argc, char **argv);
void sim_args_free(struct sim_args *args);

/* Whether the seats play against each other, rather than alone or as a team. */
static inline bool args_are_competitive(const struct sim_args *args)
{
    return args->seat_count > 1 &&
           game_ranking(args->game, &args->options, args->seat_count) == RANKING_RATING;
}

/* Whether states or replays are wanted, and not only results and statistics. */
static inline bool args_want_states(const struct sim_args *args)
{
    return args->output == OUTPUT_EVERY_STATE || args->output == OUTPUT_LAST_STATES ||
           args->record_path;
}
