/* Where a player's own snake will be a few ticks after the latest view.
 *
 * It foresees motion only: steps, queued turns, wrapping, and the foods that change how the snake
 * moves. Scores, deaths and the other snakes stay as the server showed them. Before a certain crash
 * the snake stops, and waits for the server's word. No value in the view is trusted. */
#pragma once

#include "base/snake_motion.h"
#include "proto/mirror.h"

/* The turns that the rules have queued for a snake. A view does not show them, so they are worked
 * out from the moves that the server has taken. All zeroes is right for a new snapshot. */
struct snake_queue {
    struct snake_turns turns;
    uint32_t crawled; /* As the view had it when the turns were last brought up to date. */
};

/* Whether the game is Snake, with the fields that a forecast needs. */
bool snake_forecast_knows(const struct schema *schema);

/* Whether the board's opposite edges meet. */
bool forecast_wraps(const struct mirror *mirror);

/* Whether the seat has a snake that can move. */
bool snake_forecast_is_alive(const struct mirror *mirror, int seat);

/* Call the first when the server takes a move of that seat, and the second after every diff. */
void snake_queue_take_move(struct snake_queue *queue, const struct mirror *mirror, int seat,
                           enum direction way);
void snake_queue_follow(struct snake_queue *queue, const struct mirror *mirror, int seat);

struct forecast_request {
    int seat;
    int64_t turn; /* The last tick to play. */
    const struct snake_queue *queue;

    /* The moves that the server has not taken yet, in the order sent, for any seats. One whose tick
     * has passed is expected at the next. */
    const struct move *moves;
    int move_count;
};

/* Moves `snake`, which starts as a copy of that seat in the mirror's view. Returns the tick of its
 * next step after that. */
int64_t snake_forecast(const struct mirror *mirror, const struct forecast_request *request,
                       struct view_seat *snake);
