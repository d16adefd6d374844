/* The room's party on the match screen: its score, its queue, and the owner's change of game. */
#include "tui/match/state.h"
#include "tui/screens/room_menu.h"
#include "tui/widgets/dialog.h"

enum { TALK_ROWS = 2 };

static const struct party_state *party_of(const struct match_screen *match)
{
    return &match->scene.mirror->room.party;
}

/* The queue */

int match_place_in_queue(const struct match_screen *match)
{
    return party_place_in_queue(party_of(match), link_welcome(match->screen.session->link)->name);
}

void match_add_seat_hint(const struct match_screen *match, struct hints *hints)
{
    if (match_open_seats(match))
        hints_add_control(hints, CONTROL_SEAT, "take a seat");
    else if (party_of(match)->is_known && scene_schema(&match->scene)->pace != PACE_FREE)
        hints_add_control(hints, CONTROL_SEAT,
                          match_place_in_queue(match) ? "leave the queue" : "join the queue");
}

void match_ask_for_seat(struct match_screen *match)
{
    struct client_session *session = match->screen.session;
    if (match_open_seats(match) || !party_of(match)->is_known)
        session_send(session, &(struct message){MESSAGE_SIT, .seat = SEAT_NONE});
    else
        session_send(session,
                     &(struct message){MESSAGE_QUEUE, .yes = !match_place_in_queue(match)});
}

/* Writes a line such as "Next: cy, in place of ben. Then dee". */
static void describe_queue(const struct match_screen *match, struct bytes *text)
{
    const struct party_state *party = party_of(match);
    const struct room_state *room = &match->scene.mirror->room;
    int next = 0;
    for (int seat = 0; seat < room->seat_count && party->queue[next][0]; seat++) {
        if (!(party->leaving_seats >> seat & 1U))
            continue;
        bytes_printf(text, "%s%s in for %s", next ? ", " : "Next: ", party->queue[next],
                     room->players[seat].name);
        next++;
    }
    for (int i = next; i < QUEUE_MAX && party->queue[i][0]; i++)
        bytes_printf(text, "%s%s", i > next ? ", " : next ? ". Then " : "Queue: ", party->queue[i]);
}

/* The score */

static void add_name(struct bytes *text, const char *separator, const struct score *score)
{
    bytes_printf(text, "%s%s", separator, score->name);
    if (score->extra_seat)
        bytes_printf(text, " #%d", score->extra_seat + 1);
}

/* Names those who have won the series, and returns how many they are. */
static int name_champions(const struct party_state *party, struct bytes *text)
{
    int count = 0;
    for (int i = 0; i < party->score_count && party->first_to; i++) {
        if (party->scores[i].series_wins >= party->first_to)
            add_name(text, count++ ? " and " : "", &party->scores[i]);
    }
    return count;
}

void match_describe_series(const struct match_screen *match, struct result_text *text)
{
    struct bytes names = {0};
    int champions = name_champions(party_of(match), &names);
    if (champions)
        text_format(text->headline, sizeof text->headline, "%s win%s the series!",
                    bytes_text(&names), champions == 1 ? "s" : "");
    bytes_free(&names);
}

/* A series that has been won is shown with its last result, and after that the next one is. */
static void describe_series(const struct party_state *party, bool is_over, struct bytes *text)
{
    bool is_new = name_champions(party, text) > 0 && !is_over;
    text->size = 0;
    bytes_printf(text, "Series, first to %d", party->first_to);
    const char *separator = ": ";
    for (int i = 0; i < party->score_count && !is_new; i++) {
        if (party->scores[i].series_wins == 0)
            continue;
        add_name(text, separator, &party->scores[i]);
        bytes_printf(text, " %d", party->scores[i].series_wins);
        separator = " · ";
    }
    if (separator[0] == ':')
        bytes_printf(text, ": no wins yet");
}

static void describe_score(const struct party_state *party, struct bytes *text)
{
    for (int i = 0; i < party->score_count; i++) {
        add_name(text, i ? " · " : "All wins in this room: ", &party->scores[i]);
        bytes_printf(text, " %d", party->scores[i].wins);
    }
}

