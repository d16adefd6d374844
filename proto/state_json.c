#include "proto/state_json.h"

#include "proto/state_timing.h"

const char *phase_name(enum phase phase)
{
    static const char *const names[] = {"waiting", "playing", "paused", "over"};
    return names[phase];
}

static json_t *field_json(const struct field *field, int64_t stored, int64_t turn)
{
    int64_t value = field_value(field, stored, turn);
    char text[FIELD_TEXT_SIZE];
    switch (field->format) {
    case FIELD_FLAG:
        return json_boolean(value != 0);
    case FIELD_HUNDREDTHS:
        return value < 0 ? json_null() : json_real((double)value / 100);
    case FIELD_DIRECTION:
    case FIELD_GENES:
        field_text(field, value, text);
        return text[0] ? json_string(text) : json_null();
    default:
        return json_integer(value);
    }
}

static json_t *add_fields(json_t *object, const struct field *fields, int max,
                          const int64_t *values, int64_t turn)
{
    for (int i = 0; i < max && fields[i].name[0]; i++)
        json_object_set_new(object, fields[i].name, field_json(&fields[i], values[i], turn));
    return object;
}

static json_t *entities_json(const struct schema *schema, const struct view *view)
{
    json_t *list = json_array();
    int count = field_count(schema->entity_fields, SCHEMA_ENTITY_FIELDS_MAX);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        json_t *object =
            json_pack("{sI ss si si}", "id", (json_int_t)entity->id, "kind",
                      schema->kinds[entity->kind], "x", entity->at.x, "y", entity->at.y);
        if (entity->seat != SEAT_NONE)
            json_object_set_new(object, "seat", json_integer(entity->seat));
        for (int j = 0; j < count; j++) {
            const struct field *field = &schema->entity_fields[j];
            if (field->kinds >> entity->kind & 1U)
                add_fields(object, field, 1, &entity->fields[j], view->turn);
        }
        state_add_fed(schema, view, entity, object);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *bodies_json(const struct schema *schema, const struct view *view)
{
    json_t *list = json_array();
    for (int i = 0; i < view->seat_count; i++) {
        const struct view_seat *seat = &view->seats[i];
        json_t *object = add_fields(json_pack("{si}", "seat", i), schema->seat_fields,
                                    SCHEMA_SEAT_FIELDS_MAX, seat->fields, view->turn);
        state_add_steps_in(schema, view, seat, object);
        json_t *body = json_array();
        for (size_t j = 0; j < seat->length; j++)
            json_array_append_new(body, json_pack("[ii]", seat->body[j].x, seat->body[j].y));
        json_object_set_new(object, "body", body);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *players_json(const struct player *players, const struct view *view)
{
    json_t *list = json_array();
    for (int i = 0; i < view->seat_count; i++) {
        if (!players[i].name[0])
            continue;
        json_t *object = json_pack("{si ss sI sb sb}", "seat", i, "name", players[i].name, "score",
                                   (json_int_t)view->seats[i].score, "connected",
                                   players[i].connected, "bot", players[i].bot);
        if (view->seats[i].place > 0)
            json_object_set_new(object, "place", json_integer(view->seats[i].place));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *directions_json(unsigned set)
{
    json_t *list = json_array();
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (set & direction_bit(way))
            json_array_append_new(list, json_string(direction_name(way)));
    }
    return list;
}

static json_t *result_json(const struct result *result)
{
    if (result->outcome == OUTCOME_NONE)
        return json_null();
    json_t *winner = result->winner == SEAT_NONE ? json_null() : json_integer(result->winner);
    return json_pack("{ss so ss}", "outcome", outcome_name(result->outcome), "winner", winner,
                     "reason", result->reason);
}

static int append_json(const char *text, size_t size, void *out)
{
    bytes_append(out, text, size);
    return 0;
}

void bytes_put_json(struct bytes *out, const json_t *value)
{
    json_dump_callback(value, append_json, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
}

void state_json(const struct state_report *report, struct bytes *out)
{
    const struct schema *schema = report->schema;
    const struct view *view = report->view;
    enum phase phase = view_is_over(view) ? PHASE_OVER : report->phase;
    bool prompted = view->prompt.id != 0 && (phase == PHASE_PLAYING || phase == PHASE_PAUSED);

    json_t *state =
        json_pack("{ss ss sI si si so}", "game", schema->game, "status", phase_name(phase), "turn",
                  (json_int_t)view->turn, "width", view->width, "height", view->height, "entities",
                  entities_json(schema, view));
    if (schema->bodies[0])
        json_object_set_new(state, schema->bodies, bodies_json(schema, view));
    json_object_set_new(state, "prompt",
                        prompted ? json_pack("{si sI}", "seat", view->prompt.seat, "id",
                                             (json_int_t)view->prompt.id)
                                 : json_null());
    if (report->you != SEAT_NONE)
        json_object_set_new(state, "you", json_integer(report->you));
    if (report->you != SEAT_NONE || prompted)
        json_object_set_new(state, "legal",
                            directions_json(prompted ? view->prompt.legal : report->legal));
    json_object_set_new(state, "result", result_json(&view->result));
    json_object_set_new(state, "players", players_json(report->players, view));
    json_object_set_new(
        state, "info",
        add_fields(json_object(), schema->info, view->info_count, view->info, view->turn));

    bytes_put_json(out, state);
    bytes_append(out, "\n", 1);
    json_decref(state);
}
