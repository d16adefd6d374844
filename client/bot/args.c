#include "bot/args.h"

#include <stdlib.h>

#include "base/number.h"
#include "io/invitation.h"
#include "runner/runner.h"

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
    FLAG_START_TIME,
    FLAG_FINAL_STATE,
    FLAG_LADDER,
    FLAG_WATCH,
    FLAG_SIDE,
    FLAG_GAMES,
    FLAG_SECONDS,
    FLAG_TRACE,
    FLAG_JSON,
    FLAG_GAME,
    FLAG_PRESET,
    FLAG_SET,
    FLAG_SEED,
    FLAG_BOTS,
    FLAG_ROOM_PASSWORD,
    FLAG_TLS,
    FLAG_GUEST,
    FLAG_CLIENTS,
    FLAG_PACE,
};

/* These are in the order of enum flag, so a flag's id is also its index. */
static const struct cli_flag flags[] = {
    {FLAG_ROOM, "room", "ROOM", "join this room, creating it if need be (default main)"},
    {FLAG_NAME, "name", "NAME", "play under this name (default: the strategy's)"},
    {FLAG_STRATEGY, "strategy", "STRATEGY", "easy, normal, hard, or a strategy listed below"},
    {FLAG_EXEC, "exec", "COMMAND",
     "let a program play: it reads a line of JSON for each\n"
     "decision and answers up, down, left or right. Or give\n"
     "the http://ADDRESS of a Battlesnake"},
    {FLAG_MOVE_TIME, "move-time", "MS",
     "time the program has for each answer (default 1000,\n500 for a web bot, or the room's "
     "bot_time)"},
    {FLAG_START_TIME, "start-time", "MS",
     "its time for the first answer, and before it counts as\n"
     "hung (default 5000); if given, Snake is paused for it"},
    {FLAG_FINAL_STATE, "final-state", NULL,
     "send the program each match's last state too, with the\nresult, and give it time to save"},
    {FLAG_LADDER, "ladder", NULL,
     "stay on the server, and play bots of a like rating. It\n"
     "is Snake, or --preset battlesnake, or --game hunt"},
    {FLAG_WATCH, "watch", NULL, "take no seat"},
    {FLAG_SIDE, "side", "SIDE", "in Hunt, snakes or scorpions"},
    {FLAG_GAMES, "games", "N", "leave after N matches (default 1)"},
    {FLAG_SECONDS, "seconds", "N", "play on for N seconds, or until --games are done"},
    {FLAG_TRACE, "trace", NULL, "print every state as a line of JSON"},
    {FLAG_JSON, "json", NULL, "print each match's last state, or the load's\nfigures, as JSON"},
    {FLAG_GAME, "game", "GAME", "a new room's game: hunt, snake or life"},
    {FLAG_PRESET, "preset", "NAME", "a new room's preset, which --set then amends"},
    {FLAG_SET, "set", "KEY=VALUE", "an option of a new room; may be repeated"},
    {FLAG_SEED, "seed", "N", "a new room's seed, which makes it unranked"},
    {FLAG_BOTS, "bots", "STRATEGY", "fill a new room's other seats with the server's bots"},
    {FLAG_ROOM_PASSWORD, "room-password", "TEXT", "the room's password, or a new room's"},
    {FLAG_TLS, "tls", NULL, "on loopback too, always encrypt, and pin the key"},
    {FLAG_GUEST, "guest", NULL, "claim no name, and play unranked"},
    {FLAG_CLIENTS, "clients", "N",
     "load test: run N guests, in as many rooms as they\n"
     "need or with --watch in one, and report the figures"},
    {FLAG_PACE, "pace", "N",
     "in a load test, N turn-based moves a second in each\nroom (default: flat out)"},
    {FLAG_STRATEGY, "st", "STRATEGY"}, /* Version 1.0 took this as short for --strategy. */
    {FLAG_PACE, "p", "N"},             /* And this as short for --pace. */
};

