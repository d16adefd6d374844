/* Finds which snakes crash on a step. Every result comes from the board as it stood before anyone
 * moved, so the order of the seats cannot matter. */
#include "games/snake/party.h"

struct step {
    const struct snake_match *match;
    unsigned movers;
    unsigned over_edge; /* The movers that meet a closed edge. */
    unsigned arrivals;  /* The movers, except for those that are out before they arrive. */
    unsigned gone; /* With `battlesnake`, those that leave the board or starve, and harm nobody. */
    struct snake_step_result *results;
};

static bool is_invincible(const struct snake_match *match, int seat)
{
    return match->turn <= match->snakes[seat].invincible;
}

static bool is_unstoppable(const struct snake_match *match, int seat)
{
    return match->turn <= match->snakes[seat].unstoppable;
}

/* Tails move first, so a cell that a tail is leaving is free. */
static bool body_covers(const struct step *step, int seat, struct cell cell)
{
    const struct snake *snake = &step->match->snakes[seat];
    if (snake_square(step->match, cell)->bodies == 0)
        return false;
    size_t staying = snake->length - (seats_have(step->movers, seat) && !snake->growing);
    for (size_t i = 0; i < staying; i++) {
        if (cell_equal(snake->body[i], cell))
            return true;
    }
    return false;
}

static bool head_arrives(const struct step *step, int seat, struct cell cell)
{
    return seats_have(step->arrivals, seat) && cell_equal(step->results[seat].target, cell);
}

/* If a snake crashes in several ways at once, the latest in enum snake_death is recorded. */
static void record_death(const struct step *step, int seat, enum snake_death death, int killer)
{
    struct snake_step_result *result = &step->results[seat];
    if (!is_invincible(step->match, seat) && death > result->death) {
        result->death = death;
        result->killer = killer;
    }
}

static void collide_with_snake(const struct step *step, int seat, int other)
{
    const struct snake_match *match = step->match;
    const struct snake *mover = &match->snakes[seat];
    const struct snake *rival = &match->snakes[other];
    struct cell target = step->results[seat].target;
    bool on_body = body_covers(step, other, target);
    bool on_head = head_arrives(step, other, target);
    if (!on_body && !on_head)
        return;

    bool swapping = cell_equal(target, rival->body[0]) && head_arrives(step, other, mover->body[0]);
    if (is_unstoppable(match, seat) && !is_invincible(match, other))
        record_death(step, other, SNAKE_DEATH_STRUCK, seat);
    else if (on_body)
        record_death(step, seat, swapping ? SNAKE_DEATH_HEAD_ON : SNAKE_DEATH_BODY, other);
    else if (snake_next_length(mover) <= snake_next_length(rival))
        record_death(step, seat, SNAKE_DEATH_HEAD_ON, other);
}

/* Most steps meet nothing, and this shows it without a look at any snake's body. */
static bool has_clear_way(const struct step *step, int seat)
{
    struct cell target = step->results[seat].target;
    const struct snake_square *square = snake_square(step->match, target);
    bool is_shared = false;
    for (int other = 0; other < step->match->players; other++)
        is_shared |= (other != seat) & cell_equal(step->results[other].target, target);
    return !is_shared && square->bodies == 0 && square->kind != SNAKE_BRICK;
}

static void collide(const struct step *step, int seat)
{
    const struct snake_match *match = step->match;
    struct cell target = step->results[seat].target;
    if (seats_have(step->over_edge, seat))
        record_death(step, seat, SNAKE_DEATH_EDGE, SEAT_NONE);
    if (!seats_have(step->arrivals, seat) || has_clear_way(step, seat))
        return;
    if (snake_square(match, target)->kind == SNAKE_BRICK && !is_unstoppable(match, seat))
        record_death(step, seat, SNAKE_DEATH_BRICK, SEAT_NONE);
    if (body_covers(step, seat, target))
        record_death(step, seat, SNAKE_DEATH_SELF, SEAT_NONE);
    for (int other = 0; other < match->players; other++) {
        if (other != seat && match->snakes[other].alive && !seats_have(step->gone, other))
            collide_with_snake(step, seat, other);
    }
}

static bool starves_on(const struct snake_match *match, int seat, struct cell target)
{
    return snake_full_health(&match->party) && snake_square(match, target)->kind != SNAKE_FRUIT &&
           match->snakes[seat].health <= snake_health_cost(match, target);
}

void snake_find_collisions(const struct snake_match *match, unsigned movers,
                           struct snake_step_result results[SEATS_MAX])
{
    struct step step = {.match = match, .movers = movers, .results = results};
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        results[seat] = (struct snake_step_result){.killer = SEAT_NONE};
        if (!seats_have(movers, seat))
            continue;
        results[seat].target = snake_neighbour(match, snake->body[0], snake->heading);
        bool meets_edge = snake_meets_edge(match, snake->body[0], snake->heading);
        step.over_edge |= (unsigned)meets_edge << seat;
        /* A snake that survives a closed edge passes through it, and comes out opposite. */
        if (!meets_edge || snake->lives > 0 || is_invincible(match, seat))
            step.arrivals |= 1U << seat;
        if (match->battlesnake && starves_on(match, seat, results[seat].target))
            step.arrivals &= ~(1U << seat);
    }
    if (match->battlesnake)
        step.gone = movers & ~step.arrivals;
    for (int seat = 0; seat < match->players; seat++) {
        if (seats_have(movers, seat))
            collide(&step, seat);
    }
}
