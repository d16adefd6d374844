#include "games/snake/battlesnake.h"

#include <stdlib.h>

enum { RING_SIZE = SEATS_MAX / 2, DIAGONALS = 4 };

static struct cell centre_of(const struct snake_match *match)
{
    return cell_at((match->width - 1) / 2, (match->height - 1) / 2);
}

static void shuffle_into(struct cell *to, const struct cell ring[RING_SIZE], struct rng *rng)
{
    to[0] = ring[0];
    for (int i = 1; i < RING_SIZE; i++) {
        uint32_t other = rng_below(rng, (uint32_t)i + 1);
        to[i] = to[other];
        to[other] = ring[i];
    }
}

void battlesnake_draw_starts(struct snake_match *match, struct cell starts[SEATS_MAX])
{
    struct cell centre = centre_of(match);
    int right = match->width - 2;
    int bottom = match->height - 2;
    const struct cell rings[2][RING_SIZE] = {
        {cell_at(1, 1), cell_at(right, 1), cell_at(1, bottom), cell_at(right, bottom)},
        {cell_at(centre.x, 1), cell_at(centre.x, bottom), cell_at(1, centre.y),
         cell_at(right, centre.y)},
    };
    uint32_t first = rng_below(&match->rng, 2);
    shuffle_into(starts, rings[first], &match->rng);
    shuffle_into(starts + RING_SIZE, rings[1 - first], &match->rng);
}

static bool is_free(const struct snake_match *match, struct cell at)
{
    return cell_inside(at, match->width, match->height) &&
           snake_square_is_free(snake_square(match, at));
}

static bool leads_outward(int from, int to, int centre)
{
    return from != centre && abs(to - centre) > abs(from - centre);
}

/* No snake's first fruit is on its way to the centre, or in a corner. */
static bool suits_first_fruit(const struct snake_match *match, struct cell head, struct cell at)
{
    struct cell centre = centre_of(match);
    bool is_corner =
        (at.x == 0 || at.x == match->width - 1) && (at.y == 0 || at.y == match->height - 1);
    return is_free(match, at) && !is_corner &&
           (leads_outward(head.x, at.x, centre.x) || leads_outward(head.y, at.y, centre.y));
}

void battlesnake_lay_first_fruit(struct snake_match *match)
{
    for (int seat = 0; seat < match->players; seat++) {
        struct cell head = match->snakes[seat].body[0];
        struct cell choices[DIAGONALS];
        uint32_t count = 0;
        for (int i = 0; i < DIAGONALS; i++) {
            struct cell at = cell_at(head.x + (i % 2 ? 1 : -1), head.y + (i / 2 ? 1 : -1));
            if (suits_first_fruit(match, head, at))
                choices[count++] = at;
        }
        if (count > 0)
            snake_add_item(match, SNAKE_FRUIT, choices[rng_below(&match->rng, count)], 0);
    }
    if (is_free(match, centre_of(match)))
        snake_add_item(match, SNAKE_FRUIT, centre_of(match), 0);
}

static bool suits_fruit(const struct snake_match *match, struct cell at)
{
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        if (snake->alive && snake_distance(match, at, snake->body[0]) == 1)
            return false;
    }
    return is_free(match, at);
}

/* Returns false if there is nowhere for it. */
static bool drop_fruit(struct snake_match *match)
{
    /* Heads rule out at most four cells each, so with more free cells than that a draw must end. */
    bool has_room = match->free_count > DIRECTION_COUNT * match->players;
    for (int i = 0; !has_room && i < snake_area(match); i++)
        has_room = suits_fruit(match, snake_cell(match, i));
    if (!has_room)
        return false;
    struct cell at;
    do
        at = snake_draw_free_cell(match);
    while (!suits_fruit(match, at));
    snake_add_item(match, SNAKE_FRUIT, at, 0);
    return true;
}

void battlesnake_restock(struct snake_match *match)
{
    int wanted = match->fruit_wanted;
    if (wanted > 0 && match->fruit_count >= wanted &&
        rng_below(&match->rng, 100) < BATTLESNAKE_FRUIT_PERCENT)
        wanted = match->fruit_count + 1;
    while (match->fruit_count < wanted && drop_fruit(match))
        continue;
}
