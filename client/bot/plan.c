#include "bot/plan.h"

#include <stdlib.h>

#include "base/number.h"
#include "games/game.h"
#include "io/program.h"

#define DEFAULT_STRATEGY "greedy"

enum {
    CLIENTS_MAX = 100000,
    GAMES_MAX = 1000000000,
    SECONDS_MAX = 31 * 24 * 3600,
    PACE_MAX = 1000,
};

enum flag {
    FLAG_ROOM,
    FLAG_NAME,
    FLAG_STRATEGY,
    FLAG_EXEC,
    FLAG_MOVE_TIME,
    FLAG_WATCH,
    FLAG_SIDE,
    FLAG_GAMES,
    FLAG_SECONDS,
    FLAG_TRACE,
    FLAG_JSON,
    FLAG_GAME,
    FLAG_SET,
    FLAG_SEED,
    FLAG_BOTS,
    FLAG_ROOM_PASSWORD,
    FLAG_TLS,
    FLAG_GUEST,
    FLAG_CLIENTS,
    FLAG_PACE,
};

/* In the order of enum flag. */
static const struct cli_flag flags[] = {
    {FLAG_ROOM, "room", "ROOM", "join this room, creating it if need be (default main)"},
    {FLAG_NAME, "name", "NAME", "play under this name (default: the strategy's)"},
    {FLAG_STRATEGY, "strategy", "STRATEGY", "random, greedy (the default) or expert"},
    {FLAG_EXEC, "exec", "COMMAND",
     "let a program play: it reads a line of JSON for each\n"
     "decision and answers up, down, left or right"},
    {FLAG_MOVE_TIME, "move-time", "MS", "time the program has for each answer (default 1000)"},
    {FLAG_WATCH, "watch", NULL, "take no seat"},
    {FLAG_SIDE, "side", "SIDE", "in Hunt, snakes or scorpions"},
    {FLAG_GAMES, "games", "N", "leave after N matches (default 1)"},
    {FLAG_SECONDS, "seconds", "N", "play on for N seconds, or until --games are done"},
    {FLAG_TRACE, "trace", NULL, "print every state as a line of JSON"},
    {FLAG_JSON, "json", NULL, "print each match's last state, or the load's\nfigures, as JSON"},
    {FLAG_GAME, "game", "GAME", "a new room's game: hunt, snake or life"},
    {FLAG_SET, "set", "KEY=VALUE", "an option of a new room; may be repeated"},
    {FLAG_SEED, "seed", "N", "a new room's seed, which makes it unranked"},
    {FLAG_BOTS, "bots", "STRATEGY", "fill a new room's other seats with the server's bots"},
    {FLAG_ROOM_PASSWORD, "room-password", "TEXT", "the room's password, or a new room's"},
    {FLAG_TLS, "tls", NULL, "encrypt on loopback too, as everywhere else"},
    {FLAG_GUEST, "guest", NULL, "claim no name, and play unranked"},
    {FLAG_CLIENTS, "clients", "N",
     "load test: run N guests, in as many rooms as they\n"
     "need or with --watch in one, and report the figures"},
    {FLAG_PACE, "pace", "N",
     "in a load test, N turn-based moves a second in each\nroom (default: flat out)"},
};

struct parsing {
    struct plan *plan;
    unsigned given; /* A bit for each flag. */
};

static bool take_word(const char *what, const char *text, char word[WORD_SIZE], struct failure *why)
{
    struct slice trimmed = text_trim(slice_of_text(text));
    text_clean(word, WORD_SIZE, trimmed);
    return (trimmed.size > 0 && trimmed.size < WORD_SIZE) ||
           failure_set(why, "'%.40s' is not %s", text, what);
}

static bool take_game(struct plan *plan, const char *name, struct failure *why)
{
    const struct game *game = game_find(name, why);
    if (game)
        text_copy(plan->join.game, sizeof plan->join.game, game->schema->game);
    return game;
}

static bool take_number(struct plan *plan, enum flag flag, const char *text, struct failure *why)
{
    int64_t move_ms = 0;
    switch (flag) {
    case FLAG_GAMES:
        return number_parse("--games", text, 1, GAMES_MAX, &plan->games, why);
    case FLAG_SECONDS:
        return number_parse("--seconds", text, 1, SECONDS_MAX, &plan->seconds, why);
    case FLAG_CLIENTS:
        return number_parse("--clients", text, 1, CLIENTS_MAX, &plan->clients, why);
    case FLAG_PACE:
        return number_parse("--pace", text, 1, PACE_MAX, &plan->pace, why);
    case FLAG_SEED:
        plan->join.has_seed = true;
        return number_parse("--seed", text, 0, INT64_MAX, &plan->join.seed, why);
    default:
        if (!number_parse("--move-time", text, 1, PROGRAM_TIME_MAX_MS, &move_ms, why))
            return false;
        plan->move_ms = (int)move_ms;
        return true;
    }
}

static bool take_flag(void *context, int id, const char *argument, struct failure *why)
{
    struct parsing *parsing = context;
    struct plan *plan = parsing->plan;
    parsing->given |= 1U << id;
    switch ((enum flag)id) {
    case FLAG_ROOM:
        return name_parse("a room name", slice_of_text(argument), plan->room, why);
    case FLAG_NAME:
        plan->link.name = plan->name;
        return name_parse("a name", slice_of_text(argument), plan->name, why);
    case FLAG_STRATEGY:
        return take_word("a strategy", argument, plan->strategy, why);
    case FLAG_BOTS:
        return take_word("a strategy", argument, plan->join.bots, why);
    case FLAG_SIDE:
        return take_word("a side", argument, plan->join.side, why);
    case FLAG_EXEC:
        plan->command = argument;
        return text_trim(slice_of_text(argument)).size > 0 ||
               failure_set(why, "--exec needs a command, such as 'python3 mybot.py'");
    case FLAG_GAME:
        return take_game(plan, argument, why);
    case FLAG_SET:
        return settings_put_argument(&plan->join.settings, argument, why);
    case FLAG_ROOM_PASSWORD:
        plan->join.password = slice_of_text(argument);
        return plan->join.password.size <= PASSWORD_MAX ||
               failure_set(why, "a password can be at most %d bytes long", PASSWORD_MAX);
    case FLAG_WATCH:
    case FLAG_TRACE:
    case FLAG_JSON:
    case FLAG_TLS:
    case FLAG_GUEST:
        return true;
    default:
        return take_number(plan, (enum flag)id, argument, why);
    }
}

