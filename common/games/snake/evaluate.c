#include "games/snake/evaluate.h"

#include "games/snake/party.h"

/* The cells that one walk may cover, whatever the board: a little over the default area. */
enum { WALK_LIMIT = 1000 };

enum {
    WORTH_CELL = 4, /* For each cell that it can reach before its rival. */
    WORTH_FRUIT = 2000,
    WORTH_FAST = 3000,
    WORTH_SLOW = -4000,
    WORTH_UNSTOPPABLE = 20000,
    WORTH_LIFE = 25000,
    WORTH_CLOSING_IN = 100, /* For each tick nearer to a strike. */
    WORTH_SURE_STRIKE = 400000,
    COST_CRAMPED = 40000,  /* Its rival can shut it in. */
    COST_TRAPPED = 200000, /* It is shut in already. */
    COST_HUNGRY = 500,     /* For each point of health that it lacks. */
    COST_STARVING = 60000, /* Its health would not last until it reached fruit. */
    COST_OUTSIDE = 1500,   /* For each step that it is from the safe area. */

    HUNGRY_HEALTH = 60,   /* Any more than this is as good as full health. */
    LOST_RACE_STEPS = 15, /* What it costs to go for a fruit that the rival can take first. */

    HALF_WORTH_TICKS = 30, /* A food this far away is worth half as much as an adjacent one. */
    RACING_HALF_WORTH_TICKS = 12, /* The same in a race for points, where time is short. */
};

/* One snake's side of the position. */
struct side {
    const struct terrain *terrain;
    const struct snake *snake, *rival; /* There may be no rival. */
    const struct walk *walk, *rival_walk;
};

void evaluator_init(struct evaluator *evaluator, const struct snake_match *match)
{
    *evaluator = (struct evaluator){0};
    terrain_update(&evaluator->terrain, match);
    walk_init(&evaluator->mine, &evaluator->terrain);
    walk_init(&evaluator->theirs, &evaluator->terrain);
}

void evaluator_free(struct evaluator *evaluator)
{
    walk_free(&evaluator->theirs);
    walk_free(&evaluator->mine);
    terrain_free(&evaluator->terrain);
}

/* Where snakes come back only points count, so territory and kills have no worth of their own. */
static bool plays_for_score(const struct side *side)
{
    return side->terrain->match->party.respawn;
}

static int ticks_left(const struct side *side, int64_t until)
{
    return (int)MAX_OF(until - side->terrain->match->turn, 0);
}

static bool gets_there_first(const struct side *side, int cell)
{
    if (!side->rival)
        return true;
    int lead = side->rival_walk->arrival[cell] - side->walk->arrival[cell];
    return lead > 0 || (lead == 0 && side->snake->length > side->rival->length);
}

/* A single player plays only for the score, which spending a spare life resets to 0. Where snakes
 * come back, a life saves only the wait and the points that a rival would gain. */
static int life_worth(const struct side *side)
{
    const struct snake_match *match = side->terrain->match;
    if (plays_for_score(side))
        return WORTH_FRUIT;
    return match->players > 1 ? WORTH_LIFE : -WORTH_LIFE;
}

static int unstoppable_worth(const struct side *side)
{
    if (!side->rival)
        return 0;
    return plays_for_score(side) ? 2 * SNAKE_KNOCKOUT_POINTS * WORTH_FRUIT : WORTH_UNSTOPPABLE;
}

static int food_worth(const struct side *side, enum snake_kind kind)
{
    switch (kind) {
    case SNAKE_FRUIT:
        return WORTH_FRUIT;
    case SNAKE_LIFE:
        return side->snake->lives < SNAKE_LIVES_MAX ? MAX_OF(life_worth(side), 0) : 0;
    case SNAKE_FAST:
        return WORTH_FAST * (SNAKE_EFFECT_TICKS - ticks_left(side, side->snake->fast)) /
               SNAKE_EFFECT_TICKS;
    case SNAKE_UNSTOPPABLE:
        return unstoppable_worth(side);
    default:
        return 0;
    }
}

static int worth_of_holdings(const struct side *side)
{
    const struct snake *snake = side->snake;
    int timed = WORTH_FAST * ticks_left(side, snake->fast) +
                WORTH_SLOW * ticks_left(side, snake->slow) +
                2 * unstoppable_worth(side) * ticks_left(side, snake->unstoppable);
    return WORTH_FRUIT * (int)MIN_OF(snake_next_length(snake), 10 * WALK_LIMIT) +
           life_worth(side) * snake->lives + timed / SNAKE_EFFECT_TICKS;
}

/* Food counts for less the further off it is, and always for less than once it is eaten. */
static int worth_of_food_in_reach(const struct side *side)
{
    const struct snake_match *match = side->terrain->match;
    int near = plays_for_score(side) ? RACING_HALF_WORTH_TICKS : HALF_WORTH_TICKS;
    int total = 0;
    int unseen = match->fruit_count + match->special_count;
    for (size_t i = match->item_count; unseen > 0;) {
        const struct snake_item *item = &match->items[--i];
        if (item->kind == SNAKE_BRICK)
            continue;
        unseen--;
        int cell = cell_index(item->at, match->width);
        int time = side->walk->arrival[cell];
        if (time == TERRAIN_NEVER && side->walk->count >= WALK_LIMIT) {
            int horizon = side->walk->arrival[side->walk->cells[side->walk->count - 1]];
            time = SNAKE_PACE_NORMAL * snake_distance(match, side->snake->body[0], item->at);
            time = MAX_OF(time, horizon);
        }
        if (time == TERRAIN_NEVER || (item->expires && time > ticks_left(side, item->expires)))
            continue;
        int worth = food_worth(side, item->kind) * 3 / 4;
        if (!gets_there_first(side, cell))
            worth /= 8;
        total += worth * near / (near + MAX_OF(time, 0));
    }
    return total;
}

