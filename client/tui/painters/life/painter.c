/* Life's painter: its layout, its commands and CSV export, its modes and its help. */
#include <errno.h>
#include <inttypes.h>

#include "base/csv.h"
#include "tui/painters/life/life.h"
#include "tui/widgets/dialog.h"

enum { POPULATION_ROWS_MIN = 6, POPULATION_ROWS_MAX = 16 };
enum { SIDE_WIDTH_MIN = 27, SIDE_WIDTH_MAX = 64, TWIN_WIDTH_MIN = 38 };

/* The speeds on offer, as milliseconds between eras. */
static const int intervals[] = {0, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000};

static void step(struct scene *scene, bool jumped)
{
    struct life_display *display = scene->state;
    struct camera *camera = &display->camera;
    struct life_view life = life_view_of(scene);
    if (scene_is_replay(scene) && camera->picked.id >= scene_info(scene, "next_id"))
        camera->picked.id = 0; /* The replay went back to before it was born. */
    camera_follow(camera, &life);
    display->has_had_predators |= scene_info(scene, "start_predators") > 0;
    for (int world = 0; world < life.world_count; world++) {
        display->has_had_predators |=
            life_view_latest(&life, life_view_column(&life, world, "predators")) > 0;
        static const char *const places[] = {" in the wrapped world", " in the walled world"};
        int64_t count = life_view_info(&life, world, "magic_count");
        if (count > display->magic_seen[world] && !jumped)
            chat_notify(scene->chat, ROLE_GOOD, "Magic%s! The last five animals were copied.",
                        life.world_count > 1 ? places[world] : "");
        display->magic_seen[world] = count;

        bool is_alone = life_view_latest(&life, life_view_column(&life, world, "animals")) == 1;
        if (is_alone && !display->was_alone[world])
            chat_notify(scene->chat, ROLE_TEXT, "One animal is left%s, and it takes two to breed.",
                        life.world_count > 1 ? places[world] : "");
        display->was_alone[world] = is_alone;
    }
}

static bool keeps_world(const struct scene *scene)
{
    return !scene_is_replay(scene) && mirror_holds_seat(scene->mirror, KEEPER) &&
           !view_is_over(&scene->mirror->view);
}

/* A world with predators or vigilance starts with their charts. An older one has no figures for
 * them. */
static bool shows_ecology(const struct life_view *life)
{
    const struct life_display *display = life->scene->state;
    bool has_ecology = display->has_had_predators || scene_info(life->scene, "vigilance");
    return has_ecology != display->swaps_charts && life_view_column(life, 0, "predators") >= 0;
}

static void draw_board(const struct life_view *life, int world)
{
    const struct life_display *display = life->scene->state;
    board_draw(&display->camera, life, world,
               keeps_world(life->scene) ? hand_radius(&display->hand) : -1);
}

static void draw_charts(const struct life_view *life, int world, bool with_populations,
                        struct area area)
{
    const struct life_display *display = life->scene->state;
    if (shows_ecology(life))
        charts_draw_ecology(life, world, with_populations, area);
    else
        charts_draw(&display->camera, life, world, area);
}

/* Draws the charts, and below them the picked animal's card or else the legend. */
static void draw_side(const struct life_view *life, bool with_populations, struct area area)
{
    const struct life_display *display = life->scene->state;
    const struct camera *camera = &display->camera;
    if (camera->picked.id)
        animal_card_draw(camera, life, area_take_bottom(&area, animal_card_rows(area.width)));
    else
        board_draw_legend(camera, life, display->has_had_predators, &area);
    area_take_bottom(&area, 1);
    draw_charts(life, 0, with_populations, area);
}

static void draw_one(struct scene *scene, const struct life_view *life, struct area area)
{
    struct life_display *display = scene->state;
    struct camera *camera = &display->camera;
    struct area room = area;
    area_take_right(&room, CLAMP(area.width / 4, SIDE_WIDTH_MIN, SIDE_WIDTH_MAX) + 1);
    camera_place(camera, life, 0, room);

    /* The charts get the width that the board leaves, and the two are centred together. */
    int board_width = camera->viewports[0].frame.width;
    int side_width = MIN_OF(area.width - board_width - 1, SIDE_WIDTH_MAX);
    area = area_centre(area, board_width + 1 + side_width, area.height);
    struct viewport *viewport = &camera->viewports[0];
    struct area left = area_take_left(&area, board_width);
    int spare_rows = MIN_OF(left.height - viewport->frame.height, POPULATION_ROWS_MAX);
    bool fits_below =
        shows_ecology(life) && spare_rows >= POPULATION_ROWS_MIN && board_width >= SIDE_WIDTH_MIN;
    if (fits_below)
        ecology_draw_populations(life, 0, area_inset(area_take_bottom(&left, spare_rows), 1, 0));
    viewport_place(viewport, left, viewport->board, viewport->cell);
    draw_board(life, 0);
    area_take_left(&area, 1);
    draw_side(life, !fits_below, area);
    scene->panel_area = room;
}

