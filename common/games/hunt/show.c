#include "games/hunt/show.h"

#include "base/number.h"
#include "base/text.h"
#include "games/hunt/rules.h"

enum { FIELD_AGE, FIELD_HUNGER };

/* A view holds only as many of these as its rules need. Bots seed their RNG from a hash of the
 * view, so one more value in the standard game would change the match that a seed plays. */
enum {
    INFO_PREY_BREED,
    INFO_PREDATOR_BREED,
    INFO_STARVE,
    INFO_SKITTISH,
    INFO_RIVALS,
    INFO_MAX_TURNS,
    INFO_BUG_POINTS,
    INFO_TURNS_LEFT,
    INFO_HERDS_DOUBLE_IN,
    INFO_COUNT,
};

const struct schema hunt_schema = {
    .game = "hunt",
    .pace = PACE_TURNS,
    .sides = {"snakes", "scorpions", "snakes", "scorpions"},
    .kinds = {"snake", "scorpion", "bug", "ant", "worm", "rock"},
    .entity_fields = {{"age", FIELD_SINCE, (1U << HUNT_KINDS) - 1},
                      {"hunger", FIELD_SINCE, 1U << HUNT_SNAKE | 1U << HUNT_SCORPION}},
    .info = {{"prey_breed"},
             {"predator_breed"},
             {"starve"},
             {"skittish", FIELD_HUNDREDTHS},
             {"rivals", FIELD_FLAG},
             {"max_turns"},
             {"bug_points"},
             {"turns_left", FIELD_UNTIL},
             {"herds_double_in", FIELD_UNTIL}},
    .events = {"ate", "born", "starved", "handed"},
};

static void show_rocks(const struct hunt *hunt, struct view *view)
{
    for (int i = 0; view->entity_count < hunt->rocks; i++) {
        struct cell cell = cell_from_index(i, hunt->width);
        if (hunt_at(hunt, cell) == HUNT_ROCK)
            view_add_entity(view, (uint32_t)view->entity_count + 1, HUNT_ROCK, cell);
    }
}

static void show_creature(const struct creature *creature, struct view *view)
{
    struct entity *entity = view_add_entity(view, creature->id, creature->kind, creature->at);
    entity->fields[FIELD_AGE] = view->turn - creature->age;
    if (!hunt_is_predator(creature->kind))
        return;
    entity->seat = creature->seat;
    /* After a meal, hunger is counted from the next turn, so it shows as 0 in both turns. The field
     * changes only once for each meal, and still tells a meal this turn from a meal last turn. */
    entity->fields[FIELD_HUNGER] = creature->fed ? view->turn + 1 : view->turn - creature->hunger;
}

static void show_result(const struct hunt *hunt, struct view *view)
{
    static const char *const reasons[] = {
        [HUNT_NO_PREY] = "no prey is left",
        [HUNT_NO_PREDATOR] = "every predator has starved",
        [HUNT_ANTS_SAFE] = "no scorpion is left to eat the ants",
        [HUNT_WORMS_SAFE] = "no snake is left to eat the worms",
        [HUNT_HEMMED_IN] = "the predators are hemmed in",
        [HUNT_NO_SNAKE] = "the snakes have starved",
        [HUNT_NO_SCORPION] = "the scorpions have starved",
        [HUNT_LAST_TURN] = "the last turn is over",
    };
    struct result *result = &view->result;
    text_copy(result->reason, sizeof result->reason, reasons[hunt->ending]);
    for (int seat = 0; seat < view->seat_count; seat++) {
        enum hunt_kind side = hunt_side_of(seat);
        view->seats[seat].place = hunt->scores[side] >= hunt->scores[hunt_other_side(side)] ? 1 : 2;
    }
    if (!hunt->rules.rivals) {
        result->outcome = hunt->ending == HUNT_NO_PREY ? OUTCOME_WON : OUTCOME_LOST;
    } else if (hunt->scores[HUNT_SNAKE] == hunt->scores[HUNT_SCORPION]) {
        result->outcome = OUTCOME_DRAW;
    } else {
        result->outcome = OUTCOME_WON;
        result->winner = view->seats[HUNT_SNAKE].place == 1 ? HUNT_SNAKE : HUNT_SCORPION;
    }
}

