#include "proto/changes.h"

#include "proto/operations.h"
#include "proto/pack.h"

enum { CRAWL_MAX = 16 };

struct writer {
    struct bytes *out;
    size_t operations;
    bool needs_snapshot;
};

static void put_bare(struct writer *writer, int64_t number)
{
    writer->operations++;
    pack_number(writer->out, number);
}

/* Starts an operation with `values`; the caller packs `more` values after them. */
static void put_values(struct writer *writer, const int64_t *values, size_t count, size_t more)
{
    writer->operations++;
    pack_array(writer->out, count + more);
    for (size_t i = 0; i < count; i++)
        pack_number(writer->out, values[i]);
}

#define PUT_THEN(writer, more, ...)                                                                \
    put_values(writer, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})), \
               more)
#define PUT(writer, ...) PUT_THEN(writer, 0, __VA_ARGS__)

static void put_new_entity(struct writer *writer, const struct entity *entity)
{
    size_t fields = COUNT_OF(entity->fields);
    while (fields > 0 && entity->fields[fields - 1] == 0)
        fields--;
    PUT_THEN(writer, fields, OPERATION_ADD, entity->id, entity->kind, entity->seat, entity->at.x,
             entity->at.y);
    for (size_t i = 0; i < fields; i++)
        pack_number(writer->out, entity->fields[i]);
}

static void put_move(struct writer *writer, struct cell from, const struct entity *entity)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (cell_equal(cell_step(from, way), entity->at)) {
            put_bare(writer, (int64_t)entity->id << STEP_DIRECTION_BITS | way);
            return;
        }
    }
    PUT(writer, OPERATION_PLACE, entity->id, entity->at.x, entity->at.y);
}

static void put_entity_changes(struct writer *writer, const struct entity *before,
                               const struct entity *after)
{
    writer->needs_snapshot |= before->seat != after->seat; /* No operation changes a seat. */
    if (!cell_equal(before->at, after->at))
        put_move(writer, before->at, after);
    if (memcmp(before->fields, after->fields, sizeof after->fields) == 0)
        return; /* This is the usual case, and one comparison is quicker than the loop. */
    for (int i = 0; i < SCHEMA_ENTITY_FIELDS_MAX; i++) {
        if (before->fields[i] != after->fields[i])
            PUT(writer, i < SCHEMA_FIRST_ENTITY_FIELDS ? OPERATION_SET : OPERATION_LATER_SET,
                after->id, i, after->fields[i]);
    }
}

/* Both lists are in order of id, so one pass pairs them. A diff can add an entity only after all of
 * the old ones, so it cannot show one that comes back with a lower id. */
static void put_entities(struct writer *writer, const struct view *before, const struct view *after)
{
    size_t next = 0;
    for (size_t i = 0; i < before->entity_count; i++) {
        const struct entity *old = &before->entities[i];
        if (next < after->entity_count && after->entities[next].id == old->id)
            put_entity_changes(writer, old, &after->entities[next++]);
        else
            PUT(writer, OPERATION_REMOVE, old->id);
    }
    writer->needs_snapshot |=
        next < after->entity_count && before->entity_count > 0 &&
        after->entities[next].id <= before->entities[before->entity_count - 1].id;
    for (; next < after->entity_count; next++)
        put_new_entity(writer, &after->entities[next]);
}

/* Whether `after` is `before` with a few new cells in front and any number gone from the tail. */
static bool find_crawl(const struct view *view, const struct view_seat *before,
                       const struct view_seat *after, enum direction ways[CRAWL_MAX])
{
    size_t steps = after->crawled - before->crawled;
    if (steps > CRAWL_MAX || steps > after->length || before->length == 0)
        return false;
    size_t kept = after->length - steps;
    if (kept > before->length ||
        (kept > 0 && memcmp(after->body + steps, before->body, kept * sizeof *after->body) != 0))
        return false;
    struct cell head = before->body[0];
    for (size_t i = 0; i < steps; i++) {
        struct cell next = after->body[steps - 1 - i];
        enum direction way = DIRECTION_UP;
        while (!cell_equal(cell_step_wrapped(head, way, view->width, view->height), next)) {
            if (way++ == DIRECTION_LEFT)
                return false;
        }
        ways[i] = way;
        head = next;
    }
    return true;
}

