/* Where a player's own predator will be a few ticks after the latest view.
 *
 * It foresees steps and turns, which nothing in the world can hinder. Meals and starving stay as
 * the server showed them. No value in the view is trusted. */
#pragma once

#include "predict/snake_forecast.h"

/* Whether this is a safari, and the seat has a predator in it. */
bool safari_forecast_applies(const struct mirror *mirror, int seat);

/* Does what snake_forecast does. The view shows the queued turns, so the request's are not used. */
int64_t safari_forecast(const struct mirror *mirror, const struct forecast_request *request,
                        struct view_seat *hunter);
