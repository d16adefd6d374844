#include "games/hunt/board.h"

#include <assert.h>
#include <inttypes.h>

#include "base/number.h"

struct hunt *hunt_new(int width, int height, struct hunt_rules rules, size_t expected)
{
    struct hunt *hunt = memory_new(1, sizeof *hunt + hunt_grid_size(width, height));
    hunt->rules = rules;
    hunt->width = (int16_t)width;
    hunt->height = (int16_t)height;
    hunt->turn = 1;
    hunt->creatures = memory_reserve(NULL, &hunt->capacity, expected, sizeof *hunt->creatures);
    memset(hunt->grid, HUNT_EDGE, hunt_grid_size(width, height));
    for (int y = 0; y < height; y++)
        memset(&hunt->grid[hunt_grid_index(hunt, cell_at(0, y))], HUNT_FLOOR, (size_t)width);
    return hunt;
}

void hunt_free(void *state)
{
    struct hunt *hunt = state;
    if (!hunt)
        return;
    free(hunt->creatures);
    free(hunt->events);
    free(hunt);
}

void hunt_copy(struct hunt *to, const struct hunt *from)
{
    assert(to->width == from->width && to->height == from->height);
    struct hunt copy = *from;
    copy.capacity = to->capacity;
    copy.creatures = memory_assign(to->creatures, &copy.capacity, from->creatures, from->count,
                                   sizeof *copy.creatures);
    copy.events = to->events;
    copy.event_count = 0;
    copy.event_capacity = to->event_capacity;
    *to = copy;
    memcpy(to->grid, from->grid, hunt_grid_size(from->width, from->height));
}

void *hunt_clone(const void *state, const struct rng *rng)
{
    const struct hunt *hunt = state;
    struct hunt *copy = memory_copy(hunt, sizeof *hunt + hunt_grid_size(hunt->width, hunt->height));
    copy->creatures = memory_copy(hunt->creatures, hunt->count * sizeof *hunt->creatures);
    copy->capacity = hunt->count;
    copy->events = memory_copy(hunt->events, hunt->event_count * sizeof *hunt->events);
    copy->event_capacity = hunt->event_count;
    if (rng)
        copy->rng = *rng;
    return copy;
}

void hunt_add_rock(struct hunt *hunt, struct cell at)
{
    assert(hunt_at(hunt, at) == HUNT_FLOOR && hunt->count == 0);
    hunt->grid[hunt_grid_index(hunt, at)] = HUNT_ROCK;
    hunt->last_id = ++hunt->rocks;
}

bool hunt_restore_rock(struct hunt *hunt, struct cell at, struct cell *previous,
                       struct failure *why)
{
    if (hunt->count > 0 || !cell_inside(at, hunt->width, hunt->height) ||
        (hunt->rocks > 0 && cell_index(at, hunt->width) <= cell_index(*previous, hunt->width)))
        return failure_set(why, "a rock is off the board or out of order");
    hunt_add_rock(hunt, at);
    *previous = at;
    return true;
}

struct creature *hunt_add(struct hunt *hunt, enum hunt_kind kind, struct cell at)
{
    assert(hunt_at(hunt, at) == HUNT_FLOOR);
    hunt->creatures =
        memory_reserve(hunt->creatures, &hunt->capacity, hunt->count + 1, sizeof *hunt->creatures);
    struct creature *creature = &hunt->creatures[hunt->count++];
    *creature = (struct creature){.id = ++hunt->last_id,
                                  .at = at,
                                  .kind = (uint8_t)kind,
                                  .seat = (int8_t)(hunt_is_predator(kind) ? (int)kind : SEAT_NONE)};
    hunt->grid[hunt_grid_index(hunt, at)] = (uint8_t)kind;
    hunt->living[kind]++;
    return creature;
}

static bool has_fitting_seat(const struct hunt *hunt, struct creature creature)
{
    if (!hunt_is_predator(creature.kind))
        return creature.seat == SEAT_NONE;
    return is_within(creature.seat, 0, hunt->rules.players - 1) &&
           hunt_side_of(creature.seat) == creature.kind;
}

bool hunt_restore(struct hunt *hunt, struct creature creature, struct failure *why)
{
    const char *fault = NULL;
    if (creature.kind >= HUNT_KINDS)
        fault = "is of no known kind";
    else if (creature.id <= hunt->last_id || creature.id > HUNT_COUNT_MAX)
        fault = "is out of order";
    else if (!cell_inside(creature.at, hunt->width, hunt->height))
        fault = "is off the board";
    else if (hunt_at(hunt, creature.at) != HUNT_FLOOR)
        fault = "shares a cell";
    else if (creature.age > hunt->turn)
        fault = "is older than the match";
    else if (creature.hunger >= hunt->rules.starve || (creature.fed && creature.hunger > 0) ||
             (!hunt_is_predator(creature.kind) && (creature.fed || creature.hunger > 0)))
        fault = "has an impossible hunger";
    else if (!has_fitting_seat(hunt, creature))
        fault = "has an impossible seat";
    if (fault)
        return failure_set(why, "creature %" PRIu32 " %s", creature.id, fault);
    *hunt_add(hunt, creature.kind, creature.at) = creature;
    hunt->last_id = creature.id;
    return true;
}

void hunt_step(struct hunt *hunt, struct creature *creature, enum direction way)
{
    hunt->grid[hunt_grid_index(hunt, creature->at)] = HUNT_FLOOR;
    creature->at = cell_step(creature->at, way);
    hunt->grid[hunt_grid_index(hunt, creature->at)] = creature->kind;
}

void hunt_kill(struct hunt *hunt, struct cell cell)
{
    assert(hunt_at(hunt, cell) < HUNT_ROCK);
    hunt->living[hunt_at(hunt, cell)]--;
    hunt->grid[hunt_grid_index(hunt, cell)] = HUNT_FLOOR;
}

void hunt_remove_dead(struct hunt *hunt)
{
    size_t living = 0;
    for (int kind = 0; kind < HUNT_KINDS; kind++)
        living += hunt->living[kind];
    if (living == hunt->count)
        return;

    size_t kept = 0;
    size_t prompted = hunt->prompted;
    for (size_t i = 0; i < hunt->count; i++) {
        if (i == prompted)
            hunt->prompted = kept;
        if (hunt_at(hunt, hunt->creatures[i].at) == hunt->creatures[i].kind)
            hunt->creatures[kept++] = hunt->creatures[i];
    }
    hunt->count = kept;
}

void hunt_add_event(struct hunt *hunt, struct event event)
{
    if (hunt->event_count == VIEW_EVENTS_MAX)
        return;
    hunt->events = memory_reserve(hunt->events, &hunt->event_capacity, hunt->event_count + 1,
                                  sizeof *hunt->events);
    hunt->events[hunt->event_count++] = event;
}
