#include "games/hunt/rules.h"

#include <assert.h>

#include "base/number.h"
#include "games/hunt/prey.h"
#include "games/hunt/teams.h"

static enum hunt_kind first_side(const struct hunt *hunt)
{
    return hunt->turn % 2 == 1 ? HUNT_SNAKE : HUNT_SCORPION;
}

static enum hunt_kind second_side(const struct hunt *hunt)
{
    return hunt_other_side(first_side(hunt));
}

enum hunt_ending hunt_find_ending(const struct hunt *hunt)
{
    const uint16_t *living = hunt->living;
    if (!living[HUNT_BUG] && !living[HUNT_ANT] && !living[HUNT_WORM])
        return HUNT_NO_PREY;
    if (!living[HUNT_SNAKE] && !living[HUNT_SCORPION])
        return HUNT_NO_PREDATOR;
    if (hunt->rules.rivals && !living[HUNT_SNAKE])
        return HUNT_NO_SNAKE;
    if (hunt->rules.rivals && !living[HUNT_SCORPION])
        return HUNT_NO_SCORPION;
    if (living[HUNT_ANT] && !living[HUNT_SCORPION])
        return HUNT_ANTS_SAFE;
    if (living[HUNT_WORM] && !living[HUNT_SNAKE])
        return HUNT_WORMS_SAFE;
    return HUNT_PLAYING;
}

/* A side that outlives its rival scores every prey left that it eats. */
static void inherit_prey(struct hunt *hunt, enum hunt_kind side)
{
    for (enum hunt_kind prey = HUNT_BUG; prey <= HUNT_WORM; prey++) {
        if (hunt_eats(side, prey))
            hunt->scores[side] += (uint32_t)(hunt->living[prey] * hunt_points(hunt, prey));
    }
}

/* Ends the match if the living creatures decide it, and returns whether they do. */
static bool end_if_decided(struct hunt *hunt)
{
    hunt->ending = hunt_find_ending(hunt);
    if (hunt->ending == HUNT_NO_SNAKE || hunt->ending == HUNT_NO_SCORPION)
        inherit_prey(hunt, hunt->ending == HUNT_NO_SNAKE ? HUNT_SCORPION : HUNT_SNAKE);
    return hunt->ending != HUNT_PLAYING;
}

static void feed(struct hunt *hunt, struct creature *predator)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        struct cell beside = cell_step(predator->at, way);
        enum hunt_kind food = hunt_at(hunt, beside);
        if (!hunt_eats(predator->kind, food))
            continue;
        hunt_kill(hunt, beside);
        hunt_add_event(hunt, (struct event){HUNT_ATE, predator->kind, (int32_t)food, beside});
        hunt->scores[predator->kind] += (uint32_t)hunt_points(hunt, food);
        predator->hunger = 0;
        predator->fed = true;
    }
}

/* Prompts the first predator of `side` that can step, searching from `index`. The ones that cannot
 * step eat where they stand. */
static bool prompt_side(struct hunt *hunt, enum hunt_kind side, size_t index)
{
    for (; index < hunt->count; index++) {
        struct creature *predator = &hunt->creatures[index];
        if (predator->kind != side)
            continue;
        if (hunt_open_ways(hunt, predator->at)) {
            hunt->prompted = index;
            return true;
        }
        feed(hunt, predator);
    }
    return false;
}

/* Does the same through both sides. Returns false when every predator has had its turn. */
static bool prompt_next(struct hunt *hunt, enum hunt_kind side, size_t index)
{
    bool found = prompt_side(hunt, side, index) ||
                 (side == first_side(hunt) && prompt_side(hunt, second_side(hunt), 0));
    hunt_remove_dead(hunt);
    return found;
}

static void give_birth(struct hunt *hunt, struct creature parent)
{
    unsigned open = hunt_open_ways(hunt, parent.at);
    if (!open)
        return;
    struct cell nest = cell_step(parent.at, direction_pick(open, &hunt->rng));
    struct creature *child = hunt_add(hunt, parent.kind, nest);
    child->seat = parent.seat;
    child->fed = hunt_is_predator(parent.kind);
    hunt_add_event(hunt, (struct event){HUNT_BORN, parent.kind, 0, nest});
}

static void age_and_breed(struct hunt *hunt)
{
    size_t began_the_turn = hunt->count;
    for (size_t i = 0; i < began_the_turn; i++) {
        struct creature *parent = &hunt->creatures[i];
        uint32_t period =
            hunt_is_predator(parent->kind) ? hunt->rules.predator_breed : hunt->rules.prey_breed;
        if (++parent->age % period == 0)
            give_birth(hunt, *parent);
    }
}

static void feed_side(struct hunt *hunt, enum hunt_kind side)
{
    for (size_t i = 0; i < hunt->count; i++) {
        if (hunt->creatures[i].kind == side)
            feed(hunt, &hunt->creatures[i]);
    }
}

static void feed_predators(struct hunt *hunt)
{
    feed_side(hunt, first_side(hunt));
    feed_side(hunt, second_side(hunt));
    hunt_remove_dead(hunt);
}

