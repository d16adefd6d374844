#include "sim/args.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "games/contract.h"
#include "sim/command.h"
#include "sim/stop.h"
#include "sim/thread_pool.h"

enum { DEFAULT_SEED = 1, TURNS_MAX = 2000000000 };

enum flag {
    FLAG_SEED,
    FLAG_GAMES,
    FLAG_TURNS,
    FLAG_PRESET,
    FLAG_SET,
    FLAG_SWEEP,
    FLAG_BOT,
    FLAG_BOTS,
    FLAG_MOVE_TIME,
    FLAG_START_TIME,
    FLAG_TIME_BUDGET,
    FLAG_OWN_FOLDER,
    FLAG_FINAL_STATE,
    FLAG_TRACE,
    FLAG_JSON,
    FLAG_CSV,
    FLAG_EVERY,
    FLAG_REPORT,
    FLAG_RECORD,
    FLAG_TOURNAMENT,
    FLAG_LOSSES,
    FLAG_RESTART,
    FLAG_THREADS,
    FLAG_SEAT,
};

static const struct cli_flag flags[] = {
    {FLAG_SEED, "seed", "N", "game i, from 0, uses seed N+i (default 1)"},
    {FLAG_GAMES, "games", "N", "how many seeds to play (default 1; 10 in a\ntournament)"},
    {FLAG_TURNS, "turns", "N", "stop a game after N turns, ticks or eras"},
    {FLAG_PRESET, "preset", "NAME",
     "start from one of the game's presets, which --set\nthen amends"},
    {FLAG_SET, "set", "KEY=VALUE", "set one of the game's options, listed below"},
    {FLAG_SWEEP, "sweep", "KEY=V1,V2",
     "run every combination of the swept values, each on\n--games seeds; 10:50:10 is a range. May "
     "be repeated"},
    {FLAG_BOT, "bot", "BOT",
     "easy, normal, hard, a strategy listed below,\n"
     "exec:COMMAND, or a Battlesnake at http://ADDRESS;\nNAME=BOT names it. Give one for each "
     "seat, or a\nsingle one for all"},
    {FLAG_BOTS, "bots", "FILE", "read bots from a file, one a line"},
    {FLAG_MOVE_TIME, "move-time", "MS",
     "a program's time for each move (default 1000, and\n500 for a web bot)"},
    {FLAG_START_TIME, "start-time", "MS",
     "its time for the first move, and before it counts as\nhung (default 5000)"},
    {FLAG_TIME_BUDGET, "time-budget", "MS",
     "its time for all its other moves in a game, after\nwhich it forfeits (default: no limit)"},
    {FLAG_OWN_FOLDER, "own-folder", NULL, "run each program in the folder of its script"},
    {FLAG_FINAL_STATE, "final-state", NULL,
     "send a program the last state too, with the result,\nand give it time to save"},
    {FLAG_TRACE, "trace", NULL, "print every state as a line of JSON"},
    {FLAG_JSON, "json", NULL, "print each game's last state as a line of JSON"},
    {FLAG_CSV, "csv", "FILE",
     "write the results as CSV: a row for each game, or\n"
     "for each era of a single run of life; - is stdout"},
    {FLAG_EVERY, "every", "N", "in life, give the CSV a row for every Nth era of\nevery run"},
    {FLAG_REPORT, "report", "FOLDER", "write FOLDER/index.html, a page of tables and charts"},
    {FLAG_RECORD, "record", "FILE",
     "write a replay; with several games, each one's seed\n"
     "is added to the name. A tournament takes a folder;\n- is stdout, for a single game"},
    /* In version 1.0 these were short for --record, and nothing else began with them. */
    {FLAG_RECORD, "r", "FILE", NULL},
    {FLAG_RECORD, "re", "FILE", NULL},
    {FLAG_TOURNAMENT, "tournament", NULL, "rank the bots, all playing the same seeds"},
    {FLAG_LOSSES, "losses", "NAME",
     "in a tournament, record just that bot's lost games\n(in the folder 'losses' without "
     "--record)"},
    {FLAG_RESTART, "restart", NULL,
     "start an interrupted tournament again, rather than\ngo on with it"},
    {FLAG_THREADS, "threads", "N", "games played at once (default: one for each core)"},
    {FLAG_SEAT, "seat", "SEAT",
     "with states, just those in which that seat or player\nhad to decide, as its bot was sent "
     "them"},
};

