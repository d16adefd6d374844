/* Life's view as its painter needs it: one world or twins, read by name and trusting nothing. */
#pragma once

#include "tui/painter.h"

enum { WORLDS_MAX = 2 };

/* Lasts until the mirror changes. Cells are the view's, so the second world starts at its `left`.
 */
struct survey {
    const struct scene *scene;
    const struct view *view;
    int world_count;
    struct size size;   /* Of each world. */
    struct area jungle; /* Within a world. */
    int animal_kind, plant_kind;
    int energy_field, genome_field, marks_field;
    int64_t thriving; /* Energy at which an animal is as green as it gets. */
    int64_t breeding;
};

struct survey survey_of(const struct scene *scene);

static inline int survey_world_at(const struct survey *survey, struct cell at)
{
    return survey->world_count > 1 && at.x >= survey->size.width;
}

static inline int survey_left(const struct survey *survey, int world)
{
    return world * survey->size.width;
}

/* One of a world's own figures, such as "era" or "held". */
int64_t survey_info(const struct survey *survey, int world, const char *name);

/* The column of the history with a world's statistic, or -1; and its newest value, or -1. */
int survey_column(const struct survey *survey, int world, const char *name);
int64_t survey_latest(const struct survey *survey, int column);

/* The slot of the tracker that follows an animal, or -1; and one of that tracker's figures. */
int survey_tracker(const struct survey *survey, uint32_t id);
int64_t survey_tracked(const struct survey *survey, int slot, const char *name);

/* The animal nearest a cell in the same world, or NULL if none is within `reach` cells. Of several
 * equally near, the first whose id is above `after`, going round. */
const struct entity *survey_nearest(const struct survey *survey, struct cell at, int reach,
                                    uint32_t after);
