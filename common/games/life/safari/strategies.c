/* Built-in ways to steer a predator. */
#include <stdlib.h>

#include "games/life/safari/safari.h"

enum {
    GLANCE_SIGHT = 6,
    NOVICE_ERAS_PER_GLANCE = 8,
    CASUAL_ERAS_PER_GLANCE = 3,
    EXPERT_SIGHT = 12,
    FAR = 1 << 20,
};

static bool is_prey(const struct entity *entity)
{
    return entity->kind == LIFE_ANIMAL && !entity->fields[SAFARI_HIDDEN];
}

/* The steps along one side of the map that bring a cell within a pounce. */
static int gap_along(int from, int to, int side, bool wraps)
{
    int gap = abs(to - from);
    return MAX_OF((wraps ? MIN_OF(gap, side - gap) : gap) - POUNCE_REACH, 0);
}

static int steps_to_catch(const struct view *view, struct cell from, struct cell prey)
{
    bool wraps = view->info[LIFE_WRAP];
    return gap_along(from.x, prey.x, view->width, wraps) +
           gap_along(from.y, prey.y, view->height, wraps);
}

static enum direction heading_of(const struct view *view, int seat)
{
    return (enum direction)view->seats[seat].fields[HUNTER_HEADING];
}

static void list_steps(const struct view *view, int seat, struct cell next[DIRECTION_COUNT])
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
        next[way] = safari_step(view->seats[seat].body[0], way, view->width, view->height,
                                view->info[LIFE_WRAP]);
}

/* Among equally good ways it goes straight on, if that moves it at all. */
static enum direction pick(const struct view *view, int seat, int costs[DIRECTION_COUNT],
                           const struct cell next[DIRECTION_COUNT], struct rng *rng)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        bool moves = !cell_equal(next[way], view->seats[seat].body[0]);
        costs[way] = 4 * costs[way] + (!moves ? 2 : way != heading_of(view, seat));
    }
    return pick_cheapest(DIRECTIONS_ALL, costs, rng);
}

static enum direction chase_nearest(const struct view *view, int seat, int sight, struct rng *rng)
{
    struct cell next[DIRECTION_COUNT];
    int costs[DIRECTION_COUNT] = {sight, sight, sight, sight};
    list_steps(view, seat, next);
    for (size_t i = 0; i < view->entity_count; i++) {
        if (!is_prey(&view->entities[i]))
            continue;
        for (int way = 0; way < DIRECTION_COUNT; way++)
            costs[way] = MIN_OF(costs[way], steps_to_catch(view, next[way], view->entities[i].at));
    }
    return pick(view, seat, costs, next, rng);
}

static enum direction choose_random(const struct view *view, int seat, struct rng *rng)
{
    (void)view;
    (void)seat;
    return direction_pick(DIRECTIONS_ALL, rng);
}

/* Like a person, it goes straight on in most eras, and in the rest chases an animal close by. */
static enum direction glance(const struct view *view, int seat, uint32_t once_in, struct rng *rng)
{
    if (rng_below(rng, once_in) > 0)
        return heading_of(view, seat);
    return chase_nearest(view, seat, GLANCE_SIGHT, rng);
}

static enum direction choose_novice(const struct view *view, int seat, struct rng *rng)
{
    return glance(view, seat, NOVICE_ERAS_PER_GLANCE, rng);
}

static enum direction choose_casual(const struct view *view, int seat, struct rng *rng)
{
    return glance(view, seat, CASUAL_ERAS_PER_GLANCE, rng);
}

static enum direction choose_greedy(const struct view *view, int seat, struct rng *rng)
{
    return chase_nearest(view, seat, FAR, rng);
}

/* Every animal attracts the predator, and a near or unwary one most. All that it can reach by the
 * end of its rest count as equally near, so it makes for herds. */
static enum direction choose_expert(const struct view *view, int seat, struct rng *rng)
{
    struct cell next[DIRECTION_COUNT];
    int costs[DIRECTION_COUNT] = {0};
    int rest = (int)view->seats[seat].fields[HUNTER_REST];
    list_steps(view, seat, next);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *animal = &view->entities[i];
        if (!is_prey(animal))
            continue;
        int unwary = (int)(100 - animal->fields[SAFARI_VIGILANCE]);
        for (int way = 0; way < DIRECTION_COUNT; way++) {
            int steps = steps_to_catch(view, next[way], animal->at);
            int eras = 1 + MAX_OF(steps - rest, 0);
            if (steps <= EXPERT_SIGHT + rest)
                costs[way] -= 100 * unwary / (eras * eras);
        }
    }
    bool sees_any = costs[0] || costs[1] || costs[2] || costs[3];
    return sees_any ? pick(view, seat, costs, next, rng) : choose_greedy(view, seat, rng);
}

const struct strategy safari_strategies[] = {
    [SAFARI_RANDOM] = {"random", choose_random}, [SAFARI_NOVICE] = {"novice", choose_novice},
    [SAFARI_CASUAL] = {"casual", choose_casual}, [SAFARI_GREEDY] = {"greedy", choose_greedy},
    [SAFARI_EXPERT] = {"expert", choose_expert}, {NULL},
};