static void starve_predators(struct hunt *hunt)
{
    for (size_t i = 0; i < hunt->count; i++) {
        struct creature *predator = &hunt->creatures[i];
        if (!hunt_is_predator(predator->kind))
            continue;
        if (!predator->fed && ++predator->hunger == hunt->rules.starve) {
            hunt_kill(hunt, predator->at);
            hunt_add_event(hunt, (struct event){HUNT_STARVED, predator->kind, 0, predator->at});
        }
        predator->fed = false;
    }
    hunt_remove_dead(hunt);
}

/* Plays the rest of the turn after the predators' steps. Returns false if the match ends. */
static bool finish_turn(struct hunt *hunt)
{
    hunt_move_prey(hunt);
    age_and_breed(hunt);
    /* Every step changes a creature's colour on a chessboard, so half of the prey can never be next
     * to a predator that has just moved. Feeding a second time brings those into reach. */
    feed_predators(hunt);
    if (end_if_decided(hunt))
        return false;
    starve_predators(hunt);
    if (end_if_decided(hunt))
        return false;
    if (hunt->turn == hunt->rules.max_turns) {
        hunt->ending = HUNT_LAST_TURN;
        return false;
    }
    hunt_share_predators(hunt);
    return true;
}

/* Plays on from the predator of `side` at `index` until one must be asked or the match ends. */
static void play_on(struct hunt *hunt, enum hunt_kind side, size_t index)
{
    for (int idle_turns = 0;; idle_turns++) {
        bool prompted = prompt_next(hunt, side, index);
        if (end_if_decided(hunt) || prompted)
            return;
        if (idle_turns == HUNT_HEMMED_IN_TURNS) {
            hunt->ending = HUNT_HEMMED_IN;
            return;
        }
        if (!finish_turn(hunt))
            return;
        hunt->turn++;
        side = first_side(hunt);
        index = 0;
    }
}

void hunt_begin(struct hunt *hunt)
{
    if (!end_if_decided(hunt))
        play_on(hunt, first_side(hunt), 0);
}

void hunt_move(struct hunt *hunt, enum direction way)
{
    assert(hunt->ending == HUNT_PLAYING && hunt->prompted < hunt->count);
    struct creature *predator = &hunt->creatures[hunt->prompted];
    hunt->event_count = 0;
    hunt_step(hunt, predator, way);
    feed(hunt, predator);
    play_on(hunt, predator->kind, hunt->prompted + 1);
}

bool hunt_apply(void *state, const struct intent *intent, struct failure *why)
{
    static const char *const obstacles[] = {
        [HUNT_SNAKE] = "a snake is in the way", [HUNT_SCORPION] = "a scorpion is in the way",
        [HUNT_BUG] = "a bug is in the way",     [HUNT_ANT] = "an ant is in the way",
        [HUNT_WORM] = "a worm is in the way",   [HUNT_ROCK] = "a rock is in the way",
        [HUNT_EDGE] = "that is off the board",
    };
    struct hunt *hunt = state;
    if (hunt->ending != HUNT_PLAYING)
        return failure_set(why, "the match is over");
    if (intent->seat == SEAT_NONE)
        return failure_set(why, "a spectator cannot move");
    const struct creature *predator = hunt_prompted(hunt);
    if (intent->seat != predator->seat && is_within(intent->seat, 0, hunt->rules.players - 1) &&
        hunt_side_of(intent->seat) == predator->kind)
        return failure_set(why, "it is your team-mate's move");
    if (intent->seat != predator->seat)
        return failure_set(why, "it is the %s' move",
                           predator->kind == HUNT_SNAKE ? "snakes" : "scorpions");
    if (intent->action != ACTION_MOVE || intent->value < 0 || intent->value >= DIRECTION_COUNT)
        return failure_set(why, "a move is a step up, down, left or right");

    enum direction way = (enum direction)intent->value;
    enum hunt_kind there = hunt_at(hunt, cell_step(predator->at, way));
    if (there != HUNT_FLOOR)
        return failure_set(why, "%s", obstacles[there]);
    hunt_move(hunt, way);
    return true;
}

uint32_t hunt_next_doubling(const struct hunt *hunt)
{
    uint32_t period = hunt->rules.prey_breed;
    uint32_t turn = (hunt->turn + period - 1) / period * period;
    return turn < hunt->rules.max_turns ? turn : 0;
}

bool hunt_check(const struct hunt *hunt, struct failure *why)
{
    if (hunt->rules.rivals && hunt->turn > hunt->rules.max_turns)
        return failure_set(why, "it is past its last turn");
    bool ran_out = hunt->ending == HUNT_HEMMED_IN ||
                   (hunt->ending == HUNT_LAST_TURN && hunt->turn == hunt->rules.max_turns);
    if (hunt_find_ending(hunt) != (ran_out ? HUNT_PLAYING : hunt->ending))
        return failure_set(why, "the result does not fit the board");
    if (hunt->ending != HUNT_PLAYING)
        return true;
    if (hunt->prompted >= hunt->count || !hunt_is_predator(hunt_prompted(hunt)->kind) ||
        !hunt_open_ways(hunt, hunt_prompted(hunt)->at))
        return failure_set(why, "the prompt is not for a predator that can step");
    return true;
}
