/* What a safari adds to an era: players who come and go, steer, score and starve. How their
 * predators hunt is in predators.c. */
#include <stdlib.h>

#include "base/number.h"
#include "games/life/safari/safari.h"

/* Every tick is sent to every player and bot, on the server's own thread. */
enum { CELLS_MAX = 128 * 128, FIRST_ANIMALS_MAX = 2000, ANIMALS_MAX = 4000 };

/* Plants grow for this long before the start, or half the prey would starve within seconds. */
enum { HEAD_START_ERAS = 20 };

bool safari_check_options(const int64_t *options, struct failure *why)
{
    if (!life_check_options(options, HOST_ROOM, why))
        return false;
    if (options[LIFE_PLAYERS] == 0)
        return failure_set(why, "a safari needs players above 0");
    if (options[LIFE_TWIN])
        return failure_set(why, "players hunt in one world, so turn twin off or set players to 0");
    if (!is_within(options[LIFE_DELAY], SAFARI_TICK_MIN_MS, SAFARI_TICK_MAX_MS))
        return failure_set(why, "with players, delay must be from %d to %d", SAFARI_TICK_MIN_MS,
                           SAFARI_TICK_MAX_MS);
    if (options[LIFE_WIDTH] * options[LIFE_HEIGHT] > CELLS_MAX)
        return failure_set(why, "with players, a world has at most %d cells, such as 128x128",
                           CELLS_MAX);
    return options[LIFE_ANIMALS] + options[LIFE_PREDATORS] <= FIRST_ANIMALS_MAX ||
           failure_set(why, "with players, a world starts with at most %d animals and predators",
                       FIRST_ANIMALS_MAX);
}

static void add_event(struct safari *safari, enum safari_event type, int seat, uint32_t object,
                      struct cell at)
{
    if (safari->event_count < VIEW_EVENTS_MAX)
        safari->events[safari->event_count++] =
            (struct event){(uint8_t)type, seat, (int32_t)(object & INT32_MAX), at};
}

static void add_chart_row(struct safari *safari)
{
    const int64_t *later = &safari->life->history[LIFE_FIRST_LATER_COLUMN];
    int64_t *row = view_add_history_row(&safari->chart);
    row[SAFARI_COLUMN_ERA] = safari->life->turn;
    row[SAFARI_COLUMN_ANIMALS] = safari_world(safari)->count;
    row[SAFARI_COLUMN_PREDATORS] = safari_world(safari)->predator_count;
    row[SAFARI_COLUMN_VIGILANCE] = later[STATISTIC_MEAN_VIGILANCE];
}

static struct animal *best_fed_wild_predator(const struct world *world)
{
    struct animal *best = NULL;
    for (uint32_t i = 0; i < world->predator_count; i++) {
        struct animal *each = &world->predators[i];
        if (!each->steerer && (!best || each->energy > best->energy))
            best = each;
    }
    return best;
}

static struct animal *new_predator(struct world *world)
{
    struct animal made = world_make_predator(world, land_random_cell(&world->land, &world->rng));
    world_add_predator(world, &made);
    return &world->predators[world->predator_count - 1];
}

/* Those who are there from the start get new predators, so that all begin alike. Nobody is given
 * one that is about to starve. */
static void give_predator(struct safari *safari, int seat)
{
    struct world *world = safari_world(safari);
    struct animal *predator = world->era > 0 ? best_fed_wild_predator(world) : NULL;
    if (!predator || predator->energy < world->rules.start_energy / 2)
        predator = new_predator(world);
    struct hunter *hunter = &safari->hunters[seat];
    predator->steerer = (uint8_t)(seat + 1);
    hunter->predator = predator->id;
    hunter->heading = (enum direction)(predator->heading / 2);
    hunter->turns.count = 0;
    hunter->returns = 0;
}

static void join(struct safari *safari, int seat)
{
    safari->hunters[seat] = (struct hunter){.playing = true};
    give_predator(safari, seat);
}

/* The predator goes wild, unless it was made for a player who never hunted with it. */
static void leave(struct safari *safari, int seat)
{
    struct world *world = safari_world(safari);
    struct animal *predator = safari_predator(safari, seat);
    if (predator && predator->born == world->era) {
        const struct animal *last = &world->predators[--world->predator_count];
        memmove(predator, predator + 1, (size_t)(last - predator) * sizeof *predator);
    } else if (predator) {
        predator->steerer = 0;
    }
    safari->hunters[seat] = (struct hunter){0};
}

struct safari *safari_from_life(struct life *life)
{
    struct safari *safari = memory_new(1, sizeof *safari);
    safari->life = life;
    safari->result.winner = SEAT_NONE;
    safari->chart.history.columns = SAFARI_COLUMN_COUNT;
    life->keeps_history = false;
    return safari;
}

void *safari_create(const struct options *options, uint64_t seed, enum game_host host,
                    struct failure *why)
{
    /* A bot sees every era, so the simulator could run no larger a world than a room. */
    (void)host;
    if (!safari_check_options(options->values, why))
        return NULL;
    struct safari *safari =
        safari_from_life(life_start_worlds(options->values, seed, HOST_ROOM, why));
    for (int i = 0; i < HEAD_START_ERAS; i++)
        world_grow(safari_world(safari));
    add_chart_row(safari);
    for (int seat = 0; seat < safari_seat_count(safari); seat++)
        join(safari, seat);
    return safari;
}

void safari_destroy(void *state)
{
    struct safari *safari = state;
    if (!safari)
        return;
    life_destroy(safari->life);
    view_free(&safari->chart);
    free(safari);
}

/* A newcomer must not take the world past what a save may hold. */
static bool has_room_for_one(const struct safari *safari)
{
    return life_population(safari->life) < life_limits[HOST_ROOM].animals &&
           life_ids_needed(safari->life) + 2 <= UINT32_MAX;
}

