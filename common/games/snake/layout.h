/* What the numbers in Snake's options and view mean, and the constants of its rules.
 *
 * The order of every enum here is on the wire and in stored matches, so add only at the end. */
#pragma once

#include "base/snake_motion.h"

enum snake_option {
    SNAKE_OPTION_PLAYERS,
    SNAKE_OPTION_WIDTH,
    SNAKE_OPTION_HEIGHT,
    SNAKE_OPTION_WRAP,
    SNAKE_OPTION_SPECIALS,
    SNAKE_OPTION_FRUIT,
    SNAKE_OPTION_BRICKS,
    SNAKE_OPTION_MAP,
    SNAKE_OPTION_SPEED,
    SNAKE_OPTION_HUNGER,
    SNAKE_OPTION_SHRINK,
    SNAKE_OPTION_RESPAWN,
    SNAKE_OPTION_SECONDS,
    SNAKE_OPTION_BATTLESNAKE,
    SNAKE_OPTION_COUNT,
};

enum snake_kind {
    SNAKE_BRICK,
    SNAKE_FRUIT,
    SNAKE_LIFE, /* The first of the special foods. */
    SNAKE_FAST,
    SNAKE_SLOW,
    SNAKE_UNSTOPPABLE,
    SNAKE_JET,
    SNAKE_KIND_COUNT,
    SNAKE_NOTHING = SNAKE_KIND_COUNT,
};

enum snake_entity_field { SNAKE_ITEM_EXPIRES };

enum snake_seat_field {
    SNAKE_FIELD_ALIVE,
    SNAKE_FIELD_HEADING,
    SNAKE_FIELD_LIVES,
    SNAKE_FIELD_GROWING,
    SNAKE_FIELD_FAST,
    SNAKE_FIELD_SLOW,
    SNAKE_FIELD_UNSTOPPABLE,
    SNAKE_FIELD_INVINCIBLE,
    SNAKE_FIELD_COLOUR,
    SNAKE_FIELD_DEATH,
    SNAKE_FIELD_KILLER,
    SNAKE_FIELD_HEALTH, /* This and the rest are 0 in a match with no party option. */
    SNAKE_FIELD_STARVED,
    SNAKE_FIELD_RETURNS,
    SNAKE_FIELD_COUNT,
};

/* A match with no party option has only the first three, so its view hashes as in version 1.0. */
enum snake_info {
    SNAKE_INFO_WRAP,
    SNAKE_INFO_SPECIALS,
    SNAKE_INFO_FRUIT,
    SNAKE_INFO_SPEED,
    SNAKE_INFO_HUNGER,
    SNAKE_INFO_SHRINK,
    SNAKE_INFO_RESPAWN,
    SNAKE_INFO_SECONDS,
    SNAKE_INFO_ENDS,
    SNAKE_INFO_SAFE_X,
    SNAKE_INFO_SAFE_Y,
    SNAKE_INFO_SAFE_WIDTH,
    SNAKE_INFO_SAFE_HEIGHT,
    SNAKE_INFO_SHRINK_SIDE,
    SNAKE_INFO_SHRINKS,
    SNAKE_INFO_BATTLESNAKE, /* It is there only when it is on. */
    SNAKE_INFO_COUNT,
    SNAKE_INFO_PLAIN_COUNT = SNAKE_INFO_SPEED,
    SNAKE_INFO_PARTY_COUNT = SNAKE_INFO_BATTLESNAKE,
};

/* An event's subject is a seat. */
enum snake_event {
    SNAKE_EVENT_ATE,        /* The object is a kind. */
    SNAKE_EVENT_BROKE,      /* It broke a brick. */
    SNAKE_EVENT_SPENT_LIFE, /* The object is the death that it escaped. */
    SNAKE_EVENT_DIED,       /* The object is a death. */
    SNAKE_EVENT_RETURNED,   /* It came back after being out. */
    SNAKE_EVENT_COUNT,
};

enum snake_death {
    SNAKE_DEATH_NONE,
    SNAKE_DEATH_BRICK,
    SNAKE_DEATH_EDGE,
    SNAKE_DEATH_SELF,
    SNAKE_DEATH_BODY,
    SNAKE_DEATH_HEAD_ON,
    SNAKE_DEATH_STRUCK,
    /* A bot of version 1.0 refuses a later `death`, so a view shows this one as a flag instead. */
    SNAKE_DEATH_STARVED,
    SNAKE_DEATH_COUNT,
};

enum { SNAKE_ACTION_COLOUR = 1 };

enum {
    SNAKE_START_LENGTH = 3,
    SNAKE_LIVES_MAX = 99,
    SNAKE_FRUIT_MAX = 50,
    SNAKE_COLOUR_MAX = 7, /* Colour 0 is the seat's own. */

    SNAKE_INVINCIBLE_TICKS = 3000 / SNAKE_TICK_MS,
    SNAKE_SPECIAL_TICKS = 10000 / SNAKE_TICK_MS,
};

/* For the party options: `speed`, `hunger`, `shrink`, `respawn` and `seconds`. See party.h. */
enum {
    SNAKE_SPEED_MIN = 50,
    SNAKE_SPEED_USUAL = 100,
    SNAKE_SPEED_MAX = 200,
    SNAKE_HUNGER_MAX = 9999,
    SNAKE_SHRINK_MAX = 9999,
    SNAKE_SECONDS_MAX = 3600,

    SNAKE_OUTSIDE_COST = 14, /* The further health that a step outside the safe area costs. */
    SNAKE_RESPAWN_MS = 2000,
};

enum {
    BATTLESNAKE_FRUIT_PERCENT = 15, /* The chance that a step brings an extra fruit. */
    BATTLESNAKE_ANSWER_MS = 500,
};
