/* The start of a match: the board, from a map or by chance, and the snakes' places on it. */
#include <limits.h>
#include <stdlib.h>

#include "base/map.h"
#include "games/snake/battlesnake.h"
#include "games/snake/party.h"
#include "games/snake/walls.h"

static const char map_symbols[] = "#12345678";

static bool is_obstacle(const struct snake_square *square)
{
    return square->kind == SNAKE_BRICK || square->bodies > 0;
}

int snake_clear_run(const struct snake_match *match, struct cell from, enum direction way)
{
    bool is_across = way == DIRECTION_RIGHT || way == DIRECTION_LEFT;
    int size = is_across ? match->width : match->height;
    int offset = is_across ? from.x : from.y;
    int to_edge = way == DIRECTION_RIGHT || way == DIRECTION_DOWN ? size - 1 - offset : offset;
    int stride = cell_index(cell_step(cell_at(0, 0), way), match->width);
    int index = cell_index(from, match->width);
    int run = 0;
    for (int most = match->wrap ? size - 1 : to_edge; run < most; run++) {
        index += run == to_edge ? (1 - size) * stride : stride;
        if (is_obstacle(&match->squares[index]))
            break;
    }
    return run;
}

/* A tie goes to the direction that leads most towards the centre, so opposite starts are alike. */
enum direction snake_longest_run(const struct snake_match *match, struct cell from)
{
    int right = match->width - 1 - 2 * from.x;
    int down = match->height - 1 - 2 * from.y;
    const int inward[DIRECTION_COUNT] = {-down, right, down, -right};
    enum direction best = DIRECTION_UP;
    int best_run = -1;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        int run = snake_clear_run(match, from, way);
        if (run > best_run || (run == best_run && inward[way] > inward[best])) {
            best = way;
            best_run = run;
        }
    }
    return best;
}

static bool has_way_out(const struct snake_match *match, struct cell from)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        struct cell to = snake_neighbour(match, from, way);
        if (!snake_meets_edge(match, from, way) && !cell_equal(to, from) &&
            !is_obstacle(snake_square(match, to)))
            return true;
    }
    return false;
}

void snake_coil(struct snake_match *match, int seat, struct cell at)
{
    const struct cell body[SNAKE_START_LENGTH] = {at, at, at};
    snake_lay_body(match, seat, body, SNAKE_START_LENGTH);
}

/* The middle of one of `count` equal strips, rounded so that opposite strips mirror each other. */
static int strip_middle(int strip, int count, int size)
{
    if (2 * strip >= count)
        return size - 1 - strip_middle(count - 1 - strip, count, size);
    return (2 * strip + 1) * size / (2 * count);
}

/* Each start has a column strip and a row strip to itself, so no snake starts out towards another's
 * head. The rows are ordered to spread the starts evenly, and alike when seen upside down. */
static struct cell ideal_start(const struct snake_match *match, int index)
{
    static const int8_t rows[SEATS_MAX][SEATS_MAX] = {
        {0},
        {0, 1},
        {0, 1, 2},
        {1, 3, 0, 2},
        {3, 0, 2, 4, 1},
        {1, 3, 5, 0, 2, 4},
        {4, 6, 1, 3, 5, 0, 2},
        {1, 4, 7, 2, 5, 0, 3, 6},
    };
    int count = match->players;
    return cell_at(strip_middle(index, count, match->width),
                   strip_middle(rows[count - 1][index], count, match->height));
}

static bool suits_start(const struct snake_match *match, struct cell at)
{
    const struct snake_square *square = snake_square(match, at);
    return square->kind == SNAKE_NOTHING && square->bodies == 0 && has_way_out(match, at);
}

static bool find_room_near(const struct snake_match *match, struct cell ideal, struct cell *found)
{
    *found = ideal;
    if (cell_inside(ideal, match->width, match->height) && suits_start(match, ideal))
        return true;
    int nearest = INT_MAX;
    for (int i = 0; i < snake_area(match); i++) {
        struct cell at = snake_cell(match, i);
        int distance = abs(at.x - ideal.x) + abs(at.y - ideal.y);
        if (distance < nearest && suits_start(match, at)) {
            nearest = distance;
            *found = at;
        }
    }
    return nearest != INT_MAX;
}

/* The starts are dealt at random, so that no seat always gets the slightly better one. */
static bool deal_starts(struct snake_match *match, struct failure *why)
{
    int seats[SEATS_MAX] = {0};
    for (int i = 1; i < match->players; i++) {
        uint32_t other = rng_below(&match->rng, (uint32_t)i + 1);
        seats[i] = seats[other];
        seats[other] = i;
    }
    struct cell ring[SEATS_MAX] = {0};
    if (match->battlesnake)
        battlesnake_draw_starts(match, ring);
    for (int i = 0; i < match->players; i++) {
        struct cell at = {0};
        if (!find_room_near(match, match->battlesnake ? ring[i] : ideal_start(match, i), &at))
            return failure_set(why,
                               "the board has no room for %d snake%s to start and move; "
                               "give it more floor",
                               match->players, match->players == 1 ? "" : "s");
        snake_coil(match, seats[i], at);
    }
    return true;
}

