#include "tui/screens/lobby.h"

#include "tui/chat_prompt.h"
#include "tui/invite.h"
#include "tui/painters/painters.h"
#include "tui/people.h"
#include "tui/records/pager.h"
#include "tui/records/records.h"
#include "tui/screens/help.h"
#include "tui/screens/room_menu.h"
#include "tui/widgets/dialog.h"

enum { LIST_WIDTH = 96, GAME_WIDTH = 13, COUNT_WIDTH = 10, STATE_WIDTH = 18 };
enum { PEOPLE_WIDTH = 38, SOCIAL_ROWS_MAX = 12, SOCIAL_ROWS_MIN = 4 };

struct lobby {
    struct screen screen;
    struct room_list rooms;
    struct menu menu; /* While it is idle, the keys go to the list of people. */
    int page;
    bool listed;
    struct chat_prompt chat_prompt;
};

/* The server stops sending updates once a room is entered, so this is needed after each room. */
static void ask_for_rooms(struct screen *screen)
{
    struct client_session *session = screen->session;
    if (link_mirror(session->link)->entered)
        return;
    link_send(session->link,
              &(struct message){MESSAGE_LIST_ROOMS, .page = ((struct lobby *)screen)->page});
    online_people_follow(&session->people, session->link, MAX_OF(session->people.page, 0));
}

static void turn_to(struct lobby *lobby, int page)
{
    page = CLAMP(page, 0, page_count(lobby->rooms.page) - 1);
    if (page == lobby->page)
        return;
    lobby->page = page;
    lobby->menu.selected = 0;
    ask_for_rooms(&lobby->screen);
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct lobby *lobby = (struct lobby *)screen;
    if (message->type == MESSAGE_ENTERED) /* The list may have been asked for after the join. */
        link_send(screen->session->link, &(struct message){MESSAGE_LIST_ROOMS, .page = -1});
    if (message->type != MESSAGE_ROOMS || message->rooms.page.number != lobby->page)
        return;
    /* The same room stays selected as others come and go. */
    const char *selected = lobby->rooms.items[lobby->menu.selected].name;
    for (int i = 0; i < message->rooms.page.count; i++) {
        if (strcmp(message->rooms.items[i].name, selected) == 0)
            lobby->menu.selected = i;
    }
    lobby->rooms = message->rooms;
    lobby->menu.count = lobby->rooms.page.count;
    lobby->listed = true;
    turn_to(lobby, lobby->page);
}

/* Keys */

static void close_lobby(void *screen)
{
    screen_close(screen);
}

static void leave(struct screen *screen)
{
    if (screen->session->plan.kind == SESSION_HOSTED)
        dialog_confirm(screen->app, "Stop hosting",
                       "Leaving stops the server, for everyone on it. Leave anyway?", close_lobby,
                       screen);
    else
        screen_close(screen);
}

static void choose_room(struct lobby *lobby, const struct input *input)
{
    struct client_session *session = lobby->screen.session;
    bool watch = input->key == 'w';
    if (page_keys(input))
        turn_to(lobby, lobby->page + page_keys(input));
    else if (watch ? lobby->menu.count > 0 : menu_input(&lobby->menu, input) == MENU_CHOSEN)
        session_enter(session, lobby->rooms.items[lobby->menu.selected].name,
                      watch || session->plan.watching);
}

static void choose_person(struct client_session *session, const struct input *input)
{
    bool watch = input->key == 'w';
    const struct person *person = watch ? people_selected(session) : people_input(session, input);
    if (person && person->room[0])
        session_enter(session, person->room, watch || session->plan.watching);
    else if (person && !people_is_user(session, person))
        chat_notify(&session->chat, ROLE_WARNING,
                    "to play with %s, open a room with n, and there press %s to invite them",
                    person->name, control_key(CONTROL_FRIENDS));
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct lobby *lobby = (struct lobby *)screen;
    struct client_session *session = screen->session;
    if (screen->typing) {
        chat_prompt_input(&lobby->chat_prompt, screen, input);
        return;
    }
    int key = input->key;
    bool has_people = !session->people.is_unsupported;
    const char *invited_to = people_answer_invitation(session, input);
    chat_dismiss_notice(&session->chat);
    if (invited_to)
        session_enter(session, invited_to, false);
    else if (key == 's')
        saves_open(session);
    else if (key == 'c' && invite_has_link(session))
        invite_open_qr_code(session);
    else if (key == 'r')
        replays_open(session);
    else if (key == 'g')
        rankings_open(session);
    else if (key == 'n' || key == 'm')
        room_menu_open(session, key == 'm' ? ROOM_MENU_QUICK : ROOM_MENU_NEW);
    else if (input_is_back(input))
        leave(screen);
    else if (input->control == CONTROL_HELP)
        help_open(screen->app);
    else if (has_people && input->control == CONTROL_CHAT)
        screen->typing = true;
    else if (has_people && (key == INPUT_TAB || key == INPUT_BACK_TAB))
        lobby->menu.is_idle = !lobby->menu.is_idle;
    else if (lobby->menu.is_idle)
        choose_person(session, input);
    else
        choose_room(lobby, input);
}

/* Drawing */

static void draw_columns(struct area line, struct style style, const char *const texts[5])
{
    static const int widths[] = {0, GAME_WIDTH, COUNT_WIDTH, COUNT_WIDTH, STATE_WIDTH};
    bool narrow = line.width < 60;
    for (int column = 4; column > 0; column--) {
        if (column != 3 || !narrow)
            draw_text(area_take_right(&line, widths[column]), style, "%s", texts[column]);
    }
    line.width--;
    draw_text(line, style, "%s", texts[0]);
}

