/* Matches of Hunt for tests: started from a drawing or from settings, and checked against one. */
#pragma once

#include "check.h"
#include "games/hunt/hunt.h"
#include "games/hunt/rules.h"

#define LEAN "snakes=1 scorpions=1 bugs=2 ants=2 worms=2"

/* `settings` is KEY=VALUE words, and `picture` a map or NULL. NULL if the game refuses them. */
struct hunt *try_start(const char *picture, const char *settings, uint64_t seed,
                       struct failure *why);

/* The same, failing the test on a refusal. */
struct hunt *start(const char *picture, const char *settings, uint64_t seed);

/* Expects the game to refuse them, with `message` in its reason. */
void assert_no_start(const char *picture, const char *settings, const char *message);

static inline struct hunt *from_picture(const char *picture)
{
    return start(picture, "", 0);
}

/* The match's view, which lasts until the next call. */
struct view *look(const struct hunt *hunt);

/* Steps whoever is prompted, once for each of the letters u, r, d and l. */
void play(struct hunt *hunt, const char *steps);

/* Makes the strategy's move. */
void play_bot(struct hunt *hunt, const char *strategy);

/* An entity's field as a player sees it. */
int64_t shown(const struct hunt *hunt, uint32_t id, const char *field);

void assert_board(const struct hunt *hunt, const char *picture);
void assert_result(const struct hunt *hunt, enum outcome outcome, const char *reason);
