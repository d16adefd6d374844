/* What lies between a painter and the screens that show it. */
#include <inttypes.h>
#include <stdlib.h>

#include "tui/painter.h"
#include "tui/session.h"

void scene_send(const struct scene *scene, const struct message *message)
{
    if (scene->session)
        session_send(scene->session, message);
}

void scene_command(const struct scene *scene, int seat, const char *name, int64_t value)
{
    struct message message = {MESSAGE_COMMAND, .command = {.value = value, .seat = seat}};
    text_copy(message.command.name, sizeof message.command.name, name);
    scene_send(scene, &message);
}

void scene_notice(const struct scene *scene, enum role role, const char *format, ...)
{
    char text[FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    chat_notify(scene->session ? session_chat(scene->session) : scene->notices, role, text);
}

int64_t scene_info(const struct scene *scene, const char *name)
{
    const struct schema *schema = &scene->mirror->entered->schema;
    const struct view *view = &scene->mirror->view;
    int index = schema_info(schema, name);
    if (index < 0 || index >= view->info_count)
        return 0;
    return field_value(&schema->info[index], view->info[index], view->turn);
}

int64_t scene_seat_value(const struct scene *scene, int seat, const char *name)
{
    const struct schema *schema = &scene->mirror->entered->schema;
    const struct view *view = &scene->mirror->view;
    int index = schema_seat_field(schema, name);
    if (index < 0 || seat < 0 || seat >= view->seat_count)
        return 0;
    return field_value(&schema->seat_fields[index], view->seats[seat].fields[index], view->turn);
}

int64_t scene_entity_value(const struct scene *scene, const struct entity *entity, const char *name)
{
    const struct schema *schema = &scene->mirror->entered->schema;
    int index = schema_entity_field(schema, name);
    if (index < 0)
        return 0;
    return field_value(&schema->entity_fields[index], entity->fields[index],
                       scene->mirror->view.turn);
}

void scene_update_cast(struct scene *scene)
{
    const struct mirror *mirror = scene->mirror;
    bool is_fixed = scene->has_cast && mirror->has_view && view_is_over(&mirror->view);
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *holder = &mirror->room.players[seat];
        struct player *cast = &scene->cast[seat];
        if (holder->name[0] && (!is_fixed || strcmp(holder->name, cast->name) == 0)) {
            *cast = *holder;
        } else {
            cast->connected = false;
            cast->stand_in |= !is_fixed && holder->stand_in;
        }
    }
    scene->has_cast = true;
}

const struct player *scene_cast(const struct scene *scene, int seat)
{
    const struct room_state *room = &scene->mirror->room;
    return scene->session && room->phase == PHASE_OVER ? &scene->cast[seat] : &room->players[seat];
}

void scene_player(const struct scene *scene, int seat, char label[PLAYER_LABEL_SIZE])
{
    static const struct player nobody;
    const struct room_state *room = &scene->mirror->room;
    const struct player *player =
        seat >= 0 && seat < room->seat_count ? scene_cast(scene, seat) : &nobody;
    bool is_over = room->phase == PHASE_OVER;
    if (!player->name[0]) {
        const char *absence = is_over ? "(left)" : "(empty)";
        text_copy(label, PLAYER_LABEL_SIZE, player->stand_in ? "(a bot)" : absence);
        return;
    }
    const char *note = player->bot ? " (bot)" : "";
    if (scene->session && player->stand_in && !is_over)
        note = " (bot for now)";
    else if (scene->session && !player->connected && !player->bot)
        note = is_over ? " (left)" : " (away)";
    text_format(label, PLAYER_LABEL_SIZE, "%s%s", player->name, note);
}

/* The seat that this keyboard holds after `seat`, or SEAT_NONE. */
static int next_held(const struct mirror *mirror, int seat)
{
    for (seat++; seat < SEATS_MAX; seat++) {
        if (mirror_holds_seat(mirror, seat))
            return seat;
    }
    return SEAT_NONE;
}

const char *scene_seat_keys(const struct scene *scene, int seat)
{
    if (!mirror_holds_seat(scene->mirror, seat))
        return NULL;
    bool first_of_two =
        seat == next_held(scene->mirror, SEAT_NONE) && next_held(scene->mirror, seat) != SEAT_NONE;
    return control_direction_keys(first_of_two ? CONTROL_OTHER_UP : CONTROL_UP);
}

int scene_seat_of_key(const struct scene *scene, const struct input *input)
{
    int first = next_held(scene->mirror, SEAT_NONE);
    int second = next_held(scene->mirror, first);
    bool other_hand = input->control >= CONTROL_OTHER_UP && input->control <= CONTROL_OTHER_LEFT;
    return other_hand || second == SEAT_NONE ? first : second;
}

void scene_step(struct scene *scene, bool jumped)
{
    if (!scene->mirror->has_view)
        return;
    scene_update_cast(scene);
    if (!scene->state) {
        scene->painter = painter_find(scene->mirror->entered->schema.game, NULL);
        if (!scene->painter)
            return;
        scene->state = memory_new(1, MAX_OF(scene->painter->state_size, 1));
        jumped = true;
    }
    if (scene->painter->step)
        scene->painter->step(scene, jumped);
}

bool scene_is_ready(const struct scene *scene)
{
    return scene->state && scene->mirror->has_view;
}

void scene_draw(struct scene *scene, struct area area)
{
    scene->panel_area = area;
    scene->panel_clears_area = false;
    scene->chat_area = (struct area){0};
    if (scene_is_ready(scene)) {
        scene->painter->draw(scene, area);
    } else if (scene->mirror->has_view) {
        char text[FAILURE_SIZE];
        text_format(text, sizeof text,
                    "This version of Terrarium cannot show the game '%s'. A newer one may.",
                    scene->mirror->entered->schema.game);
        struct area middle = area_centre(area, 46, 3);
        draw_wrapped(&middle, style_of(ROLE_WARNING), text);
    }
}

struct area scene_draw_panel(const struct scene *scene, struct size inside, struct colour colour,
                             const char *title)
{
    if (scene->panel_clears_area)
        draw_fill(scene->panel_area, style_of(ROLE_TEXT), " ");
    return draw_panel(scene->panel_area, inside, style_ink(colour), title);
}

void scene_progress(const struct scene *scene, char *text, size_t size)
{
    text[0] = '\0';
    if (scene_is_ready(scene) && scene->painter->progress)
        scene->painter->progress(scene, text, size);
    else if (scene->mirror->has_view)
        text_format(text, size, "turn %" PRId64, scene->mirror->view.turn);
}

void scene_reset(struct scene *scene)
{
    if (scene->state && scene->painter->release)
        scene->painter->release(scene->state);
    free(scene->state);
    scene->state = NULL;
    memset(scene->cast, 0, sizeof scene->cast);
    scene->has_cast = false;
}
