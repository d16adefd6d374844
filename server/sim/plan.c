#include "sim/plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "io/program.h"
#include "sim/experiment.h"
#include "sim/pool.h"

#define DEFAULT_STRATEGY "greedy"
#define SEATS_OPTION "players"

enum {
    UNSET = -1,
    DEFAULT_SEED = 1,
    TURNS_MAX = 2000000000,
    TOURNAMENT_GAMES = 10,
    TOURNAMENT_TURNS = 15000, /* Two bots that only circle must not hold up the rest for long. */
};

enum flag {
    FLAG_SEED,
    FLAG_GAMES,
    FLAG_TURNS,
    FLAG_SET,
    FLAG_SWEEP,
    FLAG_BOT,
    FLAG_BOTS,
    FLAG_MOVE_TIME,
    FLAG_START_TIME,
    FLAG_TRACE,
    FLAG_JSON,
    FLAG_CSV,
    FLAG_RECORD,
    FLAG_TOURNAMENT,
    FLAG_LOSSES,
    FLAG_THREADS,
};

static const struct cli_flag flags[] = {
    {FLAG_SEED, "seed", "N", "game i, from 0, uses seed N+i (default 1)"},
    {FLAG_GAMES, "games", "N", "how many seeds to play (default 1; 10 in a\ntournament)"},
    {FLAG_TURNS, "turns", "N", "stop a game after N turns, ticks or eras"},
    {FLAG_SET, "set", "KEY=VALUE", "set one of the game's options, listed below"},
    {FLAG_SWEEP, "sweep", "KEY=V1,V2",
     "in life, run every combination of the swept values,\neach on --games seeds; may be repeated"},
    {FLAG_BOT, "bot", "BOT",
     "random, greedy (the default), expert or exec:COMMAND;\n"
     "NAME=BOT names it. Give one for each seat, or a\nsingle one for all"},
    {FLAG_BOTS, "bots", "FILE", "read bots from a file, one a line"},
    {FLAG_MOVE_TIME, "move-time", "MS", "a program's time for each move (default 1000)"},
    {FLAG_START_TIME, "start-time", "MS",
     "its time for the first move, and before it counts as\nhung (default 5000)"},
    {FLAG_TRACE, "trace", NULL, "print every state as a line of JSON"},
    {FLAG_JSON, "json", NULL, "print each game's last state as a line of JSON"},
    {FLAG_CSV, "csv", "FILE",
     "write the results as CSV: a row for each game, or\nfor each era of a single run of life"},
    {FLAG_RECORD, "record", "FILE",
     "write a replay; with several games, each one's seed\n"
     "is added to the name. A tournament takes a folder"},
    {FLAG_TOURNAMENT, "tournament", NULL, "rank the bots, all playing the same seeds"},
    {FLAG_LOSSES, "losses", "NAME",
     "in a tournament, record just that bot's lost games\n(in the folder 'losses' without "
     "--record)"},
    {FLAG_THREADS, "threads", "N", "games played at once (default: one for each core)"},
};

static bool parse_int(const char *flag, const char *text, int max, int *value, struct failure *why)
{
    int64_t number;
    if (!number_parse(flag, text, 1, max, &number, why))
        return false;
    *value = (int)number;
    return true;
}

static bool set_printing(struct plan *plan, enum printing printing, struct failure *why)
{
    if (plan->printing != PRINT_SUMMARY && plan->printing != printing)
        return failure_set(why, "choose either --trace or --json");
    plan->printing = printing;
    return true;
}

