#include "picture.h"

#include <stdlib.h>

#include "base/map.h"

static const char item_symbols[] = "#*LFSUJ";
static const char arrows[] = "^>v<";

static struct snake_match *current;

static struct snake_match *keep(struct snake_match *match)
{
    snake_match_free(current);
    current = match;
    return match;
}

/* The way from `cell` to the body cell that points at it, or -1. */
static int way_to_follower(const struct snake_match *match, const struct map *map, struct cell cell)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (map_symbol(map, snake_neighbour(match, cell, way)) == arrows[direction_opposite(way)])
            return (int)way;
    }
    return -1;
}

static void read_snake(struct snake_match *match, const struct map *map, struct cell head)
{
    int seat = map_symbol(map, head) - '1';
    struct cell *body = memory_new((size_t)snake_area(match), sizeof *body);
    size_t length = 0;
    body[length++] = head;
    for (int way; (way = way_to_follower(match, map, body[length - 1])) >= 0; length++)
        body[length] = snake_neighbour(match, body[length - 1], (enum direction)way);
    assert_true(length >= SNAKE_START_LENGTH);
    match->snakes[seat].heading =
        direction_opposite((enum direction)way_to_follower(match, map, head));
    snake_lay_body(match, seat, body, length);
    free(body);
}

struct snake_match *match_drawn(const char *picture)
{
    struct map map;
    struct failure why;
    if (!map_parse(picture, "#*LFSUJ^>v<12345678", &map, &why))
        fail_msg("%s", why.text);
    int players = 0;
    while (strchr(picture, '1' + players))
        players++;
    struct snake_match *match = snake_match_new(map.width, map.height, players);
    match->wrap = true;
    for (int i = 0; i < snake_area(match); i++) {
        struct cell at = snake_cell(match, i);
        const char *item = strchr(item_symbols, map.cells[i]);
        if (item) {
            enum snake_kind kind = (enum snake_kind)(item - item_symbols);
            snake_add_item(match, kind, at, snake_is_special(kind) ? SNAKE_SPECIAL_TICKS : 0);
        } else if (map.cells[i] >= '1' && map.cells[i] <= '8') {
            read_snake(match, &map, at);
        }
    }
    map_free(&map);
    return keep(match);
}

struct snake_match *match_try(const char *settings, uint64_t seed, struct failure *why)
{
    struct settings typed = {0};
    char *words = memory_copy_text(settings);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        char *value = strchr(word, '=');
        *value++ = '\0';
        assert_true(settings_put(&typed, word, value, NULL));
    }
    struct options options;
    struct snake_match *match = NULL;
    if (options_parse(snake_game.options, &typed, &options, why)) {
        match = snake_game.create(&options, seed, HOST_ROOM, why);
        options_free(&options);
    }
    settings_free(&typed);
    free(words);
    return keep(match);
}

struct snake_match *match_with(const char *settings, uint64_t seed)
{
    struct failure why;
    struct snake_match *match = match_try(settings, seed, &why);
    if (!match)
        fail_msg("%s: %s", settings, why.text);
    return match;
}

static char arrow_between(const struct snake_match *match, struct cell from, struct cell to)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (cell_equal(snake_neighbour(match, from, way), to))
            return arrows[way];
    }
    return '?';
}

const char *picture_of(const struct snake_match *match)
{
    static struct bytes text;
    int stride = match->width + 1;
    text.size = 0;
    for (int i = 0; i < stride * match->height; i++)
        bytes_append(&text, i % stride == match->width ? "\n" : ".", 1);
    char *cells = bytes_text(&text);
    for (size_t i = 0; i < match->item_count; i++)
        cells[cell_index(match->items[i].at, stride)] = item_symbols[match->items[i].kind];
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        for (size_t i = snake->alive ? snake->length : 0; i-- > 1;)
            cells[cell_index(snake->body[i], stride)] =
                arrow_between(match, snake->body[i], snake->body[i - 1]);
    }
    for (int seat = 0; seat < match->players; seat++) {
        if (match->snakes[seat].alive)
            cells[cell_index(match->snakes[seat].body[0], stride)] = (char)('1' + seat);
    }
    return cells;
}

const struct view *view_of(const struct snake_match *match)
{
    static struct view view;
    snake_game.show(match, &view);
    return &view;
}

uint64_t hash_of(const struct snake_match *match)
{
    return view_hash(view_of(match));
}

void steer(struct snake_match *match, int seat, enum direction way)
{
    assert_true(snake_game.apply(match, &(struct intent){seat, ACTION_MOVE, way}, NULL));
}

void run_ticks(struct snake_match *match, int ticks)
{
    while (ticks-- > 0)
        snake_game.advance(match);
}

void run_steps(struct snake_match *match, int steps)
{
    while (steps-- > 0)
        run_ticks(match, (int)(snake_next_step(&match->snakes[0], match->turn) - match->turn));
}

void decide(struct snake_match *match, const char *strategy, unsigned seats)
{
    for (int seat = 0; seat < match->players && !snake_is_over(match); seat++) {
        const struct snake *snake = &match->snakes[seat];
        bool stepped = match->turn == 0 || snake_next_step(snake, match->turn - 1) == match->turn;
        if (seats_have(seats, seat) && snake->alive && stepped)
            steer(match, seat,
                  strategy_decide(game_find_strategy(&snake_game, strategy, NULL), view_of(match),
                                  seat));
    }
}

bool play_tick(struct snake_match *match, const char *strategy, unsigned seats)
{
    decide(match, strategy, seats);
    return snake_game.advance(match);
}
