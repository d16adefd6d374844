#include "picture.h"

#include <stdlib.h>

struct hunt *try_start(const char *picture, const char *settings, uint64_t seed,
                       struct failure *why)
{
    struct settings list = {0};
    char *words = memory_copy_text(settings);
    for (char *rest = NULL, *word = strtok_r(words, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        assert_true(settings_put_argument(&list, word, why));
    if (picture)
        assert_true(settings_put(&list, "map", picture, why));

    struct options options;
    struct hunt *hunt = NULL;
    if (options_parse(hunt_game.options, &list, &options, why)) {
        hunt = hunt_game.create(&options, seed, HOST_ROOM, why);
        options_free(&options);
    }
    settings_free(&list);
    free(words);
    return hunt;
}

struct hunt *start(const char *picture, const char *settings, uint64_t seed)
{
    struct failure why;
    struct hunt *hunt = try_start(picture, settings, seed, &why);
    if (!hunt)
        fail_msg("%s", why.text);
    return hunt;
}

void assert_no_start(const char *picture, const char *settings, const char *message)
{
    struct failure why;
    assert_null(try_start(picture, settings, 0, &why));
    assert_contains(why.text, message);
}

struct view *look(const struct hunt *hunt)
{
    static struct view view;
    hunt_game.show(hunt, &view);
    return &view;
}

static void step(struct hunt *hunt, int seat, enum direction way)
{
    struct failure why;
    if (!hunt_game.apply(hunt, &(struct intent){seat, ACTION_MOVE, way}, &why))
        fail_msg("%s was refused: %s", direction_name(way), why.text);
}

void play(struct hunt *hunt, const char *steps)
{
    static const char letters[] = "urdl";
    for (; *steps; steps++)
        step(hunt, look(hunt)->prompt.seat, (enum direction)(strchr(letters, *steps) - letters));
}

void play_bot(struct hunt *hunt, const char *strategy)
{
    const struct view *view = look(hunt);
    int seat = view->prompt.seat;
    step(hunt, seat, strategy_decide(game_find_strategy(&hunt_game, strategy, NULL), view, seat));
}

int64_t shown(const struct hunt *hunt, uint32_t id, const char *field)
{
    const struct view *view = look(hunt);
    const struct entity *entity = view_find(view, id);
    int index = schema_entity_field(hunt_game.schema, field);
    assert_non_null(entity);
    return field_value(&hunt_game.schema->entity_fields[index], entity->fields[index], view->turn);
}

void assert_board(const struct hunt *hunt, const char *picture)
{
    const struct view *view = look(hunt);
    struct bytes drawn = {0};
    for (int y = 0; y < view->height; y++) {
        for (int x = 0; x <= view->width; x++)
            bytes_append(&drawn, x < view->width ? "." : "\n", 1);
    }
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        drawn.data[cell_index(entity->at, view->width + 1)] = (uint8_t) "SCbaw#"[entity->kind];
    }
    assert_string_equal(bytes_text(&drawn), picture);
    bytes_free(&drawn);
}

void assert_result(const struct hunt *hunt, enum outcome outcome, const char *reason)
{
    const struct view *view = look(hunt);
    assert_int_equal(view->result.outcome, outcome);
    assert_string_equal(view->result.reason, reason);
    assert_int_equal(view->result.winner, SEAT_NONE);
    assert_int_equal(view->prompt.id, 0);
}
