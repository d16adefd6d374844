#include "games/life/life.h"

#include <inttypes.h>

#include "base/game_facts.h"
#include "base/text.h"
#include "games/life/safari/safari.h"

enum { KEEPER = 0 };

static void add_history_row(struct life *life)
{
    size_t columns = (size_t)life_columns(life);
    if (life->keeps_history || life->rows == 0) {
        life->history = memory_reserve(life->history, &life->history_capacity,
                                       (life->rows + 1) * columns, sizeof *life->history);
        memset(&life->history[life->rows++ * columns], 0, columns * sizeof *life->history);
    }
    int64_t *row = &life->history[(life->rows - 1) * columns];
    int64_t unused[LATER_STATISTIC_COUNT];
    for (int i = 0; i < life->world_count; i++)
        world_statistics(&life->worlds[i], &row[i * STATISTIC_COUNT],
                         life->lacks_later_columns
                             ? unused
                             : &row[LIFE_FIRST_LATER_COLUMN + i * LATER_STATISTIC_COUNT]);
}

struct life *life_start_worlds(const int64_t *options, uint64_t seed, enum game_host host,
                               struct failure *why)
{
    if (!life_check_options(options, host, why))
        return NULL;
    struct life *life = life_new(options, seed, host);
    for (int i = 0; i < life->world_count; i++) {
        land_list_bare_cells(&life->worlds[i].land);
        world_populate(&life->worlds[i], (uint32_t)options[LIFE_ANIMALS],
                       (uint32_t)options[LIFE_PREDATORS]);
    }
    add_history_row(life);
    return life;
}

static void *create(const struct options *options, uint64_t seed, enum game_host host,
                    struct failure *why)
{
    if (options->values[LIFE_PLAYERS] > 0) {
        failure_set(why,
                    "players above 0 make a safari, which cannot be compared with other worlds");
        return NULL;
    }
    return life_start_worlds(options->values, seed, host, why);
}

static bool is_running(const struct life *life, int world)
{
    return world < life->world_count && life->worlds[world].count > 0 && !life->held[world];
}

static void stop(struct life *life, int64_t limit, const char *what)
{
    life->result.outcome = OUTCOME_STOPPED;
    text_format(life->result.reason, sizeof life->result.reason,
                life->host == HOST_ROOM ? "a live world is limited to %" PRId64
                                          " %s; terrarium-sim goes further"
                                        : "a run is limited to %" PRId64 " %s",
                limit, what);
}

/* Ends the match if it is over, or could not take another era. */
static void end_if_finished(struct life *life)
{
    struct life_limits limits = life_limits[life->host];
    if (life->worlds[0].count + life->worlds[1].count == 0)
        life->result = (struct result){OUTCOME_LOST, SEAT_NONE, "no animal is left"};
    else if (life_population(life) > limits.animals)
        stop(life, limits.animals, "animals");
    else if (life->turn >= limits.eras)
        stop(life, limits.eras, "eras");
    else if (life_ids_needed(life) > UINT32_MAX)
        stop(life, UINT32_MAX, "plants and animals ever born");
}

bool life_advance(void *state)
{
    struct life *life = state;
    if (life->result.outcome != OUTCOME_NONE)
        return false;
    life->turn++;
    for (int i = 0; i < life->world_count; i++) {
        if (is_running(life, i))
            world_advance(&life->worlds[i]);
        else
            life->worlds[i].births = life->worlds[i].deaths = 0;
    }
    if (!is_running(life, 0) && !is_running(life, 1))
        life->held[0] = life->held[1] = false; /* A held world goes on when its twin dies out. */
    add_history_row(life);
    end_if_finished(life);
    return life->result.outcome == OUTCOME_NONE;
}

static void start_tracking(struct life *life, struct animal *animal, uint32_t era)
{
    struct registry *registry = &life->registry;
    for (int i = 0; i < TRACKER_COUNT; i++) {
        if (registry->trackers[i].id == animal->id)
            return; /* Starting afresh would spoil another viewer's counts. */
    }
    uint8_t mark = (uint8_t)(1U << registry->next_tracker);
    for (int i = 0; i < life->world_count; i++) {
        for (uint32_t j = 0; j < life->worlds[i].count; j++)
            life->worlds[i].animals[j].marks &= (uint8_t)~mark;
        for (uint32_t j = 0; j < life->worlds[i].predator_count; j++)
            life->worlds[i].predators[j].marks &= (uint8_t)~mark;
    }
    animal->marks |= mark;
    registry->trackers[registry->next_tracker] =
        (struct tracker){.id = animal->id, .since = era, .genome = animal->genome};
    registry->next_tracker = (registry->next_tracker + 1) % TRACKER_COUNT;
}

