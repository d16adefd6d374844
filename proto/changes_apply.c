#include "proto/changes.h"

#include "proto/operations.h"
#include "proto/pack.h"

/* Marks an entity until the end of the diff, so that many removals cost one pass. */
enum { KIND_REMOVED = UINT8_MAX };

/* One operation's arguments. A failure is remembered, and values taken after it are still in range,
 * so a handler need not check each one. */
struct arguments {
    struct view *view;
    const msgpack_object *next;
    size_t left;
    bool failed;
};

static int64_t take(struct arguments *from, int64_t min, int64_t max)
{
    int64_t number = 0;
    if (from->left > 0) {
        from->left--;
        if (unpack_number(from->next++, min, max, &number))
            return number;
    }
    from->failed = true;
    return min;
}

static int64_t take_value(struct arguments *from)
{
    return take(from, -VIEW_VALUE_MAX, VIEW_VALUE_MAX);
}

static struct cell take_cell(struct arguments *from)
{
    int x = (int)take(from, 0, from->view->width - 1);
    return cell_at(x, (int)take(from, 0, from->view->height - 1));
}

static struct entity *find_living(const struct view *view, int64_t id)
{
    struct entity *entity = id <= UINT32_MAX ? view_find(view, (uint32_t)id) : NULL;
    return entity && entity->kind != KIND_REMOVED ? entity : NULL;
}

static struct entity *take_entity(struct arguments *from)
{
    return find_living(from->view, take(from, 0, UINT32_MAX));
}

static struct view_seat *take_seat(struct arguments *from)
{
    int64_t seat = take(from, 0, from->view->seat_count - 1);
    return from->failed ? NULL : &from->view->seats[seat];
}

static bool apply_turn(struct arguments *from)
{
    from->view->turn = take(from, 0, VIEW_VALUE_MAX);
    return true;
}

static bool apply_add(struct arguments *from)
{
    struct view *view = from->view;
    int64_t newest = view->entity_count > 0 ? view->entities[view->entity_count - 1].id : 0;
    uint32_t id = (uint32_t)take(from, newest + 1, UINT32_MAX);
    int kind = (int)take(from, 0, SCHEMA_KINDS_MAX - 1);
    int8_t seat = (int8_t)take(from, SEAT_NONE, view->seat_count - 1);
    struct cell at = take_cell(from);
    if (from->failed || view->entity_count == VIEW_ENTITIES_MAX)
        return false;
    struct entity *entity = view_add_entity(view, id, kind, at);
    entity->seat = seat;
    for (size_t i = 0; i < COUNT_OF(entity->fields) && from->left > 0; i++)
        entity->fields[i] = take_value(from);
    return true;
}

static bool apply_remove(struct arguments *from)
{
    struct entity *entity = take_entity(from);
    if (entity)
        entity->kind = KIND_REMOVED;
    return entity;
}

static bool apply_place(struct arguments *from)
{
    struct entity *entity = take_entity(from);
    if (entity)
        entity->at = take_cell(from);
    return entity;
}

static bool take_indexed_value(struct arguments *from, int64_t *values, int count)
{
    int64_t index = take(from, 0, count - 1);
    int64_t value = take_value(from);
    if (!from->failed)
        values[index] = value;
    return true;
}

static bool apply_set(struct arguments *from)
{
    struct entity *entity = take_entity(from);
    return entity && take_indexed_value(from, entity->fields, SCHEMA_FIRST_ENTITY_FIELDS);
}

static bool apply_later_set(struct arguments *from)
{
    struct entity *entity = take_entity(from);
    return entity && take_indexed_value(from, entity->fields, SCHEMA_ENTITY_FIELDS_MAX);
}

static bool apply_score(struct arguments *from)
{
    struct view_seat *seat = take_seat(from);
    if (seat) {
        seat->score = take_value(from);
        seat->place = (int)take(from, 0, SEATS_MAX);
    }
    return seat;
}

static bool apply_seat_field(struct arguments *from)
{
    struct view_seat *seat = take_seat(from);
    return seat && take_indexed_value(from, seat->fields, SCHEMA_FIRST_SEAT_FIELDS);
}

static bool apply_later_seat_field(struct arguments *from)
{
    struct view_seat *seat = take_seat(from);
    return seat && take_indexed_value(from, seat->fields, SCHEMA_SEAT_FIELDS_MAX);
}

static bool apply_crawl(struct arguments *from)
{
    struct view_seat *seat = take_seat(from);
    if (!seat || seat->length == 0 || from->left == 0)
        return false;
    size_t steps = from->left - 1;
    size_t longest = MIN_OF(seat->length + steps, VIEW_BODY_MAX);
    size_t length = (size_t)take(from, (int64_t)steps, (int64_t)longest);
    if (from->failed)
        return false;
    struct cell head = seat->body[0];
    struct cell *body = view_resize_body(seat, length);
    memmove(body + steps, body, (length - steps) * sizeof *body);
    for (size_t i = steps; i-- > 0;) {
        enum direction way = (enum direction)take(from, DIRECTION_UP, DIRECTION_LEFT);
        head = body[i] = cell_step_wrapped(head, way, from->view->width, from->view->height);
    }
    seat->crawled += (uint32_t)steps;
    return true;
}

