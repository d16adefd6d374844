/* One tick of Snake: who steps, what they eat, who is left, and what appears. */
#include "games/snake/battlesnake.h"
#include "games/snake/party.h"

/* Ticks from one special food to the next. */
enum { SPECIAL_GAP_MIN = 4000 / SNAKE_TICK_MS, SPECIAL_GAP_MAX = 9000 / SNAKE_TICK_MS };

unsigned snake_ways(const struct snake *snake)
{
    return snake_turns_allowed(&snake->turns, snake->heading, snake->body);
}

void snake_steer(struct snake *snake, enum direction way)
{
    snake_turns_add(&snake->turns, snake->heading, snake->body, way);
}

static bool is_due(const struct snake *snake, int64_t turn)
{
    return snake_steps_on(turn, snake->fast, snake->slow);
}

int64_t snake_next_step(const struct snake *snake, int64_t turn)
{
    return turn + snake_steps_in(turn, snake->fast, snake->slow);
}

static int count_living(const struct snake_match *match)
{
    int living = 0;
    for (int seat = 0; seat < match->players; seat++)
        living += match->snakes[seat].alive;
    return living;
}

bool snake_is_over(const struct snake_match *match)
{
    if (snake_ends_on_score(match))
        return true;
    if (match->party.respawn)
        return match->snakes[0].place != 0; /* A single player has filled the board. */
    if (match->players > 1)
        return count_living(match) <= 1;
    return !match->snakes[0].alive || match->snakes[0].place != 0;
}

void snake_add_event(struct snake_match *match, enum snake_event type, int seat, int object,
                     struct cell at)
{
    if (match->event_count < VIEW_EVENTS_MAX)
        match->events[match->event_count++] = (struct event){(uint8_t)type, seat, object, at};
}

static void put_out(struct snake_match *match, int seat, enum snake_death death, int killer)
{
    struct snake *snake = &match->snakes[seat];
    snake_lift_body(match, seat);
    snake->alive = false;
    snake->turns.count = 0;
    snake->death = death;
    snake->killer = killer;
    snake_add_event(match, SNAKE_EVENT_DIED, seat, (int)death, snake->body[0]);
    if (!match->party.respawn)
        return;
    snake->length = 0;
    snake->returns = match->turn + snake_ticks_in(SNAKE_RESPAWN_MS, match->party.speed);
    if (killer != SEAT_NONE)
        match->snakes[killer].score += SNAKE_KNOCKOUT_POINTS;
}

/* Returns whether the snake is out. */
static bool apply_crash(struct snake_match *match, int seat, const struct snake_step_result *result)
{
    struct snake *snake = &match->snakes[seat];
    if (snake->lives > 0 && result->death != SNAKE_DEATH_STRUCK) {
        snake->lives--;
        if (!match->party.respawn) /* With respawn, even being out keeps the score. */
            snake->score = 0;
        snake->invincible = match->turn + SNAKE_INVINCIBLE_TICKS;
        snake_add_event(match, SNAKE_EVENT_SPENT_LIFE, seat, (int)result->death, snake->body[0]);
        return false;
    }
    put_out(match, seat, result->death, result->killer);
    return true;
}

/* The snakes that die last keep their bodies, so that the board shows how the match ended. */
static void award_places(struct snake_match *match, unsigned fallen)
{
    int living = count_living(match);
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &match->snakes[seat];
        if (seats_have(fallen, seat)) {
            snake->place = living + 1;
            if (living > 1)
                snake->length = 0;
        } else if (snake->alive && living == 1) {
            snake->place = 1;
        }
    }
}

