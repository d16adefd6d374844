/* A room's options: its game's, followed by the room's own. */
#pragma once

#include "games/game.h"

/* Fills `specs` and returns a table of them. */
struct option_table room_options_table(const struct game *game,
                                       struct option_spec specs[OPTIONS_MAX]);

bool room_options_parse(const struct game *game, const struct settings *settings,
                        struct options *options, struct failure *why);

/* Whether the settings parse and make a match. */
bool room_options_check(const struct game *game, const struct settings *settings,
                        struct failure *why);

/* 0 if the game has no turns or the clock is off. */
int64_t room_options_move_clock_ms(const struct game *game, const struct options *options);

/* Whether the options ask for the game's daily board. No room is ever opened with such options:
 * daily.h opens one with the day's. */
bool room_options_want_daily(const struct game *game, const struct options *options);

/* 0 if the game is not in real time, or the option is not set. */
int room_options_bot_time_ms(const struct game *game, const struct options *options);

/* The wins that decide a series, or 0 if none is being played. */
int room_options_first_to(const struct game *game, const struct options *options);

/* Writes the options that differ from the defaults, as KEY=VALUE words. A map that is not built in
 * is left out, and so are the words that do not fit. */
void room_options_spell(const struct game *game, const struct options *options, char *text,
                        size_t size);

/* Writes for people what a room plays: its game, the preset that its options come from, and those
 * that differ from the preset's, as in "Snake, frenzy: players=3". */
void room_options_describe(const struct game *game, const struct options *options, char *text,
                           size_t size);

bool room_options_equal(const struct options *a, const struct options *b);
