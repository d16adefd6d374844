/* Reads Life's view for its painter, as one world or two twins. Fields are looked up by name, and
 * no value is trusted. */
#pragma once

#include "tui/painter.h"

enum { WORLDS_MAX = 2 };

/* It is valid until the mirror changes. In the view's cells, twin worlds lie side by side. */
struct life_view {
    const struct scene *scene;
    const struct view *view;
    int world_count;
    struct size size;   /* The size of one world. */
    struct area jungle; /* Measured from a world's own corner. */
    int animal_kind, predator_kind, plant_kind;
    int energy_field, genome_field, marks_field;
    int64_t thriving; /* The energy at which an animal is drawn fully green. */
    int64_t breeding; /* The energy that an animal needs to breed. */
};

struct life_view life_view_of(const struct scene *scene);

static inline int life_view_world_at(const struct life_view *life, struct cell at)
{
    return life->world_count > 1 && at.x >= life->size.width;
}

static inline int life_view_world_x(const struct life_view *life, int world)
{
    return world * life->size.width;
}

/* Returns one of a world's own figures, such as "era" or "held". */
int64_t life_view_info(const struct life_view *life, int world, const char *name);

/* These return the history's column for a world's statistic, and a column's newest value. Each
 * returns -1 if there is none. */
int life_view_column(const struct life_view *life, int world, const char *name);
int64_t life_view_latest(const struct life_view *life, int column);

/* How many of a kind are in a world now. Unlike the history, it includes an edit in this era. */
int64_t life_view_count(const struct life_view *life, int world, int kind);

/* These return the slot of the tracker that follows an animal (or -1), and one of its figures. */
int life_view_find_tracker(const struct life_view *life, uint32_t id);
int64_t life_view_tracker_value(const struct life_view *life, int slot, const char *name);

/* Returns the animal or predator nearest to a cell in the same world, or NULL if none is within
 * `reach` cells. Among equally near ones it prefers the first id above `after`, so that calls can
 * cycle. */
const struct entity *life_view_nearest_animal(const struct life_view *life, struct cell at,
                                              int reach, uint32_t after);