static bool take_word(const char *what, const char *text, char word[WORD_SIZE], struct failure *why)
{
    struct slice trimmed = text_trim(slice_of_text(text));
    text_clean(word, WORD_SIZE, trimmed);
    return (trimmed.size > 0 && trimmed.size < WORD_SIZE) ||
           failure_set(why, "'%.40s' is not %s", text, what);
}

static bool take_flag(void *context, int id, const char *argument, struct failure *why)
{
    struct bot_args *args = context;
    /* The other programs take a web bot with --bot, which getopt reads as --bots here. */
    if ((id == FLAG_STRATEGY || id == FLAG_BOTS) && program_is_web_address(argument))
        id = FLAG_EXEC;
    args->given |= 1U << id;
    switch ((enum flag)id) {
    case FLAG_ROOM:
        return name_parse("a room name", slice_of_text(argument), args->room, why);
    case FLAG_NAME:
        args->link.name = args->name;
        return name_parse("a name", slice_of_text(argument), args->name, why);
    case FLAG_STRATEGY:
        return take_word("a strategy", argument, args->strategy, why);
    case FLAG_BOTS:
        return take_word("a strategy", argument, args->join.bots, why);
    case FLAG_SIDE:
        return take_word("a side", argument, args->join.side, why);
    case FLAG_EXEC:
        args->command = argument + strspn(argument, TEXT_SPACES);
        if (text_trim(slice_of_text(argument)).size == 0)
            return failure_set(why, "--exec needs a command, such as 'python3 mybot.py'");
        return runner_check(args->command, why);
    case FLAG_GAME:
        args->game = game_find(argument, why);
        if (args->game)
            text_copy(args->join.game, WORD_SIZE, args->game->schema->game);
        return args->game;
    case FLAG_PRESET:
        args->preset = argument;
        return true;
    case FLAG_SET:
        return settings_put_argument(&args->join.settings, argument, why);
    case FLAG_ROOM_PASSWORD:
        args->join.password = slice_of_text(argument);
        return args->join.password.size <= PASSWORD_MAX ||
               failure_set(why, "a password can be at most %d bytes long", PASSWORD_MAX);
    case FLAG_MOVE_TIME:
        args->limits.move_time_is_chosen = true;
        return program_parse_time("--move-time", argument, &args->limits.move_ms, why);
    case FLAG_START_TIME:
        args->pauses_for_start_up = true;
        return program_parse_time("--start-time", argument, &args->limits.start_ms, why);
    case FLAG_GAMES:
        return number_parse("--games", argument, 1, GAMES_MAX, &args->games, why);
    case FLAG_SECONDS:
        return number_parse("--seconds", argument, 1, SECONDS_MAX, &args->seconds, why);
    case FLAG_CLIENTS:
        return number_parse("--clients", argument, 1, CLIENTS_MAX, &args->clients, why);
    case FLAG_PACE:
        return number_parse("--pace", argument, 1, PACE_MAX, &args->pace, why);
    case FLAG_SEED:
        args->join.has_seed = true;
        return number_parse("--seed", argument, 0, INT64_MAX, &args->join.seed, why);
    default:
        return true; /* The rest take no value, so `given` holds all there is to know. */
    }
}

const struct cli bot_cli = {
    .program = "terrarium-bot",
    .usage = "Usage: terrarium-bot [ADDRESS] [OPTION]...\n"
             "Play or watch on a Terrarium server with no terminal, or put it under load.\n"
             "ADDRESS is HOST, HOST:PORT, [V6]:PORT or an invitation (terrarium://...),\n"
             "by default 127.0.0.1:7412.\n"
             "A server's password is read from TERRARIUM_PASSWORD.\n",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .print_more_help = games_print_help,
    .examples = "  terrarium-bot\n"
                "      take a seat in the room main of the server on this machine\n"
                "  terrarium-bot --room duel --game snake --exec 'python3 mybot.py' --bots hard\n"
                "      play your own program against one of the server's bots\n"
                "  terrarium-bot --watch --trace\n"
                "      print every state of the match in main\n"
                "  terrarium-bot --ladder --preset battlesnake --exec http://localhost:8000\n"
                "      rank a Battlesnake against the server's other bots, until Ctrl-C\n"
                "  terrarium-bot --clients 1000 --pace 1 --seconds 10\n"
                "      measure the server with 500 rooms of Hunt at a human pace\n",
    .take = take_flag,
};

