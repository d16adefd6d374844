/* Converts a match to a view, checks a view, and converts it back. */
#include "base/map.h"
#include "base/number.h"
#include "base/text.h"
#include "games/snake/party.h"

/* The limit on a turn or a score in a checked view. It leaves room for the match to go on. */
#define COUNT_MAX (VIEW_VALUE_MAX / 2)

static const char *const death_clauses[SNAKE_DEATH_COUNT] = {
    [SNAKE_DEATH_NONE] = "is out",
    [SNAKE_DEATH_BRICK] = "hit a brick",
    [SNAKE_DEATH_EDGE] = "hit the edge",
    [SNAKE_DEATH_SELF] = "ran into itself",
    [SNAKE_DEATH_BODY] = "ran into a snake",
    [SNAKE_DEATH_HEAD_ON] = "crashed head-on",
    [SNAKE_DEATH_STRUCK] = "was struck down",
    [SNAKE_DEATH_STARVED] = "starved",
};

static void show_result_on_score(const struct snake_match *match, struct result *result)
{
    int leaders = 0;
    int leader = SEAT_NONE;
    for (int seat = 0; seat < match->players; seat++) {
        if (match->snakes[seat].place == 1) {
            leaders++;
            leader = seat;
        }
    }
    result->outcome = leaders == 1 ? OUTCOME_WON : OUTCOME_DRAW;
    result->winner = leaders == 1 ? leader : SEAT_NONE;
    bool is_time_up = match->party.seconds && match->turn >= snake_last_tick(match);
    text_copy(result->reason, REASON_SIZE,
              is_time_up ? "the time is up" : "the safe area has closed");
}

/* It avoids text_format, which would cost as much as several steps of a short match. */
static void tell_death(struct result *result, const char *who, enum snake_death death)
{
    stpcpy(stpcpy(result->reason, who), death_clauses[death]);
}

static void show_result(const struct snake_match *match, struct result *result)
{
    enum snake_death last_death = SNAKE_DEATH_NONE;
    for (int seat = 0; seat < match->players; seat++) {
        const struct snake *snake = &match->snakes[seat];
        if (snake->alive)
            result->winner = seat;
        else if (snake->length > 0 && snake->death > last_death)
            last_death = snake->death;
    }
    bool survivor = result->winner != SEAT_NONE;
    if (match->players == 1 && survivor) {
        result->outcome = OUTCOME_WON;
        text_copy(result->reason, REASON_SIZE, "the snake fills the board");
    } else if (match->players == 1) {
        result->outcome = OUTCOME_LOST;
        tell_death(result, "the snake ", last_death);
    } else if (survivor) {
        result->outcome = OUTCOME_WON;
        tell_death(result, match->players == 2 ? "the other snake " : "the last rival ",
                   last_death);
    } else {
        result->outcome = OUTCOME_DRAW;
        text_copy(result->reason, REASON_SIZE, "the last snakes died together");
    }
}

static void show_snake(const struct snake *snake, struct view_seat *seat)
{
    bool starved = snake->death == SNAKE_DEATH_STARVED;
    seat->score = snake->score;
    seat->place = snake->place;
    seat->crawled = snake->crawled;
    seat->fields[SNAKE_FIELD_ALIVE] = snake->alive;
    seat->fields[SNAKE_FIELD_HEADING] = snake->heading;
    seat->fields[SNAKE_FIELD_LIVES] = snake->lives;
    seat->fields[SNAKE_FIELD_GROWING] = snake->growing;
    seat->fields[SNAKE_FIELD_FAST] = snake->fast;
    seat->fields[SNAKE_FIELD_SLOW] = snake->slow;
    seat->fields[SNAKE_FIELD_UNSTOPPABLE] = snake->unstoppable;
    seat->fields[SNAKE_FIELD_INVINCIBLE] = snake->invincible;
    seat->fields[SNAKE_FIELD_COLOUR] = snake->colour;
    seat->fields[SNAKE_FIELD_DEATH] = starved ? SNAKE_DEATH_NONE : snake->death;
    seat->fields[SNAKE_FIELD_KILLER] = snake->killer;
    seat->fields[SNAKE_FIELD_HEALTH] = snake->health;
    seat->fields[SNAKE_FIELD_STARVED] = starved;
    seat->fields[SNAKE_FIELD_RETURNS] = snake->returns;
    if (snake->length > 0)
        memcpy(view_resize_body(seat, snake->length), snake->body,
               snake->length * sizeof *snake->body);
}

