#include "games/hunt/observe.h"

#include "games/hunt/board.h"

/* Programs are trained on these numbers, so add only at the end. They are relative to the seat's
 * side, so that one program can play either. */
enum {
    SEEN_SELF = SEEN_WALL + 1,
    SEEN_OWN_SIDE,
    SEEN_OTHER_SIDE,
    SEEN_BUG,
    SEEN_OWN_HERD,
    SEEN_OTHER_HERD,
};

static const uint8_t codes[HUNT_SIDES][HUNT_ROCK + 1] = {
    [HUNT_SNAKE] = {SEEN_OWN_SIDE, SEEN_OTHER_SIDE, SEEN_BUG, SEEN_OTHER_HERD, SEEN_OWN_HERD,
                    SEEN_WALL},
    [HUNT_SCORPION] = {SEEN_OTHER_SIDE, SEEN_OWN_SIDE, SEEN_BUG, SEEN_OWN_HERD, SEEN_OTHER_HERD,
                       SEEN_WALL},
};

/* A seat sees from its prompted predator, or else from its oldest. */
static void observe_as(const struct view *view, const struct observation_canvas *canvas, int seat,
                       uint8_t *out)
{
    const struct cell *self = NULL;
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        observation_paint(*canvas, entity->at, codes[hunt_side_of(seat)][entity->kind]);
        if (entity->seat == seat && (!self || entity->id == view->prompt.id))
            self = &entity->at;
    }
    if (self)
        observation_paint(*canvas, *self, SEEN_SELF);
    observation_copy(canvas, self, out);
}

void hunt_observe(const struct view *view, struct observation_canvas *canvas,
                  uint8_t *const observations[SEATS_MAX])
{
    observation_begin(canvas, view->width, view->height, false);
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (observations[seat])
            observe_as(view, canvas, seat, observations[seat]);
    }
}
