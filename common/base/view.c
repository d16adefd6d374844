#include "base/view.h"

#include <stdlib.h>

static void resize_seats(struct view *view, int count)
{
    if (count == view->seat_count)
        return;
    for (int i = 0; i < view->seat_count; i++)
        free(view->seats[i].body);
    free(view->seats);
    view->seats = memory_new((size_t)count, sizeof *view->seats);
    view->seat_count = count;
}

void view_begin(struct view *view, int width, int height, int seat_count, int info_count)
{
    view->width = width;
    view->height = height;
    view->turn = 0;
    view->prompt = (struct prompt){.seat = SEAT_NONE};
    view->result.outcome = OUTCOME_NONE;
    view->result.winner = SEAT_NONE;
    view->result.reason[0] = '\0';
    view->entity_count = 0;
    view->event_count = 0;
    view->history.values = view->history.storage;
    view->history.rows = 0;
    view->history.columns = view->history.early_columns = 0;

    resize_seats(view, seat_count);
    for (int i = 0; i < seat_count; i++) {
        struct view_seat *seat = &view->seats[i];
        /* Clearing the struct as a whole would compile to a slow `rep stos` in GCC. */
        seat->score = seat->place = 0;
        seat->length = seat->crawled = 0;
#pragma GCC unroll 16
        for (int j = 0; j < SCHEMA_SEAT_FIELDS_MAX; j++)
            seat->fields[j] = 0;
    }

    if (info_count != view->info_count)
        view->info = memory_resize(view->info, (size_t)info_count, sizeof *view->info);
    view->info_count = info_count;
    for (int i = 0; i < info_count; i++)
        view->info[i] = 0;
}

struct entity *view_add_entity(struct view *view, uint32_t id, int kind, struct cell at)
{
    if (view->entity_count == view->entity_capacity)
        view->entities = memory_reserve(view->entities, &view->entity_capacity,
                                        view->entity_count + 1, sizeof *view->entities);
    struct entity *entity = &view->entities[view->entity_count++];
    *entity = (struct entity){.id = id, .at = at, .kind = (uint8_t)kind, .seat = SEAT_NONE};
    return entity;
}

void view_add_event(struct view *view, struct event event)
{
    if (view->event_count == VIEW_EVENTS_MAX)
        return;
    view->events = memory_reserve(view->events, &view->event_capacity, view->event_count + 1,
                                  sizeof *view->events);
    view->events[view->event_count++] = event;
}

struct cell *view_resize_body(struct view_seat *seat, size_t length)
{
    if (length > seat->body_capacity)
        seat->body = memory_reserve(seat->body, &seat->body_capacity, length, sizeof *seat->body);
    seat->length = length;
    return seat->body;
}

int64_t *view_add_history_row(struct view *view)
{
    struct history *history = &view->history;
    size_t used = history->rows++ * (size_t)history->columns;
    history->storage = memory_reserve(history->storage, &history->capacity,
                                      used + (size_t)history->columns, sizeof *history->storage);
    history->values = history->storage;
    return history->storage + used;
}

column_set history_column_set(const struct history *history, const struct schema *schema)
{
    column_set set = 0;
    for (int i = 0; i < history->columns; i++) {
        if (!history->early_columns || i < history->early_columns ||
            i >= schema->first_later_column)
            set |= (column_set)1 << i;
    }
    return set;
}