static void show_party(const struct snake_match *match, int64_t info[SNAKE_INFO_PARTY_COUNT])
{
    info[SNAKE_INFO_SPEED] = match->party.speed;
    info[SNAKE_INFO_HUNGER] = match->party.hunger;
    info[SNAKE_INFO_SHRINK] = match->party.shrink;
    info[SNAKE_INFO_RESPAWN] = match->party.respawn;
    info[SNAKE_INFO_SECONDS] = match->party.seconds;
    info[SNAKE_INFO_ENDS] = snake_last_tick(match);
    info[SNAKE_INFO_SAFE_X] = match->safe.x;
    info[SNAKE_INFO_SAFE_Y] = match->safe.y;
    info[SNAKE_INFO_SAFE_WIDTH] = match->safe.width;
    info[SNAKE_INFO_SAFE_HEIGHT] = match->safe.height;
    info[SNAKE_INFO_SHRINK_SIDE] = match->safe.next_side;
    info[SNAKE_INFO_SHRINKS] = snake_next_shrink(match);
}

void snake_show(const void *state, struct view *view)
{
    const struct snake_match *match = state;
    int info_count = match->battlesnake              ? SNAKE_INFO_COUNT
                     : snake_is_party(&match->party) ? SNAKE_INFO_PARTY_COUNT
                                                     : SNAKE_INFO_PLAIN_COUNT;
    view_begin(view, match->width, match->height, match->players, info_count);
    if (info_count >= SNAKE_INFO_PARTY_COUNT)
        show_party(match, view->info);
    if (match->battlesnake)
        view->info[SNAKE_INFO_BATTLESNAKE] = true;
    view->turn = match->turn;
    view->info[SNAKE_INFO_WRAP] = match->wrap;
    view->info[SNAKE_INFO_SPECIALS] = match->specials;
    view->info[SNAKE_INFO_FRUIT] = match->fruit_wanted;
    for (size_t i = 0; i < match->item_count; i++) {
        const struct snake_item *item = &match->items[i];
        struct entity *entity = view_add_entity(view, item->id, (int)item->kind, item->at);
        entity->fields[SNAKE_ITEM_EXPIRES] = item->expires;
    }
    for (int seat = 0; seat < match->players; seat++)
        show_snake(&match->snakes[seat], &view->seats[seat]);
    for (int i = 0; i < match->event_count; i++)
        view_add_event(view, match->events[i]);
    if (snake_ends_on_score(match))
        show_result_on_score(match, &view->result);
    else if (snake_is_over(match))
        show_result(match, &view->result);
}

static bool seat_is_sound(const struct view *view, const struct view_seat *seat)
{
    const int64_t highest[SNAKE_FIELD_COUNT] = {
        [SNAKE_FIELD_ALIVE] = 1,
        [SNAKE_FIELD_HEADING] = DIRECTION_LEFT,
        [SNAKE_FIELD_LIVES] = SNAKE_LIVES_MAX,
        [SNAKE_FIELD_GROWING] = 1,
        [SNAKE_FIELD_FAST] = view->turn + SNAKE_EFFECT_TICKS,
        [SNAKE_FIELD_SLOW] = view->turn + SNAKE_EFFECT_TICKS,
        [SNAKE_FIELD_UNSTOPPABLE] = view->turn + SNAKE_EFFECT_TICKS,
        [SNAKE_FIELD_INVINCIBLE] = view->turn + SNAKE_INVINCIBLE_TICKS,
        [SNAKE_FIELD_COLOUR] = SNAKE_COLOUR_MAX,
        [SNAKE_FIELD_DEATH] = SNAKE_DEATH_STRUCK,
        [SNAKE_FIELD_KILLER] = view->seat_count - 1,
        [SNAKE_FIELD_HEALTH] = SNAKE_HUNGER_MAX,
        [SNAKE_FIELD_STARVED] = 1,
        [SNAKE_FIELD_RETURNS] = view->turn + snake_ticks_in(SNAKE_RESPAWN_MS, SNAKE_SPEED_MAX),
    };
    for (int i = 0; i < SNAKE_FIELD_COUNT; i++) {
        if (!is_within(seat->fields[i], i == SNAKE_FIELD_KILLER ? SEAT_NONE : 0, highest[i]))
            return false;
    }
    for (size_t i = 0; i < seat->length; i++) {
        if (!cell_inside(seat->body[i], view->width, view->height))
            return false;
    }
    int64_t shortest = seat->fields[SNAKE_FIELD_ALIVE] ? SNAKE_START_LENGTH : 0;
    int64_t longest =
        view->width * view->height + SNAKE_START_LENGTH - seat->fields[SNAKE_FIELD_GROWING];
    return is_within((int64_t)seat->length, shortest, longest) &&
           is_within(seat->score, 0, COUNT_MAX) && is_within(seat->place, 0, view->seat_count);
}

