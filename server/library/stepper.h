/* A match that is played from one decision of the library's caller to the next. */
#pragma once

#include "library/terrarium.h"
#include "match/match.h"

/* Who plays each seat. */
struct lineup {
    const struct strategy *opponents[SEATS_MAX]; /* NULL for a seat that the caller steers. */
};

/* The public terrarium_game is one of these, in which the caller steers every seat. */
struct terrarium_game {
    struct match match;
    struct decisions decisions;
    uint8_t legal[SEATS_MAX]; /* The moves open to each seat that waits for the caller, or none. */
};

/* Plays a match that has just begun up to the caller's first decision. */
void stepper_start(struct terrarium_game *stepper, const struct lineup *lineup);

/* Plays on to the caller's next decision, once its moves have been applied to the match. */
void stepper_resume(struct terrarium_game *stepper, const struct lineup *lineup);

/* Ends the match with no winner, unless it is over. */
void stepper_stop(struct terrarium_game *stepper, const char *reason);

/* TERRARIUM_PLAYING, TERRARIUM_WON and so on. */
uint8_t stepper_outcome(const struct terrarium_game *stepper, int seat);

/* Names the players after their strategies or their seats. */
void lineup_name_players(const struct lineup *lineup, int seat_count,
                         struct player players[SEATS_MAX]);