static bool has(const struct bot_args *args, enum flag flag)
{
    return args->given >> flag & 1U;
}

static void check_combinations(const struct bot_args *args)
{
    static const enum flag clashes[][2] = {
        {FLAG_STRATEGY, FLAG_EXEC},        {FLAG_STRATEGY, FLAG_WATCH}, {FLAG_EXEC, FLAG_WATCH},
        {FLAG_SIDE, FLAG_WATCH},           {FLAG_PACE, FLAG_WATCH},     {FLAG_TRACE, FLAG_JSON},
        {FLAG_TRACE, FLAG_CLIENTS},        {FLAG_EXEC, FLAG_CLIENTS},   {FLAG_SIDE, FLAG_CLIENTS},
        {FLAG_BOTS, FLAG_CLIENTS},         {FLAG_LADDER, FLAG_ROOM},    {FLAG_LADDER, FLAG_WATCH},
        {FLAG_LADDER, FLAG_SIDE},          {FLAG_LADDER, FLAG_SET},     {FLAG_LADDER, FLAG_SEED},
        {FLAG_LADDER, FLAG_BOTS},          {FLAG_LADDER, FLAG_GUEST},   {FLAG_LADDER, FLAG_CLIENTS},
        {FLAG_LADDER, FLAG_ROOM_PASSWORD},
    };
    static const enum flag needs[][2] = {{FLAG_MOVE_TIME, FLAG_EXEC},
                                         {FLAG_START_TIME, FLAG_EXEC},
                                         {FLAG_FINAL_STATE, FLAG_EXEC},
                                         {FLAG_PACE, FLAG_CLIENTS}};
    static const enum flag for_new_rooms[] = {FLAG_PRESET, FLAG_SET, FLAG_SEED, FLAG_BOTS};

    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (has(args, clashes[i][0]) && has(args, clashes[i][1]))
            cli_usage_error(&bot_cli, "--%s and --%s cannot be used together",
                            flags[clashes[i][0]].name, flags[clashes[i][1]].name);
    }
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (has(args, needs[i][0]) && !has(args, needs[i][1]))
            cli_usage_error(&bot_cli, "--%s needs --%s", flags[needs[i][0]].name,
                            flags[needs[i][1]].name);
    }
    /* The server makes a daily board's room and a ladder's, and names them. */
    bool makes_rooms = has(args, FLAG_LADDER) ||
                       (has(args, FLAG_CLIENTS) && !has(args, FLAG_WATCH)) ||
                       settings_find(&args->join.settings, DAILY_OPTION) >= 0;
    for (size_t i = 0; i < COUNT_OF(for_new_rooms); i++) {
        if (has(args, for_new_rooms[i]) && !has(args, FLAG_ROOM) && !makes_rooms)
            cli_usage_error(&bot_cli, "--%s is for a new room, so name one with --room%s",
                            flags[for_new_rooms[i]].name,
                            has(args, FLAG_BOTS) ? "; --strategy chooses how this bot plays" : "");
    }
}