static int steps_to_fruit(const struct side *side)
{
    const struct snake_match *match = side->terrain->match;
    int nearest = match->width + match->height;
    int unseen = match->fruit_count;
    for (size_t i = match->item_count; unseen > 0;) {
        const struct snake_item *item = &match->items[--i];
        if (item->kind != SNAKE_FRUIT)
            continue;
        unseen--;
        int cell = cell_index(item->at, match->width);
        int time = side->walk->arrival[cell];
        int steps = time != TERRAIN_NEVER ? time / SNAKE_PACE_NORMAL
                                          : snake_distance(match, side->snake->body[0], item->at);
        nearest = MIN_OF(nearest, steps + (gets_there_first(side, cell) ? 0 : LOST_RACE_STEPS));
    }
    return nearest;
}

/* It counts the health that the snake would have left on reaching the nearest fruit. */
static int worth_of_health(const struct side *side)
{
    const struct snake_match *match = side->terrain->match;
    if (snake_full_health(&match->party) == 0)
        return 0;
    int outside = snake_steps_to_safety(match, side->snake->body[0]);
    int left = side->snake->health - SNAKE_OUTSIDE_COST * outside - steps_to_fruit(side);
    return -COST_OUTSIDE * outside - COST_HUNGRY * MAX_OF(HUNGRY_HEALTH - left, 0) -
           (left < 0 ? COST_STARVING : 0);
}

static int worth_of_room(const struct side *side)
{
    const struct walk *walk = side->walk;
    int territory = 0;
    bool escapes = false;
    for (int i = 1; i < walk->count; i++) {
        int cell = walk->cells[i];
        if (gets_there_first(side, cell)) {
            territory++;
            escapes |= side->terrain->clears[cell] > 0;
        }
    }
    int needed = (int)MIN_OF(side->snake->length + 2, WALK_LIMIT / 4);
    int worth = plays_for_score(side) ? 0 : WORTH_CELL * territory;
    if (walk->count < needed && !walk->escapes)
        worth -= COST_TRAPPED - COST_TRAPPED / 2 * walk->count / needed;
    if (territory < needed)
        worth -= (escapes ? COST_CRAMPED / 4 : COST_CRAMPED) * (needed - territory) / needed;
    return worth;
}

/* A body cannot dodge, so an unstoppable head that can reach any of its cells in time kills it. */
static int worth_of_threat(const struct side *side)
{
    const struct snake_match *match = side->terrain->match;
    int window = ticks_left(side, side->snake->unstoppable);
    if (!side->rival || window == 0)
        return 0;
    int shielded = ticks_left(side, side->rival->invincible);
    int pace = snake_pace(side->snake, match->turn + 1);
    int soonest = TERRAIN_NEVER;
    int least_late = SNAKE_EFFECT_TICKS;
    for (size_t i = 0; i < side->rival->length; i++) {
        int cell = cell_index(side->rival->body[i], match->width);
        int neighbours[DIRECTION_COUNT];
        terrain_neighbours(side->terrain, cell, neighbours);
        for (int way = 0; way < DIRECTION_COUNT; way++) {
            int time = side->walk->arrival[neighbours[way]] + pace;
            int late = time - side->terrain->clears[cell] + 1;
            if (late <= 0 && time <= window && time > shielded)
                soonest = MIN_OF(soonest, time);
            least_late = MIN_OF(least_late, MAX_OF(late, 0));
        }
    }
    if (soonest != TERRAIN_NEVER)
        return WORTH_SURE_STRIKE - WORTH_SURE_STRIKE / 2 / SNAKE_EFFECT_TICKS * soonest;
    return WORTH_CLOSING_IN * (SNAKE_EFFECT_TICKS - least_late);
}

static int side_worth(const struct side *side)
{
    return worth_of_holdings(side) + worth_of_food_in_reach(side) + worth_of_room(side) +
           worth_of_threat(side);
}

/* In a race for points, holding one of many rivals back helps all the others as much. */
static int rivals_in_the_race(const struct side *side)
{
    return plays_for_score(side) ? side->terrain->match->players - 1 : 1;
}

int snake_evaluate(struct evaluator *evaluator, const struct snake_match *match, int seat,
                   int rival)
{
    struct terrain *terrain = &evaluator->terrain;
    const struct snake *me = &match->snakes[seat];
    terrain_update(terrain, match);
    walk_from_head(&evaluator->mine, terrain, seat, WALK_LIMIT);
    struct side mine = {terrain, me, NULL, &evaluator->mine, NULL};
    if (rival == SEAT_NONE)
        return side_worth(&mine) + worth_of_health(&mine);

    mine.rival = &match->snakes[rival];
    mine.rival_walk = &evaluator->theirs;
    walk_from_head(&evaluator->theirs, terrain, rival, WALK_LIMIT);
    struct side theirs = {terrain, mine.rival, me, &evaluator->theirs, &evaluator->mine};
    /* The rival's health is left out, or the expert would starve while guarding a fruit from it. */
    return side_worth(&mine) + worth_of_health(&mine) -
           side_worth(&theirs) / rivals_in_the_race(&mine);
}
