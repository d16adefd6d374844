/* The safari's painter: its layout, its news, its modes and its help. */
#include <inttypes.h>

#include "tui/painters/life/safari/safari.h"

enum {
    SIDEBAR_WIDTH = 22,
    WIDE_SIDEBAR_WIDTH = 32,
    FLASH_TICKS = 6,
    LABEL_TICKS = 16,
    STARVING_TICKS = 20,
    VIGILANCE_NEWS_STEP = 15, /* The players are told each time that it rises by so many points. */
};

bool safari_is_playing(const struct scene *scene, int seat)
{
    return scene_seat_value(scene, seat, PLAYING_FIELD) &&
           (scene->mirror->room.phase != PHASE_WAITING || scene_player(scene, seat)->name[0]);
}

bool safari_is_starving(const struct scene *scene, int seat)
{
    return scene_seat_value(scene, seat, "energy") <=
           STARVING_TICKS * scene_info(scene, "predator_move_energy");
}

static int next_playing_seat(const struct scene *scene, int from)
{
    int count = scene->mirror->view.seat_count;
    for (int i = 0; i < count; i++) {
        if (safari_is_playing(scene, (from + i) % count))
            return (from + i) % count;
    }
    return SEAT_NONE;
}

int safari_followed_seat(const struct scene *scene)
{
    const struct safari_display *display = scene->state;
    unsigned own = scene->mirror->seats;
    return next_playing_seat(scene, own ? __builtin_ctz(own) : display->followed);
}

static void take_event(struct scene *scene, const struct event *event)
{
    struct safari_display *display = scene->state;
    const char *name = scene_schema(scene)->events[event->type];
    int64_t turn = scene->mirror->view.turn;
    int seat = event->subject;
    if (!is_within(seat, 0, scene->mirror->view.seat_count - 1))
        return;
    bool starved = strcmp(name, "starved") == 0;
    if (starved || strcmp(name, "ate") == 0)
        display->flashes[display->flash_count++ % FLASHES_MAX] =
            (struct flash){starved, event->at, seat, turn + (starved ? LABEL_TICKS : FLASH_TICKS)};
    if (strcmp(name, "took_over") == 0)
        display->label_until[seat] = turn + LABEL_TICKS;
    if (starved && mirror_holds_seat(scene->mirror, seat))
        chat_notify(scene->chat, ROLE_BAD, "you starved, and will take over another predator");
}

static void step(struct scene *scene, bool jumped)
{
    struct safari_display *display = scene->state;
    const struct view *view = &scene->mirror->view;
    struct life_view life = life_view_of(scene);
    int64_t vigilance = safari_vigilance(&life);
    if (jumped) {
        display->flash_count = 0;
        display->announced_vigilance = vigilance;
    }
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (jumped || !mirror_holds_seat(scene->mirror, seat))
            display->label_until[seat] = view->turn + LABEL_TICKS;
    }
    for (size_t i = 0; !jumped && i < view->event_count; i++)
        take_event(scene, &view->events[i]);
    if (vigilance >= display->announced_vigilance + VIGILANCE_NEWS_STEP) {
        display->announced_vigilance = vigilance;
        chat_notify(scene->chat, ROLE_WARNING,
                    "the prey have evolved: they now keep watch %" PRId64 "%% of the time",
                    vigilance);
    }
}

static void draw(struct scene *scene, struct area area)
{
    struct life_view life = life_view_of(scene);
    int side_width = area.width >= 120 ? WIDE_SIDEBAR_WIDTH : SIDEBAR_WIDTH;
    area =
        area_centre(area, 2 * life.size.width + 3 + side_width, MAX_OF(life.size.height + 2, 22));
    safari_draw_sidebar(scene, &life, area_take_right(&area, side_width));
    area_take_right(&area, 1);
    safari_draw_board(scene, &life, area);
    scene->panel_area = area;
}

static void progress(const struct scene *scene, char *text, size_t size)
{
    bool is_timed = scene_info(scene, "seconds") > 0;
    int64_t ticks = is_timed ? scene_info(scene, "ends_in") : scene->mirror->view.turn;
    int64_t delay = CLAMP(scene_info(scene, "delay"), 0, INTERVAL_MAX_MS);
    int64_t seconds = (MIN_OF(ticks, INT32_MAX) * delay + 999) / 1000;
    text_format(text, size, "%" PRId64 ":%02d%s", seconds / 60, (int)(seconds % 60),
                is_timed ? " left" : "");
}

static bool take_input(struct scene *scene, const struct input *input)
{
    struct safari_display *display = scene->state;
    if (input->key != 'f' || input->control != CONTROL_NONE || scene->mirror->seats)
        return false;
    display->followed = safari_followed_seat(scene) + 1;
    return true;
}

static void hints(const struct scene *scene, struct hints *hints)
{
    if (!scene->mirror->seats)
        hints_add(hints, "f", "follow the next");
}

static void describe_result(const struct scene *scene, struct result_text *text)
{
    const struct view *view = &scene->mirror->view;
    struct life_view life = life_view_of(scene);
    int players = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        int64_t meals = view->seats[seat].score;
        text_format(text->seats[seat], RESULT_TEXT_SIZE, "%" PRId64 " meal%s, starved %" PRId64 "×",
                    meals, meals == 1 ? "" : "s", scene_seat_value(scene, seat, "starved"));
        if (safari_is_playing(scene, seat))
            players++;
        else
            text->seats[seat][0] = '\0';
    }
    if (players == 1 && view->result.outcome == OUTCOME_WON)
        text_copy(text->headline, RESULT_TEXT_SIZE, "The safari is over");
    if (scene_info(scene, "vigilance"))
        text_format(text->lines[0], RESULT_TEXT_SIZE,
                    "The prey's watch went from %" PRId64 "%% to %" PRId64 "%%.",
                    safari_first_vigilance(&life), safari_vigilance(&life));
}

static const struct play_mode modes[] = {
    {"safari", "Against three bots", "Five minutes. Whoever catches most wins.",
     LIFE_SEATS_OPTION "=4", .seats = 1, .bots = true, .preset = "safari"},
    {"solo", "Alone", "Five minutes among the herds. How many can you catch?",
     LIFE_SEATS_OPTION "=1", .seats = 1, .preset = "safari"},
    {"pack", "Against seven bots", "Eight hunters make the prey scarce and shy.", .seats = 1,
     .bots = true, .preset = "safari"},
    {NULL},
};

const struct painter safari_painter = {
    .game = "life",
    .title = SAFARI_TITLE,
    .summary = "Hunt prey that evolve against you",
    .help = "# Safari\n"
            "You are a predator in a world of Life. You catch an animal by coming within one cell "
            "of it, and then need a moment before the next. Each meal scores 1. Running uses "
            "energy: at 0 you starve, and 2 s later take over another predator.\n"
            "An animal that is keeping watch cannot be caught, and runs (!). The careless ones get "
            "eaten, so the herds grow warier as you hunt: green ones are easy, and violet ones "
            "shy. Nothing can be caught in the jungle.\n"
            "\n"
            "{move}\tSteer; you keep running, and may turn straight back\n"
            "{seat}\tJoin a safari that you are watching, or leave it and watch\n"
            "f\tWhen watching, follow the next player\n",
    .modes = modes,
    .asks_mode = true,
    .needs = {56, 14},
    .state_size = sizeof(struct safari_display),
    .step = step,
    .draw = draw,
    .progress = progress,
    .input = take_input,
    .hints = hints,
    .describe_result = describe_result,
};
