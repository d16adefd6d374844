/* Where the option `battlesnake` puts snakes and fruit. Its other rules are a condition each, in
 * collisions.c and rules.c. */
#pragma once

#include "games/snake/match.h"

/* Lists the eight starts in the order in which snakes take them: the four corners and then the four
 * sides, or the other way round, each four shuffled. */
void battlesnake_draw_starts(struct snake_match *match, struct cell starts[SEATS_MAX]);

/* Puts a fruit diagonal to each snake, and one in the centre. */
void battlesnake_lay_first_fruit(struct snake_match *match);

/* Tops up the fruit or, if there is enough, sometimes adds one. None appears beside a head. */
void battlesnake_restock(struct snake_match *match);
