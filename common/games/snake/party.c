#include "games/snake/party.h"

enum {
    /* A snake comes back on the best of this many free cells, drawn at random. */
    RETURN_DRAWS = 32,
    RETURN_CLEARANCE_MIN = 2, /* Rather than come back beside a head, it waits for another tick. */
    RETURN_CLEARANCE_IDEAL = 8,
};

/* The safe area */

static int steps_into_range(int from, int first, int count, int size, bool wrap)
{
    int last = first + count - 1;
    if (from < first)
        return wrap ? MIN_OF(first - from, from + size - last) : first - from;
    if (from > last)
        return wrap ? MIN_OF(from - last, first + size - from) : from - last;
    return 0;
}

int snake_steps_to_safety(const struct snake_match *match, struct cell from)
{
    const struct safe_area *safe = &match->safe;
    if (safe->width == 0)
        return 1;
    return steps_into_range(from.x, safe->x, safe->width, match->width, match->wrap) +
           steps_into_range(from.y, safe->y, safe->height, match->height, match->wrap);
}

int snake_health_cost(const struct snake_match *match, struct cell to)
{
    bool is_outside = match->party.shrink && snake_steps_to_safety(match, to) > 0;
    return (match->party.hunger > 0) + (is_outside ? SNAKE_OUTSIDE_COST : 0);
}

static int shrink_period(const struct snake_match *match)
{
    return match->safe.width > 0 ? match->party.shrink * SNAKE_PACE_NORMAL : 0;
}

int64_t snake_next_shrink(const struct snake_match *match)
{
    int period = shrink_period(match);
    return period ? (match->turn / period + 1) * period : 0;
}

/* The longer dimension is the likelier to shrink, so the area keeps its shape down to one cell. */
static void choose_next_side(struct snake_match *match)
{
    struct safe_area *safe = &match->safe;
    uint32_t columns = (uint32_t)safe->width - 1;
    uint32_t rows = (uint32_t)safe->height - 1;
    bool narrows = rows == 0 || rng_below(&match->rng, columns + rows) < columns;
    enum direction side = narrows ? DIRECTION_LEFT : DIRECTION_UP;
    safe->next_side = rng_below(&match->rng, 2) ? side : direction_opposite(side);
}

/* Takes the next side's row or column off the area, and returns it. */
static struct safe_area take_strip(struct safe_area *safe)
{
    struct safe_area strip = *safe;
    if (safe->next_side == DIRECTION_LEFT || safe->next_side == DIRECTION_RIGHT) {
        safe->width--;
        strip.width = 1;
        strip.x = safe->next_side == DIRECTION_LEFT ? safe->x++ : safe->x + safe->width;
    } else {
        safe->height--;
        strip.height = 1;
        strip.y = safe->next_side == DIRECTION_UP ? safe->y++ : safe->y + safe->height;
    }
    if (safe->width == 0 || safe->height == 0)
        *safe = (struct safe_area){0};
    return strip;
}

/* No food is ever outside the area, so once it has closed every snake starves. That is why a match
 * with `shrink` always ends. */
void snake_shrink_safe_area(struct snake_match *match)
{
    int period = shrink_period(match);
    if (period == 0 || match->turn % period != 0)
        return;
    struct safe_area strip = take_strip(&match->safe);
    for (int i = 0; i < strip.width * strip.height; i++) {
        struct cell at = cell_at(strip.x + i % strip.width, strip.y + i / strip.width);
        enum snake_kind kind = snake_square(match, at)->kind;
        if (kind != SNAKE_NOTHING && kind != SNAKE_BRICK)
            snake_remove_item(match, at);
        snake_seal(match, at);
    }
    if (match->safe.width > 0)
        choose_next_side(match);
}

void snake_seal_unsafe(struct snake_match *match)
{
    for (int i = 0; match->party.shrink && i < snake_area(match); i++) {
        struct cell at = snake_cell(match, i);
        if (snake_steps_to_safety(match, at) > 0)
            snake_seal(match, at);
    }
}

void snake_begin_party(struct snake_match *match)
{
    for (int seat = 0; seat < match->players; seat++)
        match->snakes[seat].health = snake_full_health(&match->party);
    if (match->party.shrink)
        choose_next_side(match);
}

/* Coming back */

/* How good a cell is to come back on, from 0 for one that will not do. */
static int worth_of_start(const struct snake_match *match, struct cell at)
{
    int clearance = RETURN_CLEARANCE_IDEAL;
    for (int seat = 0; seat < match->players; seat++) {
        if (match->snakes[seat].alive)
            clearance = MIN_OF(clearance, snake_distance(match, at, match->snakes[seat].body[0]));
    }
    if (clearance < RETURN_CLEARANCE_MIN)
        return 0;
    return 2 * clearance + (snake_clear_run(match, at, snake_longest_run(match, at)) > 0);
}

static bool find_start(struct snake_match *match, struct cell *found)
{
    int best = 0;
    for (int i = 0; i < RETURN_DRAWS && match->free_count > 0; i++) {
        struct cell at = snake_draw_free_cell(match);
        int worth = worth_of_start(match, at);
        if (worth > best) {
            best = worth;
            *found = at;
        }
    }
    return best > 0;
}

static void bring_back(struct snake_match *match, int seat, struct cell at)
{
    struct snake *snake = &match->snakes[seat];
    *snake = (struct snake){
        .alive = true,
        .heading = snake_longest_run(match, at),
        .body = snake->body,
        .capacity = snake->capacity,
        .crawled = snake->crawled + 1, /* This tells a bot that it has a new decision. */
        .invincible = match->turn + SNAKE_INVINCIBLE_TICKS,
        .score = snake->score,
        .colour = snake->colour,
        .killer = SEAT_NONE,
        .health = snake_full_health(&match->party),
    };
    snake_coil(match, seat, at);
    snake_add_event(match, SNAKE_EVENT_RETURNED, seat, 0, at);
}

void snake_bring_back_fallen(struct snake_match *match)
{
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        struct cell at = {0};
        if (!snake->alive && snake->returns <= match->turn && find_start(match, &at))
            bring_back(match, seat, at);
    }
}

/* The end on score */

int64_t snake_last_tick(const struct snake_match *match)
{
    return snake_ticks_in(match->party.seconds * 1000, match->party.speed);
}

void snake_place_by_score(struct snake_match *match)
{
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &match->snakes[seat];
        snake->place = 1;
        for (int other = 0; other < match->players; other++)
            snake->place += match->snakes[other].score > snake->score;
    }
}
