/* The games that a server offers, each with its options, presets, maps and strategies. */
#pragma once

#include "proto/message.h"

/* All zeroes is an empty catalog. */
struct catalog {
    struct game_entry games[CATALOG_LIST_MAX];
    int count;
};

/* Takes the next entry that the server sent. Returns true if it was the last. */
bool catalog_add(struct catalog *catalog, const struct game_entry *game);

/* Returns NULL if there is no such game. */
const struct game_entry *catalog_find(const struct catalog *catalog, const char *name);

static inline struct option_table catalog_options(const struct game_entry *game)
{
    return (struct option_table){game->options, game->option_count};
}

/* Returns the index of the game's preset, or -1 if `name` is NULL or unknown. */
int catalog_preset(const struct game_entry *game, const char *name);

enum { BOT_LEVEL_COUNT = 3, BOT_LEVEL_NORMAL = 1, BOT_LEVEL_HARD = 2 };
extern const char *const bot_levels[BOT_LEVEL_COUNT];
