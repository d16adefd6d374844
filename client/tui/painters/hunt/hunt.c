/* Hunt's painter: its entry in the table, its keys and its layout. */
#include "tui/painters/hunt/hunt.h"

#include <inttypes.h>

enum { SIDEBAR_MIN = 30, SIDEBAR_WIDTH = 38, SIDEBAR_ROWS = 14, GAP = 2 };

const struct species_look species_looks[SPECIES_COUNT] = {
    [SNAKE] = {"snake", "a", 'S', HUE_GREEN}, [SCORPION] = {"scorpion", "a", 'C', HUE_ORANGE},
    [BUG] = {"bug", "a", 'b', HUE_CYAN},      [ANT] = {"ant", "an", 'a', HUE_YELLOW},
    [WORM] = {"worm", "a", 'w', HUE_MAGENTA}, [STRANGER] = {"creature", "a", '?', HUE_GREY},
};

enum species hunt_species(const struct scene *scene, int kind)
{
    enum species species = SNAKE;
    while (species < STRANGER && (kind < 0 || schema_kind(&scene->mirror->entered->schema,
                                                          species_looks[species].name) != kind))
        species++;
    return species;
}

struct style hunt_style(enum species species)
{
    return style_with(style_ink(colour_of(species_looks[species].hue)), EFFECT_BOLD);
}

const struct entity *hunt_prompted(const struct scene *scene)
{
    const struct view *view = &scene->mirror->view;
    bool begun = scene->mirror->room.phase != PHASE_WAITING;
    return begun && !view_is_over(view) ? view_find(view, view->prompt.id) : NULL;
}

static void step(struct scene *scene, bool jumped)
{
    struct hunt_picture *picture = scene->state;
    picture->has_hint = false;
    if (jumped)
        memset(picture->news, 0, sizeof picture->news);
    hunt_record_news(scene);
}

static void draw(struct scene *scene, struct area area)
{
    const struct hunt_picture *picture = scene->state;
    struct area whole = area;
    hunt_draw_board(scene, &area, GAP + (area.width >= 80 ? SIDEBAR_WIDTH : SIDEBAR_MIN));
    struct area frame = picture->viewport.frame;
    area_take_left(&area, GAP);
    area_take_top(&area, frame.y - area.y);
    area.width = MIN_OF(area.width, SIDEBAR_WIDTH + 6);

    /* A box takes the sidebar's place, and leaves the board in view. */
    if (area.width >= SIDEBAR_WIDTH) {
        scene->panel_area = (struct area){area.x, area.y, area.width, SIDEBAR_ROWS};
        scene->panel_clears_area = true;
    }
    hunt_draw_sidebar(scene, area_take_top(&area, SIDEBAR_ROWS));

    /* The news goes under the board if there is room, which leaves the sidebar's end for chat. */
    struct area below = whole;
    area_take_top(&below, frame.y + frame.height - whole.y);
    below = (struct area){frame.x + 1, below.y, frame.width - 1, below.height};
    bool fits_below = below.height >= 3 && below.width >= SIDEBAR_MIN;
    hunt_draw_news(
        scene,
        fits_below ? below : area_take_top(&area, MIN_OF((area.height + 1) / 2, NEWS_LINES + 1)));
    scene->chat_area = area.height >= 3 ? area : (struct area){0};
}

static bool is_my_move(const struct scene *scene)
{
    return hunt_prompted(scene) &&
           mirror_holds_seat(scene->mirror, scene->mirror->view.prompt.seat);
}

static bool take_input(struct scene *scene, const struct input *input)
{
    if (input->control != CONTROL_HINT || !scene->session)
        return false;
    if (is_my_move(scene))
        scene_send(scene, &(struct message){MESSAGE_HINT});
    else
        scene_notice(scene, ROLE_WARNING, "a hint is for your own move");
    return true;
}

static void take_message(struct scene *scene, const struct message *message)
{
    struct hunt_picture *picture = scene->state;
    if (message->type == MESSAGE_HINTED && message->hinted.step == scene->mirror->step) {
        picture->has_hint = true;
        picture->hint = message->hinted.direction;
    }
}

static void add_hints(const struct scene *scene, struct hints *hints)
{
    if (scene->mirror->seats && hunt_prompted(scene))
        hints_add_control(hints, CONTROL_HINT, "hint");
}

static void judge(const struct scene *scene, struct verdict *verdict)
{
    const struct view *view = &scene->mirror->view;
    if (view->seat_count != PREDATOR_COUNT)
        return;
    if (view->result.outcome == OUTCOME_LOST)
        text_copy(verdict->headline, sizeof verdict->headline, "The hunt is lost");
    for (int seat = 0; seat < PREDATOR_COUNT; seat++)
        text_format(verdict->seats[seat], sizeof verdict->seats[seat], "%ss ate %" PRId64,
                    species_looks[seat].name, view->seats[seat].score);
    int64_t lead = view->seats[SNAKE].score - view->seats[SCORPION].score;
    text_format(verdict->lines[0], sizeof verdict->lines[0], "Top hunter: %s",
                lead == 0  ? "a tie"
                : lead > 0 ? "the snakes"
                           : "the scorpions");
    text_format(verdict->lines[1], sizeof verdict->lines[1], "It took %" PRId64 " turn%s.",
                view->turn, view->turn == 1 ? "" : "s");
}

static const struct play_mode modes[] = {
    {"alone", "Alone", "You steer both the snakes and the scorpions.", .seats = 2},
    {"bot", "With a bot", "You steer the snakes, and a bot the scorpions.", .seats = 1,
     .bots = true},
    {"two", "Two at one keyboard", "Take turns: any direction keys move the predator in brackets.",
     .seats = 2},
    {NULL},
};

const struct painter hunt_painter = {
    .game = "hunt",
    .title = "Hunt",
    .summary = "Catch all the prey, turn by turn",
    .help = "# Hunt\n"
            "Snakes (S) and scorpions (C) hunt together, and win when no prey is left. Snakes eat "
            "bugs (b) and worms (w). Scorpions eat bugs and ants (a).\n"
            "\n"
            "Each turn every predator is prompted, in [brackets], and must step to an empty cell, "
            "where an arrow shows. It then eats all its food in the four cells around it; a "
            "highlighted arrow means a meal. Next the prey step at random, and whatever lands "
            "beside its predator is eaten too.\n"
            "\n"
            "Prey and predators breed as they age. A predator that goes too long without a meal "
            "starves, and you lose as soon as a prey is left that no living predator eats.\n"
            "\n"
            "{move}\tStep; so do {other_move} and hjkl\n"
            "{hint}\tAsk the expert for a hint, which makes the match unranked\n",
    .modes = modes,
    .needs = {56, 16},
    .state_size = sizeof(struct hunt_picture),
    .step = step,
    .draw = draw,
    .input = take_input,
    .message = take_message,
    .hints = add_hints,
    .verdict = judge,
};