static bool set_output(struct sim_args *args, enum sim_output output, struct failure *why)
{
    static const char *const names[] = {
        [OUTPUT_EVERY_STATE] = "--trace",
        [OUTPUT_LAST_STATES] = "--json",
        [OUTPUT_CSV] = "--csv -",
        [OUTPUT_REPLAY] = "--record -",
    };
    if (args->output != OUTPUT_SUMMARY && args->output != output)
        return failure_set(why, "choose either %s or %s, since both write to stdout",
                           names[MIN_OF(args->output, output)],
                           names[MAX_OF(args->output, output)]);
    args->output = output;
    return true;
}

static const char *input_path(const char *path)
{
    return strcmp(path, "-") == 0 ? "/dev/stdin" : path;
}

static bool take_flag(void *context, int id, const char *argument, struct failure *why)
{
    struct sim_args *args = context;
    args->has_flags_for_play |= id != FLAG_SEAT;
    switch ((enum flag)id) {
    case FLAG_SEED:
        return number_parse("--seed", argument, 0, INT64_MAX, &args->seed, why);
    case FLAG_GAMES:
        return number_parse("--games", argument, 1, GAMES_MAX, &args->games, why);
    case FLAG_TURNS:
        return number_parse("--turns", argument, 0, TURNS_MAX, &args->turns, why);
    case FLAG_PRESET:
        args->preset = argument;
        break;
    case FLAG_SET:
        return settings_put_argument(&args->settings, argument, why);
    case FLAG_SWEEP:
        return sweep_add(&args->sweep, argument, why);
    case FLAG_BOT:
        return bot_list_add(&args->bots, argument, why);
    case FLAG_BOTS:
        return bot_list_add_file(&args->bots, input_path(argument), why);
    case FLAG_FINAL_STATE:
        args->limits.final_state = true;
        break;
    case FLAG_MOVE_TIME:
        args->limits.move_time_is_chosen = true;
        return program_parse_time("--move-time", argument, &args->limits.move_ms, why);
    case FLAG_START_TIME:
        return program_parse_time("--start-time", argument, &args->limits.start_ms, why);
    case FLAG_TIME_BUDGET:
        return program_parse_time("--time-budget", argument, &args->budget_ms, why);
    case FLAG_OWN_FOLDER:
        args->own_folder = true;
        break;
    case FLAG_SEAT:
        args->seat = argument;
        break;
    case FLAG_TRACE:
        return set_output(args, OUTPUT_EVERY_STATE, why);
    case FLAG_JSON:
        return set_output(args, OUTPUT_LAST_STATES, why);
    case FLAG_CSV:
        args->csv_path = argument;
        break;
    case FLAG_EVERY:
        return number_parse("--every", argument, 1, TURNS_MAX, &args->every, why);
    case FLAG_REPORT:
        args->report_path = argument;
        return (argument[0] && !file_is_stdout(argument)) ||
               failure_set(why, "--report takes the name of a folder");
    case FLAG_RESTART:
        args->restart = true;
        break;
    case FLAG_RECORD:
        args->record_path = argument;
        break;
    case FLAG_TOURNAMENT:
        args->tournament = true;
        break;
    case FLAG_LOSSES:
        args->losses = argument;
        break;
    case FLAG_THREADS:
        return number_parse("--threads", argument, 1, POOL_THREADS_MAX, &args->threads, why);
    }
    return true;
}

