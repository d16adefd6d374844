/* What a learning program sees of Snake. */
#include "games/snake/match.h"

/* Programs are trained on these numbers, so add only at the end. */
enum {
    SEEN_FRUIT = SEEN_WALL + SNAKE_FRUIT, /* The special foods follow, in order of kind. */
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

/* The snakes that are on the board, whose heads are repainted for each seat. */
struct living_snakes {
    int count;
    struct cell heads[SEATS_MAX];
    size_t lengths[SEATS_MAX];
};

/* The same as snake_next_length, for a view. */
static size_t next_length(const struct view_seat *seat)
{
    return seat->length + (size_t)seat->fields[SNAKE_FIELD_GROWING];
}

static void paint_unsafe(const struct view *view, struct observation_canvas canvas)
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

static struct cell tail_of(const struct view_seat *seat)
{
    return seat->body[seat->length - 1];
}

/* Paints the cells behind the head that are still covered after the snake's next step. */
static inline void paint_body(struct observation_canvas canvas, const struct view_seat *seat,
                              int code)
{
    const struct cell *head = seat->body;
    const struct cell *end = head + seat->length - (seat->fields[SNAKE_FIELD_GROWING] == 0);
    for (const struct cell *at = head + 1; at < end; at++)
        observation_paint(canvas, *at, code);
}

/* Paints every snake as a rival, without its head. The tails go first, since one that lies under
 * any body does not come free. */
static void paint_snakes(const struct view *view, struct observation_canvas canvas,
                         struct living_snakes *living)
{
    living->count = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        const struct view_seat *snake = &view->seats[seat];
        if (snake->fields[SNAKE_FIELD_ALIVE]) {
            living->heads[living->count] = snake->body[0];
            living->lengths[living->count++] = next_length(snake);
            observation_paint(canvas, tail_of(snake), SEEN_RIVAL_TAIL);
        }
    }
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (view->seats[seat].fields[SNAKE_FIELD_ALIVE])
            paint_body(canvas, &view->seats[seat], SEEN_RIVAL_BODY);
    }
}

static inline void paint_heads(struct observation_canvas canvas, const struct living_snakes *living,
                               size_t own_length)
{
    for (int i = 0; i < living->count; i++)
        observation_paint(canvas, living->heads[i],
                          living->lengths[i] < own_length ? SEEN_SHORTER_HEAD : SEEN_RIVAL_HEAD);
}

void snake_observe(const struct view *view, struct observation_canvas *shared,
                   uint8_t *const observations[SEATS_MAX])
{
    observation_begin(shared, view->width, view->height, view->info[SNAKE_INFO_WRAP]);
    const struct observation_canvas canvas = *shared;
    if (view->info_count > SNAKE_INFO_SHRINKS && view->info[SNAKE_INFO_SHRINK])
        paint_unsafe(view, canvas);
    for (size_t i = 0; i < view->entity_count; i++)
        observation_paint(canvas, view->entities[i].at, SEEN_WALL + view->entities[i].kind);
    struct living_snakes living;
    paint_snakes(view, canvas, &living);
    for (int seat = 0; seat < view->seat_count; seat++) {
        const struct view_seat *own = &view->seats[seat];
        if (!observations[seat])
            continue;
        if (own->fields[SNAKE_FIELD_ALIVE]) {
            int tail = observation_code_at(canvas, tail_of(own));
            observation_paint(canvas, tail_of(own),
                              tail == SEEN_RIVAL_TAIL ? SEEN_OWN_TAIL : SEEN_OWN_BODY);
            paint_body(canvas, own, SEEN_OWN_BODY);
            paint_heads(canvas, &living, next_length(own));
            observation_paint(canvas, own->body[0], SEEN_OWN_HEAD);
            observation_copy(shared, own->body, observations[seat]);
            paint_body(canvas, own, SEEN_RIVAL_BODY);
            observation_paint(canvas, tail_of(own), tail);
        } else {
            paint_heads(canvas, &living, 0);
            observation_copy(shared, NULL, observations[seat]);
        }
    }
}
