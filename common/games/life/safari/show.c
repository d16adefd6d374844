/* Converts a safari to a view and back. Its plants and animals go by way of Life's own view, so
 * that the same code sorts, checks and rebuilds them. */
#include "base/game_facts.h"
#include "base/number.h"
#include "games/life/safari/safari.h"

/* clang-format off */
const struct schema safari_schema = {
    .game = "life",
    .pace = PACE_TICKS,
    .kinds = {"plant", "animal", "predator"},
    .entity_fields = {
        [SAFARI_VIGILANCE] = {"vigilance", FIELD_HUNDREDTHS, 1U << LIFE_ANIMAL},
        [SAFARI_FLEEING] = {"fleeing", FIELD_FLAG, 1U << LIFE_ANIMAL},
        [SAFARI_HIDDEN] = {"hidden", FIELD_FLAG, 1U << LIFE_ANIMAL},
    },
    .bodies = "hunters",
    .seat_fields = {
        [HUNTER_PLAYING] = {PLAYING_FIELD, FIELD_FLAG},
        [HUNTER_PREDATOR] = {"predator"},
        [HUNTER_HEADING] = {"heading", FIELD_DIRECTION},
        [HUNTER_QUEUED] = {"queued"},
        [HUNTER_ENERGY] = {"energy"},
        [HUNTER_REST] = {"rest"},
        [HUNTER_STARVED] = {"starved"},
        [HUNTER_RETURNS] = {"returns_in", FIELD_UNTIL},
    },
    .info = {
        LIFE_FIRST_OPTIONS_INFO, LIFE_ECOLOGY_INFO, [LIFE_PLAYERS] = {"players"}, {"seconds"},
        [SAFARI_INFO_JUNGLE_X] = {"jungle_x"}, {"jungle_y"}, {"jungle_width"}, {"jungle_height"},
        [SAFARI_INFO_NEXT_ID] = {"next_id"}, {"ends_in", FIELD_UNTIL},
    },
    .events = {"ate", "starved", "took_over"},
    .columns = {{"era"}, {"animals"}, {"predators"}, {"mean_vigilance", FIELD_HUNDREDTHS}},
};
/* clang-format on */

/* Those who have left come last. */
static int place_of(const struct safari *safari, int seat)
{
    const struct hunter *own = &safari->hunters[seat];
    int place = 1;
    for (int i = 0; i < safari_seat_count(safari); i++) {
        const struct hunter *other = &safari->hunters[i];
        place += other->playing && (!own->playing || other->meals > own->meals);
    }
    return place;
}

static void show_hunter(const struct safari *safari, int seat, struct view_seat *shown)
{
    const struct hunter *hunter = &safari->hunters[seat];
    const struct animal *predator = safari_predator(safari, seat);
    shown->score = hunter->meals;
    shown->place = safari->result.outcome == OUTCOME_NONE ? 0 : place_of(safari, seat);
    shown->fields[HUNTER_PLAYING] = hunter->playing;
    shown->fields[HUNTER_PREDATOR] = hunter->predator;
    shown->fields[HUNTER_HEADING] = hunter->heading;
    shown->fields[HUNTER_QUEUED] = safari_turns_pack(&hunter->turns);
    shown->fields[HUNTER_STARVED] = hunter->starved;
    shown->fields[HUNTER_RETURNS] = hunter->returns;
    if (!predator)
        return;
    shown->fields[HUNTER_ENERGY] = predator->energy;
    shown->fields[HUNTER_REST] = predator->rest;
    *view_resize_body(shown, 1) = predator->at;
}

/* Replaces the fields of Life's view with the few that a safari shows. */
static void thin_out_entities(const struct world *world, struct view *view)
{
    const struct animal *animal = world->animals; /* Both lists are in order of id. */
    for (size_t i = 0; i < view->entity_count; i++) {
        struct entity *entity = &view->entities[i];
        int64_t vigilance = entity->fields[ANIMAL_VIGILANCE];
        memset(entity->fields, 0, sizeof entity->fields);
        if (entity->kind == LIFE_ANIMAL) {
            entity->fields[SAFARI_VIGILANCE] = vigilance;
            entity->fields[SAFARI_FLEEING] = animal++->posture == POSTURE_FLEEING;
            entity->fields[SAFARI_HIDDEN] = world_hides(world, entity->at);
        }
    }
}

void safari_show(const void *state, struct view *view)
{
    const struct safari *safari = state;
    const struct life *life = safari->life;
    const struct land *land = &safari_world(safari)->land;
    view_begin(view, land->width, land->height, safari_seat_count(safari), SAFARI_INFO_COUNT);
    view->turn = life->turn;
    view->result = safari->result;
    view->history.values = safari->chart.history.values;
    view->history.rows = safari->chart.history.rows;
    view->history.columns = SAFARI_COLUMN_COUNT;

    memcpy(view->info, life->options, sizeof life->options);
    view->info[SAFARI_INFO_JUNGLE_X] = land->jungle_corner.x;
    view->info[SAFARI_INFO_JUNGLE_Y] = land->jungle_corner.y;
    view->info[SAFARI_INFO_JUNGLE_WIDTH] = land->jungle_size.x;
    view->info[SAFARI_INFO_JUNGLE_HEIGHT] = land->jungle_size.y;
    view->info[SAFARI_INFO_NEXT_ID] = life->registry.next_id;
    view->info[SAFARI_INFO_ENDS] = safari_last_era(life->options);
    for (int seat = 0; seat < view->seat_count; seat++)
        show_hunter(safari, seat, &view->seats[seat]);
    for (size_t i = 0; i < safari->event_count; i++)
        view_add_event(view, safari->events[i]);
    life_show_entities(life, view);
    thin_out_entities(safari_world(safari), view);
}

