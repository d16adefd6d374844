/* A save is the match's view, then what a view hides: each world's RNG and the order of its bare
 * cells. So a save is checked and rebuilt by the same code as a view from the network. */
#include "base/text.h"
#include "games/life/state.h"

/* Raise it when this file, layout.h or the order of the options changes. */
enum { SAVE_VERSION = 2 };

/* Version 1 had no ecology: less info, fewer kinds and fields, and no later columns. */
static size_t fields_saved(int kind, int64_t version)
{
    if (kind == LIFE_PLANT)
        return 0;
    return version == 1 ? ANIMAL_VIGILANCE : ANIMAL_FIELD_COUNT;
}

static void put_numbers(struct bytes *out, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes_put_number(out, numbers[i]);
}

static void read_numbers(struct reader *reader, int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = reader_number(reader, -VIEW_VALUE_MAX, VIEW_VALUE_MAX);
}

void life_put_result(struct bytes *out, const struct result *result)
{
    bytes_put_number(out, result->outcome);
    bytes_put_number(out, (int64_t)strlen(result->reason));
    bytes_append(out, result->reason, strlen(result->reason));
}

void life_read_result(struct reader *reader, struct result *result)
{
    result->outcome = (enum outcome)reader_number(reader, OUTCOME_NONE, OUTCOME_STOPPED);
    size_t length = reader_count(reader, result->outcome == OUTCOME_NONE ? 0 : REASON_SIZE - 1);
    reader->failed = reader->failed || length > reader->rest.size;
    if (reader->failed)
        return;
    text_clean(result->reason, REASON_SIZE, (struct slice){reader->rest.data, length});
    reader->rest = slice_after(reader->rest, length);
}

static void put_view(struct bytes *out, const struct view *view)
{
    bytes_put_cell(out, cell_at(view->width, view->height));
    bytes_put_number(out, view->turn);
    life_put_result(out, &view->result);
    put_numbers(out, view->info, LIFE_INFO_COUNT);
    bytes_put_number(out, (int64_t)view->entity_count);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        bytes_put_number(out, entity->id);
        bytes_put_number(out, entity->kind);
        bytes_put_cell(out, entity->at);
        put_numbers(out, entity->fields, fields_saved(entity->kind, SAVE_VERSION));
    }
    bytes_put_number(out, view->history.early_columns);
    bytes_put_number(out, view->history.columns);
    bytes_put_number(out, (int64_t)view->history.rows);
    put_numbers(out, view->history.values, view->history.rows * (size_t)view->history.columns);
}

static void read_view(struct reader *reader, int64_t version, struct view *view)
{
    struct cell size = reader_cell(reader, VIEW_SIDE_MAX + 1, VIEW_SIDE_MAX + 1);
    view_begin(view, size.x, size.y, 1, version == 1 ? LIFE_INFO_ECOLOGY : LIFE_INFO_COUNT);
    view->turn = reader_number(reader, 0, VIEW_VALUE_MAX);
    life_read_result(reader, &view->result);
    read_numbers(reader, view->info, (size_t)view->info_count);
    for (size_t left = reader_count(reader, SIZE_MAX); left > 0 && !reader->failed; left--) {
        uint32_t id = (uint32_t)reader_number(reader, 1, UINT32_MAX);
        int kind = (int)reader_number(reader, LIFE_PLANT, LIFE_OPTION_CHANGE);
        struct entity *entity =
            view_add_entity(view, id, kind, reader_cell(reader, size.x, size.y));
        read_numbers(reader, entity->fields, fields_saved(kind, version));
    }
    if (version > 1)
        view->history.early_columns = (int)reader_number(reader, 0, SCHEMA_FIRST_COLUMNS);
    view->history.columns = (int)reader_number(reader, 1, SCHEMA_COLUMNS_MAX);
    for (size_t left = reader_count(reader, SIZE_MAX); left > 0 && !reader->failed; left--)
        read_numbers(reader, view_add_history_row(view), (size_t)view->history.columns);
}

static void put_hidden(struct bytes *out, const struct world *world)
{
    bytes_put_number(out, (int64_t)world->rng.state);
    for (int i = 0; i < ZONE_COUNT; i++) {
        const struct zone *zone = &world->land.zones[i];
        for (uint32_t j = 0; j < zone->bare_count; j++)
            bytes_put_cell(out, zone->bare[j]);
    }
}

/* The view has determined which cells are bare. Each must be listed exactly once, in any order. */
static void read_hidden(struct reader *reader, struct world *world)
{
    world->rng.state = (uint64_t)reader_number(reader, INT64_MIN, INT64_MAX);
    struct land *land = &world->land;
    for (enum zone_name name = 0; name < ZONE_COUNT; name++) {
        struct zone *zone = &land->zones[name];
        for (uint32_t i = 0; i < zone->bare_count && !reader->failed; i++) {
            struct cell at = zone->bare[i] = reader_cell(reader, land->width, land->height);
            if (*land_cell(land, at) != LAND_BARE || land_zone(land, at) != name)
                reader->failed = true;
            *land_cell(land, at) = land->first_footprint; /* It is stale once an era begins. */
        }
    }
}

void life_save(const void *state, struct bytes *out)
{
    const struct life *life = state;
    bytes_put_number(out, SAVE_VERSION);
    bytes_put_number(out, life->host);
    struct view view = {0};
    life_show(life, &view);
    put_view(out, &view);
    view_free(&view);
    for (int i = 0; i < life->world_count; i++)
        put_hidden(out, &life->worlds[i]);
}

void *life_load(struct slice saved, struct failure *why)
{
    struct reader reader = {saved};
    int64_t version = reader_number(&reader, 1, INT32_MAX);
    if (version > SAVE_VERSION) {
        failure_set(why, "this world was saved by a newer version of Terrarium");
        return NULL;
    }
    /* Only rooms load, and a simulator's world would bring the simulator's limits into one. */
    reader_number(&reader, HOST_ROOM, HOST_ROOM);
    struct view view = {0};
    read_view(&reader, version, &view);

    /* Every cell takes room in a save, so a few bytes cannot ask for a huge map. */
    bool plausible = !reader.failed && (size_t)view.width * (size_t)view.height <= saved.size;
    struct life *life = NULL;
    if (plausible && life_check_view(&view, NULL))
        life = life_from_view(&view, 0);
    view_free(&view);
    for (int i = 0; life && i < life->world_count; i++)
        read_hidden(&reader, &life->worlds[i]);
    if (life && !reader.failed && reader.rest.size == 0)
        return life;
    life_destroy(life);
    failure_set(why, "the saved world is damaged");
    return NULL;
}