bool safari_apply(void *state, const struct intent *intent, struct failure *why)
{
    struct safari *safari = state;
    if (safari->result.outcome != OUTCOME_NONE)
        return failure_set(why, "the safari is over");
    if (!is_within(intent->seat, 0, safari_seat_count(safari) - 1))
        return failure_set(why, "there is no such seat");
    struct hunter *hunter = &safari->hunters[intent->seat];
    if (intent->action == SAFARI_JOIN && !hunter->playing && has_room_for_one(safari)) {
        join(safari, intent->seat);
        safari->event_count = 0; /* This is shown at once, and must not repeat the era's events. */
    } else if (intent->action == SAFARI_LEAVE && hunter->playing) {
        leave(safari, intent->seat);
        safari->event_count = 0;
    } else if (intent->action != ACTION_MOVE ||
               !is_within(intent->value, DIRECTION_UP, DIRECTION_LEFT)) {
        return failure_set(why, "a safari takes moves: up, right, down or left");
    } else if (hunter->predator) { /* A move that comes just after starving is ignored. */
        snake_turns_push(&hunter->turns, hunter->heading, (enum direction)intent->value);
    }
    return true;
}

/* Scores the era's catch, and starts the wait if the predator starved. */
static void settle_hunter(struct safari *safari, int seat, struct animal before)
{
    struct hunter *hunter = &safari->hunters[seat];
    struct pounce pounce = safari_world(safari)->pounces[seat];
    hunter->meals += pounce.caught != 0;
    if (pounce.caught)
        add_event(safari, SAFARI_ATE, seat, pounce.caught, pounce.at);
    if (safari_predator(safari, seat))
        return;
    add_event(safari, SAFARI_STARVED, seat, before.id, before.at);
    *hunter = (struct hunter){
        .playing = true,
        .meals = hunter->meals,
        .starved = hunter->starved + 1,
        .returns = safari->life->turn + SAFARI_WAIT_MS / safari->life->options[LIFE_DELAY],
    };
}

static void bring_back(struct safari *safari, int seat)
{
    const struct hunter *hunter = &safari->hunters[seat];
    if (!hunter->playing || hunter->predator || safari->life->turn < hunter->returns ||
        !has_room_for_one(safari))
        return;
    give_predator(safari, seat);
    add_event(safari, SAFARI_TOOK_OVER, seat, hunter->predator, safari_predator(safari, seat)->at);
}

/* Eight good hunters would soon eat every animal. So while there are fewer than half as many as at
 * the start, children of the survivors wander in. This also makes the prey evolve quickly. */
static void restock(struct safari *safari)
{
    enum { MISSING_PER_ARRIVAL = 4 };
    struct world *world = safari_world(safari);
    uint32_t survivors = world->count;
    int64_t missing = safari->life->options[LIFE_ANIMALS] / 2 - survivors;
    for (; missing > 0 && has_room_for_one(safari); missing -= MISSING_PER_ARRIVAL) {
        struct animal child = world_make_animal(world, land_random_cell(&world->land, &world->rng));
        const struct animal *parent = &world->animals[rng_below(&world->rng, survivors)];
        child.genome = parent->genome;
        if (world->rules.vigilance)
            child.vigilance = world_inherit_vigilance(world, parent, parent);
        world_add_animal(world, &child);
    }
}

/* The highest score wins, and equal scores draw. */
static void finish(struct safari *safari, const char *reason)
{
    int64_t best = -1;
    struct result *result = &safari->result;
    *result = (struct result){OUTCOME_DRAW, SEAT_NONE};
    for (int seat = 0; seat < safari_seat_count(safari); seat++) {
        const struct hunter *hunter = &safari->hunters[seat];
        if (hunter->playing && hunter->meals >= best) {
            result->winner = hunter->meals > best ? seat : SEAT_NONE;
            best = hunter->meals;
        }
    }
    result->outcome = result->winner == SEAT_NONE ? OUTCOME_DRAW : OUTCOME_WON;
    text_copy(result->reason, sizeof result->reason, reason);
}

static void end_if_finished(struct safari *safari)
{
    const struct life *life = safari->life;
    int64_t last_era = safari_last_era(life->options);
    if (life->result.outcome != OUTCOME_NONE)
        finish(safari, life->result.reason);
    else if (life_population(life) > ANIMALS_MAX)
        finish(safari, "the world has grown too crowded for a safari");
    else if (last_era > 0 && life->turn >= last_era)
        finish(safari, "time is up");
}

bool safari_advance(void *state)
{
    struct safari *safari = state;
    if (safari->result.outcome != OUTCOME_NONE)
        return false;
    restock(safari);
    struct animal before[SEATS_MAX] = {0};
    for (int seat = 0; seat < safari_seat_count(safari); seat++) {
        struct hunter *hunter = &safari->hunters[seat];
        struct animal *predator = safari_predator(safari, seat);
        safari_world(safari)->pounces[seat] = (struct pounce){0};
        if (!predator)
            continue;
        hunter->heading = snake_turns_take(&hunter->turns, hunter->heading);
        predator->heading = (uint8_t)(2 * hunter->heading);
        before[seat] = *predator;
    }
    life_advance(safari->life);

    safari->event_count = 0;
    for (int seat = 0; seat < safari_seat_count(safari); seat++) {
        if (before[seat].id)
            settle_hunter(safari, seat, before[seat]);
        else
            bring_back(safari, seat);
    }
    end_if_finished(safari);
    if (safari->life->turn % SAFARI_ERAS_PER_ROW == 0)
        add_chart_row(safari);
    return safari->result.outcome == OUTCOME_NONE;
}