/* Makes Life's view of the same world. What a safari's view hides is made up: every animal is
 * newborn, with random genes. The options must have been checked. */
static void imagine_world(const struct view *view, struct rng rng, struct view *full)
{
    int64_t cap = view->info[LIFE_MAX_ENERGY];
    view_begin(full, view->width, view->height, 1, LIFE_INFO_COUNT);
    full->turn = life_world_info(full, 0)[WORLD_ERA] = view->turn;
    full->result = view->result;
    life_show_options(view->info, full);
    full->info[LIFE_INFO_NEXT_ID] = view->info[SAFARI_INFO_NEXT_ID];
    full->history.early_columns = STATISTIC_COUNT;
    full->history.columns = LIFE_FIRST_LATER_COLUMN + LATER_STATISTIC_COUNT;
    memset(view_add_history_row(full), 0, (size_t)full->history.columns * sizeof(int64_t));
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        int64_t *fields = view_add_entity(full, entity->id, entity->kind, entity->at)->fields;
        if (entity->kind == LIFE_PLANT)
            continue;
        fields[ANIMAL_ENERGY] = MIN_OF(view->info[LIFE_START_ENERGY], cap ? cap : LIFE_ENERGY_MAX);
        fields[ANIMAL_HEADING] = rng_below(&rng, HEADING_COUNT);
        fields[ANIMAL_GENOME] = genome_to_field(genome_random(&rng));
        fields[ANIMAL_VIGILANCE] = entity->fields[SAFARI_VIGILANCE];
    }
}

static bool hunter_is_sound(const struct view *view, int seat)
{
    const struct view_seat *hunter = &view->seats[seat];
    const int64_t *fields = hunter->fields;
    int64_t id = fields[HUNTER_PREDATOR];
    if (!is_within(hunter->score, 0, view->turn) ||
        !is_within(fields[HUNTER_STARVED], 0, view->turn) ||
        !is_within(fields[HUNTER_HEADING], DIRECTION_UP, DIRECTION_LEFT) ||
        !is_within(id, 0, UINT32_MAX) || hunter->length != (id != 0))
        return false;
    if (id == 0)
        return true;
    for (int other = 0; other < seat; other++) {
        if (view->seats[other].fields[HUNTER_PREDATOR] == id)
            return false;
    }
    const struct entity *predator = view_find(view, (uint32_t)id);
    return predator && predator->kind == LIFE_PREDATOR && fields[HUNTER_PLAYING] &&
           cell_equal(predator->at, hunter->body[0]) &&
           is_within(fields[HUNTER_ENERGY], 1, LIFE_ENERGY_MAX) &&
           is_within(fields[HUNTER_REST], 0, life_option_specs[LIFE_PREDATOR_REST].max);
}

bool safari_check_view(const struct view *view, struct failure *why)
{
    if (view->info_count < SAFARI_INFO_COUNT || view->seat_count != view->info[LIFE_PLAYERS] ||
        view->history.columns != SAFARI_COLUMN_COUNT)
        return failure_set(why, "this is not a safari");
    if (!safari_check_options(view->info, why))
        return false;
    for (size_t i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind > LIFE_PREDATOR)
            return failure_set(why, "the world has an impossible plant or animal");
    }
    struct view full = {0};
    imagine_world(view, rng_seeded(0), &full);
    bool sound = life_check_view(&full, why);
    view_free(&full);
    for (int seat = 0; sound && seat < view->seat_count; seat++)
        sound = hunter_is_sound(view, seat) || failure_set(why, "a hunter is impossible");
    return sound;
}

static void restore_hunter(struct safari *safari, int seat, const struct view_seat *shown)
{
    safari->hunters[seat] = (struct hunter){
        .playing = shown->fields[HUNTER_PLAYING],
        .predator = (uint32_t)shown->fields[HUNTER_PREDATOR],
        .heading = (enum direction)shown->fields[HUNTER_HEADING],
        .turns = safari_turns_unpack(shown->fields[HUNTER_QUEUED]),
        .meals = shown->score,
        .starved = shown->fields[HUNTER_STARVED],
        .returns = shown->fields[HUNTER_RETURNS],
    };
    struct animal *predator = safari_predator(safari, seat);
    if (predator) {
        predator->steerer = (uint8_t)(seat + 1);
        predator->energy = (int32_t)shown->fields[HUNTER_ENERGY];
        predator->rest = (uint8_t)shown->fields[HUNTER_REST];
    }
}

void *safari_from_view(const struct view *view, uint64_t seed)
{
    struct view full = {0};
    imagine_world(view, rng_seeded(seed + 1), &full);
    struct safari *safari = safari_from_life(life_from_view(&full, seed));
    view_free(&full);
    memcpy(safari->life->options, view->info, sizeof safari->life->options);
    safari->result = view->result;
    for (int seat = 0; seat < view->seat_count; seat++)
        restore_hunter(safari, seat, &view->seats[seat]);
    struct animal *animal = safari_world(safari)->animals;
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        if (entity->kind == LIFE_ANIMAL)
            animal++->posture = entity->fields[SAFARI_FLEEING] ? POSTURE_FLEEING : POSTURE_GRAZING;
    }
    for (; safari->event_count < view->event_count; safari->event_count++)
        safari->events[safari->event_count] = view->events[safari->event_count];
    safari->chart.history.values = view->history.values;
    safari->chart.history.rows = view->history.rows;
    view_own_history(&safari->chart);
    return safari;
}
