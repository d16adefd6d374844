/* Puts things on the board and takes them off, keeping the squares and the counts up to date. */
#include <assert.h>
#include <stdlib.h>

#include "base/prefetch.h"
#include "games/snake/match.h"

/* Drawing from all cells finds a free one quickly, unless the board is crowded. After this many
 * misses, the draw is made among the free cells instead. */
enum { BLIND_DRAWS = 64 };

struct snake_match *snake_match_new(int width, int height, int players)
{
    struct snake_match *match = memory_new(1, sizeof *match);
    match->width = width;
    match->height = height;
    match->players = players;
    match->party.speed = SNAKE_SPEED_USUAL;
    match->safe = (struct safe_area){.width = width, .height = height};
    match->free_count = snake_area(match);
    match->squares = memory_resize(NULL, (size_t)match->free_count, sizeof *match->squares);
    for (int i = 0; i < match->free_count; i++)
        match->squares[i] = (struct snake_square){.kind = SNAKE_NOTHING};
    for (int seat = 0; seat < players; seat++)
        match->snakes[seat] = (struct snake){.alive = true, .killer = SEAT_NONE};
    return match;
}

void snake_match_free(void *state)
{
    struct snake_match *match = state;
    if (!match)
        return;
    for (int seat = 0; seat < match->players; seat++)
        free(match->snakes[seat].body);
    free(match->items);
    free(match->squares);
    free(match);
}

void snake_match_copy(struct snake_match *to, const struct snake_match *from)
{
    assert(snake_area(to) == snake_area(from) && to->players == from->players);
    struct snake_match old = *to;
    *to = *from;
    to->squares = memcpy(old.squares, from->squares, (size_t)snake_area(to) * sizeof *to->squares);
    to->items = memory_assign(old.items, &old.item_capacity, from->items, from->item_count,
                              sizeof *to->items);
    to->item_capacity = old.item_capacity;
    for (int seat = 0; seat < to->players; seat++) {
        struct snake *snake = &to->snakes[seat];
        snake->capacity = old.snakes[seat].capacity;
        snake->body = memory_assign(old.snakes[seat].body, &snake->capacity, snake->body,
                                    snake->length, sizeof *snake->body);
    }
}

void *snake_clone(const void *state, const struct rng *rng)
{
    const struct snake_match *match = state;
    struct snake_match *copy = memory_copy(match, sizeof *match);
    copy->squares = memory_copy(match->squares, (size_t)snake_area(match) * sizeof *match->squares);
    copy->items = memory_copy(match->items, match->item_count * sizeof *match->items);
    copy->item_capacity = match->item_count;
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &copy->snakes[seat];
        snake->body = memory_copy(snake->body, snake->length * sizeof *snake->body);
        snake->capacity = snake->length;
    }
    if (rng)
        copy->rng = *rng;
    return copy;
}

void snake_prefetch(const void *state)
{
    const struct snake_match *match = state;
    prefetch(match->squares, (size_t)snake_area(match) * sizeof *match->squares);
    __builtin_prefetch(match->items);
    for (int seat = 0; seat < match->players; seat++)
        __builtin_prefetch(match->snakes[seat].body);
}

static void set_kind(struct snake_match *match, struct cell at, enum snake_kind kind)
{
    struct snake_square *square = snake_square(match, at);
    match->fruit_count += (kind == SNAKE_FRUIT) - (square->kind == SNAKE_FRUIT);
    match->special_count += snake_is_special(kind) - snake_is_special(square->kind);
    match->free_count -= snake_square_is_free(square);
    square->kind = (uint8_t)kind;
    match->free_count += snake_square_is_free(square);
}

void snake_add_item(struct snake_match *match, enum snake_kind kind, struct cell at,
                    int64_t expires)
{
    assert(snake_square(match, at)->kind == SNAKE_NOTHING);
    match->items = memory_reserve(match->items, &match->item_capacity, match->item_count + 1,
                                  sizeof *match->items);
    match->items[match->item_count++] = (struct snake_item){++match->last_id, at, kind, expires};
    set_kind(match, at, kind);
}

void snake_remove_item(struct snake_match *match, struct cell at)
{
    assert(snake_square(match, at)->kind != SNAKE_NOTHING);
    size_t index = match->item_count - 1; /* Food is newer than bricks, so it is near the end. */
    while (!cell_equal(match->items[index].at, at))
        index--;
    match->item_count--;
    memmove(&match->items[index], &match->items[index + 1],
            (match->item_count - index) * sizeof *match->items);
    set_kind(match, at, SNAKE_NOTHING);
}