const struct cli sim_cli = {
    .program = "terrarium-sim",
    .usage = "Usage: terrarium-sim GAME [OPTION]...\n"
             "       terrarium-sim verify FILE\n"
             "       terrarium-sim states FILE [--seat SEAT]\n"
             "Plays hunt, snake or life by the server's rules, with no network and no waiting;\n"
             "checks that a replay still plays out as it was recorded; or prints its states.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = games_print_help,
    .examples = "  terrarium-sim hunt --games 5000 --bot normal\n"
                "  terrarium-sim snake --bot 'exec:python3 mybot.py' --bot hard --games 20\n"
                "  terrarium-sim snake --tournament --bots class.txt --own-folder --report cup\n"
                "  terrarium-sim snake --preset royale --set players=4 --games 20\n"
                "  terrarium-sim life --turns 1000 --csv eras.csv\n"
                "  terrarium-sim life --sweep wrap=on,off --games 50 --csv runs.csv\n"
                "  terrarium-sim life --sweep plant_energy=10:50:10 --games 20 --report lab\n"
                "  terrarium-sim hunt --seed 7 --record hunt.replay\n"
                "  terrarium-sim verify hunt.replay\n"
                "  terrarium-sim states hunt.replay --seat 0 | tail -1 | python3 mybot.py\n",
    .take = take_flag,
};

/* A file that is named "-" takes the place of the summary. */
static bool check_stdout(struct sim_args *args, struct failure *why)
{
    if (args->csv_path && file_is_stdout(args->csv_path) && !set_output(args, OUTPUT_CSV, why))
        return false;
    if (!args->record_path || !file_is_stdout(args->record_path))
        return true;
    if (args->tournament || args->games > 1)
        return failure_set(why,
                           "--record - writes one replay to stdout; for several games name a %s",
                           args->tournament ? "folder" : "file");
    if (isatty(STDOUT_FILENO))
        return failure_set(why, "a replay is not text; send --record - to a file or a pipe");
    return set_output(args, OUTPUT_REPLAY, why);
}

static char *join_arguments(int argc, char **argv)
{
    struct bytes line = {0};
    bytes_printf(&line, "%s", sim_cli.program);
    for (int i = 1; i < argc; i++) {
        bytes_printf(&line, " ");
        command_put_word(&line, argv[i]);
    }
    return bytes_text(&line);
}

void sim_args_parse(struct sim_args *args, int argc, char **argv)
{
    *args = (struct sim_args){.seed = DEFAULT_SEED,
                              .games = ARG_UNSET,
                              .turns = ARG_UNSET,
                              .threads = pool_core_count(),
                              .limits = {PROGRAM_MOVE_MS, PROGRAM_START_MS, &stop_requested}};
    args->command_line = join_arguments(argc, argv); /* Parsing changes their order. */
    int first = cli_parse(&sim_cli, argc, argv, args);
    if (first == argc)
        cli_usage_error(&sim_cli, "name a game, as in 'terrarium-sim %s'", games[0]->schema->game);
    args->task = text_is_word(argv[first], "verify")   ? TASK_VERIFY
                 : text_is_word(argv[first], "states") ? TASK_STATES
                                                       : TASK_PLAY;
    if (args->task != TASK_PLAY) {
        bool has_one_file = argc - first == 2 && !args->has_flags_for_play;
        if (args->task == TASK_VERIFY && (!has_one_file || args->seat))
            cli_usage_error(&sim_cli, "verify takes one replay file and no options");
        if (!has_one_file)
            cli_usage_error(&sim_cli, "states takes one replay file, and no option but --seat");
        args->replay_path = input_path(argv[first + 1]);
        return;
    }
    if (argc - first > 1)
        cli_usage_error(&sim_cli,
                        "unexpected argument '%s'; options are set as --set KEY=VALUE, "
                        "and a command with spaces needs quotes",
                        argv[first + 1]);
    struct failure why;
    args->game = game_find(argv[first], &why);
    if (!args->game || !game_check(args->game, &why) || !check_stdout(args, &why))
        cli_usage_error(&sim_cli, "%s", why.text);
}

void sim_args_free(struct sim_args *args)
{
    settings_free(&args->settings);
    options_free(&args->options);
    sweep_free(&args->sweep);
    free(args->columns);
    free(args->command_line);
    bot_list_free(&args->bots);
}
