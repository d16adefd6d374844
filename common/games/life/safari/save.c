/* A safari's save is its world's, followed by the players and what else its view shows. */
#include "games/life/safari/safari.h"

enum { SAVE_VERSION = 1 };

static void put_hunter(struct bytes *out, const struct hunter *hunter)
{
    const int64_t numbers[] = {
        hunter->playing, hunter->predator, hunter->heading, safari_turns_pack(&hunter->turns),
        hunter->meals,   hunter->starved,  hunter->returns};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        bytes_put_number(out, numbers[i]);
}

static void read_hunter(struct reader *reader, struct hunter *hunter)
{
    hunter->playing = reader_number(reader, 0, 1);
    hunter->predator = (uint32_t)reader_number(reader, 0, UINT32_MAX);
    hunter->heading = (enum direction)reader_number(reader, DIRECTION_UP, DIRECTION_LEFT);
    hunter->turns = safari_turns_unpack(reader_number(reader, 0, INT32_MAX));
    hunter->meals = reader_number(reader, 0, INT32_MAX);
    hunter->starved = reader_number(reader, 0, INT32_MAX);
    hunter->returns = reader_number(reader, 0, INT32_MAX);
}

void safari_save(const void *state, struct bytes *out)
{
    const struct safari *safari = state;
    const struct world *world = safari_world(safari);
    const struct history *history = &safari->chart.history;
    struct bytes life = {0};
    life_save(safari->life, &life);
    bytes_put_number(out, SAVE_VERSION);
    bytes_put_number(out, (int64_t)life.size);
    bytes_append(out, life.data, life.size);
    bytes_free(&life);

    bytes_put_number(out, safari->life->options[LIFE_PLAYERS]);
    bytes_put_number(out, safari->life->options[LIFE_SECONDS]);
    life_put_result(out, &safari->result);
    bytes_put_number(out, safari->result.winner);
    for (int seat = 0; seat < safari_seat_count(safari); seat++)
        put_hunter(out, &safari->hunters[seat]);
    for (uint32_t i = 0; i < world->count; i++)
        bytes_put_number(out, world->animals[i].posture);
    bytes_put_events(out, safari->events, safari->event_count);
    bytes_put_number(out, (int64_t)history->rows);
    for (size_t i = 0; i < history->rows * SAFARI_COLUMN_COUNT; i++)
        bytes_put_number(out, history->values[i]);
}

static void read_events(struct reader *reader, struct safari *safari)
{
    const struct land *land = &safari_world(safari)->land;
    safari->event_count = reader_count(reader, VIEW_EVENTS_MAX);
    for (size_t i = 0; i < safari->event_count; i++) {
        struct event *event = &safari->events[i];
        event->type = (uint8_t)reader_number(reader, SAFARI_ATE, SAFARI_TOOK_OVER);
        event->subject = (int32_t)reader_number(reader, 0, safari_seat_count(safari) - 1);
        event->object = (int32_t)reader_number(reader, 0, INT32_MAX);
        event->at = reader_cell(reader, land->width, land->height);
    }
}

static void read_safari(struct reader *reader, struct safari *safari)
{
    struct world *world = safari_world(safari);
    int64_t *options = safari->life->options;
    options[LIFE_PLAYERS] = reader_number(reader, 1, SEATS_MAX);
    options[LIFE_SECONDS] = reader_number(reader, 0, life_option_specs[LIFE_SECONDS].max);
    life_read_result(reader, &safari->result);
    int last_winner =
        safari->result.outcome == OUTCOME_WON ? (int)options[LIFE_PLAYERS] - 1 : SEAT_NONE;
    safari->result.winner = (int)reader_number(reader, SEAT_NONE, last_winner);
    for (int seat = 0; seat < safari_seat_count(safari); seat++)
        read_hunter(reader, &safari->hunters[seat]);
    uint8_t last_posture = world->rules.vigilance ? POSTURE_FLEEING : POSTURE_GRAZING;
    for (uint32_t i = 0; i < world->count; i++)
        world->animals[i].posture = (uint8_t)reader_number(reader, POSTURE_GRAZING, last_posture);
    read_events(reader, safari);
    for (size_t left = reader_count(reader, SIZE_MAX); left > 0 && !reader->failed; left--) {
        int64_t *row = view_add_history_row(&safari->chart);
        for (int i = 0; i < SAFARI_COLUMN_COUNT; i++)
            row[i] = reader_number(reader, -1, INT32_MAX);
    }
}

/* It is checked as a view from the network would be, and only then given its steered predators. */
static bool finish_loading(struct safari *safari)
{
    const struct life *life = safari->life;
    if (!safari_check_options(life->options, NULL) || life->lacks_later_columns ||
        life->rows != 1 || life->turn != safari_world(safari)->era || life->edit_count > 0 ||
        life->held[0])
        return false;
    struct view view = {0};
    safari_show(safari, &view);
    bool sound = safari_check_view(&view, NULL);
    view_free(&view);
    for (int seat = 0; sound && seat < safari_seat_count(safari); seat++) {
        if (safari->hunters[seat].predator)
            safari_predator(safari, seat)->steerer = (uint8_t)(seat + 1);
    }
    return sound;
}

void *safari_load(struct slice saved, struct failure *why)
{
    struct reader reader = {saved};
    if (reader_number(&reader, 1, INT32_MAX) > SAVE_VERSION) {
        failure_set(why, "this safari was saved by a newer version of Terrarium");
        return NULL;
    }
    size_t size = reader_count(&reader, SIZE_MAX);
    struct safari *safari = NULL;
    if (!reader.failed && size <= reader.rest.size) {
        struct life *life = life_load((struct slice){reader.rest.data, size}, why);
        if (!life)
            return NULL;
        reader.rest = slice_after(reader.rest, size);
        safari = safari_from_life(life);
        read_safari(&reader, safari);
    }
    if (safari && !reader.failed && reader.rest.size == 0 && finish_loading(safari))
        return safari;
    safari_destroy(safari);
    failure_set(why, "the saved safari is damaged");
    return NULL;
}
