#include "proto/state_timing.h"

#include "base/number.h"
#include "base/snake_motion.h"

/* Where Snake's schema has the fields that decide when a snake steps. */
struct pace_fields {
    int alive, fast, slow;
};

static bool find_pace_fields(const struct schema *schema, struct pace_fields *found)
{
    *found =
        (struct pace_fields){schema_seat_field(schema, "alive"), schema_seat_field(schema, "fast"),
                             schema_seat_field(schema, "slow")};
    return found->alive >= 0 && found->fast >= 0 && found->slow >= 0;
}

void state_add_steps_in(const struct schema *schema, const struct view *view,
                        const struct view_seat *seat, json_t *object)
{
    struct pace_fields at;
    if (!find_pace_fields(schema, &at))
        return;
    int ticks = snake_steps_in(view->turn, seat->fields[at.fast], seat->fields[at.slow]);
    json_object_set_new(object, "steps_in", json_integer(seat->fields[at.alive] ? ticks : 0));
}

/* A snake at the usual pace counts its steps from the end of its last change of pace. */
void state_read_steps_in(const struct schema *schema, const struct view *view, const json_t *object,
                         struct view_seat *seat)
{
    struct pace_fields at;
    json_int_t ticks = json_integer_value(json_object_get(object, "steps_in"));
    if (find_pace_fields(schema, &at) && !seat->fields[at.fast] && !seat->fields[at.slow] &&
        is_within(ticks, 1, SNAKE_PACE_NORMAL))
        seat->fields[at.fast] = (view->turn + ticks) % SNAKE_PACE_NORMAL;
}

/* Returns the index of the entity's hunger, or -1. */
static int find_hunger(const struct schema *schema, const struct entity *entity)
{
    int index = schema_entity_field(schema, "hunger");
    return index >= 0 && schema->entity_fields[index].kinds >> entity->kind & 1U ? index : -1;
}

/* After a meal, hunger is counted from the next turn. */
void state_add_fed(const struct schema *schema, const struct view *view,
                   const struct entity *entity, json_t *object)
{
    int hunger = find_hunger(schema, entity);
    if (hunger >= 0)
        json_object_set_new(object, "fed", json_boolean(entity->fields[hunger] > view->turn));
}

void state_read_fed(const struct schema *schema, const struct view *view, const json_t *object,
                    struct entity *entity)
{
    int hunger = find_hunger(schema, entity);
    if (hunger >= 0 && json_is_true(json_object_get(object, "fed")))
        entity->fields[hunger] = view->turn + 1;
}
