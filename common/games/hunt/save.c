/* A saved Hunt is a run of zigzag varints, in this order. board.h numbers the kinds and endings.
 *
 *   The format's version, the width and height, and prey_breed, predator_breed and starve.
 * + skittish in percent, players, and rivals, which if it is on adds max_turns and bug_points.
 * + The number of rocks, and the x and y of each, in reading order.
 *   The RNG's state, the turn, the ending, and the prompted creature's index in the list below.
 *   The scores of the snakes and of the scorpions.
 *   The number of creatures, and for each, oldest first: id, kind, x, y, age, hunger, whether it
 *   has fed this turn, and with more than two players its seat. Then the highest id used so far.
 *   The number of the latest move's events, and for each: type, subject, object, x and y.
 *
 * Version 2 added the lines marked +. A match that needs none of them is still written as version
 * 1, so that Terrarium 1.0 can verify a replay that starts from it. */
#include "games/hunt/save.h"

#include <inttypes.h>

#include "games/hunt/rules.h"

enum { PLAIN_VERSION = 1, SAVE_VERSION = 2 };

static uint32_t read_counter(struct reader *in, int64_t min)
{
    return (uint32_t)reader_number(in, min, HUNT_COUNT_MAX);
}

static void put_creature(struct bytes *out, const struct hunt *hunt,
                         const struct creature *creature)
{
    bytes_put_number(out, creature->id);
    bytes_put_number(out, creature->kind);
    bytes_put_cell(out, creature->at);
    bytes_put_number(out, creature->age);
    bytes_put_number(out, creature->hunger);
    bytes_put_number(out, creature->fed);
    if (hunt->rules.players > HUNT_SIDES)
        bytes_put_number(out, creature->seat);
}

static struct creature read_creature(struct reader *in, const struct hunt *hunt)
{
    struct creature creature;
    creature.id = read_counter(in, 1);
    creature.kind = (uint8_t)reader_number(in, 0, HUNT_KINDS - 1);
    creature.at = reader_cell(in, hunt->width, hunt->height);
    creature.age = read_counter(in, 0);
    creature.hunger = (uint16_t)reader_number(in, 0, HUNT_PERIOD_MAX);
    creature.fed = reader_number(in, 0, 1);
    if (hunt->rules.players > HUNT_SIDES)
        creature.seat = (int8_t)reader_number(in, SEAT_NONE, HUNT_PLAYERS_MAX - 1);
    else
        creature.seat = (int8_t)(hunt_is_predator(creature.kind) ? creature.kind : SEAT_NONE);
    return creature;
}

static struct event read_event(struct reader *in, const struct hunt *hunt)
{
    struct event event;
    event.type = (uint8_t)reader_number(in, 0, HUNT_EVENTS - 1);
    event.subject = (int32_t)reader_number(in, 0, HUNT_KINDS - 1);
    event.object = (int32_t)reader_number(in, 0, HUNT_KINDS - 1);
    event.at = reader_cell(in, hunt->width, hunt->height);
    return event;
}

static void put_optional_rules(struct bytes *out, const struct hunt_rules *rules)
{
    bytes_put_number(out, rules->skittish);
    bytes_put_number(out, rules->players);
    bytes_put_number(out, rules->rivals);
    if (rules->rivals) {
        bytes_put_number(out, rules->max_turns);
        bytes_put_number(out, rules->bug_points);
    }
}

static void read_optional_rules(struct reader *in, struct hunt_rules *rules)
{
    rules->skittish = (uint8_t)reader_number(in, 0, HUNT_PERCENT);
    rules->players = (uint8_t)reader_number(in, HUNT_SIDES, HUNT_PLAYERS_MAX);
    rules->rivals = reader_number(in, 0, 1);
    if (rules->rivals) {
        rules->max_turns = (uint16_t)reader_number(in, 1, HUNT_PERIOD_MAX);
        rules->bug_points = (uint8_t)reader_number(in, 0, HUNT_BUG_POINTS_MAX);
    }
}

static void put_rocks(struct bytes *out, const struct hunt *hunt)
{
    bytes_put_number(out, hunt->rocks);
    for (int i = 0; i < hunt->width * hunt->height; i++) {
        struct cell cell = cell_from_index(i, hunt->width);
        if (hunt_at(hunt, cell) == HUNT_ROCK)
            bytes_put_cell(out, cell);
    }
}

