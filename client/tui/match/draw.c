/* Draws the match screen: its top and bottom lines, the scene between them, and the chat. */
#include <inttypes.h>

#include "tui/match/state.h"

enum { CHAT_ROWS = 4, ROWS_WITH_CHAT = 30, HURRY_SECONDS = 5 };

/* Someone who has dropped, if everyone else has voted. The server gives them time to come back. */
static const char *only_holdout(const struct match_screen *match)
{
    const struct room_state *room = &match->scene.mirror->room;
    const char *away = NULL;
    for (const struct player *each = room->players; each < room->players + room->seat_count;
         each++) {
        if (each->connected && !each->bot && !each->voted)
            return NULL;
        away = each->name[0] && !each->connected ? each->name : away;
    }
    return away;
}

static void draw_vote(const struct match_screen *match, struct area *line)
{
    const struct mirror *mirror = match->scene.mirror;
    const struct party_state *party = &match->scene.mirror->room.party;
    const char *away = match_is_live(match) && match_has_voted(match) ? only_holdout(match) : NULL;
    if (away) {
        draw_span_right(line, style_of(ROLE_WARNING), "  waiting for %s to come back", away);
        return;
    }
    if (party->wants_end && match_is_live(match)) {
        if (session_owns_room(match->screen.session) || match_has_voted(match))
            draw_span_right(line, style_of(ROLE_WARNING), "  you asked to end the match");
        else if (mirror->seats)
            draw_span_right(line, style_of(ROLE_WARNING), "  %s wants another game: %s agrees",
                            party->owner, control_key(CONTROL_RESTART));
        return;
    }
    for (int seat = 0; match_is_live(match) && seat < mirror->room.seat_count; seat++) {
        if (!mirror->room.players[seat].voted || mirror->room.players[seat].bot)
            continue;
        if (match_has_voted(match))
            draw_span_right(line, style_of(ROLE_WARNING), "  you asked for a restart");
        else
            draw_span_right(line, style_of(ROLE_WARNING), "  %s asks for a restart",
                            mirror->room.players[seat].name);
        return;
    }
}

static void draw_conditions(const struct match_screen *match, struct area *line)
{
    const struct mirror *mirror = match->scene.mirror;
    const struct room_state *room = &mirror->room;
    if (room->phase == PHASE_PAUSED) {
        draw_span_right(line, style_of(ROLE_WARNING), "  paused");
    } else if (room->phase == PHASE_PLAYING && room->move_clock_ms && !room->counting_down) {
        int seconds = match_seconds_left(match);
        draw_span_right(line, style_of(seconds <= HURRY_SECONDS ? ROLE_BAD : ROLE_STRONG),
                        "  clock %2d s", seconds);
    }
    draw_vote(match, line);
    if (!mirror->seats && match_place_in_queue(match) &&
        scene_schema(&match->scene)->pace != PACE_FREE)
        draw_span_right(line, style_of(ROLE_KEY), "  you are #%d in the queue",
                        match_place_in_queue(match));
    else if (!mirror->seats && mirror->has_view)
        draw_span_right(line, style_of(ROLE_KEY), "  you are watching");
    if (room->watchers > (mirror->seats ? 0 : 1))
        draw_span_right(line, style_of(ROLE_FAINT), "  watching: %d", room->watchers);
    if (room->ranked && (!mirror->seats || (mirror->seats & ~room->exempt_seats)))
        draw_span_right(line, style_of(ROLE_FAINT), "  ranked");
}

static void draw_top_line(const struct match_screen *match, struct area line)
{
    const struct scene *scene = &match->scene;
    if (session_draw_trouble(match->screen.session, line))
        return;
    line = chrome_draw_title(line, scene->painter ? scene->painter->title : "Terrarium");
    char progress[REASON_SIZE] = "";
    if (scene_is_ready(scene) && scene->painter->progress)
        scene->painter->progress(scene, progress, sizeof progress);
    else if (scene->mirror->has_view)
        text_format(progress, sizeof progress, "turn %" PRId64, scene->mirror->view.turn);
    draw_conditions(match, &line);
    if (scene->mirror->room.daily.day) {
        char date[DATE_SIZE];
        calendar_date(scene->mirror->room.daily.day, date);
        draw_span(&line, style_of(ROLE_FAINT), "daily %s · ", date);
    } else if (scene->mirror->entered && !match_is_local(match)) {
        draw_span(&line, style_of(ROLE_FAINT), "%s · ", scene->mirror->entered->room);
    }
    draw_span(&line, style_of(ROLE_TEXT), "%s", progress);
    match_draw_delays(match, line);
}

static void add_steering_hints(const struct scene *scene, struct hints *hints)
{
    enum pace pace = scene_schema(scene)->pace;
    if (pace == PACE_TICKS && scene_shares_keyboard(scene)) {
        hints_add(hints, control_direction_keys(CONTROL_OTHER_UP), "player 1");
        hints_add(hints, control_direction_keys(CONTROL_UP), "player 2");
    } else if (pace != PACE_FREE) {
        hints_add(hints, control_direction_keys(CONTROL_UP), pace == PACE_TURNS ? "move" : "steer");
    }
}

