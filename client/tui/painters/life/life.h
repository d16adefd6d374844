/* What the files of Life's painter share. */
#pragma once

#include "tui/painters/life/hand.h"
#include "tui/painters/life/palette.h"
#include "tui/painters/life/plot.h"

enum { KEEPER = 0 }; /* A world's one seat. */
enum { CHARTS_ROWS_MIN = 7 };

/* The painter's state. */
struct life_display {
    struct camera camera;
    struct hand hand;
    bool has_had_predators;
    bool swaps_charts;              /* The viewer has turned to the other page of charts. */
    bool was_alone[WORLDS_MAX];     /* The last step had a single animal. */
    int64_t magic_seen[WORLDS_MAX]; /* How many magic events have been announced. */
};

extern const struct painter life_painter, safari_painter;

/* board.c. Call camera_place before these. The square of `hand_radius` around the cursor is shaded,
 * unless that is negative. */
void board_draw(const struct camera *camera, const struct life_view *life, int world,
                int hand_radius);

/* Takes the rows that it needs off the bottom of the area. */
void board_draw_legend(const struct camera *camera, const struct life_view *life,
                       bool with_predators, struct area *area);

/* The colour goes from blue, for an animal near death, to green. */
struct colour board_energy_colour(const struct life_view *life, int64_t energy);

/* charts.c. Every statistic gets at least one row, and spare rows make the charts taller. The
 * ecology's page leaves out the two populations unless it is `with_populations`. */
void charts_draw(const struct camera *camera, const struct life_view *life, int world,
                 struct area area);
void charts_draw_ecology(const struct life_view *life, int world, bool with_populations,
                         struct area area);

/* A statistic over the whole run. */
struct series charts_series(const struct life_view *life, int world, const char *name,
                            enum hue hue);

/* Marks the keeper's edits on the top row of a chart. */
void charts_draw_edits(const struct life_view *life, int world, const struct series *series,
                       struct area area, bool as_lines);

/* A genome is drawn as digits on one or two rows, which are taken off the top of the area. */
int charts_genome_rows(int width);
void charts_draw_genome(struct area *area, int64_t genes);

/* ecology_charts.c */
void ecology_draw_populations(const struct life_view *life, int world, struct area area);
void ecology_draw_cycle(const struct life_view *life, int world, struct area area);

/* animal_card.c */
int animal_card_rows(int width);
void animal_card_draw(const struct camera *camera, const struct life_view *life, struct area area);