static bool items_are_sound(const struct view *view)
{
    uint32_t last_id = 0;
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        if (!is_within(entity->id, (int64_t)last_id + 1, INT32_MAX) ||
            entity->kind >= SNAKE_KIND_COUNT ||
            !cell_inside(entity->at, view->width, view->height) ||
            !is_within(entity->fields[SNAKE_ITEM_EXPIRES], 0, view->turn + SNAKE_SPECIAL_TICKS))
            return false;
        last_id = entity->id;
    }
    return true;
}

static bool party_is_sound(const struct view *view)
{
    const int64_t *info = view->info;
    return is_within(info[SNAKE_INFO_SPEED], SNAKE_SPEED_MIN, SNAKE_SPEED_MAX) &&
           is_within(info[SNAKE_INFO_HUNGER], 0, SNAKE_HUNGER_MAX) &&
           is_within(info[SNAKE_INFO_SHRINK], 0, SNAKE_SHRINK_MAX) &&
           is_within(info[SNAKE_INFO_SECONDS], 0, SNAKE_SECONDS_MAX) &&
           is_within(info[SNAKE_INFO_SAFE_X], 0, view->width) &&
           is_within(info[SNAKE_INFO_SAFE_Y], 0, view->height) &&
           is_within(info[SNAKE_INFO_SAFE_WIDTH], 0, view->width - info[SNAKE_INFO_SAFE_X]) &&
           is_within(info[SNAKE_INFO_SAFE_HEIGHT], 0, view->height - info[SNAKE_INFO_SAFE_Y]) &&
           (info[SNAKE_INFO_SAFE_WIDTH] == 0) == (info[SNAKE_INFO_SAFE_HEIGHT] == 0) &&
           is_within(info[SNAKE_INFO_SHRINK_SIDE], DIRECTION_UP, DIRECTION_LEFT);
}

bool snake_check_view(const struct view *view, struct failure *why)
{
    if (!is_within(view->width, 1, MAP_SIDE_MAX) || !is_within(view->height, 1, MAP_SIDE_MAX))
        return failure_set(why, "a Snake board is at most %d by %d, not %d by %d", MAP_SIDE_MAX,
                           MAP_SIDE_MAX, view->width, view->height);
    if (!is_within(view->seat_count, 1, SEATS_MAX))
        return failure_set(why, "Snake has 1 to %d players, not %d", SEATS_MAX, view->seat_count);
    if (!is_within(view->turn, 0, COUNT_MAX) || view->info_count < SNAKE_INFO_PLAIN_COUNT ||
        !is_within(view->info[SNAKE_INFO_FRUIT], 0, SNAKE_FRUIT_MAX) ||
        (view->info_count >= SNAKE_INFO_PARTY_COUNT && !party_is_sound(view)))
        return failure_set(why, "the turn or the options are not those of a Snake match");
    if (!items_are_sound(view))
        return failure_set(why, "a brick or a food is not one that Snake could have");
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (!seat_is_sound(view, &view->seats[seat]))
            return failure_set(why, "the snake of seat %d is not one that Snake could have", seat);
    }
    return true;
}