static bool apply_body(struct arguments *from)
{
    struct view_seat *seat = take_seat(from);
    if (!seat || from->left / 2 > VIEW_BODY_MAX)
        return false;
    seat->crawled = (uint32_t)take(from, 0, UINT32_MAX);
    view_resize_body(seat, from->left / 2);
    for (size_t i = 0; i < seat->length; i++)
        seat->body[i] = take_cell(from);
    return true;
}

static bool apply_info(struct arguments *from)
{
    return take_indexed_value(from, from->view->info, from->view->info_count);
}

static bool apply_event(struct arguments *from)
{
    struct event event = {.type = (uint8_t)take(from, 0, SCHEMA_EVENTS_MAX - 1)};
    event.subject = (int32_t)take(from, INT32_MIN, INT32_MAX);
    event.object = (int32_t)take(from, INT32_MIN, INT32_MAX);
    event.at = take_cell(from);
    view_add_event(from->view, event);
    return true;
}

static bool apply_row(struct arguments *from)
{
    const struct history *history = &from->view->history;
    if (history->columns == 0 || history->rows == VIEW_HISTORY_MAX)
        return false;
    int64_t *row = view_add_history_row(from->view);
    for (int i = 0; i < history->columns; i++)
        row[i] = take_value(from);
    return true;
}

static bool apply_result(struct arguments *from)
{
    struct result *result = &from->view->result;
    result->outcome = (enum outcome)take(from, OUTCOME_WON, OUTCOME_STOPPED);
    result->winner = (int)take(from, SEAT_NONE, from->view->seat_count - 1);
    struct slice reason;
    if (from->left == 0 || !unpack_slice(from->next, &reason))
        return false;
    text_clean(result->reason, sizeof result->reason, reason);
    return true;
}

static bool apply_step(struct view *view, int64_t number)
{
    struct entity *entity = find_living(view, number >> STEP_DIRECTION_BITS);
    if (!entity)
        return false;
    struct cell to = cell_step(entity->at, (enum direction)(number % DIRECTION_COUNT));
    if (!cell_inside(to, view->width, view->height))
        return false;
    entity->at = to;
    return true;
}

static bool apply_prompt(struct view *view, int64_t number)
{
    int64_t id = number >> PROMPT_LEGAL_BITS;
    const struct entity *entity = find_living(view, id);
    view->prompt = (struct prompt){.seat = SEAT_NONE};
    if (!entity || entity->seat == SEAT_NONE)
        return id == 0;
    view->prompt = (struct prompt){entity->id, entity->seat, (unsigned)(number & DIRECTIONS_ALL)};
    return true;
}

static bool apply_operation(struct view *view, const msgpack_object *operation)
{
    static bool (*const handlers[OPERATION_COUNT])(struct arguments *) = {
        [OPERATION_TURN] = apply_turn,
        [OPERATION_ADD] = apply_add,
        [OPERATION_REMOVE] = apply_remove,
        [OPERATION_PLACE] = apply_place,
        [OPERATION_SET] = apply_set,
        [OPERATION_SCORE] = apply_score,
        [OPERATION_SEAT_FIELD] = apply_seat_field,
        [OPERATION_CRAWL] = apply_crawl,
        [OPERATION_BODY] = apply_body,
        [OPERATION_INFO] = apply_info,
        [OPERATION_EVENT] = apply_event,
        [OPERATION_ROW] = apply_row,
        [OPERATION_RESULT] = apply_result,
        [OPERATION_LATER_SEAT_FIELD] = apply_later_seat_field,
        [OPERATION_LATER_SET] = apply_later_set,
    };
    int64_t number = 0;
    if (unpack_number(operation, INT64_MIN, INT64_MAX, &number))
        return number >= 0 ? apply_step(view, number) : apply_prompt(view, -1 - number);
    if (operation->type != MSGPACK_OBJECT_ARRAY)
        return false;
    struct arguments from = {view, operation->via.array.ptr, operation->via.array.size};
    int64_t code = take(&from, 0, INT64_MAX);
    bool is_from_a_later_version = code >= OPERATION_COUNT;
    return !from.failed && (is_from_a_later_version || handlers[code](&from)) && !from.failed;
}

static void sweep_removed(struct view *view)
{
    size_t kept = 0;
    for (size_t i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind == KIND_REMOVED)
            continue;
        if (kept != i)
            view->entities[kept] = view->entities[i];
        kept++;
    }
    view->entity_count = kept;
}

bool changes_apply(const struct message *message, struct view *view, struct failure *why)
{
    const struct changes *changes = &message->changes;
    if (message->type == MESSAGE_SNAPSHOT) {
        view_begin(view, changes->width, changes->height, changes->seat_count, changes->info_count);
        view->history.columns = MAX_OF(changes->history_columns, changes->row_length);
        view->history.early_columns = changes->row_length ? changes->history_columns : 0;
    }
    view->event_count = 0;

    const msgpack_object_array *operations = changes->operations;
    size_t done = 0;
    while (done < operations->size && apply_operation(view, &operations->ptr[done]))
        done++;
    sweep_removed(view);
    if (view->prompt.id != 0 && !view_find(view, view->prompt.id))
        view->prompt = (struct prompt){.seat = SEAT_NONE};
    return done == operations->size ||
           failure_set(why, "change %zu of step %lld does not fit the board", done + 1,
                       (long long)changes->step);
}
