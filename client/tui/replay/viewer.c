#include "tui/replay/viewer.h"

#include <inttypes.h>

#include "tui/painters/painters.h"
#include "tui/replay/answers.h"
#include "tui/replay/playback.h"
#include "tui/replay/takeover.h"
#include "tui/result_box.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/help_page.h"

enum {
    FRAME_MS_MIN = 16,
    WALK_MAX = 64, /* Up to this many frames are shown to the painter one by one. */
    LEAPS = 10,    /* This many leaps go from the start to the end. */
    ENDING_WIDTH = 34,
    STATUS_WIDTH = 14,
};

struct viewer {
    struct screen screen;
    struct bytes bytes;
    struct timeline timeline;
    struct playback playback;
    struct scene scene;
    struct chat notices;
    struct answers_panel answers;
    struct area bar; /* Where the progress bar was last drawn. */
    bool dragging, panel_hidden;
};

static const char help[] =
    "# Watching\n"
    "{pause}, Space\tPause or play\n"
    "Left, Right\tOne step back or on; so do , and .\n"
    "Up, Down\tFaster, slower; so do + and -\n"
    "[ ], page keys\tA tenth of the match back or on\n"
    "Home, End\tThe start, the end\n"
    "t\tGo to a turn by its number\n"
    "mouse\tClick or drag on the bar\n"
    "Tab\tAt the end, hide or show the result\n"
    "b\tIf bots' answers were recorded: show all of their stderr, none, or its last lines\n"
    "# What if?\n"
    "o\tTake over from this step and play on, unranked, with bots in the other seats\n"
    "\n"
    "A game's own keys for looking around work too; move its cursor with {other_move}, and leap "
    "with Shift+arrows.\n";

static bool is_at_end(const struct viewer *viewer)
{
    return viewer->timeline.frame == viewer->timeline.frame_count - 1;
}

static void show_frame(struct viewer *viewer, int frame)
{
    struct timeline *timeline = &viewer->timeline;
    frame = CLAMP(frame, 0, timeline->frame_count - 1);
    if (frame < timeline->frame || frame > timeline->frame + WALK_MAX) {
        timeline_seek(timeline, frame);
        painter_step(&viewer->scene, &viewer->screen, true);
    }
    for (int next = timeline->frame + 1; next <= frame; next++) {
        timeline_seek(timeline, next);
        painter_step(&viewer->scene, &viewer->screen, false);
    }
    viewer->playback.playing &= !is_at_end(viewer);
}

static void seek(struct viewer *viewer, int frame)
{
    show_frame(viewer, frame);
    playback_restart(&viewer->playback, draw_now_ms());
}

/* Drawing */

static void draw_top_line(struct viewer *viewer, struct area line)
{
    const struct timeline *timeline = &viewer->timeline;
    const struct playback *playback = &viewer->playback;
    const struct painter *painter = viewer->scene.painter;
    line = chrome_draw_title(line, "Replay");
    if (timeline->problem.text[0])
        draw_span_right(&line, style_of(ROLE_WARNING), " incomplete");
    const char *state = is_at_end(viewer) ? "ended" : "paused";
    draw_text(area_take_right(&line, STATUS_WIDTH),
              style_of(playback->playing ? ROLE_GOOD : ROLE_WARNING), " %s %g×",
              playback->playing ? "playing" : state, playback_factor(playback));

    /* The counter gets the width of its largest value, so that the bar does not move. */
    char text[REASON_SIZE];
    const char *unit = timeline->mirror.entered->schema.pace == PACE_FREE ? "era" : "turn";
    int32_t last = timeline->turns[timeline->frame_count - 1];
    draw_span(&line, style_of(ROLE_FAINT), "%s · ", painter ? painter->title : "?");
    text_format(text, sizeof text, "%s %" PRId32 " of %" PRId32 " ", unit, last, last);
    draw_text(area_take_left(&line, draw_width(text)), style_of(ROLE_TEXT),
              "%s %" PRId32 " of %" PRId32, unit, timeline->turns[timeline->frame], last);
    viewer->bar = line;
    draw_bar(line, style_of(ROLE_KEY), timeline->frame, timeline->frame_count - 1);
}

static bool may_take_over(const struct viewer *viewer)
{
    return !viewer->screen.app->flags.restricted && !view_is_over(&viewer->timeline.mirror.view);
}

