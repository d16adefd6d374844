/* What the files of Hunt's painter share. */
#pragma once

#include "tui/painter.h"
#include "tui/widgets/viewport.h"

/* The painter's own numbering. The predators are also the seats. */
enum species { SNAKE, SCORPION, BUG, ANT, WORM, STRANGER, SPECIES_COUNT };
enum { PREDATOR_COUNT = 2, NEWS_LINES = 5, NEWS_SIZE = 160 };

struct species_look {
    const char *name;
    const char *article;
    char letter;
    enum hue hue;
};

extern const struct species_look species_looks[SPECIES_COUNT];

struct hunt_picture {
    struct viewport viewport;
    struct {
        int64_t step;
        char text[NEWS_SIZE];
    } news[NEWS_LINES]; /* Newest first. */
    bool has_hint;
    enum direction hint;
};

enum species hunt_species(const struct scene *scene, int kind);
struct style hunt_style(enum species species);

static inline bool hunt_eats(enum species predator, enum species prey)
{
    return (predator == SNAKE && (prey == BUG || prey == WORM)) ||
           (predator == SCORPION && (prey == BUG || prey == ANT));
}

/* The predator that must move, or NULL. */
const struct entity *hunt_prompted(const struct scene *scene);

/* Takes the board off the left of the area, leaving at least `spare` columns. */
void hunt_draw_board(struct scene *scene, struct area *area, int spare);

void hunt_draw_sidebar(const struct scene *scene, struct area area);

void hunt_record_news(struct scene *scene);
void hunt_draw_news(const struct scene *scene, struct area area);
