/* Hunt and Snake as a library, for programs that search or learn. It runs the same code as the
 * server does, with no network or terminal. Link with -lterrarium.
 *
 * A function that fails returns false, NULL or -1, and terrarium_error then says why. No pointer
 * may be NULL unless that is stated. Use each game or batch from one thread at a time; different
 * ones may be used at once. docs/library.md describes the observations and the rewards. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TERRARIUM_SEATS_MAX = 8 };

/* A move is a byte that holds one of these. In a set of moves, each is the bit of that number. */
enum { TERRARIUM_UP, TERRARIUM_RIGHT, TERRARIUM_DOWN, TERRARIUM_LEFT, TERRARIUM_NO_MOVE };

/* How a match has ended for one seat. A snake that is out has lost, even while others play on,
 * unless it may come back or win on score when the time is up. */
enum { TERRARIUM_PLAYING, TERRARIUM_WON, TERRARIUM_LOST, TERRARIUM_DREW, TERRARIUM_STOPPED };

struct terrarium_rules {
    const char *game;           /* "hunt" or "snake". */
    const char *preset;         /* It may be NULL. */
    const char *const *options; /* "KEY=VALUE" texts as for --set, ending with NULL; or NULL. */
};

/* Why this thread's latest failure happened. */
const char *terrarium_error(void);

/* Releases a text or a replay that the library returned. */
void terrarium_free(void *memory);

/* One match, for searching. */

typedef struct terrarium_game terrarium_game;

struct terrarium_status {
    const char *game;
    int64_t turn;
    int64_t scores[TERRARIUM_SEATS_MAX];
    int width, height, seats;
    bool over;
    uint8_t legal[TERRARIUM_SEATS_MAX]; /* A set of moves, empty for a seat with no decision now. */
    uint8_t outcomes[TERRARIUM_SEATS_MAX];
};

/* A seed is not negative, and gives the same match as in terrarium-sim. */
terrarium_game *terrarium_game_new(const struct terrarium_rules *rules, int64_t seed);

/* Takes a state as a bot is given it. A state hides the match's luck, so `seed` supplies that. */
terrarium_game *terrarium_game_from_json(const char *json, int64_t seed);

/* With a negative `seed` the copy has the same luck to come. Any other gives it luck of its own. */
terrarium_game *terrarium_game_clone(const terrarium_game *game, int64_t seed);

/* It accepts NULL. */
void terrarium_game_free(terrarium_game *game);

void terrarium_game_status(const terrarium_game *game, struct terrarium_status *status);

/* Makes the moves of the first `count` seats, and plays on until a seat has a new decision. A snake
 * with no move goes straight on, but a prompted predator needs one. A failure changes nothing. */
bool terrarium_game_step(terrarium_game *game, const uint8_t *moves, int count);

/* The move that a built-in strategy or level, such as "greedy" or "hard", would make for `seat`. */
int terrarium_game_ask(terrarium_game *game, int seat, const char *strategy);

/* The state as a bot in `seat` is given it, or for -1 as a trace shows it. Release it with
 * terrarium_free. */
char *terrarium_game_json(const terrarium_game *game, int seat);

/* Writes what `seat` sees, a byte for each cell: `window` rows of `window` cells round its head, or
 * for a window of 0 the whole board. `size` must be the number of those cells. */
bool terrarium_game_observe(const terrarium_game *game, int seat, int window, uint8_t *out,
                            size_t size);

/* Many matches that step together, for learning. An agent is a seat that the caller steers. */

typedef struct terrarium_batch terrarium_batch;

struct terrarium_batch_settings {
    struct terrarium_rules rules;
    const char *opponents[TERRARIUM_SEATS_MAX]; /* Each seat's strategy, or NULL for an agent. */
    int matches;
    int window;    /* As for terrarium_game_observe. */
    int max_steps; /* An episode is stopped after this many. */

    /* The rewards for each point scored, for each decision made, and for how the match ends. */
    float point, step, win, loss, draw;
};

/* The caller's arrays. Each has a row for every agent of the first match, then of the second, and
 * so on. All of them are overwritten by each call. */
struct terrarium_arrays {
    uint8_t *observations;
    uint8_t *masks; /* Four to a row: 1 for a legal move. All are 0 if there is no decision. */
    float *rewards;
    bool *terminated, *truncated; /* One is set for each agent when its match's episode ends. */
    uint8_t *outcomes;
    int64_t *scores;
};

terrarium_batch *terrarium_batch_new(const struct terrarium_batch_settings *settings);

/* It accepts NULL. */
void terrarium_batch_free(terrarium_batch *batch);

/* Begins an episode in each match, from its seed, which also decides the seeds of the episodes that
 * follow there. Once a match has begun, a negative seed leaves it as it is. */
bool terrarium_batch_reset(terrarium_batch *batch, const int64_t *seeds,
                           const struct terrarium_arrays *out);

/* Takes a move for each agent, and plays each match on until one of its agents has a decision. The
 * move of an agent with no decision is ignored, and an illegal one is replaced by the default move.
 * A match whose episode ended on the previous call begins the next one instead. */
bool terrarium_batch_step(terrarium_batch *batch, const uint8_t *moves,
                          const struct terrarium_arrays *out);

/* The replay of a match's present episode, or the one before. Release it with terrarium_free. */
uint8_t *terrarium_batch_replay(const terrarium_batch *batch, int match, bool previous,
                                size_t *size);

/* A copy of one match as it stands, with the moves that its opponents have already chosen. */
terrarium_game *terrarium_batch_game(const terrarium_batch *batch, int match);

#ifdef __cplusplus
}
#endif
