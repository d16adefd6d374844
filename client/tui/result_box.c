#include "tui/result_box.h"

#include <inttypes.h>

enum { PANEL_FRAME_ROWS = 2 };
enum { WIDTH_MIN = 30, NAME_WIDTH_MAX = 22, COLUMN_GAP = 2, TALLY_SIZE = 64, STACKED_MAX = 4 };

static void set_headline(const struct scene *scene, struct result_text *text)
{
    const struct mirror *mirror = scene->mirror;
    const struct result *result = &mirror->view.result;
    int winner = result->winner;
    bool one_seat = mirror->seats && !scene_shares_keyboard(scene);
    if (result->outcome != OUTCOME_WON) {
        text->role = result->outcome == OUTCOME_LOST ? ROLE_BAD : ROLE_WARNING;
        text_copy(text->headline, RESULT_TEXT_SIZE,
                  result->outcome == OUTCOME_DRAW ? "A draw" : "Game over");
        return;
    }
    bool mine = winner == SEAT_NONE ? mirror->seats : one_seat && mirror_holds_seat(mirror, winner);
    const struct player *player = scene_player(scene, winner);
    text->role = mine || !one_seat ? ROLE_GOOD : ROLE_BAD;
    if (mine || winner == SEAT_NONE)
        text_copy(text->headline, RESULT_TEXT_SIZE, mine ? "You win!" : "The players win");
    else if (mirror_holds_seat(mirror, winner) || !player->name[0] || player->stand_in)
        text_format(text->headline, RESULT_TEXT_SIZE, "Player %d wins", winner + 1);
    else
        text_format(text->headline, RESULT_TEXT_SIZE, "%s wins", player->name);
}

struct result_text result_box_describe(const struct scene *scene)
{
    const struct view *view = &scene->mirror->view;
    struct result_text text = {0};
    set_headline(scene, &text);
    chrome_sentence(text.reason, sizeof text.reason, view->result.reason);
    for (int seat = 0; seat < view->seat_count; seat++)
        text_format(text.seats[seat], sizeof text.seats[seat], "score %" PRId64,
                    view->seats[seat].score);
    if (scene_is_ready(scene) && scene->painter->describe_result)
        scene->painter->describe_result(scene, &text);
    return text;
}

/* Writes a player's record in the room, such as "2 wins  rating 1516 (+16)". */
static void tally_of(const struct scene *scene, int seat, char tally[TALLY_SIZE])
{
    const struct player *player = scene_player(scene, seat);
    bool any_wins = false;
    for (int each = 0; each < scene->mirror->room.seat_count; each++)
        any_wins |= scene_player(scene, each)->wins > 0;
    int used = 0;
    tally[0] = '\0';
    if (any_wins)
        used = snprintf(tally, TALLY_SIZE, "%d win%s", player->wins, player->wins == 1 ? " " : "s");
    if (player->rating)
        snprintf(tally + used, TALLY_SIZE - (size_t)used, "%srating %d (%+d)", used ? "  " : "",
                 player->rating, player->rating_change);
}

struct table {
    char names[SEATS_MAX][PLAYER_LABEL_SIZE];
    char tallies[SEATS_MAX][TALLY_SIZE];
    int seats[SEATS_MAX]; /* The seats that have a row. */
    int count, name_width, width, rows;
    bool stacked; /* The box is narrow, so each tally has a row of its own. */
};

/* A seat with no place was still playing when the match was stopped, so it comes first. */
static void add_in_finishing_order(struct table *table, const struct view *view, int seat)
{
    int row = table->count++;
    for (; row > 0 && view->seats[table->seats[row - 1]].place > view->seats[seat].place; row--)
        table->seats[row] = table->seats[row - 1];
    table->seats[row] = seat;
}