/* Lays the bricks, and lists the starts in order of number. Returns how many there are, or -1. */
static int read_map(struct snake_match *match, const struct map *map, struct cell starts[SEATS_MAX],
                    struct failure *why)
{
    unsigned seen = 0;
    for (int i = 0; i < snake_area(match); i++) {
        struct cell at = snake_cell(match, i);
        char symbol = map_symbol(map, at);
        int number = symbol - '1';
        if (symbol == '#') {
            snake_add_item(match, SNAKE_BRICK, at, 0);
        } else if (symbol != MAP_FLOOR && seats_have(seen, number)) {
            failure_set(why, "start %c is already at line %d, column %d; use each number once",
                        symbol, map->lines[starts[number].y], map_column(map, starts[number]));
            map_blame(map, at, why);
            return -1;
        } else if (symbol != MAP_FLOOR) {
            seen |= 1U << number;
            starts[number] = at;
        }
    }
    int count = 0;
    for (int number = 0; number < SEATS_MAX; number++) {
        if (seats_have(seen, number))
            starts[count++] = starts[number];
    }
    return count;
}

static bool follow_map(struct snake_match *match, const struct map *map, struct failure *why)
{
    struct cell starts[SEATS_MAX] = {0};
    int count = read_map(match, map, starts, why);
    if (count <= 0)
        return count == 0 && deal_starts(match, why);
    if (count < match->players)
        return failure_set(why,
                           "the map has %d starting place%s for %d players; "
                           "mark places 1 to %d, or set players=%d",
                           count, count == 1 ? "" : "s", match->players, match->players, count);
    for (int seat = 0; seat < match->players; seat++) {
        if (!has_way_out(match, starts[seat])) {
            failure_set(why, "start %c is walled in; leave floor beside it",
                        map_symbol(map, starts[seat]));
            return map_blame(map, starts[seat], why);
        }
    }
    for (int seat = 0; seat < match->players; seat++)
        snake_coil(match, seat, starts[seat]);
    return true;
}

static struct snake_match *new_match(const struct options *options, int width, int height,
                                     uint64_t seed)
{
    const int64_t *values = options->values;
    struct snake_match *match = snake_match_new(width, height, (int)values[SNAKE_OPTION_PLAYERS]);
    match->wrap = values[SNAKE_OPTION_WRAP];
    match->specials = values[SNAKE_OPTION_SPECIALS];
    match->battlesnake = values[SNAKE_OPTION_BATTLESNAKE];
    match->fruit_wanted = (int)values[SNAKE_OPTION_FRUIT];
    match->party = (struct snake_party){.speed = (int)values[SNAKE_OPTION_SPEED],
                                        .hunger = (int)values[SNAKE_OPTION_HUNGER],
                                        .shrink = (int)values[SNAKE_OPTION_SHRINK],
                                        .seconds = (int)values[SNAKE_OPTION_SECONDS],
                                        .respawn = values[SNAKE_OPTION_RESPAWN]};
    match->rng = rng_seeded(seed);
    return match;
}

void *snake_create(const struct options *options, uint64_t seed, enum game_host host,
                   struct failure *why)
{
    (void)host; /* Even the largest board can be shown live. */
    struct snake_match *match = NULL;
    bool ok = false;
    if (options->map) {
        struct map map;
        const char *text = game_map_text(snake_maps, options->map, why);
        if (!text || !map_parse(text, map_symbols, &map, why))
            return NULL;
        match = new_match(options, map.width, map.height, seed);
        ok = follow_map(match, &map, why);
        map_free(&map);
    } else {
        match = new_match(options, (int)options->values[SNAKE_OPTION_WIDTH],
                          (int)options->values[SNAKE_OPTION_HEIGHT], seed);
        ok = deal_starts(match, why);
        if (ok)
            snake_build_walls(match, (int)options->values[SNAKE_OPTION_BRICKS]);
    }
    if (!ok) {
        snake_match_free(match);
        return NULL;
    }
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &match->snakes[seat];
        snake->heading =
            match->battlesnake ? DIRECTION_UP : snake_longest_run(match, snake->body[0]);
    }
    if (options->map) /* Walls that are built by chance enclose nothing. */
        snake_seal_unreachable(match);
    snake_schedule_special(match);
    if (match->battlesnake)
        battlesnake_lay_first_fruit(match);
    else
        snake_restock(match);
    snake_begin_party(match);
    return match;
}