const struct cli plan_cli = {
    .program = "terrarium-bot",
    .usage = "Usage: terrarium-bot [ADDRESS] [OPTION]...\n"
             "Play or watch on a Terrarium server with no terminal, or put it under load.\n"
             "ADDRESS is HOST, HOST:PORT or [V6]:PORT, by default 127.0.0.1:7412.\n"
             "A server's password is read from TERRARIUM_PASSWORD.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = games_print_help,
    .examples = "  terrarium-bot\n"
                "      take a seat in the room main of the server on this machine\n"
                "  terrarium-bot --room duel --game snake --exec 'python3 mybot.py' --bots greedy\n"
                "      play your own program against one of the server's bots\n"
                "  terrarium-bot --watch --trace\n"
                "      print every state of the match in main\n"
                "  terrarium-bot --clients 1000 --pace 1 --seconds 10\n"
                "      measure the server with 500 rooms of Hunt at a human pace\n",
    .take = take_flag,
};

static bool has(const struct parsing *parsing, enum flag flag)
{
    return parsing->given >> flag & 1U;
}

static void check_combinations(const struct parsing *parsing)
{
    static const enum flag clashes[][2] = {
        {FLAG_STRATEGY, FLAG_EXEC}, {FLAG_STRATEGY, FLAG_WATCH}, {FLAG_EXEC, FLAG_WATCH},
        {FLAG_SIDE, FLAG_WATCH},    {FLAG_PACE, FLAG_WATCH},     {FLAG_TRACE, FLAG_JSON},
        {FLAG_TRACE, FLAG_CLIENTS}, {FLAG_EXEC, FLAG_CLIENTS},   {FLAG_SIDE, FLAG_CLIENTS},
        {FLAG_BOTS, FLAG_CLIENTS},
    };
    static const enum flag needs[][2] = {{FLAG_MOVE_TIME, FLAG_EXEC}, {FLAG_PACE, FLAG_CLIENTS}};
    static const enum flag for_new_rooms[] = {FLAG_SET, FLAG_SEED, FLAG_BOTS};

    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (has(parsing, clashes[i][0]) && has(parsing, clashes[i][1]))
            cli_usage_error(&plan_cli, "--%s and --%s cannot be used together",
                            flags[clashes[i][0]].name, flags[clashes[i][1]].name);
    }
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (has(parsing, needs[i][0]) && !has(parsing, needs[i][1]))
            cli_usage_error(&plan_cli, "--%s needs --%s", flags[needs[i][0]].name,
                            flags[needs[i][1]].name);
    }
    bool makes_rooms = has(parsing, FLAG_CLIENTS) && !has(parsing, FLAG_WATCH);
    for (size_t i = 0; i < COUNT_OF(for_new_rooms); i++) {
        if (has(parsing, for_new_rooms[i]) && !has(parsing, FLAG_ROOM) && !makes_rooms)
            cli_usage_error(&plan_cli, "--%s is for a new room, so name one with --room",
                            flags[for_new_rooms[i]].name);
    }
}

/* The room's game is not known yet, so any game's strategy passes. Corrects the letter case. */
static void check_strategy(char name[WORD_SIZE])
{
    struct failure why;
    for (const struct game *const *game = games; *game; game++) {
        const struct strategy *strategy =
            game_find_strategy(*game, name, game == games ? &why : NULL);
        if (strategy) {
            text_copy(name, WORD_SIZE, strategy->name);
            return;
        }
    }
    cli_usage_error(&plan_cli, "%s", why.text);
}

void plan_parse(struct plan *plan, int argc, char **argv)
{
    *plan = (struct plan){.strategy = DEFAULT_STRATEGY, .move_ms = PROGRAM_MOVE_MS};
    struct parsing parsing = {plan};
    int rest = cli_parse(&plan_cli, argc, argv, &parsing);
    struct failure why;
    if (argc - rest > 1)
        cli_usage_error(&plan_cli, "'%s' is one argument too many; give one address at most",
                        argv[rest + 1]);
    if (!address_parse(rest < argc ? argv[rest] : "", DEFAULT_PORT, &plan->link.address, &why))
        cli_usage_error(&plan_cli, "%s", why.text);
    check_combinations(&parsing);
    check_strategy(plan->strategy);
    if (plan->join.bots[0])
        check_strategy(plan->join.bots);

    plan->link.password = getenv("TERRARIUM_PASSWORD");
    plan->link.force_tls = has(&parsing, FLAG_TLS);
    plan->link.guest = has(&parsing, FLAG_GUEST);
    plan->link.bot = true;
    plan->join.room = slice_of_text(plan->room);
    plan->join.watch = has(&parsing, FLAG_WATCH);
    if (has(&parsing, FLAG_TRACE))
        plan->output = OUTPUT_TRACE;
    if (has(&parsing, FLAG_JSON))
        plan->output = OUTPUT_JSON;
    if (plan->games == 0 && plan->seconds == 0)
        plan->games = 1;
}

void plan_free(struct plan *plan)
{
    settings_free(&plan->join.settings);
}