static void draw_twins(struct scene *scene, const struct life_view *life, struct area area)
{
    struct life_display *display = scene->state;
    struct camera *camera = &display->camera;
    int width = area.width / 2;
    struct area boards = area;
    area_take_bottom(&boards, MAX_OF(CHARTS_ROWS_MIN, area.height / 4));
    scene->panel_area = boards;
    for (int world = 0; world < WORLDS_MAX; world++) {
        struct viewport *viewport = &camera->viewports[world];
        camera_place(camera, life, world, area_take_left(&boards, width));
        struct area half = area_take_left(&area, width);
        viewport_place(viewport, area_take_top(&half, viewport->frame.height), viewport->board,
                       viewport->cell);
        draw_board(life, world);

        /* If the card does not fit below its own world's charts, it replaces the other world's. */
        half = area_centre(half, MIN_OF(MAX_OF(viewport->frame.width, TWIN_WIDTH_MIN), width - 2),
                           half.height);
        int rows = animal_card_rows(half.width);
        bool both_fit = half.height > rows + CHARTS_ROWS_MIN;
        if (camera->picked.id &&
            (life_view_world_at(life, camera->picked.at) == world) == both_fit) {
            animal_card_draw(camera, life, both_fit ? area_take_bottom(&half, rows) : half);
            area_take_bottom(&half, both_fit ? 1 : half.height);
        }
        if (half.height > 0)
            draw_charts(life, world, true, half);
    }
}

static void draw(struct scene *scene, struct area area)
{
    struct life_view life = life_view_of(scene);
    (life.world_count > 1 ? draw_twins : draw_one)(scene, &life, area);
    hand_draw_options(scene, &((struct life_display *)scene->state)->hand);
}

static void progress(const struct scene *scene, char *text, size_t size)
{
    int interval = scene->mirror->room.interval_ms;
    int64_t era = scene->mirror->view.turn;
    if (scene_is_replay(scene))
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
    const struct life_display *display = scene->state;
    const struct camera *camera = &display->camera;
    if (camera->picked.id)
        scene_command(scene, SEAT_NONE, "track", camera->picked.id);
    else
        chat_notify(scene->chat, ROLE_WARNING, "First pick an animal, with Enter or the mouse.");
}

/* Anyone may press these. If a command is only for the keeper, the server refuses and says why. */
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

/* The file is written on the viewer's own machine, and never replaces another. */
static bool write_csv(void *context, const char *typed, struct failure *why)
{
    const struct scene *scene = context;
    char path[PATH_SIZE];
    if (!scene_is_ready(scene))
        return failure_set(why, "the world is gone");
    if (!file_path_typed(typed, path, why))
        return false;

    const struct schema *schema = scene_schema(scene);
    const struct history *history = &scene->mirror->view.history;
    struct bytes csv = {0};
    column_set columns = history_column_set(history, schema);
    csv_put_history_header(&csv, schema, columns);
    for (size_t row = 0; row < history->rows; row++)
        csv_put_history_row(&csv, schema, columns,
                            &history->values[row * (size_t)history->columns]);
    bool ok = file_create(path, bytes_slice(&csv), 0666, why);
    if (ok)
        chat_notify(scene->chat, ROLE_GOOD, "Wrote %zu rows to %s.", history->rows, path);
    else if (errno == EEXIST)
        failure_set(why, "%s already exists; choose another name", path);
    bytes_free(&csv);
    return ok;
}

static void ask_export(struct scene *scene)
{
    if (scene->app->flags.restricted) {
        chat_notify(scene->chat, ROLE_WARNING, "Guests cannot write files on this machine.");
        return;
    }
    char offer[NAME_SIZE];
    text_format(offer, sizeof offer, "life-%" PRId64 ".csv", scene->mirror->view.turn);
    dialog_ask_text(scene->app, &(struct text_question){
                                    .title = "Export",
                                    .text = "Write the statistics from era 0 to this CSV file:",
                                    .offer = offer,
                                    .answer = write_csv,
                                    .context = scene,
                                });
}

static bool input(struct scene *scene, const struct input *input)
{
    struct life_display *display = scene->state;
    struct life_view life = life_view_of(scene);
    if ((!scene_is_replay(scene) && hand_input(scene, &display->hand, &display->camera, input)) ||
        camera_input(&display->camera, &life, input))
        return true;
    if (input->control != CONTROL_NONE)
        return false;
    if (input->key == 'i') {
        display->swaps_charts = !display->swaps_charts;
        return true;
    }
    if (input->key == 'e') {
        ask_export(scene);
        return true;
    }
    return !scene_is_replay(scene) && command(scene, input->key);
}

