/* The few facts that both a game's rules and the terminal client need. The client links no rules,
 * and its menus and map editor work without a server, so it cannot ask for these. */
#pragma once

#include <stdint.h>

#define HUNT_TITLE "Hunt"
#define SNAKE_TITLE "Snake"
#define LIFE_TITLE "Life"
#define SAFARI_TITLE "Safari"

/* The name of the option that sets the number of snakes. */
#define SNAKE_SEATS_OPTION "players"

/* The same for the players in a world of Life, which make it a safari. */
#define LIFE_SEATS_OPTION "players"

/* In a match that players join and leave while it runs, the seat field that says who is in it. */
#define PLAYING_FIELD "playing"

/* The name of the option that chooses a level of Hunt's campaign. */
#define HUNT_LEVEL_OPTION "level"

/* The names of the options that a room adds: see server/host/rooms/room_options.c. */
#define MOVE_CLOCK_OPTION "move_clock"
#define DAILY_OPTION "daily"
#define BOT_TIME_OPTION "bot_time"
#define FIRST_TO_OPTION "first_to"

/* The keeper of a world edits it with the "hand", a square that reaches `radius` cells each way
 * from its centre. A command carries one number, so x, y and the radius get four decimal digits
 * each. */
enum { HAND_PLACES = 10000, HAND_RADIUS_MAX = 32 };

static inline int64_t hand_square(int x, int y, int radius)
{
    return ((int64_t)radius * HAND_PLACES + y) * HAND_PLACES + x;
}

enum { LEVELS_MAX = 32, STARS_MAX = 3 };

/* A win within par earns three stars, one within half as many turns again two, any other one. */
static inline int stars_for_turns(int64_t turns, int par)
{
    return turns <= par ? STARS_MAX : turns <= par + (par + 1) / 2 ? 2 : 1;
}

enum {
    SNAKE_TICK_MS = 40,
    SNAKE_USUAL_HEALTH = 100, /* With `shrink` but no `hunger`. */
    SNAKE_KNOCKOUT_POINTS = 3,
};

/* The length of a tick at a `speed`, which is in percent, to the nearest millisecond. */
static inline int snake_tick_ms(int speed)
{
    return (SNAKE_TICK_MS * 100 + speed / 2) / speed;
}

/* The fewest ticks that last that long at a `speed`. */
static inline int snake_ticks_in(int milliseconds, int speed)
{
    return (milliseconds + snake_tick_ms(speed) - 1) / snake_tick_ms(speed);
}