static void eat(struct snake_match *match, int seat, enum snake_kind food, int *jet_cells)
{
    struct snake *snake = &match->snakes[seat];
    int64_t until = match->turn + SNAKE_EFFECT_TICKS;
    switch (food) {
    case SNAKE_FRUIT:
        snake->score++;
        snake->health = snake_full_health(&match->party);
        snake->growing = snake->length < (size_t)snake_area(match);
        break;
    case SNAKE_LIFE:
        snake->lives = MIN_OF(snake->lives + 1, SNAKE_LIVES_MAX);
        break;
    case SNAKE_FAST:
    case SNAKE_SLOW:
        snake->fast = food == SNAKE_FAST ? until : 0;
        snake->slow = food == SNAKE_SLOW ? until : 0;
        break;
    case SNAKE_UNSTOPPABLE:
        snake->unstoppable = until;
        break;
    default:
        *jet_cells += SNAKE_JET_CELLS;
    }
    snake_add_event(match, SNAKE_EVENT_ATE, seat, (int)food, snake->body[0]);
}

/* Items are removed only after every snake has eaten, so two that survive on one cell both eat. */
static void feed(struct snake_match *match, unsigned movers, int jet_cells[SEATS_MAX])
{
    struct cell used[SEATS_MAX];
    int used_count = 0;
    for (int seat = 0; seat < match->players; seat++) {
        if (!seats_have(movers, seat))
            continue;
        struct cell head = match->snakes[seat].body[0];
        enum snake_kind kind = snake_square(match, head)->kind;
        bool breaks = match->turn <= match->snakes[seat].unstoppable;
        if (kind == SNAKE_NOTHING || (kind == SNAKE_BRICK && !breaks))
            continue;
        if (kind == SNAKE_BRICK)
            snake_add_event(match, SNAKE_EVENT_BROKE, seat, 0, head);
        else
            eat(match, seat, kind, &jet_cells[seat]);
        used[used_count++] = head;
    }
    for (int i = 0; i < used_count; i++) {
        if (snake_square(match, used[i])->kind != SNAKE_NOTHING)
            snake_remove_item(match, used[i]);
    }
}

/* A snake that finds fruit pays nothing, so a meal on its last step saves it. Returns the seats
 * that starve, which neither a spare life nor being invincible prevents. */
static unsigned spend_health(struct snake_match *match, unsigned movers)
{
    unsigned starved = 0;
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &match->snakes[seat];
        if (!seats_have(movers, seat) || snake_square(match, snake->body[0])->kind == SNAKE_FRUIT)
            continue;
        snake->health = MAX_OF(snake->health - snake_health_cost(match, snake->body[0]), 0);
        if (snake->health == 0) {
            put_out(match, seat, SNAKE_DEATH_STARVED, SEAT_NONE);
            starved |= 1U << seat;
        }
    }
    return starved;
}

/* In Battlesnake a snake eats before it crashes, so its fruit is gone even if nobody survives. */
static void waste_fruit(struct snake_match *match, unsigned fallen,
                        const struct snake_step_result results[SEATS_MAX])
{
    for (int seat = 0; seat < match->players; seat++) {
        if (seats_have(fallen, seat) && results[seat].death != SNAKE_DEATH_EDGE &&
            snake_square(match, results[seat].target)->kind == SNAKE_FRUIT)
            snake_remove_item(match, results[seat].target);
    }
}

/* Cells that the safe area has left are not free, but no snake has filled them. */
static bool is_filled(const struct snake_match *match)
{
    return match->free_count + match->fruit_count + match->special_count == 0 &&
           !match->party.shrink;
}

static void step_together(struct snake_match *match, unsigned movers, int jet_cells[SEATS_MAX])
{
    struct snake_step_result results[SEATS_MAX];
    snake_find_collisions(match, movers, results);
    unsigned fallen = 0;
    for (int seat = 0; seat < match->players; seat++) {
        if (results[seat].death != SNAKE_DEATH_NONE && apply_crash(match, seat, &results[seat]))
            fallen |= 1U << seat;
        else if (seats_have(movers, seat))
            snake_crawl(match, seat, results[seat].target);
    }
    if (snake_full_health(&match->party))
        fallen |= spend_health(match, movers & ~fallen);
    feed(match, movers & ~fallen, jet_cells);
    if (fallen && match->battlesnake)
        waste_fruit(match, movers & fallen, results);
    if (fallen && !match->party.respawn)
        award_places(match, fallen);
    if (match->players == 1 && is_filled(match))
        match->snakes[0].place = 1;
}