static int info_count(const struct hunt_rules *rules)
{
    if (rules->rivals)
        return INFO_COUNT;
    return rules->skittish > 0 ? INFO_SKITTISH + 1 : INFO_STARVE + 1;
}

static void show_info(const struct hunt *hunt, struct view *view)
{
    const struct hunt_rules *rules = &hunt->rules;
    int64_t info[INFO_COUNT] = {
        [INFO_PREY_BREED] = rules->prey_breed, [INFO_PREDATOR_BREED] = rules->predator_breed,
        [INFO_STARVE] = rules->starve,         [INFO_SKITTISH] = rules->skittish,
        [INFO_RIVALS] = rules->rivals,         [INFO_MAX_TURNS] = rules->max_turns,
        [INFO_BUG_POINTS] = rules->bug_points,
    };
    /* Both counts include the turn that is being played. */
    if (rules->rivals && hunt->ending == HUNT_PLAYING) {
        uint32_t doubling = hunt_next_doubling(hunt);
        info[INFO_TURNS_LEFT] = rules->max_turns + 1;
        info[INFO_HERDS_DOUBLE_IN] = doubling ? doubling + 1 : 0;
    }
    memcpy(view->info, info, (size_t)view->info_count * sizeof *info);
}

void hunt_show(const void *state, struct view *view)
{
    const struct hunt *hunt = state;
    view_begin(view, hunt->width, hunt->height, hunt->rules.players, info_count(&hunt->rules));
    view->turn = hunt->turn;
    show_info(hunt, view);
    for (int seat = 0; seat < view->seat_count; seat++)
        view->seats[seat].score = hunt->scores[hunt_side_of(seat)];
    show_rocks(hunt, view);
    for (size_t i = 0; i < hunt->count; i++)
        show_creature(&hunt->creatures[i], view);
    for (size_t i = 0; i < hunt->event_count; i++)
        view_add_event(view, hunt->events[i]);

    if (hunt->ending != HUNT_PLAYING) {
        show_result(hunt, view);
        return;
    }
    const struct creature *predator = hunt_prompted(hunt);
    view->prompt =
        (struct prompt){predator->id, predator->seat, hunt_open_ways(hunt, predator->at)};
}

bool hunt_shows_rivals(const struct view *view)
{
    return view_info(view, INFO_RIVALS) != 0;
}

bool hunt_shows_rocks(const struct view *view)
{
    return view->entity_count > 0 && view->entities[0].kind == HUNT_ROCK;
}

bool hunt_shows_skittish_prey(const struct view *view)
{
    return view_info(view, INFO_SKITTISH) != 0;
}

static bool has_hunt_rules(const struct view *view)
{
    bool ok = is_within(view->seat_count, HUNT_SIDES, HUNT_PLAYERS_MAX) &&
              is_within(view_info(view, INFO_SKITTISH), 0, HUNT_PERCENT);
    for (int i = INFO_PREY_BREED; i <= INFO_STARVE; i++)
        ok = ok && is_within(view_info(view, i), 1, HUNT_PERIOD_MAX);
    if (hunt_shows_rivals(view))
        ok = ok && is_within(view_info(view, INFO_MAX_TURNS), 1, HUNT_PERIOD_MAX) &&
             is_within(view_info(view, INFO_BUG_POINTS), 0, HUNT_BUG_POINTS_MAX);
    return ok;
}

static struct hunt_rules rules_of(const struct view *view)
{
    bool rivals = hunt_shows_rivals(view);
    return (struct hunt_rules){
        .prey_breed = (uint16_t)view_info(view, INFO_PREY_BREED),
        .predator_breed = (uint16_t)view_info(view, INFO_PREDATOR_BREED),
        .starve = (uint16_t)view_info(view, INFO_STARVE),
        .skittish = (uint8_t)view_info(view, INFO_SKITTISH),
        .players = (uint8_t)view->seat_count,
        .rivals = rivals,
        .bug_points = (uint8_t)(rivals ? view_info(view, INFO_BUG_POINTS) : 0),
        .max_turns = (uint16_t)(rivals ? view_info(view, INFO_MAX_TURNS) : 0),
    };
}

