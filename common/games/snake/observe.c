/* What a learning program sees of Snake. */
#include "games/snake/match.h"

/* Programs are trained on these numbers, so add only at the end. */
enum {
    SEEN_FRUIT =
        SEEN_WALL + SNAKE_FRUIT, /* The special foods follow, in the order of their kinds. */
    SEEN_UNSAFE = SEEN_WALL + SNAKE_KIND_COUNT,
    SEEN_OWN_BODY,
    SEEN_OWN_TAIL,
    SEEN_OWN_HEAD,
    SEEN_RIVAL_BODY,
    SEEN_RIVAL_TAIL,
    SEEN_RIVAL_HEAD,
    SEEN_SHORTER_HEAD,
};
static_assert(SEEN_UNSAFE == 8, "a new kind of item needs a code after the others");

static bool is_alive(const struct view_seat *seat)
{
    return seat->fields[SNAKE_FIELD_ALIVE];
}

/* This is the length that decides a head-on crash. */
static size_t next_length(const struct view_seat *seat)
{
    return seat->length + (size_t)seat->fields[SNAKE_FIELD_GROWING];
}

static void paint_unsafe(const struct view *view, const struct observation_canvas *canvas)
{
    const int64_t *info = view->info;
    for (int y = 0; y < view->height; y++) {
        for (int x = 0; x < view->width; x++) {
            struct cell at =
                cell_at(x - (int)info[SNAKE_INFO_SAFE_X], y - (int)info[SNAKE_INFO_SAFE_Y]);
            if (!cell_inside(at, (int)info[SNAKE_INFO_SAFE_WIDTH],
                             (int)info[SNAKE_INFO_SAFE_HEIGHT]))
                observation_paint(canvas, cell_at(x, y), SEEN_UNSAFE);
        }
    }
}

/* A tail is shown only if its cell comes free on the next step. */
static void paint_snake(const struct observation_canvas *canvas, const struct view_seat *seat,
                        bool is_own)
{
    int body = is_own ? SEEN_OWN_BODY : SEEN_RIVAL_BODY;
    int tail = is_own ? SEEN_OWN_TAIL : SEEN_RIVAL_TAIL;
    size_t last = seat->length - 1;
    observation_paint(canvas, seat->body[last], seat->fields[SNAKE_FIELD_GROWING] ? body : tail);
    for (size_t i = 1; i < last; i++)
        observation_paint(canvas, seat->body[i], body);
}

static void observe_as(const struct view *view, const struct observation_canvas *canvas,
                       unsigned living, int seat, uint8_t *out)
{
    const struct view_seat *own = &view->seats[seat];
    bool is_living = seats_have(living, seat);
    size_t own_length = is_living ? next_length(own) : 0;
    if (is_living)
        paint_snake(canvas, own, true);
    for (unsigned left = living; left; left &= left - 1) {
        const struct view_seat *rival = &view->seats[__builtin_ctz(left)];
        observation_paint(canvas, rival->body[0],
                          next_length(rival) < own_length ? SEEN_SHORTER_HEAD : SEEN_RIVAL_HEAD);
    }
    if (is_living)
        observation_paint(canvas, own->body[0], SEEN_OWN_HEAD);
    observation_copy(canvas, is_living ? own->body : NULL, out);
    if (is_living)
        paint_snake(canvas, own, false);
}

void snake_observe(const struct view *view, struct observation_canvas *canvas,
                   uint8_t *const observations[SEATS_MAX])
{
    observation_begin(canvas, view->width, view->height, view->info[SNAKE_INFO_WRAP]);
    if (view->info_count > SNAKE_INFO_SHRINKS && view->info[SNAKE_INFO_SHRINK])
        paint_unsafe(view, canvas);
    for (size_t i = 0; i < view->entity_count; i++)
        observation_paint(canvas, view->entities[i].at, SEEN_WALL + view->entities[i].kind);
    unsigned living = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (is_alive(&view->seats[seat])) {
            living |= 1U << seat;
            paint_snake(canvas, &view->seats[seat], false);
        }
    }
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (observations[seat])
            observe_as(view, canvas, living, seat, observations[seat]);
    }
}
