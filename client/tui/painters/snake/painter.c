/* Snake's painter: its layout, its secret key sequence, its modes and its help. */
#include "tui/painters/snake/snake.h"

enum { SIDEBAR_WIDTH = 36, GAP = 2, STATUS_WIDTH = 78, LAYOUT_ROWS = 20, CELL_ROWS_MAX = 2 };
enum { RETURN_LABEL_TICKS = 2 * TICKS_PER_SECOND };

static void step(struct scene *scene, bool jumped)
{
    struct snake_display *display = scene->state;
    const struct view *view = &scene->mirror->view;
    int64_t score = view->seat_count > 0 ? view->seats[0].score : 0;
    display->best_score = jumped ? score : MAX_OF(display->best_score, score);
    if (!jumped)
        snake_announce(scene);
    for (int seat = 0; seat < view->seat_count; seat++) {
        int64_t wait = scene_seat_value(scene, seat, "returns_in");
        if (wait > 0 || scene_player(scene, seat)->stand_in) /* It will be somewhere new. */
            display->label_until[seat] = view->turn + wait + RETURN_LABEL_TICKS;
    }
}

static void draw_with_sidebar(struct scene *scene, struct area area, struct size board,
                              struct size cell)
{
    struct viewport *viewport = &((struct snake_display *)scene->state)->viewport;
    struct size frame = {board.width * cell.width + 2, board.height * cell.height + 2};
    area = area_centre(area, frame.width + GAP + SIDEBAR_WIDTH, MAX_OF(frame.height, LAYOUT_ROWS));
    viewport_place(viewport, area_take_left(&area, frame.width), board, cell);
    snake_draw_board(scene, viewport);
    area_take_left(&area, GAP);
    snake_draw_sidebar(scene, &area);
    scene->chat_area = area.height >= 3 ? area : (struct area){0};
}

/* Draws the scores above the board and the legend below it. If the board only just fits, as the
 * default one does at 80×24, they are drawn on its frame. */
static void draw_with_lines(struct scene *scene, struct area area, struct size board,
                            struct size cell)
{
    struct viewport *viewport = &((struct snake_display *)scene->state)->viewport;
    int spare_rows = area.height - (board.height * cell.height + 2);
    int outside = spare_rows < 0 || spare_rows >= 2;
    viewport_place(viewport, area_inset(area, 0, outside), board, cell);
    snake_draw_board(scene, viewport);
    struct area frame = viewport->frame;
    struct area lines =
        area_centre(area, MAX_OF(frame.width, STATUS_WIDTH), frame.height + 2 * outside);
    lines = area_inset(lines, 1, 0);
    struct area top = area_take_top(&lines, 1);
    snake_draw_status(scene, top, area_take_bottom(&lines, 1));
}

static void draw(struct scene *scene, struct area area)
{
    struct size board = {scene->mirror->view.width, scene->mirror->view.height};
    struct size cell = viewport_best_cell(area, board, CELL_ROWS_MAX);
    bool has_room = board.width * cell.width + 2 + GAP + SIDEBAR_WIDTH <= area.width &&
                    MAX_OF(board.height * cell.height + 2, LAYOUT_ROWS) <= area.height;
    if (has_room)
        draw_with_sidebar(scene, area, board, cell);
    else
        draw_with_lines(scene, area, board, cell);
    snake_place_panel(scene, &((struct snake_display *)scene->state)->viewport);
}

/* Returns the next secret colour that no snake has, or after the last one 0, the seat's own. */
static int next_colour(const struct scene *scene, int seat)
{
    unsigned worn = 0;
    for (int each = 0; each < scene->mirror->view.seat_count; each++)
        worn |= 1U << snake_skin(scene, each).secret;
    int colour = snake_skin(scene, seat).secret + 1;
    while (colour <= SECRET_COLOURS && (worn >> colour & 1))
        colour++;
    return colour <= SECRET_COLOURS ? colour : 0;
}

