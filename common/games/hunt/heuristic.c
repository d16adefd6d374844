#include "games/hunt/heuristic.h"

#include <limits.h>

#include "games/game.h"
#include "games/hunt/rules.h"

/* What makes a prey a worse target. These were tuned by simulation; nearby values do as well. */
enum {
    COST_LONG_AXIS = 3,  /* For each cell between them, along the axis where they are further. */
    COST_SHORT_AXIS = 2, /* The same along the other axis. */
    COST_DETOUR = 3,     /* For each step that rocks add. */
    COST_FAMINE = 30,    /* For each step beyond those that the predator has left to live. */
    COST_LATER = 20,     /* For the kind of prey that it takes second. */
    COST_SPARED = 200,   /* For one of a herd that it is sparing. */
    COST_TAKEN = 40,     /* If another predator is nearer to it. */
    COST_CONTESTED = 20, /* The same among rivals, where a lost race still hurries the winner. */
};

enum {
    COST_GRAZING = 10,  /* For each quarter of a meal that a step takes from a spared herd. */
    HUNGRY_TURNS = 3,   /* With this long to live, a rival stops sparing its herd. */
    SEARCH_MAX = 20000, /* The most cells that are searched to learn who is nearest to each prey. */
};

static int chase_cost(struct hunt_paths *paths, struct cell from, struct cell to)
{
    int across = abs(from.x - to.x);
    int down = abs(from.y - to.y);
    return COST_LONG_AXIS * MAX_OF(across, down) + COST_SHORT_AXIS * MIN_OF(across, down) +
           COST_DETOUR * (hunt_steps(paths, from, to) - across - down);
}

static bool can_compare_hunters(const struct hunt *hunt)
{
    int predators = hunt->living[HUNT_SNAKE] + hunt->living[HUNT_SCORPION];
    return hunt->count <= HUNT_CROWD_SIZE &&
           (!hunt->rocks || predators * hunt->width * hunt->height <= SEARCH_MAX);
}

static bool has_nearer_hunter(const struct hunt *hunt, struct hunt_paths *paths,
                              const struct creature *prey, int chase)
{
    for (size_t i = 0; i < hunt->count; i++) {
        const struct creature *other = &hunt->creatures[i];
        if (hunt_eats(other->kind, prey->kind) && chase_cost(paths, other->at, prey->at) < chase)
            return true;
    }
    return false;
}

static int kind_cost(const struct hunt *hunt, enum hunt_kind prey, bool spares_herd)
{
    if (!hunt->rules.rivals)
        return prey == HUNT_BUG ? COST_LATER : 0;
    if (prey == HUNT_BUG)
        return 0;
    return spares_herd ? COST_SPARED : hunt_next_doubling(hunt) ? 0 : COST_LATER;
}

/* The prey that the prompted predator should chase, or NULL if none is left that it eats. */
static const struct creature *choose_target(const struct hunt *hunt, struct hunt_paths *paths,
                                            bool spares_herd)
{
    const struct creature *hunter = hunt_prompted(hunt);
    const struct creature *target = NULL;
    int lowest = INT_MAX;
    int steps_left = hunt->rules.starve - hunter->hunger;
    int bug_cost = kind_cost(hunt, HUNT_BUG, spares_herd);
    int herd_cost = kind_cost(hunt, hunt_herd_of(hunter->kind), spares_herd);
    bool compares = can_compare_hunters(hunt);
    for (size_t i = 0; i < hunt->count; i++) {
        const struct creature *prey = &hunt->creatures[i];
        if (!hunt_eats(hunter->kind, prey->kind))
            continue;
        int chase = chase_cost(paths, hunter->at, prey->at);
        int steps_short = MAX_OF(hunt_steps(paths, hunter->at, prey->at) - steps_left, 0);
        int cost =
            chase + COST_FAMINE * steps_short + (prey->kind == HUNT_BUG ? bug_cost : herd_cost);
        if (cost < lowest && compares && has_nearer_hunter(hunt, paths, prey, chase))
            cost += hunt->rules.rivals ? COST_CONTESTED : COST_TAKEN;
        if (cost < lowest) {
            lowest = cost;
            target = prey;
        }
    }
    return target;
}

/* How many quarters of a meal a predator at `cell` can expect of a prey this turn. One beside it is
 * eaten at once, and one two steps away is eaten if its own step brings it nearer. */
static int quarter_meals(struct cell cell, struct cell prey)
{
    int distance = hunt_distance(cell, prey);
    if (distance != 2)
        return distance == 1 ? DIRECTION_COUNT : 0;
    return cell.x != prey.x && cell.y != prey.y ? 2 : 1;
}

static void add_grazing_costs(const struct hunt *hunt, int costs[DIRECTION_COUNT])
{
    const struct creature *hunter = hunt_prompted(hunt);
    for (size_t i = 0; i < hunt->count; i++) {
        const struct creature *prey = &hunt->creatures[i];
        if (prey->kind != hunt_herd_of(hunter->kind) || hunt_distance(hunter->at, prey->at) > 3)
            continue;
        for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
            costs[way] += COST_GRAZING * quarter_meals(cell_step(hunter->at, way), prey->at);
    }
}

enum direction hunt_heuristic_move(const struct hunt *hunt, struct hunt_paths *paths,
                                   struct rng *rng)
{
    const struct creature *hunter = hunt_prompted(hunt);
    bool spares_herd = hunt->rules.rivals && hunt_next_doubling(hunt) &&
                       hunt->rules.starve - hunter->hunger > HUNGRY_TURNS;
    const struct creature *target = choose_target(hunt, paths, spares_herd);
    unsigned open = hunt_open_ways(hunt, hunter->at);
    if (!target)
        return direction_pick(open, rng);

    int costs[DIRECTION_COUNT];
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
        costs[way] = chase_cost(paths, target->at, cell_step(hunter->at, way));
    if (spares_herd)
        add_grazing_costs(hunt, costs);
    return pick_cheapest(open, costs, rng);
}