struct entity *view_find(const struct view *view, uint32_t id)
{
    size_t low = 0;
    size_t high = view->entity_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (view->entities[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < view->entity_count && view->entities[low].id == id ? &view->entities[low] : NULL;
}

bool view_seat_won(const struct view *view, int seat)
{
    int winner = view->result.winner;
    if (view->result.outcome != OUTCOME_WON)
        return false;
    return winner == SEAT_NONE || winner == seat ||
           (view->seats[winner].place != 0 && view->seats[seat].place == view->seats[winner].place);
}

void view_own_history(struct view *view)
{
    struct history *history = &view->history;
    if (history->values != history->storage)
        history->storage = memory_assign(history->storage, &history->capacity, history->values,
                                         history->rows * (size_t)history->columns, sizeof(int64_t));
    history->values = history->storage;
}

void view_copy(struct view *to, const struct view *from)
{
    view_begin(to, from->width, from->height, from->seat_count, from->info_count);
    to->turn = from->turn;
    to->prompt = from->prompt;
    to->result = from->result;
    to->entities = memory_assign(to->entities, &to->entity_capacity, from->entities,
                                 from->entity_count, sizeof *to->entities);
    to->entity_count = from->entity_count;
    for (int i = 0; i < from->seat_count; i++) {
        struct view_seat seat = from->seats[i];
        seat.body_capacity = to->seats[i].body_capacity;
        seat.body = memory_assign(to->seats[i].body, &seat.body_capacity, seat.body, seat.length,
                                  sizeof *seat.body);
        to->seats[i] = seat;
    }
    for (int i = 0; i < from->info_count; i++)
        to->info[i] = from->info[i];
    for (size_t i = 0; i < from->event_count; i++)
        view_add_event(to, from->events[i]);

    to->history.values = from->history.values;
    to->history.rows = from->history.rows;
    to->history.columns = from->history.columns;
    to->history.early_columns = from->history.early_columns;
    view_own_history(to);
}

/* Every bot move hashes a view, and unrolling these short loops makes that much cheaper. */
static inline void stir(uint64_t *hash, const int64_t *values, size_t count)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        uint64_t addend = (uint64_t)values[i] + 1;
        /* This stops the compiler from adding the 1 to the hash instead, which would lengthen the
         * chain of operations that must wait for one another. */
        __asm__("" : "+r"(addend));
        *hash = (*hash + addend) * 0x9e3779b97f4a7c15U;
        *hash ^= *hash >> 32;
    }
}

#define STIR(hash, ...)                                                                            \
    stir(hash, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))

/* Stirs in the fields that version 1.0 lacked. It skips zeroes, so that a view that version 1.0
 * could show keeps its hash. */
static inline void stir_later(uint64_t *hash, const int64_t *fields, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (fields[i] != 0)
            STIR(hash, i, fields[i]);
    }
}

uint64_t view_hash(const struct view *view)
{
    uint64_t hash = 0;
    STIR(&hash, view->width, view->height, view->turn, view->prompt.id, view->prompt.seat,
         view->prompt.legal, view->result.outcome, view->result.winner);
    for (const char *letter = view->result.reason; *letter; letter++)
        STIR(&hash, (unsigned char)*letter);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        STIR(&hash, entity->id, entity->at.x, entity->at.y, entity->kind, entity->seat);
        stir(&hash, entity->fields, SCHEMA_FIRST_ENTITY_FIELDS);
        stir_later(&hash, entity->fields, SCHEMA_FIRST_ENTITY_FIELDS, SCHEMA_ENTITY_FIELDS_MAX);
    }
    for (int i = 0; i < view->seat_count; i++) {
        const struct view_seat *seat = &view->seats[i];
        STIR(&hash, seat->score, seat->place, seat->crawled, (int64_t)seat->length);
        stir(&hash, seat->fields, SCHEMA_FIRST_SEAT_FIELDS);
        stir_later(&hash, seat->fields, SCHEMA_FIRST_SEAT_FIELDS, SCHEMA_SEAT_FIELDS_MAX);
        for (size_t j = 0; j < seat->length; j++)
            STIR(&hash, seat->body[j].x, seat->body[j].y);
    }
    stir(&hash, view->info, (size_t)view->info_count);
    for (size_t i = 0; i < view->event_count; i++) {
        const struct event *event = &view->events[i];
        STIR(&hash, event->type, event->subject, event->object, event->at.x, event->at.y);
    }
    const struct history *history = &view->history;
    size_t columns = (size_t)history->columns;
    STIR(&hash, (int64_t)history->rows);
    if (history->rows > 0)
        stir(&hash, history->values + (history->rows - 1) * columns,
             history->early_columns ? (size_t)history->early_columns : columns);
    return rng_mix(hash);
}

void bytes_put_events(struct bytes *out, const struct event *events, size_t count)
{
    bytes_put_number(out, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        bytes_put_number(out, events[i].type);
        bytes_put_number(out, events[i].subject);
        bytes_put_number(out, events[i].object);
        bytes_put_cell(out, events[i].at);
    }
}

void view_free(struct view *view)
{
    for (int i = 0; i < view->seat_count; i++)
        free(view->seats[i].body);
    free(view->seats);
    free(view->entities);
    free(view->info);
    free(view->events);
    free(view->history.storage);
    *view = (struct view){0};
}

const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {"", "won", "lost", "draw", "stopped"};
    return names[outcome];
}
