/* The greedy player: the shortest way to food, among the steps that leave it room to live. The
 * novice is the same player, paying less attention. */
#include <limits.h>

#include "games/snake/party.h"
#include "games/snake/route.h"

/* A safe step costs the time from there to food. Each danger outweighs all the lesser ones. */
enum {
    COST_OUTSIDE = SNAKE_OUTSIDE_COST * SNAKE_PACE_NORMAL, /* For each step from the safe area. */
    COST_CONTESTED = 2 * TERRAIN_NEVER,                    /* The time to food is added to this. */
    COST_CRAMPED = 4 * TERRAIN_NEVER, /* The room that is left is taken from this. */
    COST_CRASH = 5 * TERRAIN_NEVER,
};

enum {
    HUNGRY_HEALTH = 50, /* With no more health than this, it wants only fruit. */
    NOVICE_ROOM_SEEN = 3,

    /* How often the novice daydreams. With `respawn` it can lose only by eating slowly. */
    DAYDREAM_PERCENT = 33,
    DAYDREAM_PERCENT_WITH_RESPAWN = 70,
};

struct attention {
    int room_seen;  /* It thinks that this many cells are room enough, however long it is. */
    bool daydreams; /* It forgets the food, and carries straight on if that is safe. */
    bool knows_specials;
};

struct planner {
    int seat;
    struct attention attention;
    struct terrain terrain;
    struct walk walk;
    struct goals food;
};

static bool is_nearest(const struct snake_match *match, int seat, struct cell cell)
{
    int distance = snake_distance(match, match->snakes[seat].body[0], cell);
    for (int other = 0; other < match->players; other++) {
        const struct snake *rival = &match->snakes[other];
        if (other != seat && rival->alive &&
            snake_distance(match, rival->body[0], cell) <= distance)
            return false;
    }
    return true;
}

/* Leaves out the food that a rival is as near to, unless that is all of it. */
static void avoid_races(const struct snake_match *match, int seat, struct goals *food)
{
    int kept = 0;
    for (int i = 0; i < food->count; i++) {
        if (is_nearest(match, seat, food->cells[i]))
            food->cells[kept++] = food->cells[i];
    }
    food->count = kept ? kept : food->count;
}

static void list_food(struct planner *planner)
{
    const struct snake_match *match = planner->terrain.match;
    struct goals *food = &planner->food;
    bool is_hungry = match->party.hunger && match->snakes[planner->seat].health <= HUNGRY_HEALTH;
    bool wants_specials = planner->attention.knows_specials && !is_hungry;
    for (size_t i = 0; i < match->item_count && food->count < ROUTE_GOALS_MAX; i++) {
        enum snake_kind kind = match->items[i].kind;
        bool is_useful = kind == SNAKE_LIFE || kind == SNAKE_FAST || kind == SNAKE_UNSTOPPABLE;
        if (kind == SNAKE_FRUIT || (is_useful && wants_specials))
            food->cells[food->count++] = match->items[i].at;
    }
    if (is_hungry)
        avoid_races(match, planner->seat, food);
}

/* Whether a rival could be on that cell first, or arrive with us and not come off worse. */
static bool is_contested(const struct terrain *terrain, int seat, int cell)
{
    const struct snake_match *match = terrain->match;
    const struct snake *me = &match->snakes[seat];
    int time = terrain_step_time(terrain, seat, 1);
    for (int other = 0; other < match->players; other++) {
        const struct snake *rival = &match->snakes[other];
        if (other == seat || !rival->alive)
            continue;
        int rival_time = terrain_step_time(terrain, other, 1);
        bool weaker = snake_next_length(rival) < snake_next_length(me) &&
                      rival->unstoppable < match->turn + time;
        if (rival_time > time || (rival_time == time && weaker))
            continue;
        for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
            if (!snake_meets_edge(match, rival->body[0], way) &&
                cell_index(snake_neighbour(match, rival->body[0], way), match->width) == cell)
                return true;
        }
    }
    return false;
}

static bool is_cramped(struct planner *planner, int cell)
{
    struct walk *walk = &planner->walk;
    int length = (int)planner->terrain.match->snakes[planner->seat].length;
    int room_needed = MIN_OF(2 * length, planner->attention.room_seen);
    walk_start(walk, &planner->terrain, planner->seat, cell);
    for (int i = 0; i < walk->count && walk->count < room_needed; i++)
        walk_spread(walk, &planner->terrain, planner->seat, i);
    return walk->count < room_needed && !walk->escapes;
}

static int step_cost(struct planner *planner, enum direction way)
{
    const struct terrain *terrain = &planner->terrain;
    const struct snake_match *match = terrain->match;
    int seat = planner->seat;
    int landing = terrain_landing(terrain, seat, way);
    if (landing < 0)
        return COST_CRASH;
    struct cell at = snake_cell(match, landing);
    int outside = snake_steps_to_safety(match, at);
    if (outside > 0 && match->snakes[seat].health <= snake_health_cost(match, at))
        return COST_CRASH;
    if (is_cramped(planner, landing))
        return COST_CRAMPED - planner->walk.count;
    int cost = planner->attention.daydreams
                   ? way != match->snakes[seat].heading
                   : route_time(&planner->walk, terrain, seat, landing, &planner->food);
    return cost + COST_OUTSIDE * outside +
           (is_contested(terrain, seat, landing) ? COST_CONTESTED : 0);
}

static enum direction choose(const struct view *view, int seat, struct attention attention,
                             struct rng *rng)
{
    struct snake_match *match = snake_from_view(view);
    struct planner planner = {.seat = seat, .attention = attention};
    terrain_update(&planner.terrain, match);
    walk_init(&planner.walk, &planner.terrain);
    list_food(&planner);

    unsigned legal = snake_legal(view, seat);
    int costs[DIRECTION_COUNT] = {0};
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (legal & direction_bit(way))
            costs[way] = step_cost(&planner, way);
    }

    walk_free(&planner.walk);
    terrain_free(&planner.terrain);
    snake_match_free(match);
    return pick_cheapest(legal, costs, rng);
}

enum direction snake_choose_greedy(const struct view *view, int seat, struct rng *rng)
{
    return choose(view, seat, (struct attention){.room_seen = INT_MAX, .knows_specials = true},
                  rng);
}

enum direction snake_choose_novice(const struct view *view, int seat, struct rng *rng)
{
    bool respawn = view_info(view, SNAKE_INFO_RESPAWN);
    bool daydreams =
        rng_below(rng, 100) < (respawn ? DAYDREAM_PERCENT_WITH_RESPAWN : DAYDREAM_PERCENT);
    return choose(view, seat, (struct attention){NOVICE_ROOM_SEEN, daydreams}, rng);
}