static struct snake snake_of_seat(const struct view_seat *seat)
{
    return (struct snake){
        .score = seat->score,
        .place = seat->place,
        .crawled = seat->crawled,
        .alive = seat->fields[SNAKE_FIELD_ALIVE],
        .heading = (enum direction)seat->fields[SNAKE_FIELD_HEADING],
        .lives = (int)seat->fields[SNAKE_FIELD_LIVES],
        .growing = seat->fields[SNAKE_FIELD_GROWING],
        .fast = seat->fields[SNAKE_FIELD_FAST],
        .slow = seat->fields[SNAKE_FIELD_SLOW],
        .unstoppable = seat->fields[SNAKE_FIELD_UNSTOPPABLE],
        .invincible = seat->fields[SNAKE_FIELD_INVINCIBLE],
        .colour = (int)seat->fields[SNAKE_FIELD_COLOUR],
        .death = seat->fields[SNAKE_FIELD_STARVED]
                     ? SNAKE_DEATH_STARVED
                     : (enum snake_death)seat->fields[SNAKE_FIELD_DEATH],
        .killer = (int)seat->fields[SNAKE_FIELD_KILLER],
        .health = (int)seat->fields[SNAKE_FIELD_HEALTH],
        .returns = seat->fields[SNAKE_FIELD_RETURNS],
    };
}

static void read_party(struct snake_match *match, const int64_t info[SNAKE_INFO_PARTY_COUNT])
{
    match->party = (struct snake_party){.speed = (int)info[SNAKE_INFO_SPEED],
                                        .hunger = (int)info[SNAKE_INFO_HUNGER],
                                        .shrink = (int)info[SNAKE_INFO_SHRINK],
                                        .seconds = (int)info[SNAKE_INFO_SECONDS],
                                        .respawn = info[SNAKE_INFO_RESPAWN]};
    match->safe = (struct safe_area){.x = (int)info[SNAKE_INFO_SAFE_X],
                                     .y = (int)info[SNAKE_INFO_SAFE_Y],
                                     .width = (int)info[SNAKE_INFO_SAFE_WIDTH],
                                     .height = (int)info[SNAKE_INFO_SAFE_HEIGHT],
                                     .next_side = (enum direction)info[SNAKE_INFO_SHRINK_SIDE]};
}

struct snake_match *snake_from_view(const struct view *view)
{
    struct snake_match *match = snake_match_new(view->width, view->height, view->seat_count);
    match->turn = view->turn;
    match->wrap = view->info[SNAKE_INFO_WRAP];
    match->specials = view->info[SNAKE_INFO_SPECIALS];
    match->battlesnake = snake_shows_battlesnake(view);
    match->fruit_wanted = (int)view->info[SNAKE_INFO_FRUIT];
    if (view->info_count >= SNAKE_INFO_PARTY_COUNT)
        read_party(match, view->info);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        if (snake_square(match, entity->at)->kind != SNAKE_NOTHING)
            continue; /* Only a forged view stacks items. */
        match->last_id = entity->id - 1;
        snake_add_item(match, entity->kind, entity->at, entity->fields[SNAKE_ITEM_EXPIRES]);
    }
    for (int seat = 0; seat < match->players; seat++) {
        match->snakes[seat] = snake_of_seat(&view->seats[seat]);
        snake_lay_body(match, seat, view->seats[seat].body, view->seats[seat].length);
    }
    for (size_t i = 0; i < view->event_count && i < VIEW_EVENTS_MAX; i++) {
        if (view->events[i].type < SNAKE_EVENT_COUNT) /* A later version may have more kinds. */
            match->events[match->event_count++] = view->events[i];
    }
    return match;
}

unsigned snake_legal(const struct view *view, int seat)
{
    const struct view_seat *shown = &view->seats[seat];
    if (!shown->fields[SNAKE_FIELD_ALIVE])
        return 0;
    return snake_turns_allowed(&(struct snake_turns){0},
                               (enum direction)shown->fields[SNAKE_FIELD_HEADING], shown->body);
}