static bool track(struct life *life, int64_t id, struct failure *why)
{
    for (int i = 0; i < life->world_count; i++) {
        struct animal *animal = world_find(&life->worlds[i], id);
        if (animal) {
            start_tracking(life, animal, life->worlds[i].era);
            return true;
        }
    }
    return failure_set(why, "animal %" PRId64 " is not alive", id);
}

/* Holds world 0 or 1 still, or lets it go on. */
static bool hold(struct life *life, int seat, int64_t world, struct failure *why)
{
    if (seat != KEEPER)
        return failure_set(why, "only the room's keeper can hold a world");
    if (life->world_count == 1)
        return failure_set(why, "only one of twin worlds can be held; pause instead");
    if (world != 0 && world != 1)
        return failure_set(why, "the worlds are 0 (wrapped) and 1 (walled)");
    if (life->worlds[world].count == 0)
        return failure_set(why, "that world has died out");
    if (!life->held[world] && !is_running(life, world == 0 ? 1 : 0))
        return failure_set(why, "that is the only world running; pause instead");
    life->held[world] = !life->held[world];
    return true;
}

/* Replays hold the commands' numbers, so a new one goes last. */
static const struct game_command commands[] = {
    [LIFE_TRACK - 1] = {"track", .open_to_spectators = true},
    [LIFE_HOLD - 1] = {"hold"},
    [LIFE_SOW - 1] = {"plant"},
    [LIFE_ADD_ANIMALS - 1] = {"add_animals"},
    [LIFE_ADD_PREDATORS - 1] = {"add_predators"},
    [LIFE_CLEAR - 1] = {"clear"},
    [LIFE_FIRST_SETTER - 1] = {"jungle_plants"},
    {"steppe_plants"},
    {"plant_energy"},
    {"move_energy"},
    {"mutation"},
    {"vigilance"},
    {"refuge"},
    {"predator_sight"},
    {"predator_rest"},
    {"predator_move_energy"},
    {"meal_energy"},
    {NULL},
};

static bool apply(void *state, const struct intent *intent, struct failure *why)
{
    struct life *life = state;
    if (life->result.outcome != OUTCOME_NONE)
        return failure_set(why, "the run is over");
    if (intent->action == LIFE_TRACK)
        return track(life, intent->value, why);
    if (intent->action == LIFE_HOLD)
        return hold(life, intent->seat, intent->value, why);
    if (intent->action < LIFE_SOW || intent->action >= (int)COUNT_OF(commands))
        return failure_set(why, "nobody steers in Life, unless `players` is above 0");
    if (intent->seat != KEEPER)
        return failure_set(why, "only the room's keeper can change the world");
    if (intent->action >= LIFE_FIRST_SETTER)
        return life_edit_option(life, commands[intent->action - 1].name, intent->value, why);
    return life_edit_area(life, (enum life_command)intent->action, intent->value, why);
}

static int interval(const struct options *options)
{
    return (int)options->values[LIFE_DELAY];
}

/* The keeper may have added predators to a world that began with none. A lobby asks this of every
 * room, so it reads the newest statistics rather than many thousands of entities. */
static bool has_predators(const struct view *view)
{
    const struct history *history = &view->history;
    if (view_info(view, LIFE_INFO_ECOLOGY) > 0) /* The option `predators`. */
        return true;
    for (int column = LIFE_FIRST_LATER_COLUMN + STATISTIC_PREDATORS;
         history->rows > 0 && column < history->columns; column += LATER_STATISTIC_COUNT) {
        if (history->values[(history->rows - 1) * (size_t)history->columns + (size_t)column] > 0)
            return true;
    }
    return false;
}

static const struct game_variant *variant(const struct view *view)
{
    static const struct game_variant predators = {"predators",
                                                  .old_client_warning = "it cannot show predators"};
    return has_predators(view) ? &predators : NULL;
}

static const int64_t *statistics(const void *state)
{
    const struct life *life = state;
    return &life->history[(life->rows - 1) * (size_t)life_columns(life)];
}

const struct game life_game = {
    .schema = &life_schema,
    .title = LIFE_TITLE,
    .summary = "An evolving world, to watch and to experiment with",
    .options = {life_option_specs, LIFE_OPTION_COUNT},
    .with_players = &safari_game,
    .presets = life_presets,
    .commands = commands,
    .variant = variant,
    .simulator_turns = 1000,
    .create = create,
    .destroy = life_destroy,
    .apply = apply,
    .advance = life_advance,
    .interval = interval,
    .show = life_show,
    .statistics = statistics,
    .save = life_save,
    .load = life_load,
    .check_view = life_check_view,
    .from_view = life_from_view,
};
