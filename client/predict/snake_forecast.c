#include "predict/snake_forecast.h"

enum { MEALS_MAX = 32 };

/* A snake on its way from the view to the forecast. */
struct journey {
    const struct mirror *mirror;
    int seat;
    struct view_seat *snake;
    int64_t turn;

    struct snake_turns turns;
    enum direction heading;
    bool growing, has_life;
    int64_t fast, slow, unstoppable, invincible;

    uint32_t meals[MEALS_MAX]; /* The view still shows these, but they cannot be eaten twice. */
    int meal_count;
};

static int64_t seat_value(const struct mirror *mirror, int seat, const char *name)
{
    int index = schema_seat_field(&mirror->entered->schema, name);
    return index < 0 ? 0 : mirror->view.seats[seat].fields[index];
}

static enum direction heading_of(const struct mirror *mirror, int seat)
{
    return (enum direction)(seat_value(mirror, seat, "heading") & 3);
}

bool forecast_wraps(const struct mirror *mirror)
{
    int index = schema_info(&mirror->entered->schema, "wrap");
    return index >= 0 && index < mirror->view.info_count && mirror->view.info[index];
}

bool snake_forecast_knows(const struct schema *schema)
{
    return strcmp(schema->game, "snake") == 0 && schema_seat_field(schema, "heading") >= 0;
}

bool snake_forecast_is_alive(const struct mirror *mirror, int seat)
{
    return seat >= 0 && seat < mirror->view.seat_count && mirror->view.seats[seat].length >= 2 &&
           seat_value(mirror, seat, "alive");
}

void snake_queue_take_move(struct snake_queue *queue, const struct mirror *mirror, int seat,
                           enum direction way)
{
    if (!snake_forecast_is_alive(mirror, seat))
        return;
    queue->crawled = mirror->view.seats[seat].crawled;
    snake_turns_add(&queue->turns, heading_of(mirror, seat), mirror->view.seats[seat].body, way);
}

void snake_queue_follow(struct snake_queue *queue, const struct mirror *mirror, int seat)
{
    if (!snake_forecast_is_alive(mirror, seat)) {
        queue->turns.count = 0;
    } else if (mirror->view.seats[seat].crawled != queue->crawled) {
        snake_turns_take(&queue->turns, heading_of(mirror, seat));
        queue->crawled = mirror->view.seats[seat].crawled;
    }
}

static bool is_kind(const struct journey *journey, const struct entity *item, const char *name)
{
    return item && item->kind == schema_kind(&journey->mirror->entered->schema, name);
}

/* The brick or food that will be on a cell when the snake gets there, or NULL. */
static const struct entity *item_at(const struct journey *journey, struct cell cell)
{
    const struct view *view = &journey->mirror->view;
    const struct entity *item = NULL;
    for (size_t i = 0; i < view->entity_count && !item; i++) {
        if (cell_equal(view->entities[i].at, cell))
            item = &view->entities[i];
    }
    for (int i = 0; item && i < journey->meal_count; i++) {
        if (journey->meals[i] == item->id)
            return NULL;
    }
    int field = schema_entity_field(&journey->mirror->entered->schema, "expires");
    int64_t expires = item && field >= 0 ? item->fields[field] : 0;
    return expires && expires < journey->turn ? NULL : item;
}

/* Whether a body covers the cell, not counting that many cells at its tail. */
static bool covers(const struct view_seat *snake, int64_t leaving, struct cell cell)
{
    for (int64_t i = 0; i < (int64_t)snake->length - leaving; i++) {
        if (cell_equal(snake->body[i], cell))
            return true;
    }
    return false;
}

/* Another snake counts only where it will still be, however fast it goes. */
static bool is_in_rivals_way(const struct journey *journey, struct cell target)
{
    const struct view *view = &journey->mirror->view;
    int64_t most_steps = (journey->turn - view->turn) / SNAKE_PACE_FAST + 1 + SNAKE_JET_CELLS;
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (seat != journey->seat && covers(&view->seats[seat], most_steps, target))
            return true;
    }
    return false;
}