static void enter(struct snake_match *match, struct cell at)
{
    struct snake_square *square = snake_square(match, at);
    match->free_count -= snake_square_is_free(square);
    square->bodies++;
}

static void leave(struct snake_match *match, struct cell at)
{
    struct snake_square *square = snake_square(match, at);
    assert(square->bodies > 0);
    square->bodies--;
    match->free_count += snake_square_is_free(square);
}

static void resize_body(struct snake *snake, size_t length)
{
    snake->body = memory_reserve(snake->body, &snake->capacity, length, sizeof *snake->body);
    snake->length = length;
}

void snake_lay_body(struct snake_match *match, int seat, const struct cell *body, size_t length)
{
    struct snake *snake = &match->snakes[seat];
    resize_body(snake, length);
    for (size_t i = 0; i < length; i++) {
        snake->body[i] = body[i];
        if (snake->alive)
            enter(match, body[i]);
    }
}

void snake_lift_body(struct snake_match *match, int seat)
{
    const struct snake *snake = &match->snakes[seat];
    for (size_t i = 0; i < snake->length; i++)
        leave(match, snake->body[i]);
}

void snake_crawl(struct snake_match *match, int seat, struct cell to)
{
    struct snake *snake = &match->snakes[seat];
    if (snake->growing)
        resize_body(snake, snake->length + 1);
    else
        leave(match, snake->body[snake->length - 1]);
    memmove(snake->body + 1, snake->body, (snake->length - 1) * sizeof *snake->body);
    snake->body[0] = to;
    snake->growing = false;
    snake->crawled++;
    enter(match, to);
}

void snake_seal(struct snake_match *match, struct cell at)
{
    struct snake_square *square = snake_square(match, at);
    match->free_count -= snake_square_is_free(square);
    square->sealed = true;
}

void snake_seal_unreachable(struct snake_match *match)
{
    size_t area = (size_t)snake_area(match);
    bool *reached = memory_new(area, sizeof *reached);
    struct cell *pending = memory_new(area + SEATS_MAX, sizeof *pending);
    size_t count = 0;
    for (int seat = 0; seat < match->players; seat++) {
        if (match->snakes[seat].alive)
            pending[count++] = match->snakes[seat].body[0];
    }
    bool has_living = count > 0;
    while (count > 0) {
        struct cell from = pending[--count];
        for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
            struct cell to = snake_neighbour(match, from, way);
            int index = cell_index(to, match->width);
            if (reached[index] || match->squares[index].kind == SNAKE_BRICK ||
                snake_meets_edge(match, from, way))
                continue;
            reached[index] = true;
            pending[count++] = to;
        }
    }
    /* If every snake is out, nothing is sealed, since they need free cells to come back on. */
    for (int i = 0; has_living && i < snake_area(match); i++) {
        if (!reached[i] && match->squares[i].kind != SNAKE_BRICK)
            snake_seal(match, snake_cell(match, i));
    }
    free(pending);
    free(reached);
}

int snake_distance(const struct snake_match *match, struct cell a, struct cell b)
{
    int across = abs(a.x - b.x);
    int down = abs(a.y - b.y);
    if (!match->wrap)
        return across + down;
    return MIN_OF(across, match->width - across) + MIN_OF(down, match->height - down);
}

static int draw_free_square(struct snake_match *match)
{
    for (int i = 0; i < BLIND_DRAWS; i++) {
        int index = (int)rng_below(&match->rng, (uint32_t)snake_area(match));
        if (snake_square_is_free(&match->squares[index]))
            return index;
    }
    uint32_t skip = rng_below(&match->rng, (uint32_t)match->free_count);
    for (int index = 0;; index++) {
        if (snake_square_is_free(&match->squares[index]) && skip-- == 0)
            return index;
    }
}

struct cell snake_draw_free_cell(struct snake_match *match)
{
    return snake_cell(match, draw_free_square(match));
}

bool snake_drop_food(struct snake_match *match, enum snake_kind kind)
{
    if (match->free_count == 0)
        return false;
    snake_add_item(match, kind, snake_draw_free_cell(match),
                   snake_is_special(kind) ? match->turn + SNAKE_SPECIAL_TICKS : 0);
    return true;
}
