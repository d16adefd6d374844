#include "games/game.h"

#include <assert.h>
#include <limits.h>

#include "base/choices.h"

const struct game *game_find(const char *name, struct failure *why)
{
    struct choices choices = {.typed = name};
    for (const struct game *const *game = games; *game; game++) {
        if (choices_offer(&choices, (*game)->schema->game))
            return *game;
    }
    choices_refuse(&choices, "game", why);
    return NULL;
}

const struct game *game_for_settings(const struct game *game, const struct settings *settings)
{
    const struct game *other = game ? game->with_players : NULL;
    return other && settings && settings_are_above_zero(settings, other->seats_option) ? other
                                                                                       : game;
}

const struct game *game_for_schema(const struct schema *schema, struct failure *why)
{
    const struct game *game = game_find(schema->game, why);
    return game && game->with_players && schema->pace != PACE_FREE ? game->with_players : game;
}

static void refuse(const struct choices *choices, const char *what, struct failure *why)
{
    if (choices->count > 0)
        choices_refuse(choices, what, why);
    else
        failure_set(why, "there is no %s '%.40s'; this game has none", what, choices->typed);
}

struct game_variant game_variant(const struct game *game, const struct view *view)
{
    const struct game_variant *variant = view && game->variant ? game->variant(view) : NULL;
    return variant ? *variant : (struct game_variant){"", game->easy, game->normal, game->hard};
}

const struct strategy *game_find_strategy(const struct game *game, const char *name,
                                          struct failure *why)
{
    return game_find_strategy_for(game, NULL, name, why);
}

const struct strategy *game_find_strategy_for(const struct game *game, const struct view *view,
                                              const char *name, struct failure *why)
{
    static const char *const level_names[] = {"easy", "normal", "hard"};
    struct game_variant variant = game_variant(game, view);
    const struct strategy *levels[] = {variant.easy, variant.normal, variant.hard};
    struct choices choices = {.typed = name};
    for (const struct strategy *each = game->strategies; each && each->name; each++) {
        if (choices_offer(&choices, each->name))
            return each;
    }
    for (size_t i = 0; game->strategies && i < COUNT_OF(levels); i++) {
        if (choices_offer(&choices, level_names[i]))
            return levels[i];
    }
    refuse(&choices, "strategy", why);
    return NULL;
}

bool game_apply_preset(const struct game *game, const char *name, struct settings *settings,
                       struct failure *why)
{
    struct choices choices = {.typed = name};
    const struct game_preset *preset = game->presets;
    while (preset && preset->name && !choices_offer(&choices, preset->name))
        preset++;
    if (!preset || !preset->name) {
        refuse(&choices, "preset", why);
        return false;
    }
    struct settings merged = {0};
    settings_put_words(&merged, preset->settings);
    settings_put_all(&merged, settings);
    settings_free(settings);
    *settings = merged;
    return true;
}

int game_find_command(const struct game *game, const char *name)
{
    for (int i = 0; game->commands && game->commands[i].name; i++) {
        if (strcmp(game->commands[i].name, name) == 0 && !game->commands[i].only_from_room)
            return i + 1;
    }
    return 0;
}

const char *game_map_text(const struct game_map *maps, const char *value, struct failure *why)
{
    if (strchr(value, '\n'))
        return value;
    struct choices choices = {.typed = value};
    for (const struct game_map *each = maps; each && each->name; each++) {
        if (choices_offer(&choices, each->name))
            return each->text;
    }
    refuse(&choices, "map file or built-in map", why);
    return NULL;
}

bool game_first_view(const struct game *game, const struct options *options, uint64_t seed,
                     enum game_host host, struct view *view, struct failure *why)
{
    void *state = game->create(options, seed, host, why);
    if (!state)
        return false;
    game->show(state, view);
    view_own_history(view);
    game->destroy(state);
    return true;
}

int game_interval(const struct game *game, const struct options *options)
{
    int interval = game->interval ? game->interval(options) : 0;
    return CLAMP(interval, game->schema->pace == PACE_TICKS ? 1 : 0, INTERVAL_MAX_MS);
}

uint64_t game_decision(const struct game *game, const struct view *view, int seat)
{
    if (view_is_over(view))
        return 0;
    if (game->decision)
        return game->decision(view, seat);
    return view->prompt.id != 0 && view->prompt.seat == seat;
}

unsigned game_legal(const struct game *game, const struct view *view, int seat)
{
    if (game_decision(game, view, seat) == 0)
        return 0;
    return game->legal ? game->legal(view, seat) : view->prompt.legal;
}

bool game_default_move(const struct game *game, const struct view *view, int seat,
                       enum direction *way)
{
    *way = direction_first(game_legal(game, view, seat));
    return game->schema->pace == PACE_TURNS;
}

enum direction strategy_decide(const struct strategy *strategy, const struct view *view, int seat)
{
    return strategy_decide_hashed(strategy, view, view_hash(view), seat);
}

enum direction strategy_decide_hashed(const struct strategy *strategy, const struct view *view,
                                      uint64_t hash, int seat)
{
    assert(strategy && !view_is_over(view));
    struct rng rng = rng_seeded(hash + (uint64_t)seat);
    return strategy->choose(view, seat, &rng);
}

enum direction pick_cheapest(unsigned open, const int costs[DIRECTION_COUNT], struct rng *rng)
{
    int lowest = INT_MAX;
    unsigned cheapest = 0;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (!(open & direction_bit(way)) || costs[way] > lowest)
            continue;
        cheapest = direction_bit(way) | (costs[way] == lowest ? cheapest : 0);
        lowest = costs[way];
    }
    return direction_pick(cheapest, rng);
}

void games_print_help(FILE *out)
{
    for (const struct game *const *each = games; *each; each++) {
        const struct game *game = *each;
        fprintf(out, "\n%s options, for --set:\n", game->title);
        options_print_help(game->options, out);
        for (const struct game_preset *one = game->presets; one && one->name; one++)
            fprintf(out, "%s %s%s", one == game->presets ? "\n  Presets:" : "", one->name,
                    one[1].name ? "" : "\n");
        for (const struct game_map *map = game->maps; map && map->name; map++)
            fprintf(out, "%s %s%s", map == game->maps ? "\n  Built-in maps:" : "", map->name,
                    map[1].name ? "" : "\n");
        game = game->with_players ? game->with_players : game;
        for (const struct strategy *one = game->strategies; one && one->name; one++)
            fprintf(out, "%s %s%s%s", one == game->strategies ? "\n  Strategies:" : ",", one->name,
                    one == game->default_strategy ? " (the default)" : "", one[1].name ? "" : "\n");
    }
}
