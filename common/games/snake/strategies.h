/* Snake's computer players. Each is the `choose` of a struct strategy. */
#pragma once

#include "games/game.h"

/* Takes the shortest path to food that leaves it room, and keeps clear of stronger heads. */
enum direction snake_choose_greedy(const struct view *view, int seat, struct rng *rng);

/* Searches a few steps ahead against its nearest rival, for territory, special foods and kills. */
enum direction snake_choose_expert(const struct view *view, int seat, struct rng *rng);
