#include "games/contract.h"

#include <inttypes.h>

#include "base/game_facts.h"
#include "base/number.h"

static bool require(bool holds, const char *rule, struct failure *why)
{
    return holds || failure_set(why, "%s", rule);
}

static bool are_in_range(const int64_t *values, size_t count)
{
    while (count > 0 && is_within(values[count - 1], -VIEW_VALUE_MAX, VIEW_VALUE_MAX))
        count--;
    return count == 0;
}

static bool check_entities(const struct schema *schema, const struct view *before,
                           const struct view *view, struct failure *why)
{
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        const struct entity *old = before ? view_find(before, entity->id) : NULL;
        if (!require(entity->id > (i > 0 ? entity[-1].id : 0), "ids must rise from 1", why) ||
            !require(cell_inside(entity->at, view->width, view->height), "it is off the board",
                     why) ||
            !require(entity->kind < SCHEMA_KINDS_MAX && schema->kinds[entity->kind][0],
                     "its kind is not in the schema", why) ||
            !require(is_within(entity->seat, SEAT_NONE, view->seat_count - 1),
                     "its seat does not exist", why) ||
            !require(are_in_range(entity->fields, COUNT_OF(entity->fields)),
                     "a field is beyond VIEW_VALUE_MAX", why) ||
            !require(!old || old->kind == entity->kind, "its kind has changed", why))
            return failure_prefix(why, "entity %" PRIu32 ": ", entity->id);
    }
    return true;
}

static bool check_seats(const struct view *view, struct failure *why)
{
    for (int i = 0; i < view->seat_count; i++) {
        const struct view_seat *seat = &view->seats[i];
        if (!are_in_range(&seat->score, 1) || !are_in_range(seat->fields, COUNT_OF(seat->fields)) ||
            !is_within(seat->place, 0, SEATS_MAX))
            return failure_set(why, "seat %d has a score, place or field out of range", i);
        for (size_t j = 0; j < seat->length; j++) {
            if (!cell_inside(seat->body[j], view->width, view->height))
                return failure_set(why, "the body of seat %d is off the board", i);
        }
    }
    return true;
}

static bool check_events(const struct schema *schema, const struct view *view, struct failure *why)
{
    for (size_t i = 0; i < view->event_count; i++) {
        const struct event *event = &view->events[i];
        if (event->type >= SCHEMA_EVENTS_MAX || !schema->events[event->type][0] ||
            !cell_inside(event->at, view->width, view->height))
            return failure_set(why, "an event is off the board or not in the schema");
    }
    return true;
}

static bool check_prompt(enum pace pace, const struct view *view, struct failure *why)
{
    const struct prompt *prompt = &view->prompt;
    if (pace != PACE_TURNS || view_is_over(view))
        return require(prompt->id == 0, "only a running game of turns may prompt", why);
    const struct entity *piece = view_find(view, prompt->id);
    return require(piece && piece->seat != SEAT_NONE && piece->seat == prompt->seat,
                   "a running game of turns must prompt a piece for the seat that steers it",
                   why) &&
           require(is_within(prompt->legal, 1, DIRECTIONS_ALL), "a prompt must have a legal move",
                   why);
}

static bool check_shape(const struct schema *schema, const struct view *before,
                        const struct view *view, struct failure *why)
{
    if (before)
        return require(view->width == before->width && view->height == before->height &&
                           view->seat_count == before->seat_count &&
                           view->info_count == before->info_count &&
                           view->history.columns == before->history.columns,
                       "the board's size and the numbers of seats, info values and columns must "
                       "not change",
                       why) &&
               require(view->turn >= before->turn && view->history.rows >= before->history.rows,
                       "the turn and the history must not go back", why);
    return require(is_within(view->width, 1, VIEW_SIDE_MAX) &&
                       is_within(view->height, 1, VIEW_SIDE_MAX),
                   "the board's sides must be from 1 to VIEW_SIDE_MAX", why) &&
           require(is_within(view->seat_count, 1, SEATS_MAX),
                   "there must be from 1 to SEATS_MAX seats", why) &&
           require(view->info_count <= SCHEMA_INFO_MAX &&
                       view->history.columns <= field_count(schema->columns, SCHEMA_COLUMNS_MAX),
                   "there are more info values or columns than the schema allows", why);
}

bool game_check_shown(const struct game *game, const struct view *before, const struct view *view,
                      struct failure *why)
{
    const struct schema *schema = game->schema;
    bool ok = check_shape(schema, before, view, why) && check_entities(schema, before, view, why) &&
              check_seats(view, why) && check_events(schema, view, why) &&
              check_prompt(schema->pace, view, why) &&
              require(are_in_range(view->info, (size_t)view->info_count),
                      "an info value is beyond VIEW_VALUE_MAX", why) &&
              require(is_within(view->result.winner, SEAT_NONE, view->seat_count - 1),
                      "the winner's seat does not exist", why);
    return ok || failure_prefix(why, "the view of turn %" PRId64 " is wrong: ", view->turn);
}