static bool take_flag(void *context, int id, const char *argument, struct failure *why)
{
    struct plan *plan = context;
    switch ((enum flag)id) {
    case FLAG_SEED:
        return number_parse("--seed", argument, 0, INT64_MAX, &plan->seed, why);
    case FLAG_GAMES:
        return number_parse("--games", argument, 1, GAMES_MAX, &plan->games, why);
    case FLAG_TURNS:
        return number_parse("--turns", argument, 0, TURNS_MAX, &plan->turns, why);
    case FLAG_SET:
        return settings_put_argument(&plan->settings, argument, why);
    case FLAG_SWEEP:
        return sweep_add(&plan->sweep, argument, why);
    case FLAG_BOT:
        return bots_add(&plan->bots, argument, why);
    case FLAG_BOTS:
        return bots_add_file(&plan->bots, argument, why);
    case FLAG_MOVE_TIME:
        return parse_int("--move-time", argument, PROGRAM_TIME_MAX_MS, &plan->move_ms, why);
    case FLAG_START_TIME:
        return parse_int("--start-time", argument, PROGRAM_TIME_MAX_MS, &plan->start_ms, why);
    case FLAG_TRACE:
        return set_printing(plan, PRINT_EVERY_STATE, why);
    case FLAG_JSON:
        return set_printing(plan, PRINT_LAST_STATES, why);
    case FLAG_CSV:
        plan->csv = argument;
        break;
    case FLAG_RECORD:
        plan->record = argument;
        break;
    case FLAG_TOURNAMENT:
        plan->tournament = true;
        break;
    case FLAG_LOSSES:
        plan->losses = argument;
        break;
    case FLAG_THREADS:
        return parse_int("--threads", argument, POOL_THREADS_MAX, &plan->threads, why);
    }
    return true;
}

const struct cli sim_cli = {
    .program = "terrarium-sim",
    .usage = "Usage: terrarium-sim GAME [OPTION]...\n"
             "       terrarium-sim verify FILE\n"
             "Plays hunt, snake or life by the server's rules, with no network and no waiting,\n"
             "or checks that a replay still plays out as it was recorded.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = games_print_help,
    .examples = "  terrarium-sim hunt --games 5000 --bot greedy\n"
                "  terrarium-sim snake --bot 'exec:python3 mybot.py' --bot greedy --games 20\n"
                "  terrarium-sim snake --tournament --bots class.txt --csv ranks.csv\n"
                "  terrarium-sim life --turns 1000 --csv eras.csv\n"
                "  terrarium-sim life --sweep wrap=on,off --games 50 --csv runs.csv\n"
                "  terrarium-sim hunt --seed 7 --record hunt.replay\n"
                "  terrarium-sim verify hunt.replay\n",
    .take = take_flag,
};

/* Where a game's number of seats is an option, several bots set it unless the user did. */
static bool make_room_for_bots(struct plan *plan, struct failure *why)
{
    int option = option_find(plan->game->options, SEATS_OPTION, NULL);
    if (option < 0 || plan->bots.count < 2 || plan->tournament)
        return true;
    for (int i = 0; i < plan->settings.count; i++) {
        if (slice_equal(plan->settings.items[i].key, slice_of_text(SEATS_OPTION)))
            return true;
    }
    int64_t most = plan->game->options.specs[option].max;
    if (plan->bots.count > most)
        return failure_set(why, "%s has at most %" PRId64 " seats; --tournament ranks more bots",
                           plan->game->title, most);
    char count[OPTION_TEXT_SIZE];
    text_format(count, sizeof count, "%d", plan->bots.count);
    return settings_put(&plan->settings, SEATS_OPTION, count, why);
}

/* Sets up the first match, which also shows whether the options can make one. */
static bool count_seats(struct plan *plan, struct failure *why)
{
    void *state = plan->game->create(&plan->options, (uint64_t)plan->seed, plan->host, why);
    if (!state)
        return false;
    struct view view = {0};
    plan->game->show(state, &view);
    plan->seat_count = view.seat_count;
    view_free(&view);
    plan->game->destroy(state);
    return true;
}

static bool seat_bots(struct plan *plan, struct failure *why)
{
    struct bots *bots = &plan->bots;
    if (bots->count == 0)
        bots_add(bots, DEFAULT_STRATEGY, why);
    if (bots->count == 1) {
        for (int seat = 1; seat < plan->seat_count; seat++) {
            bots_add(bots, bots->items[0].description, why);
            memcpy(bots->items[seat].name, bots->items[0].name, NAME_SIZE);
        }
    }
    if (bots->count != plan->seat_count)
        return failure_set(why,
                           "%d bots are too %s for %d seat%s: give one --bot for each seat, a "
                           "single one for all, or --tournament",
                           bots->count, bots->count > plan->seat_count ? "many" : "few",
                           plan->seat_count, plan->seat_count == 1 ? "" : "s");
    return bots_resolve(bots, plan->game, why);
}

