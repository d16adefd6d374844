#include "sim/prepare.h"

#include <inttypes.h>

#include "sim/bot_names.h"

enum {
    RUN_ROWS_MAX = 100000, /* A run's rows are held until the runs before it are written. */
    TOURNAMENT_GAMES = 10,
    TOURNAMENT_TURNS = 15000, /* Two bots that only circle must not hold up the rest for long. */
};

/* Gives each bot a seat, if an option sets the number of seats and the user has not set it. */
static bool make_room_for_bots(struct sim_args *args, struct failure *why)
{
    const char *name = args->game->seats_option;
    if (!name || args->bots.count < 2 || args->tournament ||
        settings_find(&args->settings, name) >= 0)
        return true;
    int64_t most = args->game->options.specs[option_find(args->game->options, name, NULL)].max;
    if (args->bots.count > most)
        return failure_set(why, "%s has at most %" PRId64 " seats; --tournament ranks more bots",
                           args->game->title, most);
    char count[OPTION_TEXT_SIZE];
    text_format(count, sizeof count, "%d", args->bots.count);
    return settings_put(&args->settings, name, count, why);
}

/* Writes "with width=5 wrap=off: ", or nothing if there is no sweep. */
static void name_combination(const struct sweep *sweep, int combination,
                             char text[SWEEP_LABEL_SIZE])
{
    char label[SWEEP_LABEL_SIZE];
    sweep_label(sweep, combination, -1, label);
    text_format(text, SWEEP_LABEL_SIZE, label[0] ? "with %s: " : "%s", label);
}

static bool blame_combination(const struct sweep *sweep, int combination, struct failure *why)
{
    char text[SWEEP_LABEL_SIZE];
    name_combination(sweep, combination, text);
    return failure_prefix(why, "%s", text);
}

static bool resolve_sweep(struct sim_args *args, struct failure *why)
{
    bool ok = sweep_resolve(&args->sweep, args->game->options, why);
    if (args->sweep.warning.text[0])
        cli_fail(&sim_cli, "warning: --sweep: %s", args->sweep.warning.text);
    return ok && (args->sweep.combinations * args->games <= GAMES_MAX ||
                  failure_set(why, "an experiment has at most %d runs in all", GAMES_MAX));
}

/* Checks that every combination of options makes a match, and counts its columns. */
static bool prepare_experiment(struct sim_args *args, struct failure *why)
{
    const struct game *game = args->game;
    int combinations = args->sweep.combinations;
    if (args->every > 0 && combinations * args->games > 1 &&
        args->turns / args->every > RUN_ROWS_MAX)
        return failure_set(why, "each of several runs gives at most %d rows; raise --every",
                           RUN_ROWS_MAX);
    args->columns = memory_new((size_t)combinations, sizeof *args->columns);
    for (int i = 0; i < combinations; i++) {
        struct options options = sweep_options(&args->sweep, &args->options, i);
        struct view view = {0};
        if (!game_first_view(game, &options, (uint64_t)args->seed, args->host, &view, why))
            return blame_combination(&args->sweep, i, why);
        args->columns[i] = history_column_set(&view.history, game->schema);
        view_free(&view);
    }
    return true;
}

static bool seat_bots(struct sim_args *args, const struct view *first, struct failure *why)
{
    struct bot_list *bots = &args->bots;
    const struct game *game = args->game;
    if (bots->count == 0 && !game->default_strategy)
        return failure_set(why,
                           "%s has no strategies, so give it a program with --bot 'exec:COMMAND'",
                           game->title);
    if (bots->count == 0)
        bot_list_add(bots, game->default_strategy->name, why);
    if (bots->count == 1) {
        for (int seat = 1; seat < args->seat_count; seat++) {
            bot_list_add(bots, bots->items[0].description, why);
            memcpy(bots->items[seat].name, bots->items[0].name, NAME_SIZE);
        }
    }
    if (!bot_list_resolve(bots, game, first, why))
        return false;
    if (bots->count != args->seat_count)
        return failure_set(why,
                           "%d bots are too %s for %d seat%s: give one --bot for each seat, a "
                           "single one for all, or --tournament",
                           bots->count, bots->count > args->seat_count ? "many" : "few",
                           args->seat_count, args->seat_count == 1 ? "" : "s");
    return true;
}

static bool enter_bots(struct sim_args *args, const struct view *first, struct failure *why)
{
    if (!bot_list_resolve(&args->bots, args->game, first, why))
        return false;
    if (args->bots.count < 2)
        return failure_set(why, "a tournament needs at least two bots, from --bot or --bots");
    if (args_are_competitive(args) && args->seat_count != 2)
        return failure_set(
            why, "a tournament is played in pairs, so %s must be 2%s",
            args->game->seats_option ? args->game->seats_option : "the number of seats",
            args->game->ranking_alone == RANKING_NONE ? "" : ", or 1 to compare scores");
    args->loser = args->losses ? bot_names_find(&args->bots, args->losses, why) : ARG_UNSET;
    return !args->losses || args->loser >= 0;
}

/* Makes the first match, to learn whether the options allow one and how many seats it has. Then
 * it finds the bots for it. */