/* Moves the snakes that are due, and then takes one more step for each cell of any jet eaten. */
static void move_snakes(struct snake_match *match, unsigned movers)
{
    int jet_cells[SEATS_MAX] = {0};
    do {
        step_together(match, movers, jet_cells);
        movers = 0;
        for (int seat = 0; seat < match->players; seat++) {
            if (jet_cells[seat] > 0 && match->snakes[seat].alive) {
                jet_cells[seat]--;
                movers |= 1U << seat;
            }
        }
    } while (movers && !snake_is_over(match));
}

static void expire_specials(struct snake_match *match)
{
    int unseen = match->special_count;
    for (size_t i = match->item_count; unseen > 0;) {
        const struct snake_item *item = &match->items[--i];
        if (!snake_is_special(item->kind))
            continue;
        unseen--;
        if (item->expires <= match->turn)
            snake_remove_item(match, item->at);
    }
}

void snake_schedule_special(struct snake_match *match)
{
    match->next_special = match->turn + SPECIAL_GAP_MIN +
                          rng_below(&match->rng, SPECIAL_GAP_MAX - SPECIAL_GAP_MIN + 1);
}

void snake_restock(struct snake_match *match)
{
    if (match->battlesnake) {
        battlesnake_restock(match);
    } else {
        while (match->fruit_count < match->fruit_wanted && snake_drop_food(match, SNAKE_FRUIT))
            continue;
    }
    if (match->specials && match->turn >= match->next_special) {
        snake_drop_food(match, SNAKE_LIFE + rng_below(&match->rng, SNAKE_KIND_COUNT - SNAKE_LIFE));
        snake_schedule_special(match);
    }
}

/* Returns whether any snake stepped. */
static bool play_tick(struct snake_match *match)
{
    unsigned movers = 0;
    for (int seat = 0; seat < match->players; seat++) {
        struct snake *snake = &match->snakes[seat];
        if (snake->alive && is_due(snake, match->turn)) {
            snake->heading = snake_turns_take(&snake->turns, snake->heading);
            movers |= 1U << seat;
        }
    }
    if (movers)
        move_snakes(match, movers);
    expire_specials(match);
    if (match->party.shrink)
        snake_shrink_safe_area(match);
    if (match->party.respawn)
        snake_bring_back_fallen(match);
    if (movers)
        snake_restock(match);
    return movers;
}

bool snake_advance(void *state)
{
    struct snake_match *match = state;
    if (snake_is_over(match))
        return false;
    match->turn++;
    match->event_count = 0;
    bool has_stepped = !snake_ends_on_score(match) && play_tick(match);
    if (!snake_ends_on_score(match))
        return !has_stepped || !snake_is_over(match);
    snake_place_by_score(match);
    return false;
}

int64_t snake_skip_quiet_ticks(void *state, int64_t most)
{
    struct snake_match *match = state;
    /* The first tick that must be played in full. */
    int64_t busy = match->turn + MIN_OF(most, INT32_MAX) + 1;
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        int64_t due = snake->alive ? snake_next_step(snake, match->turn) : snake->returns;
        if (snake->alive || match->party.respawn)
            busy = MIN_OF(busy, due);
    }
    if (match->party.seconds)
        busy = MIN_OF(busy, snake_last_tick(match));
    if (match->party.shrink && match->safe.width > 0)
        busy = MIN_OF(busy, snake_next_shrink(match));
    int64_t skipped = MAX_OF(busy - match->turn - 1, 0);
    match->turn += skipped;
    if (skipped > 0)
        expire_specials(match);
    return skipped;
}
