#include "games/hunt/strategies.h"

#include <limits.h>

#include "games/hunt/board.h"

enum direction hunt_choose_random(const struct view *view, int seat, struct rng *rng)
{
    (void)seat;
    return direction_pick(view->prompt.legal, rng);
}

static int distance_to_food(const struct view *view, enum hunt_kind eater, struct cell from)
{
    int nearest = INT_MAX;
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *other = &view->entities[i];
        if (hunt_eats(eater, other->kind) && hunt_distance(from, other->at) < nearest)
            nearest = hunt_distance(from, other->at);
    }
    return nearest;
}

enum direction hunt_choose_greedy(const struct view *view, int seat, struct rng *rng)
{
    (void)seat;
    const struct entity *predator = view_find(view, view->prompt.id);
    int nearest = INT_MAX;
    unsigned best = 0;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (!(view->prompt.legal & direction_bit(way)))
            continue;
        int distance = distance_to_food(view, predator->kind, cell_step(predator->at, way));
        if (distance < nearest) {
            nearest = distance;
            best = 0;
        }
        if (distance == nearest)
            best |= direction_bit(way);
    }
    return direction_pick(best, rng);
}
