#include "proto/state_parse.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/text.h"
#include "proto/state_timing.h"

/* A count can be added to a turn, and the sum is still a value that a view may hold. */
#define COUNT_MAX (VIEW_VALUE_MAX / 2)

/* The first failure is remembered, so everything can be read and then checked once. */
struct state_reader {
    const struct schema *schema;
    struct view *view;
    struct failure *why;
    bool failed;
};

static void refuse(struct state_reader *in, const char *name, const char *expected)
{
    if (!in->failed)
        failure_set(in->why, "the state's '%s' must be %s", name, expected);
    in->failed = true;
}

/* Returns `min` for anything but a number in that range. */
static int64_t number_of(struct state_reader *in, const json_t *value, const char *name,
                         int64_t min, int64_t max)
{
    if (json_is_integer(value) && is_within(json_integer_value(value), min, max))
        return json_integer_value(value);
    char expected[REASON_SIZE];
    text_format(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, min, max);
    refuse(in, name, expected);
    return min;
}

static int64_t read_number(struct state_reader *in, const json_t *object, const char *name,
                           int64_t min, int64_t max)
{
    return number_of(in, json_object_get(object, name), name, min, max);
}

static bool is_absent(const json_t *value)
{
    return !value || json_is_null(value);
}

/* Returns SEAT_NONE if there is none. */
static int read_seat(struct state_reader *in, const json_t *object, const char *name, int count)
{
    const json_t *value = json_object_get(object, name);
    return is_absent(value) ? SEAT_NONE : (int)number_of(in, value, name, 0, count - 1);
}