static bool prepare_matches(struct sim_args *args, bool warns, struct failure *why)
{
    struct view first = {0};
    if (!game_first_view(args->game, &args->options, (uint64_t)args->seed, args->host, &first, why))
        return settings_blame_map(&args->settings, why);
    args->seat_count = first.seat_count;
    args->most_seats = MAX_OF(args->most_seats, args->seat_count);
    bool ok = (args->tournament ? enter_bots : seat_bots)(args, &first, why);
    view_free(&first);
    for (int i = 0; ok && args->own_folder && i < args->bots.count; i++) {
        if (!bot_enter_own_folder(&args->bots.items[i]) && warns)
            cli_fail(&sim_cli,
                     "warning: the command of %s names no file that exists, so it runs here",
                     args->bots.items[i].name);
    }
    return ok;
}

static bool choose_combination(const struct sim_args *args, int combination, bool warns,
                               struct sim_args *chosen, struct failure *why)
{
    *chosen = *args;
    chosen->options = sweep_options(&args->sweep, &args->options, combination);
    bot_list_copy(&chosen->bots, &args->bots);
    name_combination(&args->sweep, combination, chosen->combination);
    return prepare_matches(chosen, warns, why) || failure_prefix(why, "%s", chosen->combination);
}

bool prepare_combination(const struct sim_args *args, int combination, struct sim_args *chosen,
                         struct failure *why)
{
    return choose_combination(args, combination, false, chosen, why);
}

/* Checks every combination, since each may have its own number of seats and meaning of a level. The
 * bots stay as they were given, except that programs get their names. */
static bool prepare_sweep_of_matches(struct sim_args *args, struct failure *why)
{
    struct sim_args chosen;
    bool ok = true;
    for (int i = 0; ok && i < args->sweep.combinations; i++) {
        ok = choose_combination(args, i, i == 0, &chosen, why);
        args->most_seats = chosen.most_seats;
        bool is_last = i + 1 == args->sweep.combinations;
        for (int bot = 0; ok && is_last && bot < args->bots.count; bot++) {
            if (!chosen.bots.items[bot].strategy)
                memcpy(args->bots.items[bot].name, chosen.bots.items[bot].name, NAME_SIZE);
        }
        bot_list_free(&chosen.bots);
    }
    args->seat_count = args->most_seats;
    return ok;
}

static void fill_defaults(struct sim_args *args)
{
    int64_t turns = args->game->simulator_turns;
    if (args->turns == ARG_UNSET)
        args->turns = args->tournament ? MIN_OF(turns, TOURNAMENT_TURNS) : turns;
    if (args->games == ARG_UNSET)
        args->games = args->tournament ? TOURNAMENT_GAMES : 1;
    if (args->losses && !args->record_path)
        args->record_path = "losses";
    /* A replay must be one that a room could have made, or it could not be watched. */
    args->host =
        args->record_path || (args->report_path && args->tournament) ? HOST_ROOM : HOST_SIMULATOR;
}

/* Life becomes a safari when it has players. The safari's preset has more seats than are usually
 * wanted, so there the number of bots comes before the preset, and elsewhere after it. */
static bool choose_game(struct sim_args *args, struct failure *why)
{
    struct settings all = {0};
    settings_put_all(&all, &args->settings);
    if (args->preset)
        game_apply_preset(args->game, args->preset, &all, NULL);
    const struct game *named = args->game;
    args->game = game_for_settings(named, &all);
    settings_free(&all);
    return args->game == named || make_room_for_bots(args, why);
}

static bool check_flags_go_together(const struct sim_args *args, struct failure *why)
{
    const struct game *game = args->game;
    if (args->games - 1 > INT64_MAX - args->seed)
        return failure_set(why, "the last game's seed would be above %" PRId64, INT64_MAX);
    if (args->seat)
        return failure_set(why, "--seat goes with 'terrarium-sim states FILE'");
    if (args->losses && !args->tournament)
        return failure_set(why, "--losses goes with --tournament");
    if (!game_is_steered(game) && (args->bots.count > 0 || args->tournament))
        return failure_set(why, "nobody steers in %s, so it takes no bots%s", game->title,
                           game->with_players ? " unless players is above 0" : "");
    if (args->restart && !args->tournament)
        return failure_set(why, "--restart goes with --tournament");
    if (args->every > 0 && game_is_steered(game))
        return failure_set(why, "--every is for life; %s has a row for each game", game->title);
    if (args->every > 0 && !args->csv_path)
        return failure_set(why, "--every chooses the rows of the CSV, so add --csv FILE");
    if (args->sweep.count > 0 && args->tournament)
        return failure_set(why, "a tournament has one set of options; use --set, not --sweep");
    if (args->sweep.count > 0 && args_want_states(args))
        return failure_set(
            why, "--sweep gives a table, --csv and --report; for --trace, --json or --record, "
                 "choose one combination with --set");
    return true;
}

bool prepare_run(struct sim_args *args, struct failure *why)
{
    if (!choose_game(args, why))
        return false;
    const struct game *game = args->game;
    fill_defaults(args);
    if (!check_flags_go_together(args, why) ||
        (args->preset && !game_apply_preset(game, args->preset, &args->settings, why)) ||
        !make_room_for_bots(args, why) ||
        !options_parse(game->options, &args->settings, &args->options, why) ||
        !resolve_sweep(args, why))
        return false;
    if (!game_is_steered(game))
        return prepare_experiment(args, why);
    return args->sweep.count > 0 ? prepare_sweep_of_matches(args, why)
                                 : prepare_matches(args, true, why);
}