static struct hints hints_of(const struct viewer *viewer)
{
    struct hints hints = {0};
    hints_add_control(&hints, CONTROL_PAUSE, viewer->playback.playing ? "pause" : "play");
    hints_add(&hints, "←→", "step");
    hints_add(&hints, "↑↓", viewer->answers.size == ANSWERS_WHOLE ? "scroll" : "speed");
    if (timeline_count_answering_seats(&viewer->timeline) > 0)
        hints_add(&hints, "b", "bots");
    hints_add(&hints, "[ ]", "leap");
    hints_add(&hints, "t", "go to");
    if (may_take_over(viewer))
        hints_add(&hints, "o", "take over");
    if (is_at_end(viewer))
        hints_add(&hints, "Tab", viewer->panel_hidden ? "result" : "board");
    hints_add_control(&hints, CONTROL_HELP, "help");
    hints_add_control(&hints, CONTROL_LEAVE, "leave");
    return hints;
}

static void draw_ending(const struct viewer *viewer)
{
    const struct timeline *timeline = &viewer->timeline;
    char problem[FAILURE_SIZE];
    chrome_sentence(problem, sizeof problem, timeline->problem.text);
    struct hints hints = {0};
    hints_add_control(&hints, CONTROL_PAUSE, "watch again");
    hints_add_control(&hints, CONTROL_LEAVE, "leave");
    if (view_is_over(&timeline->mirror.view)) {
        struct result_text text = result_box_describe(&viewer->scene);
        result_box_draw(&viewer->scene, &text, problem, &hints);
        return;
    }
    char text[2 * FAILURE_SIZE];
    text_format(text, sizeof text, "%s%sThis is as far as it goes.", problem,
                problem[0] ? " " : "");
    struct size size = {ENDING_WIDTH, draw_wrapped_rows(text, ENDING_WIDTH) + 2};
    struct area inside = scene_draw_panel(&viewer->scene, size, colour_of(HUE_YELLOW), "No ending");
    hints_draw(&hints, area_take_bottom(&inside, 1));
    draw_wrapped(&inside, style_of(ROLE_TEXT), text);
}

static void draw(struct screen *screen, struct area area)
{
    struct viewer *viewer = (struct viewer *)screen;
    struct playback *playback = &viewer->playback;
    playback->playing &= screen_is_on_top(screen);
    if (playback->playing && !viewer->dragging)
        show_frame(viewer, playback_advance(playback, draw_now_ms()));
    if (playback->playing && !viewer->dragging)
        draw_again_in(MAX_OF(playback_wait_ms(playback), FRAME_MS_MIN));

    struct area body = area;
    struct hints hints = hints_of(viewer);
    draw_top_line(viewer, area_take_top(&body, 1));
    hints_draw(&hints, area_inset(area_take_bottom(&body, 1), 1, 0));
    answers_draw(&viewer->answers, &viewer->timeline, &body);
    bool shows_board = viewer->answers.size != ANSWERS_WHOLE;
    if (shows_board)
        painter_draw(&viewer->scene, body);
    if (shows_board && is_at_end(viewer) && !viewer->panel_hidden && screen_is_on_top(screen))
        draw_ending(viewer);
    chat_draw_notice(&viewer->notices, area);
}

/* Keys */

static bool go_to_turn(void *context, const char *text, struct failure *why)
{
    struct viewer *viewer = context;
    const struct timeline *timeline = &viewer->timeline;
    int64_t turn = 0;
    if (!number_parse("it", text, timeline->turns[0], timeline->turns[timeline->frame_count - 1],
                      &turn, why))
        return false;
    /* A tick on which nothing happened has no frame, and looks like the one before. */
    int frame = timeline_find_turn(timeline, turn);
    seek(viewer, timeline->turns[frame] == turn ? frame : frame - 1);
    return true;
}

static void ask_turn(struct viewer *viewer)
{
    const struct timeline *timeline = &viewer->timeline;
    char text[REASON_SIZE];
    text_format(text, sizeof text, "A number from %" PRId32 " to %" PRId32 ":", timeline->turns[0],
                timeline->turns[timeline->frame_count - 1]);
    dialog_ask_text(viewer->screen.app, &(struct text_question){"Go to", text, .answer = go_to_turn,
                                                                .context = viewer});
}

static void take_over(struct viewer *viewer)
{
    if (may_take_over(viewer))
        takeover_open(viewer->screen.app, &viewer->timeline);
    else
        chat_notify(&viewer->notices, ROLE_WARNING,
                    viewer->screen.app->flags.restricted ? "a guest cannot start a game here"
                                                         : "the match is over; step back first");
}

static void toggle_pause(struct viewer *viewer)
{
    viewer->playback.playing = !viewer->playback.playing;
    seek(viewer, is_at_end(viewer) ? 0 : viewer->timeline.frame);
}