/* Without --game, the room is for the first game that has the preset. */
static void apply_preset(struct bot_args *args)
{
    struct settings *settings = &args->join.settings;
    struct failure why;
    if (args->game && !game_apply_preset(args->game, args->preset, settings, &why))
        cli_usage_error(&bot_cli, "%s: %s", args->game->title, why.text);
    for (const struct game *const *game = games; *game && !args->game; game++) {
        if (game_apply_preset(*game, args->preset, settings, NULL))
            args->game = *game;
    }
    if (!args->game)
        cli_usage_error(&bot_cli, "no game has a preset '%.40s'", args->preset);
    text_copy(args->join.game, WORD_SIZE, args->game->schema->game);
}

const struct strategy *bot_args_strategy(const struct bot_args *args, const struct game *game,
                                         const struct view *view, struct failure *why)
{
    if (args->strategy[0])
        return game_find_strategy_for(game, view, args->strategy, why);
    if (!game->default_strategy)
        failure_set(why, "%s has no strategies, so give it a program with --exec", game->title);
    return game->default_strategy;
}

/* The room's game is not known until the bot is in it, so any game's strategy is accepted. */
static void check_strategy(const struct bot_args *args, const char *typed)
{
    bool is_known = !typed[0];
    for (const struct game *const *game = games; *game && !is_known; game++)
        is_known = game_find_strategy(*game, typed, NULL);
    struct failure why;
    if (!is_known && !game_find_strategy(args->game ? args->game : games[0], typed, &why))
        cli_usage_error(&bot_cli, "%s", why.text);
}

static const char *default_name(const struct bot_args *args)
{
    if (args->join.watch)
        return "watcher";
    if (args->command)
        return "program";
    return args->strategy[0] ? args->strategy : games[0]->default_strategy->name;
}

/* --room and --ladder override an invitation's room. */
static void take_address(struct bot_args *args, const char *text)
{
    struct invitation invitation;
    struct failure why;
    if (!invitation_parse(text, DEFAULT_PORT, &invitation, &why))
        cli_usage_error(&bot_cli, "%s", why.text);
    args->link.address = invitation.address;
    memcpy(args->link.key, invitation.key, FINGERPRINT_SIZE);
    if (!has(args, FLAG_ROOM) && !has(args, FLAG_LADDER) && invitation.room[0] &&
        !text_is_word(invitation.room, STANDING_ROOM))
        take_flag(args, FLAG_ROOM, invitation.room, NULL);
}

/* A ladder is named after its preset or its game. The server says which ones it has. */
static void choose_ladder(struct bot_args *args)
{
    const char *name = args->preset ? args->preset : args->game ? args->join.game : "snake";
    text_clean(args->ladder, sizeof args->ladder, text_trim(slice_of_text(name)));
}

void bot_args_parse(struct bot_args *args, int argc, char **argv)
{
    *args = (struct bot_args){.limits = {PROGRAM_MOVE_MS, PROGRAM_START_MS}};
    int rest = cli_parse(&bot_cli, argc, argv, args);
    if (argc - rest > 1)
        cli_usage_error(&bot_cli, "'%s' is one argument too many; give one address at most",
                        argv[rest + 1]);
    take_address(args, rest < argc ? argv[rest] : "");
    check_combinations(args);
    if (args->preset)
        apply_preset(args);
    check_strategy(args, args->join.bots);
    check_strategy(args, args->strategy);

    args->link.password = getenv("TERRARIUM_PASSWORD");
    args->link.force_tls = has(args, FLAG_TLS);
    args->link.guest = has(args, FLAG_GUEST);
    args->link.bot = true;
    args->join.room = slice_of_text(args->room);
    args->join.watch = has(args, FLAG_WATCH);
    option_key(slice_of_text(default_name(args)), args->default_name);
    if (has(args, FLAG_TRACE))
        args->output = OUTPUT_TRACE;
    if (has(args, FLAG_JSON))
        args->output = OUTPUT_JSON;
    args->limits.final_state = has(args, FLAG_FINAL_STATE);
    if (has(args, FLAG_LADDER))
        choose_ladder(args);
    else if (args->games == 0 && args->seconds == 0)
        args->games = 1;
}
