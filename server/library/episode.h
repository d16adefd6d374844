/* One playing of a match by a batch's agents.
 *
 * Recording every episode would cost more than playing it. An episode therefore keeps only its seed
 * and the agents' moves, and is played again when somebody asks for its replay. */
#pragma once

#include "library/stepper.h"

/* What all the episodes of a batch share. */
struct episode_rules {
    const struct game *game;
    struct options options;
    struct lineup lineup;
    int agent_count;
    int agent_seats[SEATS_MAX];
    int max_steps;
};

/* All zeroes is an episode that never began. */
struct episode {
    bool has_begun;
    int64_t seed;
    struct bytes moves; /* One for each agent, for each step. */
};

/* Begins the episode on `game`, which is all zeroes or holds an earlier episode's match. A failure
 * fills library_failure, and changes nothing. */
bool episode_begin(struct episode *episode, const struct episode_rules *rules,
                   struct terrarium_game *game, int64_t seed);

/* Takes a direction for each agent, and plays on to their next decision. */
void episode_step(struct episode *episode, const struct episode_rules *rules,
                  struct terrarium_game *game, const uint8_t *moves);

/* Writes the replay of the steps so far. A failure fills library_failure. */
bool episode_replay(const struct episode *episode, const struct episode_rules *rules,
                    struct bytes *replay);