/* Watches for the secret sequence, whose keys still steer as usual. */
static bool take_input(struct scene *scene, const struct input *input)
{
    static const enum direction secret[SECRET_LENGTH] = {
        DIRECTION_UP,   DIRECTION_UP,    DIRECTION_DOWN, DIRECTION_DOWN,
        DIRECTION_LEFT, DIRECTION_RIGHT, DIRECTION_LEFT, DIRECTION_RIGHT,
    };
    struct snake_display *display = scene->state;
    if (display->keys_to_ignore && *display->keys_to_ignore &&
        input->key == *display->keys_to_ignore) {
        display->keys_to_ignore++;
        return true;
    }
    display->keys_to_ignore = NULL;
    enum direction way;
    int seat = scene_seat_of_key(scene, input);
    if (seat == SEAT_NONE || !input_direction(input, &way))
        return false;

    uint32_t wanted = 0;
    for (int i = 0; i < SECRET_LENGTH; i++)
        wanted = wanted << 4 | direction_bit(secret[i]);
    display->recent_keys[seat] = display->recent_keys[seat] << 4 | direction_bit(way);
    if (display->recent_keys[seat] == wanted) {
        scene_command(scene, seat, "colour", next_colour(scene, seat));
        display->keys_to_ignore = "ba";
    }
    return false;
}

#define FRENZY_HELP "Two minutes, and nobody stays out. Fruit scores 1, and a knock-out 3."
#define ROYALE_HELP "Eat or starve, as the safe area shrinks. The last snake alive wins."

static const struct play_mode modes[] = {
    {"single", "Single", "Eat as much fruit as you can.", SNAKE_SEATS_OPTION "=1", .seats = 1},
    {"bot", "Against the computer", "The last snake alive wins.", .seats = 1, .bots = true},
    {"two", "Two at one keyboard", "Player 1 steers with WASD, and player 2 with the arrows.",
     .seats = 2},
    {"party", "Against three bots", "Four snakes, plenty of fruit and little room.",
     SNAKE_SEATS_OPTION "=4 fruit=6", .seats = 1, .bots = true},
    {"frenzy", "Frenzy", FRENZY_HELP, SNAKE_SEATS_OPTION "=6 fruit=8", .seats = 1, .bots = true,
     .preset = "frenzy"},
    {"royale", "Royale", ROYALE_HELP, SNAKE_SEATS_OPTION "=6 fruit=8", .seats = 1, .bots = true,
     .preset = "royale"},
    {"battlesnake", "Battlesnake",
     "A duel on a small walled board. Eat or starve, and never turn back.", .seats = 1,
     .bots = true, .preset = "battlesnake"},
    {NULL},
};

static const struct play_mode room_modes[] = {
    {"frenzy", "Frenzy", FRENZY_HELP, SNAKE_SEATS_OPTION "=4 fruit=6", .form = true,
     .preset = "frenzy"},
    {"royale", "Royale", ROYALE_HELP, SNAKE_SEATS_OPTION "=4 fruit=6", .form = true,
     .preset = "royale"},
    {NULL},
};

const struct painter snake_painter = {
    .game = "snake",
    .title = SNAKE_TITLE,
    .summary = "Eat, grow and outlast the rest",
    .help =
        "# Snake\n"
        "Alone, eat as much fruit as you can. Among several, the last snake alive wins. Your "
        "head shows your number and heading. A brick or any body is a crash, and of heads that "
        "meet in one cell only the longest survives. Leaving one edge enters the opposite one, "
        "unless the frame is bright.\n"
        "\n"
        "{move}\tSteer; quick turns are queued, up to three\n"
        "{other_move}\tThe same, or player 1 at a shared keyboard\n"
        "\n"
        "# Special foods, which vanish after 10 s\n"
        "+1 life\tA crash costs only your score, and leaves you invincible (gold, **) for 3 s\n"
        ">> fast\tFor 6 s\n"
        "<< slow\tFor 6 s\n"
        "!! unstoppable\tFor 6 s (dark red, XX) you smash bricks, and any snake that your "
        "head hits is out\n"
        "=> jet\tThree more cells at once: look before you eat\n"
        "\n"
        "Gold and dark red blink twice just before they end.\n"
        "\n"
        "# Frenzy\n"
        "A snake that is out comes back after 2 s with its score, and whoever put it out scores "
        "3. When the time is up, the highest score wins.\n"
        "\n"
        "# Royale\n"
        "Each step costs 1 health (hp), fruit restores it all, and at 0 you are out.\n"
        "\n"
        "// unsafe\tA step here costs 14 more\n"
        "/ / /\tThis side moves in next\n",
    .modes = modes,
    .room_modes = room_modes,
    .asks_mode = true,
    .needs = {40, 12},
    .state_size = sizeof(struct snake_display),
    .step = step,
    .draw = draw,
    .progress = snake_progress,
    .input = take_input,
    .describe_result = snake_describe_result,
};
