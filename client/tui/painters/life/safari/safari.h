/* What the files of the safari's painter share. */
#pragma once

#include "tui/painters/life/life.h"

enum { FLASHES_MAX = 32, WARY_PERCENT = 30, VERY_WARY_PERCENT = 55 };

/* A sign that stands on the board for a moment, where something happened to a player. */
struct flash {
    bool starved; /* Otherwise it was a meal. */
    struct cell at;
    int seat;
    int64_t until; /* A turn. */
};

/* The painter's state. */
struct safari_display {
    struct cell corner; /* The cell at the top left of the view. */
    int followed;       /* The seat that a spectator follows. */
    struct flash flashes[FLASHES_MAX];
    size_t flash_count;             /* Of all so far; the newest replace the oldest. */
    int64_t label_until[SEATS_MAX]; /* The turn until which a new predator is pointed out. */
    int64_t announced_vigilance;    /* In percent. */
};

/* Whether someone is in that seat. While the room waits, the rules have not heard who is. */
bool safari_is_playing(const struct scene *scene, int seat);

/* The seat that the view follows: one of this keyboard's, or else the spectator's choice. */
int safari_followed_seat(const struct scene *scene);

/* How an animal looks at a vigilance, which is in percent. */
struct style safari_animal_style(int64_t vigilance);
const char *safari_animal_glyph(int64_t vigilance);

/* Whether that seat's predator has only a couple of seconds left to find a meal. */
bool safari_is_starving(const struct scene *scene, int seat);

/* board.c */
void safari_draw_board(struct scene *scene, const struct life_view *life, struct area area);
void safari_draw_map(const struct scene *scene, const struct life_view *life, struct area area);

/* sidebar.c */
void safari_draw_sidebar(const struct scene *scene, const struct life_view *life, struct area area);

/* The animals' mean vigilance in percent, at the start and now. */
int64_t safari_first_vigilance(const struct life_view *life);
int64_t safari_vigilance(const struct life_view *life);
