/* The rules that the party options add: health, the shrinking safe area, coming back, and the end
 * on score. With every option at its default they change nothing and draw no random number. */
#pragma once

#include "games/snake/match.h"

static inline bool snake_is_party(const struct snake_party *party)
{
    return party->speed != SNAKE_SPEED_USUAL || party->hunger || party->shrink || party->respawn ||
           party->seconds;
}

/* The health that a snake starts with and that fruit restores, or 0 if the match has none. */
static inline int snake_full_health(const struct snake_party *party)
{
    return party->hunger ? party->hunger : party->shrink ? SNAKE_USUAL_HEALTH : 0;
}

/* The fewest steps from a cell into the safe area: 0 inside it, and 1 once there is none. */
int snake_steps_to_safety(const struct snake_match *match, struct cell from);

/* The health that a step onto that cell costs, unless it finds fruit there. */
int snake_health_cost(const struct snake_match *match, struct cell to);

/* The tick on which the time is up, and the next on which the safe area shrinks. 0 is never. */
int64_t snake_last_tick(const struct snake_match *match);
int64_t snake_next_shrink(const struct snake_match *match);

/* Call this once, when the snakes have their places. */
void snake_begin_party(struct snake_match *match);

/* Keeps food from appearing outside the safe area. */
void snake_seal_unsafe(struct snake_match *match);

/* Each of these does whatever is due on this tick, in a match that has `shrink` or `respawn`. */
void snake_shrink_safe_area(struct snake_match *match);
void snake_bring_back_fallen(struct snake_match *match);

/* Whether the match has ended in a way that leaves the scores to decide it. */
static inline bool snake_ends_on_score(const struct snake_match *match)
{
    bool has_nowhere_to_return = match->party.respawn && match->safe.width == 0;
    return has_nowhere_to_return || (match->party.seconds && match->turn >= snake_last_tick(match));
}

void snake_place_by_score(struct snake_match *match);