static struct table table_of(const struct scene *scene, const struct result_text *text)
{
    struct table table = {0};
    int rest_width = 0;
    int stacked_width = 0;
    bool has_tallies = false;
    for (int seat = 0; seat < scene->mirror->room.seat_count; seat++) {
        if (!text->seats[seat][0])
            continue;
        add_in_finishing_order(&table, &scene->mirror->view, seat);
        scene_player_label(scene, seat, table.names[seat]);
        tally_of(scene, seat, table.tallies[seat]);
        table.name_width = CLAMP(draw_width(table.names[seat]), table.name_width, NAME_WIDTH_MAX);
        int tally_width = draw_width(table.tallies[seat]);
        int width = draw_width(text->seats[seat]) + (tally_width ? tally_width + COLUMN_GAP : 0);
        rest_width = MAX_OF(rest_width, width);
        stacked_width = MAX_OF(stacked_width, MAX_OF(tally_width, draw_width(text->seats[seat])));
        has_tallies |= tally_width > 0;
    }
    table.width = table.name_width + COLUMN_GAP + rest_width;
    int room = scene->panel_area.width - PANEL_MARGINS;
    table.stacked = has_tallies && table.width > room && table.count <= STACKED_MAX;
    table.rows = table.stacked ? 2 * table.count : table.count;
    if (table.stacked)
        table.width = table.name_width + COLUMN_GAP + stacked_width;
    return table;
}

static void draw_table(const struct table *table, const struct result_text *text, struct area area)
{
    area = area_centre(area, table->width, area.height);
    for (int i = 0; i < table->count; i++) {
        int seat = table->seats[i];
        struct area line = area_take_top(&area, 1);
        draw_text(area_take_left(&line, table->name_width),
                  style_with(style_coloured(colour_of_seat(seat)), EFFECT_BOLD), "%s",
                  table->names[seat]);
        area_take_left(&line, COLUMN_GAP);
        if (table->stacked) {
            struct area below = area_take_top(&area, 1);
            int spare = MAX_OF(below.width - draw_width(table->tallies[seat]), 0);
            area_take_left(&below, MIN_OF(line.x - below.x, spare));
            draw_text(below, style_of(ROLE_STRONG), "%s", table->tallies[seat]);
        } else if (table->tallies[seat][0]) {
            draw_span_right(&line, style_of(ROLE_STRONG), "  %s", table->tallies[seat]);
        }
        draw_text(line, style_of(ROLE_TEXT), "%s", text->seats[seat]);
    }
}

static void draw_centred_lines(struct area *area, struct style style, const char *text)
{
    while (*text) {
        char line[DRAW_LINE_SIZE];
        draw_take_line(&text, area->width, line);
        draw_centred(area_take_top(area, 1), style, "%s", line);
    }
}

void result_box_draw(const struct scene *scene, const struct result_text *text, const char *footer,
                     const struct hints *hints)
{
    struct table table = table_of(scene, text);
    int width = MAX_OF(MAX_OF(table.width, hints_width(hints)), draw_width(text->reason));
    int line_count = 0;
    for (; line_count < RESULT_LINES_MAX && text->lines[line_count][0]; line_count++)
        width = MAX_OF(width, draw_width(text->lines[line_count]));
    width = CLAMP(width, WIDTH_MIN, scene->panel_area.width - PANEL_MARGINS);

    int footer_rows = draw_wrapped_rows(footer, width);
    int rows = 1 + draw_wrapped_rows(text->reason, width) + table.rows + footer_rows + 1;
    for (int i = 0; i < line_count; i++)
        rows += draw_wrapped_rows(text->lines[i], width);
    /* A box that does not fit loses its empty rows first, and its footer last. */
    int gaps = (table.count > 0) + (line_count > 0) + 1;
    bool has_gaps = rows + gaps + PANEL_FRAME_ROWS <= scene->panel_area.height;
    rows += has_gaps ? gaps : 0;
    struct area inside =
        scene_draw_panel(scene, (struct size){width, rows}, style_of(text->role).foreground, NULL);
    hints_draw(hints, area_centre(area_take_bottom(&inside, 1), hints_width(hints), 1));
    struct area foot = area_take_bottom(&inside, footer_rows);
    draw_centred_lines(&foot, style_of(ROLE_WARNING), footer);
    draw_centred(area_take_top(&inside, 1), style_of(text->role), "%s", text->headline);
    draw_centred_lines(&inside, style_of(ROLE_TEXT), text->reason);
    area_take_top(&inside, has_gaps && table.count > 0);
    draw_table(&table, text, area_take_top(&inside, table.rows));
    area_take_top(&inside, has_gaps && line_count > 0);
    for (int i = 0; i < line_count; i++)
        draw_centred_lines(&inside, style_of(ROLE_TEXT), text->lines[i]);
}
