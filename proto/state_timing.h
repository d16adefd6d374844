/* The two fields of a JSON state that no schema names.
 *
 * JSON shows a field that holds a turn as a count which stops at 0. That would lose two things that
 * a player can know: when a snake next steps, and whether a predator has eaten on this turn. Adding
 * them to the views would change the views' hashes, and so the matches that released seeds play.
 * They are therefore worked out here, and turned back into turns when a state is read. Each
 * function does nothing in a game that lacks the fields. */
#pragma once

#include <jansson.h>

#include "base/view.h"

void state_add_steps_in(const struct schema *schema, const struct view *view,
                        const struct view_seat *seat, json_t *object);
void state_add_fed(const struct schema *schema, const struct view *view,
                   const struct entity *entity, json_t *object);

/* Call these once the schema's fields have been read from `object`. */
void state_read_steps_in(const struct schema *schema, const struct view *view, const json_t *object,
                         struct view_seat *seat);
void state_read_fed(const struct schema *schema, const struct view *view, const json_t *object,
                    struct entity *entity);