static const char *read_text(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static json_t *read_list(struct state_reader *in, const json_t *object, const char *name)
{
    json_t *list = json_object_get(object, name);
    if (!json_is_array(list))
        refuse(in, name, "a list");
    return list;
}

static enum direction direction_of(struct state_reader *in, const json_t *value, const char *name)
{
    enum direction way = DIRECTION_UP;
    if (!json_is_string(value) || !direction_parse(json_string_value(value), &way))
        refuse(in, name, "up, right, down or left");
    return way;
}

static struct cell cell_of(struct state_reader *in, const json_t *x, const json_t *y)
{
    int column = (int)number_of(in, x, "x", 0, in->view->width - 1);
    return cell_at(column, (int)number_of(in, y, "y", 0, in->view->height - 1));
}

/* Returns the field as a view stores it. */
static int64_t read_field(struct state_reader *in, const json_t *object, const struct field *field)
{
    const json_t *value = json_object_get(object, field->name);
    if (!value)
        return 0;
    switch (field->format) {
    case FIELD_FLAG:
        if (!json_is_boolean(value))
            refuse(in, field->name, "true or false");
        return json_is_true(value);
    case FIELD_DIRECTION:
        return direction_of(in, value, field->name);
    case FIELD_HUNDREDTHS:
        if (json_is_number(value) && json_number_value(value) >= 0 &&
            json_number_value(value) <= INT32_MAX)
            return (int64_t)(json_number_value(value) * 200 + 1) / 2; /* To the nearest. */
        if (!json_is_null(value))
            refuse(in, field->name, "a number that is not negative");
        return -1;
    case FIELD_SINCE:
        return in->view->turn - number_of(in, value, field->name, 0, COUNT_MAX);
    case FIELD_UNTIL: {
        int64_t left = number_of(in, value, field->name, 0, COUNT_MAX);
        return left > 0 ? in->view->turn + left : 0;
    }
    default:
        return number_of(in, value, field->name, -COUNT_MAX, COUNT_MAX);
    }
}

static void read_entity(struct state_reader *in, const json_t *object)
{
    const struct schema *schema = in->schema;
    struct view *view = in->view;
    int64_t last_id = view->entity_count ? view->entities[view->entity_count - 1].id : 0;
    uint32_t id = (uint32_t)read_number(in, object, "id", last_id + 1, INT32_MAX);
    struct cell at = cell_of(in, json_object_get(object, "x"), json_object_get(object, "y"));
    int kind = schema_kind(schema, read_text(object, "kind"));
    if (kind < 0) {
        refuse(in, "kind", "one of those that its game has");
        return;
    }
    struct entity *entity = view_add_entity(view, id, kind, at);
    entity->seat = (int8_t)read_seat(in, object, "seat", view->seat_count);
    for (int i = 0; i < field_count(schema->entity_fields, SCHEMA_ENTITY_FIELDS_MAX); i++) {
        if (schema->entity_fields[i].kinds >> kind & 1U)
            entity->fields[i] = read_field(in, object, &schema->entity_fields[i]);
    }
    state_read_fed(schema, view, object, entity);
}

static void read_body(struct state_reader *in, const json_t *object, struct view_seat *seat)
{
    for (int i = 0; i < field_count(in->schema->seat_fields, SCHEMA_SEAT_FIELDS_MAX); i++)
        seat->fields[i] = read_field(in, object, &in->schema->seat_fields[i]);
    state_read_steps_in(in->schema, in->view, object, seat);
    const json_t *cells = read_list(in, object, "body");
    struct cell *body = view_resize_body(seat, json_array_size(cells));
    for (size_t i = 0; i < seat->length && !in->failed; i++) {
        const json_t *pair = json_array_get(cells, i);
        body[i] = cell_of(in, json_array_get(pair, 0), json_array_get(pair, 1));
    }
}

static void read_player(struct state_reader *in, const json_t *object)
{
    struct view *view = in->view;
    struct view_seat *seat = &view->seats[read_number(in, object, "seat", 0, view->seat_count - 1)];
    seat->score = read_number(in, object, "score", -COUNT_MAX, COUNT_MAX);
    if (json_object_get(object, "place"))
        seat->place = (int)read_number(in, object, "place", 0, view->seat_count);
}

static void read_prompt(struct state_reader *in, const json_t *state)
{
    const json_t *object = json_object_get(state, "prompt");
    if (is_absent(object))
        return;
    struct prompt *prompt = &in->view->prompt;
    prompt->id = (uint32_t)read_number(in, object, "id", 1, INT32_MAX);
    prompt->seat = (int)read_number(in, object, "seat", 0, in->view->seat_count - 1);
    const json_t *legal = read_list(in, state, "legal");
    for (size_t i = 0; i < json_array_size(legal); i++)
        prompt->legal |= direction_bit(direction_of(in, json_array_get(legal, i), "legal"));
}

static void read_result(struct state_reader *in, const json_t *object)
{
    if (is_absent(object))
        return;
    struct result *result = &in->view->result;
    for (enum outcome outcome = OUTCOME_WON; outcome <= OUTCOME_STOPPED; outcome++) {
        if (text_is_word(read_text(object, "outcome"), outcome_name(outcome)))
            result->outcome = outcome;
    }
    if (result->outcome == OUTCOME_NONE)
        refuse(in, "outcome", "won, lost, draw or stopped");
    result->winner = read_seat(in, object, "winner", in->view->seat_count);
    text_copy(result->reason, sizeof result->reason, read_text(object, "reason"));
}

/* The players leave out an empty seat, so whatever else names a seat counts too. */
static int count_seats(struct state_reader *in, const json_t *state)
{
    const char *const lists[] = {"players", "entities", in->schema->bodies};
    int count = 1;
    for (size_t i = 0; i < COUNT_OF(lists) && lists[i][0]; i++) {
        const json_t *list = read_list(in, state, lists[i]);
        for (size_t j = 0; j < json_array_size(list); j++) {
            int seat = read_seat(in, json_array_get(list, j), "seat", SEATS_MAX);
            count = MAX_OF(count, seat + 1);
        }
    }
    return count;
}

/* A view holds the first few of the schema's info, as many as its rules need. */
static int count_info(const struct schema *schema, const json_t *info)
{
    int count = field_count(schema->info, SCHEMA_INFO_MAX);
    while (count > 0 && !json_object_get(info, schema->info[count - 1].name))
        count--;
    return count;
}

bool state_read_view(json_t *state, const struct schema *schema, struct view *view,
                     struct failure *why)
{
    struct state_reader in = {schema, view, why};
    const json_t *info = json_object_get(state, "info");
    int width = (int)read_number(&in, state, "width", 1, VIEW_SIDE_MAX);
    int height = (int)read_number(&in, state, "height", 1, VIEW_SIDE_MAX);
    view_begin(view, width, height, count_seats(&in, state), count_info(schema, info));
    view->turn = read_number(&in, state, "turn", 0, COUNT_MAX);
    for (int i = 0; i < view->info_count; i++)
        view->info[i] = read_field(&in, info, &schema->info[i]);

    const json_t *list = json_object_get(state, "entities");
    for (size_t i = 0; i < json_array_size(list) && !in.failed; i++)
        read_entity(&in, json_array_get(list, i));
    list = schema->bodies[0] ? json_object_get(state, schema->bodies) : NULL;
    for (size_t i = 0; i < json_array_size(list) && !in.failed; i++) {
        const json_t *object = json_array_get(list, i);
        read_body(&in, object,
                  &view->seats[read_number(&in, object, "seat", 0, view->seat_count - 1)]);
    }
    list = json_object_get(state, "players");
    for (size_t i = 0; i < json_array_size(list) && !in.failed; i++)
        read_player(&in, json_array_get(list, i));
    read_prompt(&in, state);
    read_result(&in, json_object_get(state, "result"));
    return !in.failed;
}

json_t *state_parse(const char *text, struct failure *why)
{
    if (strlen(text) > STATE_TEXT_MAX) {
        failure_set(why, "a state is at most %d MiB of JSON", STATE_TEXT_MAX >> 20);
        return NULL;
    }
    json_error_t error;
    json_t *state = json_loads(text_after_bom(text), 0, &error);
    if (json_is_string(json_object_get(state, "game")))
        return state;
    if (state)
        failure_set(why, "a state is a JSON object whose 'game' names its game");
    else
        failure_set(why, "the state is not JSON: line %d, column %d: %s", error.line, error.column,
                    error.text);
    json_decref(state);
    return NULL;
}