static bool enter_bots(struct plan *plan, struct failure *why)
{
    if (plan->bots.count < 2)
        return failure_set(why, "a tournament needs at least two bots, from --bot or --bots");
    if (plan_is_competitive(plan) && plan->seat_count != 2)
        return failure_set(why, "a tournament is played in pairs, so " SEATS_OPTION " must be 2, "
                                "or 1 to compare scores");
    if (!bots_resolve(&plan->bots, plan->game, why))
        return false;
    plan->loser = plan->losses ? bots_find(&plan->bots, plan->losses, why) : UNSET;
    return !plan->losses || plan->loser >= 0;
}

static void fill_defaults(struct plan *plan)
{
    int64_t turns = plan->game->simulator_turns;
    if (plan->turns == UNSET)
        plan->turns = plan->tournament ? MIN_OF(turns, TOURNAMENT_TURNS) : turns;
    if (plan->games == UNSET)
        plan->games = plan->tournament ? TOURNAMENT_GAMES : 1;
    if (plan->losses && !plan->record)
        plan->record = "losses";
    /* A replay must be one that a room could have made, or it could not be watched. */
    plan->host = plan->record ? HOST_ROOM : HOST_SIMULATOR;
}

static bool complete(struct plan *plan, struct failure *why)
{
    const struct game *game = plan->game;
    fill_defaults(plan);
    if (plan->games - 1 > INT64_MAX - plan->seed)
        return failure_set(why, "the last game's seed would be above %" PRId64, INT64_MAX);
    if (plan->losses && !plan->tournament)
        return failure_set(why, "--losses goes with --tournament");
    if (!game->strategies && (plan->bots.count > 0 || plan->tournament))
        return failure_set(why, "nobody steers in %s, so it takes no bots", game->title);
    if (plan->sweep.count > 0 && !game->statistics)
        return failure_set(why, "%s keeps no statistics for --sweep to compare", game->title);
    if (plan->sweep.count > 0 && (plan->printing != PRINT_SUMMARY || plan->record))
        return failure_set(why, "--sweep gives a table and --csv; for --trace, --json or --record, "
                                "choose one combination with --set");
    if (!make_room_for_bots(plan, why) ||
        !options_parse(game->options, &plan->settings, &plan->options, why))
        return false;
    if (game->statistics && !experiment_prepare(plan, why))
        return false;
    if (!game->strategies)
        return true;
    return count_seats(plan, why) &&
           (plan->tournament ? enter_bots(plan, why) : seat_bots(plan, why));
}

void plan_parse(struct plan *plan, int argc, char **argv)
{
    *plan = (struct plan){.seed = DEFAULT_SEED,
                          .games = UNSET,
                          .turns = UNSET,
                          .threads = pool_core_count(),
                          .move_ms = PROGRAM_MOVE_MS,
                          .start_ms = PROGRAM_START_MS};
    int first = cli_parse(&sim_cli, argc, argv, plan);
    if (first == argc)
        cli_usage_error(&sim_cli, "name a game, as in 'terrarium-sim %s'", games[0]->schema->game);
    if (text_is_word(argv[first], "verify")) {
        if (argc - first != 2 || (first > 1 && strcmp(argv[first - 1], "--") != 0))
            cli_usage_error(&sim_cli, "verify takes one replay file and no options");
        plan->verify = argv[first + 1];
        return;
    }
    if (argc - first > 1)
        cli_usage_error(&sim_cli,
                        "unexpected argument '%s'; options are set as --set KEY=VALUE, "
                        "and a command with spaces needs quotes",
                        argv[first + 1]);
    struct failure why;
    plan->game = game_find(argv[first], &why);
    if (!plan->game || !complete(plan, &why))
        cli_usage_error(&sim_cli, "%s", why.text);
}

void plan_free(struct plan *plan)
{
    settings_free(&plan->settings);
    options_free(&plan->options);
    sweep_free(&plan->sweep);
    free(plan->columns);
    bots_free(&plan->bots);
}
