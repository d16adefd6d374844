/* Life's painter: the layout, and the keys that act on the world. */
#include <inttypes.h>

#include "tui/painters/life/board.h"
#include "tui/painters/life/card.h"
#include "tui/painters/life/charts.h"
#include "tui/painters/life/export.h"

enum { KEEPER = 0, SIDE_WIDTH_MIN = 27, SIDE_WIDTH_MAX = 64, TWIN_WIDTH_MIN = 38 };

/* The speeds on offer, as milliseconds between eras. */
static const int intervals[] = {0, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000};

static void step(struct scene *scene, bool jumped)
{
    struct lens *lens = scene->state;
    struct survey survey = survey_of(scene);
    if (!scene->session && lens->picked.id >= scene_info(scene, "next_id"))
        lens->picked.id = 0; /* A replay went back to before its birth. */
    lens_follow(lens, &survey);
    for (int world = 0; world < survey.world_count; world++) {
        static const char *const places[] = {" in the wrapped world", " in the walled world"};
        int64_t count = survey_info(&survey, world, "magic_count");
        if (count > lens->magic_seen[world] && !jumped)
            scene_notice(scene, ROLE_GOOD, "Magic%s! The last five animals were copied.",
                         survey.world_count > 1 ? places[world] : "");
        lens->magic_seen[world] = count;
    }
}

/* The charts, above the picked animal or else the legend. */
static void draw_side(const struct lens *lens, const struct survey *survey, struct area area)
{
    if (lens->picked.id)
        card_draw(lens, survey, area_take_bottom(&area, card_rows(area.width)));
    else
        board_draw_legend(survey, area_take_bottom(&area, BOARD_LEGEND_ROWS));
    area_take_bottom(&area, 1);
    charts_draw(lens, survey, 0, area);
}

static void draw_one(struct scene *scene, const struct survey *survey, struct area area)
{
    struct lens *lens = scene->state;
    struct area room = area;
    area_take_right(&room, CLAMP(area.width / 4, SIDE_WIDTH_MIN, SIDE_WIDTH_MAX) + 1);
    lens_place(lens, survey, 0, room);

    /* What the board leaves over goes to the charts, and the two are centred together. */
    int board_width = lens->viewports[0].frame.width;
    int side_width = MIN_OF(area.width - board_width - 1, SIDE_WIDTH_MAX);
    area = area_centre(area, board_width + 1 + side_width, area.height);
    struct viewport *viewport = &lens->viewports[0];
    viewport_place(viewport, area_take_left(&area, board_width), viewport->board, viewport->cell);
    board_draw(lens, survey, 0);
    area_take_left(&area, 1);
    draw_side(lens, survey, area);
    scene->panel_area = room;
}

static void draw_twins(struct scene *scene, const struct survey *survey, struct area area)
{
    struct lens *lens = scene->state;
    int width = area.width / 2;
    struct area boards = area;
    area_take_bottom(&boards, MAX_OF(CHARTS_ROWS_MIN, area.height / 4));
    scene->panel_area = boards;
    for (int world = 0; world < WORLDS_MAX; world++) {
        struct viewport *viewport = &lens->viewports[world];
        lens_place(lens, survey, world, area_take_left(&boards, width));
        struct area half = area_take_left(&area, width);
        viewport_place(viewport, area_take_top(&half, viewport->frame.height), viewport->board,
                       viewport->cell);
        board_draw(lens, survey, world);

        /* Short of room, the picked animal's card stands in for the other world's charts. */
        half = area_centre(half, MAX_OF(viewport->frame.width, TWIN_WIDTH_MIN), half.height);
        int rows = card_rows(half.width);
        bool both_fit = half.height > rows + CHARTS_ROWS_MIN;
        if (lens->picked.id && (survey_world_at(survey, lens->picked.at) == world) == both_fit) {
            card_draw(lens, survey, both_fit ? area_take_bottom(&half, rows) : half);
            area_take_bottom(&half, both_fit ? 1 : half.height);
        }
        if (half.height > 0)
            charts_draw(lens, survey, world, half);
    }
}

static void draw(struct scene *scene, struct area area)
{
    struct survey survey = survey_of(scene);
    (survey.world_count > 1 ? draw_twins : draw_one)(scene, &survey, area);
}

static void progress(const struct scene *scene, char *text, size_t size)
{
    int interval = scene->mirror->room.interval_ms;
    int64_t era = scene->mirror->view.turn;
    if (!scene->session)
        text_format(text, size, "era %" PRId64, era);
    else if (interval == 0)
        text_format(text, size, "era %" PRId64 " · full speed", era);
    else
        text_format(text, size, "era %" PRId64 " · %.4g a second", era, 1000.0 / interval);
}

static void change_speed(const struct scene *scene, bool faster)
{
    int now = scene->mirror->room.interval_ms;
    int chosen = now;
    for (size_t i = 0; i < COUNT_OF(intervals); i++) {
        if (faster ? intervals[i] < now : intervals[i] > now && chosen == now)
            chosen = intervals[i];
    }
    scene_command(scene, KEEPER, "interval", chosen);
}