static bool would_crash(const struct journey *journey, struct cell target)
{
    const struct view *view = &journey->mirror->view;
    struct cell ahead = cell_step(journey->snake->body[0], journey->heading);
    if ((!forecast_wraps(journey->mirror) && !cell_inside(ahead, view->width, view->height)) ||
        covers(journey->snake, !journey->growing, target))
        return true;
    return journey->turn > journey->unstoppable &&
           (is_kind(journey, item_at(journey, target), "brick") ||
            is_in_rivals_way(journey, target));
}

/* Returns how many more cells the meal carries the snake at once. */
static int eat(struct journey *journey, const struct entity *item)
{
    bool stays = is_kind(journey, item, "brick") && journey->turn > journey->unstoppable;
    if (!item || stays || journey->meal_count == MEALS_MAX)
        return 0;
    journey->meals[journey->meal_count++] = item->id;
    int64_t until = journey->turn + SNAKE_EFFECT_TICKS;
    bool fast = is_kind(journey, item, "fast"), slow = is_kind(journey, item, "slow");
    if (fast || slow) {
        journey->fast = fast ? until : 0;
        journey->slow = slow ? until : 0;
    }
    if (is_kind(journey, item, "unstoppable"))
        journey->unstoppable = until;
    journey->growing = is_kind(journey, item, "fruit");
    journey->has_life |= is_kind(journey, item, "life");
    return is_kind(journey, item, "jet") ? SNAKE_JET_CELLS : 0;
}

/* Takes one step, and the cells of any jet. Returns false if it stopped short of a fatal crash. */
static bool step(struct journey *journey)
{
    const struct mirror *mirror = journey->mirror;
    struct view_seat *snake = journey->snake;
    journey->heading = snake_turns_take(&journey->turns, journey->heading);
    snake->fields[schema_seat_field(&mirror->entered->schema, "heading")] = journey->heading;
    for (int cells = 1; cells > 0; cells--) {
        struct cell target = cell_step_wrapped(snake->body[0], journey->heading, mirror->view.width,
                                               mirror->view.height);
        bool survives = journey->has_life || journey->turn <= journey->invincible;
        if (!survives && would_crash(journey, target))
            return false;
        struct cell *body = view_resize_body(snake, snake->length + journey->growing);
        memmove(body + 1, body, (snake->length - 1) * sizeof *body);
        body[0] = target;
        snake->crawled++;
        journey->growing = false;
        cells += eat(journey, item_at(journey, target));
    }
    return true;
}

int64_t snake_forecast(const struct mirror *mirror, const struct forecast_request *request,
                       struct view_seat *snake)
{
    int seat = request->seat;
    struct journey journey = {.mirror = mirror,
                              .seat = seat,
                              .snake = snake,
                              .turns = request->queue->turns,
                              .heading = heading_of(mirror, seat),
                              .growing = seat_value(mirror, seat, "growing"),
                              .has_life = seat_value(mirror, seat, "lives") > 0,
                              .fast = seat_value(mirror, seat, "fast"),
                              .slow = seat_value(mirror, seat, "slow"),
                              .unstoppable = seat_value(mirror, seat, "unstoppable"),
                              .invincible = seat_value(mirror, seat, "invincible")};
    const struct move *moves = request->moves;
    int next = 0;
    bool has_stopped = false;
    for (journey.turn = mirror->view.turn + 1;; journey.turn++) {
        for (; next < request->move_count && moves[next].turn <= journey.turn; next++) {
            if (moves[next].seat == seat)
                snake_turns_add(&journey.turns, journey.heading, snake->body,
                                moves[next].direction);
        }
        if (!snake_steps_on(journey.turn, journey.fast, journey.slow))
            continue;
        if (journey.turn > request->turn)
            return journey.turn;
        has_stopped = has_stopped || !step(&journey);
    }
}
