/* The state of a match of Snake, and what the files of this folder do with it. */
#pragma once

#include "games/game.h"
#include "games/snake/layout.h"

/* A brick or a food. */
struct snake_item {
    uint32_t id;
    struct cell at;
    enum snake_kind kind;
    int64_t expires; /* Special foods only: the last tick on which it can be eaten. */
};

/* What is on one cell, so that a step costs the same on any board. */
struct snake_square {
    uint32_t bodies; /* It is above 1 where a snake is coiled or an invincible one crosses. */
    uint8_t kind;    /* An enum snake_kind. */
    bool sealed;     /* Walled off from every start, or unsafe, so food is never put here. */
};

struct snake {
    bool alive;
    bool growing; /* Its tail stays put on its next step. */
    enum direction heading;

    /* Head first. A dead snake has a body only if its death ended the match. */
    struct cell *body;
    size_t length, capacity;
    uint32_t crawled; /* The cells that its head has entered: see struct view_seat. */

    struct snake_turns turns; /* Typed, but not yet taken. */

    /* The last tick that each effect covers. At most one of `fast` and `slow` is not 0. */
    int64_t fast, slow, unstoppable, invincible;

    int64_t score;
    int lives, colour, place;
    enum snake_death death;
    int killer; /* The other snake involved in its death, or SEAT_NONE. */

    int health;      /* It stays 0 in a match that has no health. */
    int64_t returns; /* With `respawn`, the tick on which a snake that is out is due back. */
};

/* The options for party play, as they were set. */
struct snake_party {
    int speed, hunger, shrink, seconds;
    bool respawn;
};

/* The rectangle outside which steps cost health. Once it has closed, its width and height are 0. */
struct safe_area {
    int x, y, width, height;
    enum direction next_side; /* The side that moves in next. */
};

struct snake_match {
    int width, height, players;
    bool wrap, specials, battlesnake;
    int fruit_wanted;
    struct snake_party party;
    struct safe_area safe;

    int64_t turn;
    struct rng rng;
    int64_t next_special; /* The tick from which the next special food is due. */

    struct snake_item *items; /* In order of id. */
    size_t item_count, item_capacity;
    uint32_t last_id;

    /* These four are derived from the snakes and the items. board.c keeps them up to date. */
    struct snake_square *squares;
    int free_count, fruit_count, special_count;

    /* The arrays come last, so that the parts in use share few lines of the cache. */
    int event_count;
    struct snake snakes[SEATS_MAX];
    struct event events[VIEW_EVENTS_MAX];
};

static inline struct snake_square *snake_square(const struct snake_match *match, struct cell cell)
{
    return &match->squares[cell_index(cell, match->width)];
}

static inline bool snake_square_is_free(const struct snake_square *square)
{
    return (square->bodies == 0) & (square->kind == SNAKE_NOTHING) & !square->sealed;
}

static inline struct cell snake_cell(const struct snake_match *match, int index)
{
    return cell_from_index(index, match->width);
}

static inline int snake_area(const struct snake_match *match)
{
    return match->width * match->height;
}

static inline bool snake_is_special(enum snake_kind kind)
{
    return kind >= SNAKE_LIFE && kind < SNAKE_KIND_COUNT;
}

/* Whether a step that way would leave a board whose edges are closed. */
static inline bool snake_meets_edge(const struct snake_match *match, struct cell from,
                                    enum direction way)
{
    return !match->wrap && !cell_inside(cell_step(from, way), match->width, match->height);
}

static inline struct cell snake_neighbour(const struct snake_match *match, struct cell from,
                                          enum direction way)
{
    return cell_step_wrapped(from, way, match->width, match->height);
}

/* Ticks between the snake's steps, as of tick `turn`. */
static inline int snake_pace(const struct snake *snake, int64_t turn)
{
    return snake_pace_on(turn, snake->fast, snake->slow);
}

/* Its length after its next step, which is what decides a head-on crash. */
static inline size_t snake_next_length(const struct snake *snake)
{
    return snake->length + snake->growing;
}

/* A set of seats has a bit for each. */
static inline bool seats_have(unsigned seats, int seat)
{
    return seats >> seat & 1;
}

/* board.c */

/* An empty board, with no snakes yet. */
struct snake_match *snake_match_new(int width, int height, int players);
void snake_match_free(void *state);

/* Overwrites `to`, which must have the same size and number of players. */
void snake_match_copy(struct snake_match *to, const struct snake_match *from);

/* The `clone` and `prefetch` of a struct game. */
void *snake_clone(const void *state, const struct rng *rng);
void snake_prefetch(const void *state);

