/* The boxes over the board: waiting for players, the countdown, a pause and the result. */
#include "tui/invite.h"
#include "tui/match/state.h"
#include "tui/result_box.h"

enum { WAITING_WIDTH = 32, READY_WIDTH = 44, SIDE_WIDTH = 12 };

static void draw_seat_row(const struct scene *scene, int seat, struct area line)
{
    const char *side = scene_schema(scene)->sides[seat];
    struct style style = style_with(style_coloured(colour_of_seat(seat)), EFFECT_BOLD);
    if (side[0])
        draw_text(area_take_left(&line, SIDE_WIDTH), style, "%s", side);
    else
        draw_text(area_take_left(&line, SIDE_WIDTH), style, "player %d", seat + 1);
    unsigned unready = scene->mirror->room.unready_seats;
    if (unready)
        draw_span_right(&line, style_of(unready >> seat & 1U ? ROLE_FAINT : ROLE_GOOD),
                        unready >> seat & 1U ? " not ready" : " ready");
    char label[PLAYER_LABEL_SIZE];
    scene_player_label(scene, seat, label);
    draw_text(line, style_of(scene->mirror->room.players[seat].name[0] ? ROLE_TEXT : ROLE_FAINT),
              "%s%s", label, mirror_holds_seat(scene->mirror, seat) ? " (you)" : "");
}

/* The user must be able to copy the invitation, so this box may outgrow the painter's place for it,
 * and then lies over the board. */
static struct area draw_waiting_box(const struct scene *scene, struct area body, struct size inside,
                                    const char *title)
{
    struct area place = scene->panel_area;
    if (scene->panel_clears_area)
        draw_fill(place, style_of(ROLE_TEXT), " ");
    if (inside.width + PANEL_MARGINS > place.width) {
        int right = place.x + place.width;
        place.width = MIN_OF(inside.width + PANEL_MARGINS, body.width);
        place.x = MAX_OF(right - place.width, body.x);
    }
    if (inside.height + 2 > place.height)
        place = (struct area){place.x, body.y, place.width, body.height};
    return draw_panel(place, inside, style_coloured(colour_of(HUE_CYAN)), title);
}

static void draw_waiting(const struct match_screen *match, struct area body)
{
    const struct scene *scene = &match->scene;
    const struct room_state *room = &scene->mirror->room;
    const struct entered *entered = scene->mirror->entered;
    struct invite invite = invite_to_room(match->screen.session, entered->room, entered->locked);
    struct hints hints = {0};
    if (scene->mirror->seats) {
        hints_add_control(&hints, CONTROL_ADD_BOT, "add a bot");
        bool takes_turns = scene_schema(scene)->pace == PACE_TURNS;
        hints_add_control(&hints, CONTROL_ALONE,
                          takes_turns ? "play both sides" : "share the keyboard");
    } else {
        hints_add_control(&hints, CONTROL_SEAT, "take a seat");
    }

    int width = MAX_OF(MAX_OF(WAITING_WIDTH, hints_width(&hints)), draw_width(invite.line));
    width = MIN_OF(width, body.width - PANEL_MARGINS);
    int rows_to_invite = invite_rows(&invite, width, body.width);
    struct size size = {width, room->seat_count + 2 + rows_to_invite + (rows_to_invite > 0)};
    int empty = 0; /* A bot's seat is open to a person, but nobody waits for it. */
    for (int seat = 0; seat < room->seat_count; seat++)
        empty += !room->players[seat].name[0];
    char title[NAME_SIZE];
    text_format(title, sizeof title, "Waiting for %d more player%s", empty, empty == 1 ? "" : "s");
    struct area inside = draw_waiting_box(scene, body, size, title);
    hints_draw(&hints, area_take_bottom(&inside, 1));
    for (int seat = 0; seat < room->seat_count; seat++)
        draw_seat_row(scene, seat, area_take_top(&inside, 1));
    area_take_top(&inside, 1);
    invite_draw(&invite, &inside, body);
}

static void draw_ready_check(const struct match_screen *match)
{
    const struct scene *scene = &match->scene;
    const struct room_state *room = &scene->mirror->room;
    struct hints hints = {0};
    if (scene->mirror->seats)
        hints_add_control(&hints, CONTROL_RESTART, match_has_voted(match) ? "take back" : "ready");
    else
        match_add_seat_hint(match, &hints);
    hints_add(&hints, "Tab", "see the board");
    char title[NAME_SIZE] = "Ready?";
    int seconds = match_seconds_left(match);
    if (seconds)
        text_format(title, sizeof title, "Ready? It starts in %d s", seconds);
    int width = MIN_OF(READY_WIDTH, scene->panel_area.width - PANEL_MARGINS);
    struct size size = {width, room->seat_count + 2};
    struct area inside = scene_draw_panel(scene, size, colour_of(HUE_CYAN), title);
    hints_draw(&hints, area_take_bottom(&inside, 1));
    for (int seat = 0; seat < room->seat_count; seat++)
        draw_seat_row(scene, seat, area_take_top(&inside, 1));
}

