#include "tui/replay/answers.h"

#include <inttypes.h>

enum {
    BRIEF_ROWS_MIN = 4,
    BOARD_MARGIN_ROWS = 3, /* A board's frame, and the line that goes with it. */
    INDENT = 2,
};

/* One bot's answer, ready to draw. */
struct shown_answer {
    struct replay_answer answer;
    int frame;
    char errors[ANSWER_ERRORS_MAX + 2]; /* Safe text, with a line break after each line. */
};

static void clean_lines(struct slice text, char *out)
{
    while (text.size > 0) {
        const uint8_t *end = memchr(text.data, '\n', text.size);
        size_t size = end ? (size_t)(end - text.data) : text.size;
        text_clean(out, size + 1, (struct slice){text.data, size});
        out += strlen(out);
        *out++ = '\n';
        text = slice_after(text, size + (end != NULL));
    }
    *out = '\0';
}

static bool find_answer(struct timeline *timeline, int seat, struct shown_answer *shown)
{
    shown->frame = timeline_latest_answer(timeline, seat, &shown->answer);
    if (shown->frame >= 0)
        clean_lines(shown->answer.errors, shown->errors);
    return shown->frame >= 0;
}

static void draw_heading(const struct timeline *timeline, const struct shown_answer *shown,
                         struct area line)
{
    const struct replay_answer *answer = &shown->answer;
    bool is_current = shown->frame == timeline->frame;
    draw_span(&line, style_of(is_current ? ROLE_TITLE : ROLE_FAINT), "%s ",
              timeline->mirror.room.players[answer->seat].name);
    draw_span(&line, style_of(is_current ? ROLE_STRONG : ROLE_FAINT), "%s",
              answer->answered ? direction_name(answer->way) : "no answer");
    draw_span(&line, style_of(ROLE_FAINT), " in %.1f ms", (double)answer->took_us / 1000);
    if (!is_current)
        draw_span(&line, style_of(ROLE_FAINT), ", on turn %" PRId32, timeline->turns[shown->frame]);
    if (answer->fault[0])
        draw_text(line, style_of(ROLE_BAD), " · %s", answer->fault);
}

/* Shows the last lines, since those are nearest to the answer. Each is cut to one row. */
static void draw_brief(const struct timeline *timeline, struct shown_answer *shown,
                       struct area area)
{
    draw_heading(timeline, shown, area_take_top(&area, 1));
    area_take_left(&area, INDENT);
    int unshown = -area.height;
    for (const char *at = shown->errors; *at; at++)
        unshown += *at == '\n';
    for (char *rest = shown->errors; *rest;) {
        const char *line = strsep(&rest, "\n");
        if (unshown-- <= 0)
            draw_text(area_take_top(&area, 1), style_of(ROLE_TEXT), "%s", line);
    }
}

/* `row` counts the rows so far, and is below 0 for those that are scrolled away. */
static void draw_whole(const struct timeline *timeline, const struct shown_answer *shown,
                       struct area *area, int *row)
{
    if ((*row)++ >= 0)
        draw_heading(timeline, shown, area_take_top(area, 1));
    for (const char *rest = shown->errors; *rest;) {
        char line[DRAW_LINE_SIZE];
        draw_take_line(&rest, area->width - INDENT, line);
        if ((*row)++ >= 0)
            draw_text(area_take_top(area, 1), style_of(ROLE_TEXT), "%*s%s", INDENT, "", line);
    }
}

void answers_draw(struct answers_panel *panel, struct timeline *timeline, struct area *body)
{
    int bots = timeline_count_answering_seats(timeline);
    if (bots == 0 || panel->size == ANSWERS_HIDDEN)
        return;
    int spare = body->height - timeline->mirror.view.height - BOARD_MARGIN_ROWS;
    int brief_rows = MAX_OF(MAX_OF(BRIEF_ROWS_MIN, bots), MIN_OF(spare, body->height / 3));
    bool is_whole = panel->size == ANSWERS_WHOLE;
    struct area area =
        area_inset(area_take_bottom(body, is_whole ? body->height : brief_rows), 1, 0);
    int height = area.height;
    int row = -panel->scrolled;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        struct shown_answer shown;
        if (!find_answer(timeline, seat, &shown))
            continue;
        if (is_whole)
            draw_whole(timeline, &shown, &area, &row);
        else
            draw_brief(timeline, &shown, area_take_top(&area, height / bots));
    }
    int last_start = MAX_OF(row + panel->scrolled - height, 0);
    if (panel->scrolled > last_start) {
        panel->scrolled = last_start;
        draw_again_in(0);
    }
}