#define NEEDS(function) require(game->function, "every game needs `" #function "`", why)

static bool check_functions(const struct game *game, struct failure *why)
{
    bool has_clock = game->schema->pace != PACE_TURNS;
    bool has_ticks = game->schema->pace == PACE_TICKS;
    bool is_ranked = game->ranking_alone != RANKING_NONE || game->ranking_together != RANKING_NONE;
    return NEEDS(create) && NEEDS(destroy) && NEEDS(apply) && NEEDS(show) && NEEDS(save) &&
           NEEDS(load) && NEEDS(check_view) && NEEDS(from_view) &&
           require(!game->advance == !has_clock && !game->interval == !has_clock,
                   "`advance` and `interval` are for every pace except PACE_TURNS", why) &&
           require(!game->decision == !has_ticks && !game->legal == !has_ticks,
                   "`decision` and `legal` are for PACE_TICKS, and for no other pace", why) &&
           require(game_is_steered(game) || (game->statistics && !game->strategies && !is_ranked),
                   "a game of PACE_FREE has `statistics`, no strategies and no ranking", why);
}

static bool check_strategies(const struct game *game, struct failure *why)
{
    const struct strategy *roles[] = {game->default_strategy, game->stand_in, game->easy,
                                      game->normal, game->hard};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const struct strategy *listed = game->strategies;
        while (listed && listed->name && listed != roles[i])
            listed++;
        if (listed != roles[i] || (listed && !listed->name))
            return failure_set(why, "its default, stand-in, easy, normal and hard strategies must "
                                    "all be among its `strategies`");
    }
    return true;
}

static bool check_options(const struct game *game, struct failure *why)
{
    if (game->options.count > game_options_max(game))
        return failure_set(why, "it has %d options, and a game can have at most %d",
                           game->options.count, game_options_max(game));
    for (int i = 0; i < game->options.count; i++) {
        const struct option_spec *spec = &game->options.specs[i];
        if (spec->type == OPTION_NUMBER && !is_within(spec->default_value, spec->min, spec->max))
            return failure_set(why, "the default of %s is outside its range", spec->name);
    }
    if (game->seats_option && option_find(game->options, game->seats_option, why) < 0)
        return failure_prefix(why, "`seats_option`: ");
    const struct game_campaign *campaign = game->campaign;
    int level = campaign ? option_find(game->options, campaign->option, NULL) : -1;
    if (campaign &&
        (level < 0 || game->options.specs[level].min != 0 ||
         game->options.specs[level].max != campaign->count || campaign->count > LEVELS_MAX))
        return failure_set(why, "its campaign needs an option from 0 to its number of levels, "
                                "which is at most LEVELS_MAX");
    for (const struct game_preset *preset = game->presets; preset && preset->name; preset++) {
        struct settings settings = {0};
        struct options options;
        settings_put_words(&settings, preset->settings);
        bool ok = options_parse(game->options, &settings, &options, why);
        settings_free(&settings);
        if (!ok)
            return failure_prefix(why, "the preset %s: ", preset->name);
        options_free(&options);
    }
    return true;
}

static bool check_saving(const struct game *game, const struct options *options,
                         struct failure *why)
{
    struct bytes saved = {0};
    void *state = game->create(options, 0, HOST_ROOM, why);
    game->save(state, &saved);
    game->destroy(state);
    state = game->load(bytes_slice(&saved), why);
    bytes_free(&saved);
    if (!state)
        return failure_prefix(why, "it cannot load its own save: ");
    game->destroy(state);
    return true;
}

static bool check_default_match(const struct game *game, struct failure *why)
{
    struct options options;
    if (!options_parse(game->options, NULL, &options, why))
        return false;
    struct view view = {0};
    bool ok = (game_first_view(game, &options, 0, HOST_ROOM, &view, why) ||
               failure_prefix(why, "the default options make no match: ")) &&
              game_check_shown(game, NULL, &view, why) && game->check_view(&view, why) &&
              check_saving(game, &options, why) &&
              require(!game->interval || game->interval(&options) == game_interval(game, &options),
                      "a tick must last 1 ms or more, and at most INTERVAL_MAX_MS", why);
    view_free(&view);
    options_free(&options);
    return ok;
}

bool game_check(const struct game *game, struct failure *why)
{
    if (!game->schema)
        return failure_set(why, "a game has no schema");
    bool ok = require(game->title && game->summary && game->simulator_turns > 0,
                      "it needs a title, a summary and `simulator_turns`", why) &&
              check_functions(game, why) && check_strategies(game, why) &&
              check_options(game, why) && check_default_match(game, why);
    return ok || failure_prefix(why, "the game '%s' breaks its contract: ", game->schema->game);
}

bool games_check(struct failure *why)
{
    for (const struct game *const *game = games; *game; game++) {
        if (!game_check(*game, why))
            return false;
        if (game_find((*game)->schema->game, why) != *game)
            return failure_set(why, "two games are called '%s'", (*game)->schema->game);
    }
    return true;
}
