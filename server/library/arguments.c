#include "library/arguments.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/map.h"
#include "base/number.h"

/* A window this wide shows the largest board whole, even from its corner. */
enum { WINDOW_MAX = 2 * MAP_SIDE_MAX - 1 };

struct failure *library_failure(void)
{
    static _Thread_local struct failure failure;
    return &failure;
}

const char *terrarium_error(void)
{
    return library_failure()->text;
}

void terrarium_free(void *memory)
{
    free(memory);
}

const struct game *library_find_game(const char *name)
{
    const struct game *game = game_find(name, library_failure());
    if (!game || game->clone)
        return game;
    failure_set(library_failure(), "the library does not play %s; terrarium-sim runs it",
                game->title);
    return NULL;
}

/* A map may be given as its text, which is told from a path or a name by its line breaks. */
static bool read_option(const char *option, struct settings *settings)
{
    static const char map_key[] = "map=";
    if (strncmp(option, map_key, strlen(map_key)) == 0 && strchr(option, '\n'))
        return settings_put(settings, "map", option + strlen(map_key), library_failure());
    return settings_put_argument(settings, option, library_failure());
}

static bool read_settings(const struct game *game, const struct terrarium_rules *rules,
                          struct settings *settings)
{
    for (const char *const *option = rules->options; option && *option; option++) {
        if (!read_option(*option, settings))
            return false;
    }
    return !rules->preset || game_apply_preset(game, rules->preset, settings, library_failure());
}

const struct game *library_read_rules(const struct terrarium_rules *rules, struct options *options)
{
    const struct game *game = library_find_game(rules->game);
    struct settings settings = {0};
    bool ok = game && read_settings(game, rules, &settings) &&
              options_parse(game->options, &settings, options, library_failure());
    settings_free(&settings);
    return ok ? game : NULL;
}

bool library_check_seed(int64_t seed)
{
    return seed >= 0 ||
           failure_set(library_failure(), "a seed cannot be negative, as %" PRId64 " is", seed);
}

bool library_check_seat(const struct view *view, int seat)
{
    return is_within(seat, 0, view->seat_count - 1) ||
           failure_set(library_failure(), "there is no seat %d; this match has seats 0 to %d", seat,
                       view->seat_count - 1);
}

bool library_check_window(int window)
{
    return window == 0 || (is_within(window, 1, WINDOW_MAX) && window % 2 == 1) ||
           failure_set(library_failure(), "a window is an odd number of cells up to %d, not %d",
                       WINDOW_MAX, window);
}
