#include "tui/scene.h"

#include <assert.h>

void scene_command(const struct scene *scene, int seat, const char *name, int64_t value)
{
    assert(!scene_is_replay(scene));
    struct message message = {MESSAGE_COMMAND, .command = {.value = value, .seat = seat}};
    text_copy(message.command.name, sizeof message.command.name, name);
    scene->send(scene, &message);
}

int64_t scene_info(const struct scene *scene, const char *name)
{
    const struct view *view = &scene->mirror->view;
    int index = schema_info(scene_schema(scene), name);
    if (index < 0 || index >= view->info_count)
        return 0;
    return field_value(&scene_schema(scene)->info[index], view->info[index], view->turn);
}

int scene_coordinate(const struct scene *scene, const char *name)
{
    int64_t value = scene_info(scene, name);
    return (int)CLAMP(value, 0, VIEW_SIDE_MAX);
}

int64_t scene_seat_value(const struct scene *scene, int seat, const char *name)
{
    const struct schema *schema = scene_schema(scene);
    const struct view *view = &scene->mirror->view;
    int index = schema_seat_field(schema, name);
    if (index < 0 || seat < 0 || seat >= view->seat_count)
        return 0;
    return field_value(&schema->seat_fields[index], view->seats[seat].fields[index], view->turn);
}

int64_t scene_entity_value(const struct scene *scene, const struct entity *entity, const char *name)
{
    int index = schema_entity_field(scene_schema(scene), name);
    if (index < 0)
        return 0;
    return field_value(&scene_schema(scene)->entity_fields[index], entity->fields[index],
                       scene->mirror->view.turn);
}

void scene_update_lineup(struct scene *scene)
{
    const struct mirror *mirror = scene->mirror;
    bool is_fixed = scene->has_lineup && mirror->has_view && view_is_over(&mirror->view);
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *holder = &mirror->room.players[seat];
        struct player *player = &scene->lineup[seat];
        if (holder->name[0] && (!is_fixed || strcmp(holder->name, player->name) == 0)) {
            *player = *holder;
        } else {
            player->connected = false;
            player->stand_in |= !is_fixed && holder->stand_in;
        }
    }
    scene->has_lineup = true;
}

const struct player *scene_player(const struct scene *scene, int seat)
{
    static const struct player nobody;
    const struct room_state *room = &scene->mirror->room;
    if (seat < 0 || seat >= room->seat_count)
        return &nobody;
    bool from_lineup = !scene_is_replay(scene) && room->phase == PHASE_OVER;
    return from_lineup ? &scene->lineup[seat] : &room->players[seat];
}

void scene_player_label(const struct scene *scene, int seat, char label[PLAYER_LABEL_SIZE])
{
    const struct player *player = scene_player(scene, seat);
    bool is_over = scene->mirror->room.phase == PHASE_OVER;
    const char *note = player->bot ? " (bot)" : "";
    if (!player->name[0] && player->stand_in)
        note = "(a bot)";
    else if (!player->name[0])
        note = is_over ? "(left)" : "(empty)";
    else if (!scene_is_replay(scene) && player->stand_in && !is_over)
        note = " (bot for now)";
    else if (!scene_is_replay(scene) && !player->connected && !player->bot)
        note = is_over ? " (left)" : " (away)";
    text_format(label, PLAYER_LABEL_SIZE, "%s%s", player->name, note);
}

/* Returns the lowest seat of a set, or SEAT_NONE if the set is empty. */
static int first_seat(unsigned seats)
{
    return seats ? __builtin_ctz(seats) : SEAT_NONE;
}

int scene_seat_of_key(const struct scene *scene, const struct input *input)
{
    unsigned seats = scene->mirror->seats;
    if (scene_shares_keyboard(scene) && !input_is_other_hand(input))
        seats &= ~(1U << first_seat(seats));
    return first_seat(seats);
}

const char *scene_seat_keys(const struct scene *scene, int seat)
{
    bool first_of_two = scene_shares_keyboard(scene) && seat == first_seat(scene->mirror->seats);
    return control_direction_keys(first_of_two ? CONTROL_OTHER_UP : CONTROL_UP);
}

struct area scene_draw_panel(const struct scene *scene, struct size inside, struct colour colour,
                             const char *title)
{
    if (scene->panel_clears_area)
        draw_fill(scene->panel_area, style_of(ROLE_TEXT), " ");
    return draw_panel(scene->panel_area, inside, style_coloured(colour), title);
}