static void put_body(struct writer *writer, const struct view *view, int seat,
                     const struct view_seat *before)
{
    const struct view_seat *after = &view->seats[seat];
    size_t steps = after->crawled - before->crawled;
    bool same_size = steps == 0 && after->length == before->length;
    if (same_size && after->length == 0)
        return;
    enum direction ways[CRAWL_MAX];
    if (!find_crawl(view, before, after, ways)) {
        PUT_THEN(writer, 2 * after->length, OPERATION_BODY, seat, after->crawled);
        for (size_t i = 0; i < after->length; i++) {
            pack_number(writer->out, after->body[i].x);
            pack_number(writer->out, after->body[i].y);
        }
    } else if (!same_size) {
        PUT_THEN(writer, steps, OPERATION_CRAWL, seat, (int64_t)after->length);
        for (size_t i = 0; i < steps; i++)
            pack_number(writer->out, ways[i]);
    }
}

static void put_seats(struct writer *writer, const struct view *before, const struct view *after)
{
    static const struct view_seat blank;
    for (int seat = 0; seat < after->seat_count; seat++) {
        const struct view_seat *old = seat < before->seat_count ? &before->seats[seat] : &blank;
        const struct view_seat *new = &after->seats[seat];
        if (old->score != new->score || old->place != new->place)
            PUT(writer, OPERATION_SCORE, seat, new->score, new->place);
        for (int i = 0; i < SCHEMA_SEAT_FIELDS_MAX; i++) {
            bool is_later = i >= SCHEMA_FIRST_SEAT_FIELDS;
            if (old->fields[i] != new->fields[i])
                PUT(writer, is_later ? OPERATION_LATER_SEAT_FIELD : OPERATION_SEAT_FIELD, seat, i,
                    new->fields[i]);
        }
        put_body(writer, after, seat, old);
    }
}

static void put_history(struct writer *writer, size_t first_row, const struct history *history)
{
    size_t columns = (size_t)history->columns;
    for (size_t row = first_row; row < history->rows; row++) {
        PUT_THEN(writer, columns, OPERATION_ROW);
        for (size_t i = 0; i < columns; i++)
            pack_number(writer->out, history->values[row * columns + i]);
    }
}

/* Packs the array of operations, and returns whether anything changed besides the turn. */
static bool put_operations(struct writer *writer, const struct view *before,
                           const struct view *after)
{
    size_t gap = pack_later(writer->out);
    put_entities(writer, before, after);
    put_seats(writer, before, after);
    for (int i = 0; i < after->info_count; i++) {
        if (after->info[i] != (i < before->info_count ? before->info[i] : 0))
            PUT(writer, OPERATION_INFO, i, after->info[i]);
    }
    for (size_t i = 0; i < after->event_count; i++) {
        const struct event *event = &after->events[i];
        PUT(writer, OPERATION_EVENT, event->type, event->subject, event->object, event->at.x,
            event->at.y);
    }
    put_history(writer, before->history.rows, &after->history);
    if (before->prompt.id != after->prompt.id || before->prompt.legal != after->prompt.legal)
        put_bare(writer,
                 -1 - ((int64_t)after->prompt.id << PROMPT_LEGAL_BITS | after->prompt.legal));
    if (before->result.outcome != after->result.outcome) {
        PUT_THEN(writer, 1, OPERATION_RESULT, after->result.outcome, after->result.winner);
        pack_text(writer->out, slice_of_text(after->result.reason));
    }
    bool changed = writer->operations > 0;
    if (before->turn != after->turn)
        PUT(writer, OPERATION_TURN, after->turn);
    pack_array_count(writer->out, gap, writer->operations);
    return changed;
}

static size_t begin_frame(struct bytes *out, enum message_type type, int64_t step, size_t more)
{
    size_t gap = pack_later(out);
    pack_array(out, 2 + more);
    pack_number(out, type);
    pack_number(out, step);
    return gap;
}

void changes_encode_snapshot(const struct view *view, int64_t step, struct bytes *out)
{
    static const struct view empty;
    int early = view->history.early_columns;
    const int shape[] = {view->width,
                         view->height,
                         view->seat_count,
                         view->info_count,
                         early ? early : view->history.columns,
                         view->history.columns};
    size_t count = COUNT_OF(shape) - !early; /* The row's length goes only if it says more. */
    size_t gap = begin_frame(out, MESSAGE_SNAPSHOT, step, 1 + count);
    put_operations(&(struct writer){out}, &empty, view);
    for (size_t i = 0; i < count; i++)
        pack_number(out, shape[i]);
    pack_frame_length(out, gap);
}

bool changes_encode_diff(const struct view *before, const struct view *after, int64_t step,
                         struct bytes *out)
{
    size_t start = out->size;
    size_t gap = begin_frame(out, MESSAGE_DIFF, step, 1);
    struct writer writer = {out};
    bool changed = put_operations(&writer, before, after);
    pack_frame_length(out, gap);
    if (writer.needs_snapshot) {
        out->size = start;
        changes_encode_snapshot(after, step, out);
    }
    return changed;
}