static void track(const struct scene *scene)
{
    const struct lens *lens = scene->state;
    if (lens->picked.id)
        scene_command(scene, SEAT_NONE, "track", lens->picked.id);
    else
        scene_notice(scene, ROLE_WARNING, "First pick an animal, with Enter or the mouse.");
}

/* The server says no to anyone but the keeper, and says why. */
static bool command(const struct scene *scene, int key)
{
    if (key == 'n' || key == '.')
        scene_command(scene, KEEPER, "step", 1);
    else if (key == '+' || key == '=' || key == '-')
        change_speed(scene, key != '-');
    else if (key == '1' || key == '2')
        scene_command(scene, KEEPER, "hold", key - '1');
    else if (key == 'f')
        track(scene);
    else
        return false;
    return true;
}

static bool input(struct scene *scene, const struct input *input)
{
    struct survey survey = survey_of(scene);
    if (lens_input(scene->state, &survey, input))
        return true;
    if (input->control != CONTROL_NONE)
        return false;
    if (input->key == 'e') {
        export_ask(scene);
        return true;
    }
    return scene->session && command(scene, input->key);
}

static void hints(const struct scene *scene, struct hints *hints)
{
    const struct lens *lens = scene->state;
    bool keeps = mirror_holds_seat(scene->mirror, KEEPER) && !view_is_over(&scene->mirror->view);
    if (keeps && scene->mirror->room.phase == PHASE_PAUSED)
        hints_add(hints, "n", "step");
    else if (keeps)
        hints_add(hints, "+-", "speed");
    if (keeps && scene_info(scene, "twin"))
        hints_add(hints, "1 2", "hold");
    if (lens->widest_zoom > 1)
        hints_add(hints, "z x", "zoom");
    if (scene->mirror->view.result.outcome != OUTCOME_LOST) {
        hints_add(hints, "Enter", "pick");
        hints_add(hints, "g", "genome");
    }
    if (!scene->app->flags.restricted)
        hints_add(hints, "e", "export");
}

static void verdict(const struct scene *scene, struct verdict *verdict)
{
    const struct view *view = &scene->mirror->view;
    text_format(verdict->headline, sizeof verdict->headline, "%s in era %" PRId64,
                view->result.outcome == OUTCOME_LOST ? "Extinct" : "Stopped", view->turn);
    text_copy(verdict->seats[KEEPER], sizeof verdict->seats[KEEPER], "keeper");
    if (!scene->app->flags.restricted)
        text_copy(verdict->lines[0], sizeof verdict->lines[0], "Press e to export the statistics.");
}

static const struct play_mode modes[] = {
    {"oasis", "An oasis", "A crowded jungle in a barren steppe.", .seats = 1, .preset = "oasis"},
    {"continent", "A continent", "Thousands of animals, on a map to scroll and zoom.", .seats = 1,
     .preset = "continent"},
    {"twins", "Twin worlds", "The same start in a wrapped world and a walled one.", .seats = 1,
     .preset = "twins"},
    {"nomads", "Nomads", "Thin grazing everywhere rewards long, straight walks.", .seats = 1,
     .preset = "nomads"},
    {"famine", "A famine", "Too little food, and up to three miracles.", .seats = 1,
     .preset = "famine"},
    {"world", "A world of your own", "Choose its options, then watch it evolve.", .seats = 1,
     .form = true},
    {NULL},
};

const struct painter life_painter = {
    .game = "life",
    .title = "Life",
    .summary = "Watch a world evolve",
    .help = "Animals wander, eat plants, breed and starve. Each era an animal draws one of its 32 "
            "genes: 0 steps forward, 4 steps back, and the rest turn it. Children mix their "
            "parents' genes, so the ways of walking that find food spread.\n"
            "Plants crowd the jungle and are scarce on the steppe. An animal goes from green to "
            "blue as its energy runs out, and is hollow when too weak to breed. A digit is a "
            "crowd. Energy and children are means over the living, and lifespan over the dead.\n"
            "# Looking\n"
            "{move}\tMove the cursor; capitals leap\n"
            "Enter, click\tPick the nearest animal (<); again for the next on its cell\n"
            "f\tTrack it: its children, descendants (+) and death\n"
            "g\tHighlight the most common genome (*)\n"
            "z x, wheel\tZoom in and out of a large world\n"
            "Tab\tGo to the other of twin worlds\n"
            "Esc\tPut the cursor and the animal away\n"
            "e\tExport the statistics from era 0 as CSV\n"
            "# For the room's keeper\n"
            "n\tOne era\n"
            "+ -\tFaster, slower\n"
            "1 2\tHold or release the left or right twin\n",
    .modes = modes,
    .needs = {60, 18},
    .mouse = true,
    .state_size = sizeof(struct lens),
    .step = step,
    .draw = draw,
    .progress = progress,
    .input = input,
    .hints = hints,
    .verdict = verdict,
};