static bool read_rocks(struct reader *in, struct hunt *hunt, struct failure *why)
{
    struct cell previous = {0};
    for (size_t left = reader_count(in, (size_t)hunt->width * (size_t)hunt->height); left; left--) {
        struct cell cell = reader_cell(in, hunt->width, hunt->height);
        if (!in->failed && !hunt_restore_rock(hunt, cell, &previous, why))
            return false;
    }
    return true;
}

void hunt_save(const void *state, struct bytes *out)
{
    const struct hunt *hunt = state;
    const struct hunt_rules *rules = &hunt->rules;
    bool is_plain =
        !rules->skittish && rules->players == HUNT_SIDES && !rules->rivals && !hunt->rocks;
    bytes_put_number(out, is_plain ? PLAIN_VERSION : SAVE_VERSION);
    bytes_put_number(out, hunt->width);
    bytes_put_number(out, hunt->height);
    bytes_put_number(out, rules->prey_breed);
    bytes_put_number(out, rules->predator_breed);
    bytes_put_number(out, rules->starve);
    if (!is_plain) {
        put_optional_rules(out, rules);
        put_rocks(out, hunt);
    }

    bytes_put_number(out, (int64_t)hunt->rng.state);
    bytes_put_number(out, hunt->turn);
    bytes_put_number(out, hunt->ending);
    bytes_put_number(out, hunt->ending == HUNT_PLAYING ? (int64_t)hunt->prompted : 0);
    for (int seat = 0; seat < HUNT_SIDES; seat++)
        bytes_put_number(out, hunt->scores[seat]);

    bytes_put_number(out, (int64_t)hunt->count);
    for (size_t i = 0; i < hunt->count; i++)
        put_creature(out, hunt, &hunt->creatures[i]);
    bytes_put_number(out, hunt->last_id);

    bytes_put_events(out, hunt->events, hunt->event_count);
}

static struct hunt *read_board(struct reader *in, bool is_plain)
{
    int width = (int)reader_number(in, 1, HUNT_SIDE_MAX);
    int height = (int)reader_number(in, 1, HUNT_SIDE_MAX);
    struct hunt_rules rules = {.players = HUNT_SIDES};
    rules.prey_breed = (uint16_t)reader_number(in, 1, HUNT_PERIOD_MAX);
    rules.predator_breed = (uint16_t)reader_number(in, 1, HUNT_PERIOD_MAX);
    rules.starve = (uint16_t)reader_number(in, 1, HUNT_PERIOD_MAX);
    if (!is_plain)
        read_optional_rules(in, &rules);
    return hunt_new(width, height, rules, 0);
}

static bool read_match(struct reader *in, struct hunt *hunt, struct failure *why)
{
    hunt->rng.state = (uint64_t)reader_number(in, INT64_MIN, INT64_MAX);
    hunt->turn = read_counter(in, 1);
    hunt->ending = (enum hunt_ending)reader_number(in, HUNT_PLAYING, HUNT_LAST_TURN);
    hunt->prompted = read_counter(in, 0);
    for (int seat = 0; seat < HUNT_SIDES; seat++)
        hunt->scores[seat] = read_counter(in, 0);

    for (size_t left = reader_count(in, (size_t)hunt->width * (size_t)hunt->height); left; left--) {
        struct creature creature = read_creature(in, hunt);
        if (!in->failed && !hunt_restore(hunt, creature, why))
            return false;
    }
    hunt->last_id = read_counter(in, hunt->last_id);

    for (size_t left = reader_count(in, VIEW_EVENTS_MAX); left; left--)
        hunt_add_event(hunt, read_event(in, hunt));

    if (in->failed)
        return failure_set(why, "it is cut short, or a number in it is out of range");
    if (in->rest.size > 0)
        return failure_set(why, "it goes on past its end");
    return hunt_check(hunt, why);
}

void *hunt_load(struct slice saved, struct failure *why)
{
    struct reader in = {saved};
    int64_t version = reader_number(&in, PLAIN_VERSION, INT32_MAX);
    if (version > SAVE_VERSION) {
        failure_set(why,
                    "the saved Hunt is in format %" PRId64
                    " but this Terrarium reads only up to %d; "
                    "use a newer one",
                    version, SAVE_VERSION);
        return NULL;
    }
    struct hunt *hunt = read_board(&in, version == PLAIN_VERSION);
    if ((version == PLAIN_VERSION || read_rocks(&in, hunt, why)) && read_match(&in, hunt, why))
        return hunt;
    failure_prefix(why, "the saved Hunt is damaged: ");
    hunt_free(hunt);
    return NULL;
}