/* The cell must hold no item. */
void snake_add_item(struct snake_match *match, enum snake_kind kind, struct cell at,
                    int64_t expires);
void snake_remove_item(struct snake_match *match, struct cell at);

/* Gives a seat a body, which takes up room on the board only if the snake is alive. */
void snake_lay_body(struct snake_match *match, int seat, const struct cell *body, size_t length);

/* Frees the cells of a snake that is out, but leaves its `body` as it was. */
void snake_lift_body(struct snake_match *match, int seat);

/* Moves the head to `to`, and the tail after it unless the snake is growing. */
void snake_crawl(struct snake_match *match, int seat, struct cell to);

/* These keep new food off a cell, or off every cell that no living snake can reach. */
void snake_seal(struct snake_match *match, struct cell at);
void snake_seal_unreachable(struct snake_match *match);

/* The fewest steps between two cells, if nothing is in the way. */
int snake_distance(const struct snake_match *match, struct cell a, struct cell b);

/* At least one cell must be free. */
struct cell snake_draw_free_cell(struct snake_match *match);

/* Puts a food on a random free cell. Returns false if no cell is free. */
bool snake_drop_food(struct snake_match *match, enum snake_kind kind);

/* maps.c and setup.c */

extern const struct game_map snake_maps[];
void *snake_create(const struct options *options, uint64_t seed, enum game_host host,
                   struct failure *why);

/* How far a snake could go straight on, and the way in which that is furthest. */
int snake_clear_run(const struct snake_match *match, struct cell from, enum direction way);
enum direction snake_longest_run(const struct snake_match *match, struct cell from);

/* Gives a seat the body that a snake starts with, all on one cell. */
void snake_coil(struct snake_match *match, int seat, struct cell at);

/* rules.c */

/* The directions that would not lead back into the neck, after any turns already queued. */
unsigned snake_ways(const struct snake *snake);

/* Queues a turn, unless it changes nothing, leads into the neck or finds the queue full. */
void snake_steer(struct snake *snake, enum direction way);

/* The first tick after `turn` on which the snake steps. */
int64_t snake_next_step(const struct snake *snake, int64_t turn);

/* Tops up the fruit, and brings a special food when one is due. */
void snake_restock(struct snake_match *match);
void snake_schedule_special(struct snake_match *match);

void snake_add_event(struct snake_match *match, enum snake_event type, int seat, int object,
                     struct cell at);

bool snake_is_over(const struct snake_match *match);
bool snake_advance(void *state);

/* The `skip_quiet` of a struct game. On a quiet tick nothing happens but that special foods go. */
int64_t snake_skip_quiet_ticks(void *state, int64_t most);

/* collisions.c */

/* The result of one step for one snake. */
struct snake_step_result {
    struct cell target;     /* Where its head goes, if it moves on this step. */
    enum snake_death death; /* How it crashes, if it does. A spare life may still save it. */
    int killer;
};

/* Works out a step that all the seats in the set `movers` take at once. It changes nothing. */
void snake_find_collisions(const struct snake_match *match, unsigned movers,
                           struct snake_step_result results[SEATS_MAX]);

/* show.c */

void snake_show(const void *state, struct view *view);
bool snake_check_view(const struct view *view, struct failure *why);

/* Builds a match from a checked view, which has no queued turns, RNG or sealed cells. */
struct snake_match *snake_from_view(const struct view *view);

static inline bool snake_shows_battlesnake(const struct view *view)
{
    return view_info(view, SNAKE_INFO_BATTLESNAKE);
}

/* Returns snake_ways for a seat of a checked view, or no directions if its snake is out. */
unsigned snake_legal(const struct view *view, int seat);

/* observe.c */

void snake_observe(const struct view *view, struct observation_canvas *shared,
                   uint8_t *const observations[SEATS_MAX]);

/* save.c */

void snake_save(const void *state, struct bytes *out);
void *snake_load(struct slice saved, struct failure *why);

/* greedy.c and expert.c, each of which is the `choose` of a struct strategy */

/* Plays as greedy does, but misses turns and sees only the smallest traps. */
enum direction snake_choose_novice(const struct view *view, int seat, struct rng *rng);

/* Takes the shortest path to food that leaves it room, and keeps clear of stronger heads. */
enum direction snake_choose_greedy(const struct view *view, int seat, struct rng *rng);

/* Searches a few steps ahead against its nearest rival, for territory, special foods and kills. */
enum direction snake_choose_expert(const struct view *view, int seat, struct rng *rng);