static struct hints hints_of(const struct match_screen *match)
{
    const struct scene *scene = &match->scene;
    const struct mirror *mirror = scene->mirror;
    bool playing = mirror->seats && mirror->has_view && match_is_live(match);
    struct hints hints = {0};
    /* What is new comes first, since the later hints may not fit. */
    bool is_invited = match->screen.session->invitation.room[0];
    if (is_invited)
        hints_add_control(&hints, CONTROL_FRIENDS, "INVITATION");
    if (scene->chat->unread)
        hints_add_control(&hints, CONTROL_CHAT, "NEW CHAT");
    if (playing) {
        add_steering_hints(scene, &hints);
        hints_add_control(&hints, CONTROL_PAUSE,
                          mirror->room.phase == PHASE_PAUSED ? "resume" : "pause");
    } else if (!mirror->seats) {
        match_add_seat_hint(match, &hints);
    } else if (mirror->seats & mirror->room.unready_seats) {
        hints_add_control(&hints, CONTROL_RESTART, "ready");
    } else if (mirror->room.phase == PHASE_OVER && mirror->room.level.number) {
        match_add_level_hints(match, &hints);
    } else if (mirror->room.phase == PHASE_OVER) {
        hints_add_control(&hints, CONTROL_RESTART,
                          mirror->room.party.leaving_seats ? "next match" : "play again");
    }
    bool is_owned_by_another =
        mirror->room.party.owner[0] && !session_owns_room(match->screen.session);
    /* A world's own keys fill the line for good, so those that a group needs go before them. */
    bool is_group_in_world = !match_is_local(match) && mirror->entered &&
                             scene_schema(scene)->pace == PACE_FREE && mirror->room.watchers > 0;
    bool leads_with_change = !match_is_live(match) || is_group_in_world;
    if (leads_with_change && mirror->room.party.is_known && !match_is_local(match) &&
        !is_owned_by_another)
        hints_add_control(&hints, CONTROL_CHANGE_GAME, "change game");
    if (is_group_in_world && !scene->chat->unread)
        hints_add_control(&hints, CONTROL_CHAT, "chat");
    if (mirror->room.phase == PHASE_OVER)
        hints_add(&hints, "Tab", match->panel_hidden ? "show the result" : "show the board");
    if (match_may_undo(match))
        hints_add_control(&hints, CONTROL_UNDO, "undo");
    if (scene_is_ready(scene) && scene->painter->hints)
        scene->painter->hints(scene, &hints);
    if (!match_is_local(match) && !is_group_in_world && !scene->chat->unread)
        hints_add_control(&hints, CONTROL_CHAT, "chat");
    if (!match_is_local(match) && !is_invited && !(playing && match_has_other_people(match)))
        hints_add_control(&hints, CONTROL_FRIENDS, "friends");
    if (playing) {
        hints_add_control(&hints, CONTROL_RESTART, "restart");
        if (!link_welcome(match->screen.session->link)->guest)
            hints_add_control(&hints, CONTROL_SAVE, "save");
    }
    if (!leads_with_change && session_owns_room(match->screen.session))
        hints_add_control(&hints, CONTROL_CHANGE_GAME, "change game");
    hints_add_control(&hints, CONTROL_HELP, "help");
    hints_add_control(&hints, CONTROL_LEAVE, "leave");
    return hints;
}

/* The chat covers the lower part of the scene, if it has no place there or is being read back. */
static void draw_chat_prompt(const struct match_screen *match, struct area body, struct area line)
{
    const struct scene *scene = &match->scene;
    size_t scrolled = match->chat_prompt.scrolled;
    if (area_is_empty(scene->chat_area) || scrolled > 0) {
        int most = match_is_board_moving(match) && scrolled == 0 ? CHAT_ROWS : body.height / 2;
        int rows = chat_rows(scene->chat, body.width - 2);
        struct area cover = area_take_bottom(&body, MIN_OF(rows, most));
        draw_fill(cover, style_of(ROLE_TEXT), " ");
        chat_draw(scene->chat, area_inset(cover, 1, 0), scrolled);
    }
    chat_prompt_draw(&match->chat_prompt, scene->chat, line);
}

/* In real-time play, the painter is given the player's own pieces ahead of the server's word. */
static void draw_scene(struct match_screen *match, struct area body)
{
    const struct mirror *confirmed = match->scene.mirror;
    int changes_in_ms;
    match->scene.mirror = link_show(match->screen.session->link, &changes_in_ms);
    painter_draw(&match->scene, body);
    match->scene.mirror = confirmed;
    if (changes_in_ms >= 0)
        draw_again_in(changes_in_ms);
}

void match_draw(struct screen *screen, struct area area)
{
    struct match_screen *match = (struct match_screen *)screen;
    struct scene *scene = &match->scene;
    struct chat *chat = scene->chat;
    struct area body = area;
    draw_top_line(match, area_take_top(&body, 1));
    struct area bottom_line = area_inset(area_take_bottom(&body, 1), 1, 0);

    match_draw_lesson(match, &body);
    bool has_rows_to_spare = !match_is_local(match) && area.height >= ROWS_WITH_CHAT &&
                             !(scene->painter && scene->painter->places_chat);
    struct area spare = area_take_bottom(&body, has_rows_to_spare ? CHAT_ROWS : 0);
    draw_scene(match, body);
    if (has_rows_to_spare && scene->chat_area.height < CHAT_ROWS)
        scene->chat_area = area_inset(spare, 1, 0);
    if (!area_is_empty(scene->chat_area))
        chat_draw(chat, scene->chat_area, 0);
    match_draw_friends(match, &body);
    if (scene->mirror->has_view && !match->panel_hidden && screen_is_on_top(screen)) {
        match_draw_party(match, body);
        match_draw_panel(match, body);
    }

    /* A long line from someone else must not hide a board that is moving. */
    if (match_is_board_moving(match))
        area_take_top(&area, area.height - 1);
    if (screen->typing) {
        draw_chat_prompt(match, body, bottom_line);
    } else if (!chat_draw_notice(chat, area) &&
               !(area_is_empty(scene->chat_area) && chat_draw_latest(chat, area))) {
        struct hints hints = hints_of(match);
        hints_draw(&hints, bottom_line);
    }
}