void match_draw_party(struct match_screen *match, struct area body)
{
    struct scene *scene = &match->scene;
    const struct party_state *party = party_of(match);
    bool is_over = scene->mirror->room.phase == PHASE_OVER;
    if (match_is_live(match))
        return;
    struct bytes lines[3] = {0};
    if (party->first_to)
        describe_series(party, is_over, &lines[0]);
    /* The result box has the wins of those who played. */
    if (party->score_count > (is_over ? scene->mirror->room.seat_count : 1))
        describe_score(party, &lines[1]);
    describe_queue(match, &lines[2]);

    bool shows_chat =
        !match_is_local(match) && (area_is_empty(scene->chat_area) || scene->panel_clears_area);
    int talk_rows = shows_chat ? MIN_OF(chat_rows(scene->chat, body.width - 2), TALK_ROWS) : 0;
    int rows = talk_rows;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        rows += lines[i].size > 0;
    if (shows_chat)
        draw_fill(scene->chat_area, style_of(ROLE_TEXT), " "); /* A box would cover half of it. */
    struct area strip = area_take_bottom(&body, rows);
    draw_fill(strip, style_of(ROLE_TEXT), " ");
    strip = area_inset(strip, 1, 0);
    scene->panel_area.height = MIN_OF(scene->panel_area.height, strip.y - scene->panel_area.y);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].size > 0)
            draw_text(area_take_top(&strip, 1), style_of(i == 0 ? ROLE_WARNING : ROLE_STRONG), "%s",
                      bytes_text(&lines[i]));
        bytes_free(&lines[i]);
    }
    if (talk_rows > 0) {
        scene->chat_area = strip;
        chat_draw(scene->chat, strip, 0);
    }
}

/* Changing the game */

static void ask_to_end(struct match_screen *match, bool yes)
{
    match->changes_once_over =
        session_send(match->screen.session, &(struct message){MESSAGE_END_MATCH, .yes = yes}) &&
        yes;
}

static void end_match(void *match)
{
    ask_to_end(match, true);
}

bool match_take_back_end(struct match_screen *match)
{
    bool had_asked = party_of(match)->wants_end && session_owns_room(match->screen.session);
    if (had_asked)
        ask_to_end(match, false);
    return had_asked;
}

static void open_menu(void *context)
{
    struct match_screen *match = context;
    room_menu_open(match->screen.session, ROOM_MENU_CHANGE);
}

/* Someone who cannot change this room's game is told who can, or is offered a room of their own. */
static void offer_another_way(struct match_screen *match)
{
    const struct party_state *party = party_of(match);
    struct chat *chat = match->scene.chat;
    if (match_is_local(match) || match->scene.mirror->room.daily.day)
        return;
    if (!party->is_known) {
        chat_notify(chat, ROLE_WARNING, "this server is too old to change a room's game");
    } else if (party->owner[0]) {
        chat_notify(chat, ROLE_WARNING, "this room is %s's, so ask them to change the game",
                    party->owner);
    } else {
        char text[FAILURE_SIZE];
        text_format(
            text, sizeof text, "This room keeps its game. Open one of your own%s?%s",
            companions_find(match->screen.session->link).count ? ", and invite the others" : "",
            match_would_forfeit(match) ? " This match is ranked, and leaving loses it." : "");
        dialog_confirm(match->screen.app, "Change the game", text, open_menu, match);
    }
}

void match_change_game(struct match_screen *match)
{
    if (!session_owns_room(match->screen.session)) {
        offer_another_way(match);
    } else if (!match_is_live(match)) {
        open_menu(match);
    } else if (!match_take_back_end(match)) {
        char text[FAILURE_SIZE];
        text_format(text, sizeof text, "End this match, to change the game?%s%s",
                    match_has_other_people(match) ? " The other players must agree." : "",
                    match_would_forfeit(match) ? " It is ranked, and ending it loses it." : "");
        dialog_confirm(match->screen.app, "Change the game", text, end_match, match);
    }
}

void match_follow_party(struct match_screen *match)
{
    if (match->saw_other_owner && session_owns_room(match->screen.session)) {
        chat_notify(match->scene.chat, ROLE_GOOD, "the room is yours now, and %s changes its game",
                    control_key(CONTROL_CHANGE_GAME));
    }
    match->saw_other_owner = party_of(match)->owner[0] && !session_owns_room(match->screen.session);
    if (match_is_live(match))
        return;
    if (match->changes_once_over && session_owns_room(match->screen.session) &&
        !match->screen.typing && screen_is_on_top(&match->screen))
        match_change_game(match);
    match->changes_once_over = false;
}
