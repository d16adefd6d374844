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
    int distances[DIRECTION_COUNT];
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
        distances[way] = distance_to_food(view, predator->kind, cell_step(predator->at, way));
    return hunt_cheapest_way(view->prompt.legal, distances, rng);
}

enum direction hunt_cheapest_way(unsigned open, const int costs[DIRECTION_COUNT], struct rng *rng)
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