static void hints(const struct scene *scene, struct hints *hints)
{
    const struct life_display *display = scene->state;
    const struct camera *camera = &display->camera;
    bool keeps = keeps_world(scene);
    if (keeps && (camera->shows_cursor || display->hand.shows_options))
        hand_add_hints(&display->hand, hints);
    if (keeps && scene->mirror->room.phase == PHASE_PAUSED)
        hints_add(hints, "n", "step");
    else if (keeps)
        hints_add(hints, "+-", "speed");
    if (keeps && scene_info(scene, "twin"))
        hints_add(hints, "1 2", "hold");
    hints_add(hints, "i", "charts");
    if (camera->widest_zoom > 1)
        hints_add(hints, "z x", "zoom");
    if (scene->mirror->view.result.outcome != OUTCOME_LOST) {
        hints_add(hints, "Enter", "pick");
        if (keeps) {
            hints_add(hints, "3-6", "edit");
            hints_add(hints, "m", "options");
        }
        hints_add(hints, "g", "genome");
    }
    if (!scene->app->flags.restricted)
        hints_add(hints, "e", "export");
}

static void describe_result(const struct scene *scene, struct result_text *text)
{
    const struct view *view = &scene->mirror->view;
    text_format(text->headline, sizeof text->headline, "%s in era %" PRId64,
                view->result.outcome == OUTCOME_LOST ? "Extinct" : "Stopped", view->turn);
    text_copy(text->seats[KEEPER], sizeof text->seats[KEEPER], "keeper");
    if (!scene->app->flags.restricted)
        text_copy(text->lines[0], sizeof text->lines[0], "Press e to export the statistics.");
}

static const struct play_mode modes[] = {
    {"oasis", "An oasis", "A crowded jungle in a barren steppe.", .seats = 1, .preset = "oasis"},
    {"savanna", "A savanna", "Predators, and prey that evolve to keep watch.", .seats = 1,
     .preset = "savanna"},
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

static const struct play_mode room_modes[] = {
    {"savanna", "Savanna", "Predators, and prey that evolve to keep watch.", .form = true,
     .preset = "savanna"},
    {"safari", SAFARI_TITLE, "Up to eight hunt among evolving prey, and come and go as they like.",
     .seats = 1, .preset = "safari", .has_players = true},
    {NULL},
};

const struct painter life_painter = {
    .game = "life",
    .title = LIFE_TITLE,
    .summary = "Watch a world evolve",
    .help = "# Life\n"
            "Animals wander, eat plants, breed and starve. Each era an animal draws one of its 32 "
            "genes: 0 steps forward, 4 steps back, and the rest turn it. Children mix their "
            "parents' genes, so the ways of walking that find food spread.\n"
            "Plants crowd the jungle and are scarce on the steppe. An animal goes from green to "
            "blue as its energy runs out, and is hollow when too weak to breed. A digit is a "
            "crowd. Energy and children are means over the living, and lifespan over the dead.\n"
            "Genes 1, 2 and 3 turn right by 45, 90 and 135 degrees, and 7, 6 and 5 as far left. "
            "Predators (red) hunt outside the jungle. Vigilance is the share of eras in which an "
            "animal keeps watch: it is then safe, but neither eats nor breeds.\n"
            "# Looking\n"
            "{move}\tMove the cursor; Shift+arrows, Home, End and the page keys leap\n"
            "Enter, click\tPick the nearest animal (<); again for the next on its cell\n"
            "f\tTrack it: its children, descendants (+) and death\n"
            "g\tHighlight the most common genome (*)\n"
            "z x, wheel\tZoom in and out of a large world\n"
            "Tab\tGo to the other of twin worlds\n"
            "Esc\tPut the cursor and the animal away\n"
            "i\tChange between the charts of predators and prey, and the others\n"
            "e\tExport the statistics from era 0 as CSV\n"
            "# For the room's keeper\n"
            "n\tOne era\n"
            "+ -\tFaster, slower\n"
            "1 2\tHold or release the left or right twin\n"
            "3 4 5 6\tAt the cursor: plant, add animals, add predators, clear. The charts mark "
            "these with \", a, p and x\n"
            "[ ]\tA smaller or larger square for them\n"
            "m\tChange an option, such as the plants per era; the charts mark it with =\n",
    .modes = modes,
    .room_modes = room_modes,
    .with_players = &safari_painter,
    .needs = {60, 18},
    .mouse = true,
    .state_size = sizeof(struct life_display),
    .step = step,
    .draw = draw,
    .progress = progress,
    .input = input,
    .hints = hints,
    .describe_result = describe_result,
};
