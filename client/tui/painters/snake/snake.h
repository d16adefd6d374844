/* What the files of Snake's painter share. */
#pragma once

#include "tui/painter.h"
#include "tui/widgets/viewport.h"

enum { TICKS_A_SECOND = 25, SECRET_LENGTH = 8, SECRET_COLOURS = 7 };

struct snake_picture {
    struct viewport viewport;
    uint32_t recent_keys[SEATS_MAX]; /* Each seat's latest directions, four bits apiece. */
    const char *encore;              /* Keys that may follow the secret sequence, to no effect. */
    int64_t best_score;              /* Seat 0's, since a spent life wipes it out. */
};

/* One cell's worth: two columns. */
struct look {
    struct style style;
    char text[8];
};

enum item { BRICK, FRUIT, LIFE, FAST, SLOW, UNSTOPPABLE, JET, ITEM_COUNT };

/* looks.c */

/* The name of its kind in the schema, and a few words on what it does. */
const char *snake_item_name(enum item item);
const char *snake_item_help(enum item item);
struct look snake_item_look(enum item item);

/* The seat's colour, or the secret one that it chose. */
struct colour snake_colour(const struct scene *scene, int seat);
struct colour snake_gold(void);

/* What decides how a snake looks in this frame. */
struct coat {
    int seat, secret;
    bool alive, gold, red;
    enum direction heading;
};

struct coat snake_coat(const struct scene *scene, int seat);

/* Segment 0 is the head. */
struct look snake_segment_look(const struct coat *coat, size_t segment);

/* board.c */

void snake_draw_board(const struct scene *scene, struct viewport *viewport);

/* status.c */

/* Each fits on one line, which may be a side of the board's frame. */
void snake_draw_scores(const struct scene *scene, struct area line);
void snake_draw_legend(const struct scene *scene, struct area line);

/* Both, at more length. Takes the rows it uses off the top of `area`. */
void snake_draw_sidebar(const struct scene *scene, struct area *area);

/* story.c */

/* Tells of deaths and spent lives on the bottom line. */
void snake_announce(const struct scene *scene);
void snake_verdict(const struct scene *scene, struct verdict *verdict);
void snake_progress(const struct scene *scene, char *text, size_t size);