static void draw_room(void *context, struct menu_row row)
{
    static const char *const phases[] = {"waiting", "playing", "paused", "finished"};
    const struct room_summary *room = &((struct lobby *)context)->rooms.items[row.index];
    char players[OPTION_TEXT_SIZE];
    char watchers[OPTION_TEXT_SIZE];
    char state[OPTION_TEXT_SIZE];
    text_format(players, sizeof players, "%d of %d", room->seat_count - room->open_seats,
                room->seat_count);
    text_format(watchers, sizeof watchers, "%d", room->watchers);
    text_format(state, sizeof state, "%s%s", phases[room->phase], room->locked ? ", locked" : "");
    char game[2 * WORD_SIZE];
    text_format(game, sizeof game, "%s %s", painter_title(room->game), room->variant);
    const char *const texts[] = {room->name, game, players, watchers, state};
    bool inviting = room->open_seats > 0 && !row.selected;
    draw_columns(row.line, inviting ? style_of(ROLE_GOOD) : row.text, texts);
}

static void draw_list(struct lobby *lobby, struct area area)
{
    static const char *const headings[] = {"Room", "Game", "Players", "Watching", "State"};
    char title[NAME_SIZE];
    page_title(lobby->rooms.page, lobby->page, "room", title);
    draw_box(area, style_of(ROLE_FRAME), lobby->listed ? title : NULL);
    struct area edge = {area.x + 2, area.y + area.height - 1, area.width - 4, 1};
    const char *fingerprint = link_server_key(lobby->screen.session->link);
    if (fingerprint[0])
        draw_span_right(&edge, style_of(ROLE_FAINT), " key %s ", fingerprint);
    area = area_inset(area, 1, 1);
    draw_columns(menu_take_heading(&area), style_of(ROLE_FAINT), headings);
    menu_draw(&lobby->menu, area, draw_room, lobby);
}

static void draw_people_and_chat(struct lobby *lobby, struct area area)
{
    struct client_session *session = lobby->screen.session;
    people_draw(session, area_take_left(&area, MIN_OF(PEOPLE_WIDTH, area.width / 2)),
                lobby->menu.is_idle);
    draw_box(area, style_of(ROLE_FRAME), "Chat");
    chat_draw(&session->chat, area_inset(area, 2, 1), lobby->chat_prompt.scrolled);
}

static void draw(struct screen *screen, struct area area)
{
    struct lobby *lobby = (struct lobby *)screen;
    const struct link *link = screen->session->link;
    struct hints hints = {{{"Enter", screen->session->plan.watching ? "watch" : "play"}}, 1};
    bool has_people = !screen->session->people.is_unsupported;
    if (lobby->menu.is_idle)
        hints.items[0].label = "go to them";
    if (!screen->session->plan.watching)
        hints_add(&hints, "w", "watch");
    hints_add(&hints, "n", "new room");
    hints_add(&hints, "m", "quick match");
    if (page_count(lobby->rooms.page) > 1)
        hints_add(&hints, "←→", "page");
    hints_add_control(&hints, CONTROL_HELP, "help");
    hints_add_control(&hints, CONTROL_LEAVE, "leave");
    char detail[2 * ADDRESS_TEXT_SIZE];
    text_format(detail, sizeof detail, "%s · you are %s%s", screen->session->address,
                link_welcome(link)->name, link_welcome(link)->guest ? ", a guest" : "");
    struct area body = area_inset(chrome_draw(area, "Lobby", detail, &hints), 1, 0);
    session_draw_trouble(screen->session, area);

    body = area_centre(body, LIST_WIDTH, PAGE_SIZE_MAX + 6 + SOCIAL_ROWS_MAX);
    people_draw_invitation(screen->session, area_take_top(&body, 1), true);
    struct hints more = {{{"s", "saves"}, {"r", "replays"}, {"g", "rankings"}}, 3};
    if (has_people) {
        hints_add_control(&more, CONTROL_CHAT, "chat");
        hints_add(&more, "Tab", lobby->menu.is_idle ? "rooms" : "people");
    }
    if (invite_has_link(screen->session))
        hints_add(&more, "c", "QR code");
    hints_draw(&more, area_take_bottom(&body, 1));
    if (screen->session->plan.kind == SESSION_HOSTED) {
        struct invite invite = invite_to_room(screen->session, HOST_ROOM_NAME, false);
        struct area rows = area_take_bottom(&body, invite_rows(&invite, body.width, area.width));
        invite_draw(&invite, &rows, area);
    }
    int social_rows = MIN_OF(body.height * 2 / 5, SOCIAL_ROWS_MAX);
    if (has_people && social_rows >= SOCIAL_ROWS_MIN)
        draw_people_and_chat(lobby, area_take_bottom(&body, social_rows));
    draw_list(lobby, body);
    if (screen->typing)
        chat_prompt_draw(&lobby->chat_prompt, &screen->session->chat,
                         area_inset(area_take_bottom(&area, 1), 1, 0));
    else
        chat_draw_notice(&screen->session->chat, area);
}

void lobby_open(struct client_session *session)
{
    static const struct screen_type type = {draw, take_input, take_message, .status = ask_for_rooms,
                                            .uncovered = ask_for_rooms};
    struct lobby *lobby = screen_open(session->screen.app, &type, sizeof *lobby);
    ask_for_rooms(&lobby->screen);
    const char *held = link_welcome(session->link)->room;
    if (held[0] && !session->plan.watching && !session->has_entered)
        session_enter(session, held, false);
}
