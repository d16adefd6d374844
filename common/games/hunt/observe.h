/* What a learning program sees of Hunt. */
#pragma once

#include "base/view.h"
#include "games/observation.h"

/* The `observe` of a struct game. */
void hunt_observe(const struct view *view, struct observation_canvas *canvas,
                  uint8_t *const observations[SEATS_MAX]);
