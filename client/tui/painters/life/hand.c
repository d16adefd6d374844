#include "tui/painters/life/life.h"

#include "tui/widgets/dialog.h"

enum { USUAL_SIZE = 2, LABEL_WIDTH = 21, OPTIONS_WIDTH = 33 };

static const int radii[] = {0, 1, 2, 4, 8, 16, HAND_RADIUS_MAX};

/* The options that can change in a running world. Each is also the name of its command. */
static const char *const changeable[HAND_OPTIONS_MAX] = {
    "jungle_plants", "steppe_plants", "plant_energy",   "move_energy",   "mutation",
    "vigilance",     "refuge",        "predator_sight", "predator_rest", "predator_move_energy",
    "meal_energy"};

/* The server's catalog has their types and ranges. An older server lacks some of them. */
static void list_options(const struct scene *scene, struct hand *hand)
{
    const struct game_entry *game = catalog_find(scene->catalog, scene_schema(scene)->game);
    hand->options.count = 0;
    for (size_t i = 0; game && i < COUNT_OF(changeable); i++) {
        int index = option_find(catalog_options(game), changeable[i], NULL);
        if (index >= 0)
            hand->specs[hand->options.count++] = &game->options[index];
    }
}

int hand_radius(const struct hand *hand)
{
    return radii[USUAL_SIZE + hand->size];
}

static int64_t value_of(const struct scene *scene, const struct option_spec *spec)
{
    int64_t value =
        scene_info(scene, spec->type == OPTION_RATIO ? "mutation_millionths" : spec->name);
    return CLAMP(value, spec->min, spec->max);
}

/* A large number moves by more, so that both 1 and 1000 are quick to change. */
static void nudge(const struct scene *scene, struct hand *hand, const struct option_spec *spec,
                  int way)
{
    enum { SHOWN_WITHIN_MS = 500 };
    bool is_pending = hand->nudged == spec && draw_now_ms() - hand->nudged_at_ms < SHOWN_WITHIN_MS;
    int64_t value = is_pending ? hand->nudged_to : value_of(scene, spec);
    int64_t step = spec->type == OPTION_RATIO ? RATIO_ONE / 20 : 1;
    while (spec->type == OPTION_NUMBER && step * 50 <= value - (way < 0))
        step *= 10;
    value = spec->type == OPTION_SWITCH ? !value : CLAMP(value + way * step, spec->min, spec->max);
    hand->nudged = spec;
    hand->nudged_to = value;
    hand->nudged_at_ms = draw_now_ms();
    scene_command(scene, KEEPER, spec->name, value);
}

static bool take_typed_value(void *context, const char *text, struct failure *why)
{
    const struct scene *scene = context;
    const struct life_display *display = scene->state;
    if (!scene_is_ready(scene) || scene->painter != &life_painter || !display->hand.shows_options)
        return failure_set(why, "the world is gone");
    const struct option_spec *spec = display->hand.specs[display->hand.options.selected];
    int64_t value;
    if (!option_parse(spec, text, &value, why))
        return false;
    scene_command(scene, KEEPER, spec->name, value);
    return true;
}

static void ask_value(struct scene *scene, const struct option_spec *spec)
{
    char offer[OPTION_TEXT_SIZE];
    option_text(spec, value_of(scene, spec), offer);
    dialog_ask_text(scene->app, &(struct text_question){.title = spec->name,
                                                        .text = "Its value from now on:",
                                                        .offer = offer,
                                                        .answer = take_typed_value,
                                                        .context = scene});
}

static bool take_option_input(struct scene *scene, struct hand *hand, const struct input *input)
{
    enum menu_event event = menu_input(&hand->options, input);
    const struct option_spec *spec = hand->specs[hand->options.selected];
    if (event == MENU_CHOSEN)
        ask_value(scene, spec);
    else if (menu_sideways(input))
        nudge(scene, hand, spec, menu_sideways(input));
    else if (input->key == INPUT_ESCAPE)
        hand->shows_options = false;
    else
        return event != MENU_IGNORED;
    return true;
}

bool hand_input(struct scene *scene, struct hand *hand, struct camera *camera,
                const struct input *input)
{
    static const char *const commands[] = {"plant", "add_animals", "add_predators", "clear"};
    if (hand->shows_options && take_option_input(scene, hand, input))
        return true;
    int key = input->control == CONTROL_NONE ? input->key : 0;
    if (key == 'm') {
        list_options(scene, hand);
        hand->shows_options = !hand->shows_options && hand->options.count > 0;
        return true;
    }
    if (key == '[' || key == ']')
        hand->size = CLAMP(hand->size + (key == ']' ? 1 : -1), -USUAL_SIZE,
                           (int)COUNT_OF(radii) - 1 - USUAL_SIZE);
    else if (key >= '3' && key <= '6' && !camera->shows_cursor)
        chat_notify(scene->chat, ROLE_WARNING, "move the square, and press %c again", key);
    else if (key >= '3' && key <= '6')
        scene_command(scene, KEEPER, commands[key - '3'],
                      hand_square(camera->focus.x, camera->focus.y, hand_radius(hand)));
    else
        return false;
    camera->has_focus = camera->shows_cursor = true;
    return true;
}

static void draw_option(void *context, struct menu_row row)
{
    const struct scene *scene = context;
    const struct life_display *display = scene->state;
    const struct option_spec *spec = display->hand.specs[row.index];
    char text[OPTION_TEXT_SIZE];
    option_text(spec, value_of(scene, spec), text);
    draw_text(area_take_left(&row.line, LABEL_WIDTH), row.text, "%s", spec->name);
    menu_draw_choice(row, text);
}

void hand_draw_options(const struct scene *scene, struct hand *hand)
{
    if (!hand->shows_options)
        return;
    struct area inside = scene_draw_panel(scene, (struct size){OPTIONS_WIDTH, hand->options.count},
                                          colour_of(HUE_CYAN), "Change the world");
    menu_draw(&hand->options, inside, draw_option, (void *)scene);
}

void hand_add_hints(const struct hand *hand, struct hints *hints)
{
    if (hand->shows_options) {
        hints_add(hints, "←→", "change");
        hints_add(hints, "Enter", "type");
        hints_add(hints, "Esc", "close");
        return;
    }
    hints_add(hints, "3", "plant");
    hints_add(hints, "4", "animals");
    hints_add(hints, "5", "predators");
    hints_add(hints, "6", "clear");
    hints_add(hints, "[]", "size");
}
