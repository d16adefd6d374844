#include "games/snake/route.h"

#include <stdlib.h>

/* A step adds 0, 1 or 2 to the least that a whole route can take, so three stacks of cells, used in
 * rotation, are all the priority queue that is needed. */
enum { STACKS = 3 };

/* A cell that the search has reached, and has yet to spread from. */
struct node {
    int cell, steps, time;
};

struct stack {
    struct node *nodes;
    size_t count, capacity;
};

struct search {
    struct walk *walk;
    const struct terrain *terrain;
    int seat;
    const struct goals *goals;
    struct stack stacks[STACKS];
    size_t waiting;
};

static int steps_to_goal(const struct search *search, int cell)
{
    const struct snake_match *match = search->terrain->match;
    struct cell from = snake_cell(match, cell);
    int nearest = TERRAIN_NEVER;
    for (int i = 0; i < search->goals->count; i++) {
        int steps = snake_distance(match, from, search->goals->cells[i]);
        nearest = MIN_OF(nearest, steps);
    }
    return nearest;
}

static void push(struct search *search, struct node node)
{
    struct stack *stack = &search->stacks[(node.steps + steps_to_goal(search, node.cell)) % STACKS];
    stack->nodes =
        memory_reserve(stack->nodes, &stack->capacity, stack->count + 1, sizeof *stack->nodes);
    stack->nodes[stack->count++] = node;
    search->waiting++;
}

static void spread(struct search *search, struct node from)
{
    const struct snake_match *match = search->terrain->match;
    struct walk *walk = search->walk;
    int time = from.time + snake_pace(&match->snakes[search->seat], match->turn + from.time + 1);
    int neighbours[DIRECTION_COUNT];
    terrain_neighbours(search->terrain, from.cell, neighbours);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int to = neighbours[i];
        if (walk->arrival[to] <= time ||
            !terrain_is_passable(search->terrain, search->seat, to, time) ||
            terrain_strays(search->terrain, from.cell, to))
            continue;
        if (walk->arrival[to] == TERRAIN_NEVER)
            walk->cells[walk->count++] = to;
        walk->arrival[to] = time;
        push(search, (struct node){to, from.steps + 1, time});
    }
}

int route_time(struct walk *walk, const struct terrain *terrain, int seat, int start,
               const struct goals *goals)
{
    if (goals->count == 0)
        return TERRAIN_NEVER;
    struct search search = {walk, terrain, seat, goals};
    walk_start(walk, terrain, seat, start);
    push(&search, (struct node){start, 0, walk->arrival[start]});

    int found = TERRAIN_NEVER;
    int least_steps = steps_to_goal(&search, start);
    while (search.waiting > 0 && found == TERRAIN_NEVER) {
        struct stack *stack = &search.stacks[least_steps % STACKS];
        if (stack->count == 0) {
            least_steps++;
            continue;
        }
        struct node node = stack->nodes[--stack->count];
        search.waiting--;
        if (node.time > walk->arrival[node.cell])
            continue; /* A quicker way to that cell has been found since. */
        if (node.steps == least_steps)
            found = node.time;
        else
            spread(&search, node);
    }
    for (int i = 0; i < STACKS; i++)
        free(search.stacks[i].nodes);
    return found;
}