/* The countdown takes only the top row, so that players can see where they are about to go. */
static void draw_countdown(const struct match_screen *match)
{
    struct area over = match->scene.panel_area;
    int seconds = match_seconds_left(match);
    draw_centred(area_take_top(&over, 1), style_tile(colour_of(HUE_YELLOW)), "  Get ready: %d  ",
                 MAX_OF(seconds, 1));
}

static void draw_pause(const struct match_screen *match)
{
    if (match_draw_awaited(match))
        return;
    const struct mirror *mirror = match->scene.mirror;
    int by = mirror->room.paused_by;
    struct hints hints = {0};
    if (mirror->seats)
        hints_add_control(&hints, CONTROL_PAUSE, "resume");
    hints_add(&hints, "Tab", "hide this");
    int seconds = match_seconds_left(match);
    struct area inside = scene_draw_panel(&match->scene, (struct size){30, seconds ? 4 : 3},
                                          colour_of(HUE_YELLOW), NULL);
    hints_draw(&hints, area_centre(area_take_bottom(&inside, 1), hints_width(&hints), 1));
    struct area line = area_take_top(&inside, 1);
    if (by == SEAT_NONE || by >= mirror->room.seat_count || mirror_holds_seat(mirror, by))
        draw_centred(line, style_of(ROLE_WARNING), "Paused");
    else
        draw_centred(line, style_of(ROLE_WARNING), "Paused by %s", mirror->room.players[by].name);
    if (seconds)
        draw_centred(inside, style_of(ROLE_FAINT), "Play goes on in %d s", seconds);
}

static void draw_result(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    const struct room_level *level = &mirror->room.level;
    const char *asking = NULL;
    const char *undecided = NULL;
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *player = &mirror->room.players[seat];
        if (!player->connected || mirror_holds_seat(mirror, seat))
            continue;
        /* The server's own bots have no vote, and someone who is leaving their seat needs none. */
        if (!player->voted && !player->open && !(mirror->room.party.leaving_seats >> seat & 1U))
            undecided = player->name;
        else if (player->voted && !player->bot)
            asking = player->name;
    }
    char wish[NAME_SIZE] = "wants a rematch";
    if (match->scene.mirror->room.party.leaving_seats)
        text_copy(wish, sizeof wish, "is ready to go on");
    if (level->number)
        text_format(wish, sizeof wish, "wants level %d", level->proposed);
    char footer[FAILURE_SIZE] = "";
    int seconds = match_seconds_left(match);
    if (seconds && mirror->seats && !match_has_voted(match))
        text_format(footer, sizeof footer, "%s %s. Your seat is kept for %d s.",
                    asking ? asking : "Someone", asking ? wish : "is waiting", seconds);
    else if (match_has_voted(match) && undecided)
        text_format(footer, sizeof footer, "Waiting for %s to agree…", undecided);
    else if (asking)
        text_format(footer, sizeof footer, "%s %s.", asking, wish);

    struct hints hints = {0};
    if (mirror->seats && level->number)
        match_add_level_hints(match, &hints);
    else if (mirror->seats)
        hints_add_control(&hints, CONTROL_RESTART,
                          match_has_voted(match)                          ? "take back"
                          : match->scene.mirror->room.party.leaving_seats ? "next match"
                          : match_has_other_people(match)                 ? "rematch"
                                                                          : "play again");
    else
        match_add_seat_hint(match, &hints);
    if (match_may_undo(match))
        hints_add_control(&hints, CONTROL_UNDO, "undo");
    hints_add_control(&hints, CONTROL_LEAVE, "leave");
    struct result_text text = result_box_describe(&match->scene);
    if (level->number)
        match_describe_level(match, &text);
    if (mirror->room.daily.day)
        match_describe_daily(match, &text);
    match_describe_series(match, &text);
    result_box_draw(&match->scene, &text, footer, &hints);
}

void match_draw_panel(const struct match_screen *match, struct area body)
{
    const struct mirror *mirror = match->scene.mirror;
    if (mirror->room.phase == PHASE_WAITING && mirror->room.unready_seats)
        draw_ready_check(match);
    else if (mirror->room.phase == PHASE_WAITING)
        draw_waiting(match, body);
    else if (mirror->room.phase == PHASE_OVER && mirror_is_settled(mirror))
        draw_result(match);
    else if (mirror->room.phase == PHASE_PAUSED && mirror->entered->schema.pace != PACE_FREE)
        draw_pause(match);
    else if (mirror->room.phase == PHASE_PLAYING && mirror->room.counting_down)
        draw_countdown(match);
}