static bool has_hunt_shape(const struct view *view)
{
    bool ok = is_within(view->width, 1, HUNT_SIDE_MAX) &&
              is_within(view->height, 1, HUNT_SIDE_MAX) &&
              is_within(view->turn, 1, HUNT_COUNT_MAX) && has_hunt_rules(view) &&
              view->entity_count <= (size_t)view->width * (size_t)view->height;
    for (int seat = 0; ok && seat < HUNT_SIDES; seat++)
        ok = is_within(view->seats[seat].score, 0, HUNT_COUNT_MAX);
    for (size_t i = 0; ok && i < view->event_count; i++) {
        const struct event *event = &view->events[i];
        ok = event->type < HUNT_EVENTS && is_within(event->subject, 0, HUNT_KINDS - 1) &&
             is_within(event->object, 0, HUNT_KINDS - 1) &&
             cell_inside(event->at, view->width, view->height);
    }
    return ok;
}

static bool restore_entity(struct hunt *hunt, const struct entity *entity, struct failure *why)
{
    bool is_predator = hunt_is_predator(entity->kind);
    int64_t age = hunt->turn - entity->fields[FIELD_AGE];
    int64_t hunger = is_predator ? hunt->turn - entity->fields[FIELD_HUNGER] : 0;
    if (!is_within(age, 0, HUNT_COUNT_MAX) || !is_within(hunger, -1, HUNT_PERIOD_MAX))
        return failure_set(why, "a creature has an impossible age or hunger");
    struct creature creature = {
        .id = entity->id,
        .age = (uint32_t)age,
        .at = entity->at,
        .hunger = (uint16_t)(hunger > 0 ? hunger : 0),
        .kind = entity->kind,
        .seat = entity->seat,
        .fed = hunger < 0,
    };
    return hunt_restore(hunt, creature, why);
}

static bool restore_entities(struct hunt *hunt, const struct view *view, struct failure *why)
{
    struct cell previous = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        ok = entity->kind == HUNT_ROCK ? hunt_restore_rock(hunt, entity->at, &previous, why)
                                       : restore_entity(hunt, entity, why);
    }
    return ok;
}

static bool restore_progress(struct hunt *hunt, const struct view *view, struct failure *why)
{
    enum outcome outcome = view->result.outcome;
    if (hunt->rules.rivals && (outcome == OUTCOME_WON || outcome == OUTCOME_DRAW)) {
        hunt->ending = hunt_find_ending(hunt);
        if (hunt->ending == HUNT_PLAYING)
            hunt->ending = hunt->turn == hunt->rules.max_turns ? HUNT_LAST_TURN : HUNT_HEMMED_IN;
    } else if (outcome == OUTCOME_WON) {
        hunt->ending = HUNT_NO_PREY;
    } else if (outcome == OUTCOME_LOST) {
        enum hunt_ending ending = hunt_find_ending(hunt);
        bool fits = ending != HUNT_PLAYING && ending != HUNT_NO_PREY;
        hunt->ending = fits ? ending : HUNT_HEMMED_IN;
    } else if (outcome == OUTCOME_STOPPED && view->prompt.id == 0) {
        hunt_begin(hunt); /* Stopping the match removed the prompt, so the turn starts again. */
    } else {
        const struct entity *asked = view_find(view, view->prompt.id);
        if (!asked || asked->kind == HUNT_ROCK || view->prompt.seat != asked->seat ||
            view->prompt.legal != hunt_open_ways(hunt, asked->at))
            return failure_set(why, "the prompt does not fit the board");
        hunt->prompted = (size_t)(asked - view->entities) - hunt->rocks;
    }
    return hunt_check(hunt, why);
}

struct hunt *hunt_from_view(const struct view *view, uint64_t seed, struct failure *why)
{
    if (!has_hunt_shape(view)) {
        failure_set(why, "the size, turn, seats, options or events are not those of Hunt");
        return NULL;
    }
    struct hunt *hunt = hunt_new(view->width, view->height, rules_of(view), view->entity_count);
    hunt->rng = rng_seeded(seed);
    hunt->turn = (uint32_t)view->turn;
    for (int seat = 0; seat < HUNT_SIDES; seat++)
        hunt->scores[seat] = (uint32_t)view->seats[seat].score;
    for (size_t i = 0; i < view->event_count; i++)
        hunt_add_event(hunt, view->events[i]);

    if (restore_entities(hunt, view, why) && restore_progress(hunt, view, why))
        return hunt;
    hunt_free(hunt);
    return NULL;
}