static bool take_answers_key(struct viewer *viewer, int key)
{
    struct answers_panel *panel = &viewer->answers;
    int rows = (key == INPUT_DOWN) - (key == INPUT_UP);
    if (key == 'b' && timeline_count_answering_seats(&viewer->timeline) > 0)
        *panel = (struct answers_panel){(panel->size + 1) % ANSWERS_SIZE_COUNT};
    else if (rows && panel->size == ANSWERS_WHOLE)
        panel->scrolled = MAX_OF(panel->scrolled + rows, 0);
    else
        return false;
    return true;
}

static bool take_key(struct viewer *viewer, int key)
{
    struct playback *playback = &viewer->playback;
    int frame = viewer->timeline.frame;
    int count = viewer->timeline.frame_count;
    int steps = (key == INPUT_RIGHT || key == '.') - (key == INPUT_LEFT || key == ',');
    int leaps = (key == INPUT_PAGE_DOWN || key == ']') - (key == INPUT_PAGE_UP || key == '[');
    int faster = (key == INPUT_UP || key == '+' || key == '=') - (key == INPUT_DOWN || key == '-');
    playback->playing &= !steps && key != 't' && key != 'o';
    if (steps || leaps)
        seek(viewer, frame + steps + leaps * ((count + LEAPS - 1) / LEAPS));
    else if (key == INPUT_HOME || key == INPUT_END)
        seek(viewer, key == INPUT_HOME ? 0 : count - 1);
    else if (faster)
        playback->speed = CLAMP(playback->speed + faster, 0, PLAYBACK_SPEED_COUNT - 1);
    else if (key == 't')
        ask_turn(viewer);
    else if (key == 'o')
        take_over(viewer);
    else if (key == INPUT_TAB && is_at_end(viewer))
        viewer->panel_hidden = !viewer->panel_hidden;
    else
        return false;
    return true;
}

static bool take_mouse(struct viewer *viewer, const struct input *input)
{
    struct area bar = viewer->bar;
    if (input->key == INPUT_PRESS)
        viewer->dragging = area_contains(bar, input->x, input->y);
    if (!viewer->dragging)
        return false;
    int64_t part = CLAMP(input->x - bar.x, 0, bar.width - 1);
    seek(viewer, (int)(part * (viewer->timeline.frame_count - 1) / MAX_OF(bar.width - 1, 1)));
    viewer->dragging = input->key != INPUT_RELEASE;
    return true;
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct viewer *viewer = (struct viewer *)screen;
    chat_dismiss_notice(&viewer->notices);
    viewer->dragging &= input_is_mouse(input);
    bool is_arrow = input->key >= INPUT_UP && input->key <= INPUT_LEFT;
    if (is_arrow && input->modified && painter_input(&viewer->scene, input))
        return;
    if (take_answers_key(viewer, input->key))
        return;
    if (input_is_mouse(input) ? take_mouse(viewer, input) : take_key(viewer, input->key))
        return;
    if (input->control == CONTROL_PAUSE) {
        toggle_pause(viewer);
    } else if (input->control == CONTROL_HELP) {
        viewer->playback.playing = false;
        help_page_open(screen->app, "Replay", help);
    } else if (!painter_input(&viewer->scene, input) && input_is_back(input)) {
        screen_close(screen);
    }
}

/* Opening */

static void destroy(struct screen *screen)
{
    struct viewer *viewer = (struct viewer *)screen;
    painter_reset(&viewer->scene);
    timeline_close(&viewer->timeline);
    bytes_free(&viewer->bytes);
}

bool viewer_open(struct app *app, struct bytes *replay, struct failure *why)
{
    static const struct screen_type type = {draw, take_input, .destroy = destroy};
    struct timeline timeline;
    if (!timeline_open(&timeline, bytes_slice(replay), TIMELINE_BUDGET, why)) {
        timeline_close(&timeline);
        bytes_free(replay);
        return false;
    }
    struct viewer *viewer = screen_open(app, &type, sizeof *viewer);
    viewer->screen.mouse = true;
    viewer->bytes = *replay;
    *replay = (struct bytes){0};
    viewer->timeline = timeline;
    viewer->playback = (struct playback){&viewer->timeline, true, PLAYBACK_NORMAL_SPEED};
    viewer->scene = (struct scene){app, &viewer->timeline.mirror, &viewer->notices};
    painter_step(&viewer->scene, &viewer->screen, true);
    seek(viewer, 0);
    return true;
}

bool viewer_open_file(struct app *app, const char *path, struct failure *why)
{
    struct bytes replay = {0};
    bool ok = file_check_plain(path, why) && file_read(path, REPLAY_FILE_MAX, &replay, why) &&
              (viewer_open(app, &replay, why) || failure_prefix(why, "cannot play %s: ", path));
    bytes_free(&replay);
    return ok;
}
