/* What the command line asks for, checked. */
#pragma once

#include "base/cli.h"
#include "sim/bots.h"
#include "sim/sweep.h"

enum { GAMES_MAX = 100000000 };

enum printing { PRINT_SUMMARY, PRINT_LAST_STATES, PRINT_EVERY_STATE };

struct plan {
    const char *verify; /* A replay's path; if it is set, nothing else is. */

    const struct game *game;
    struct settings settings; /* As typed. */
    struct options options;
    enum game_host host;
    int seat_count;
    struct bots bots; /* One for each seat, or a tournament's entrants; none if nobody steers. */

    int64_t seed, games, turns;
    int threads;
    int move_ms, start_ms;
    enum printing printing;
    const char *csv, *record; /* Paths, or NULL. */

    struct sweep sweep;
    int *columns; /* Of each combination's statistics; NULL for a game that keeps none. */

    bool tournament;
    const char *losses; /* Whose lost games to record, as typed... */
    int loser;          /* ...and as an index of `bots`. */
};

extern const struct cli sim_cli;

/* Exits by itself for --help, --version and wrong usage. The plan borrows from `argv`. */
void plan_parse(struct plan *plan, int argc, char **argv);
void plan_free(struct plan *plan);

/* Whether the seats play against each other, rather than alone or as a team. */
static inline bool plan_is_competitive(const struct plan *plan)
{
    return plan->seat_count > 1 && plan->game->ranking_together == RANKING_RATING;
}
