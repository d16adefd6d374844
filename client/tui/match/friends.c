/* Friends, from inside a room: who has come or gone, where the others are, and inviting them. */
#include "tui/invite.h"
#include "tui/match/state.h"
#include "tui/people.h"
#include "tui/widgets/dialog.h"

enum { BOX_WIDTH = 64, BOX_ROWS = 10 };

struct friends_box {
    struct screen screen;
    struct match_screen *match;
    char destination[NAME_SIZE]; /* The room that the user is being asked about. */
};

/* Someone who waits alone, or plays alone in the standing room, may be in the wrong place. */
static bool may_be_lost(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    return !match_is_local(match) && mirror->entered &&
           (strcmp(mirror->entered->room, STANDING_ROOM) == 0 ||
            mirror->room.phase == PHASE_WAITING) &&
           !match_has_other_people(match) && mirror->room.watchers == (mirror->seats ? 0 : 1);
}

void match_follow_people(const struct match_screen *match)
{
    struct client_session *session = match->screen.session;
    if (screen_is_on_top(&match->screen))
        online_people_follow(&session->people, session->link,
                             may_be_lost(match) ? 0 : PEOPLE_NO_PAGE);
}

static void note_differences(struct chat *chat, const struct companions *now,
                             const struct companions *before, const char *news)
{
    for (int i = 0; i < now->count; i++) {
        char text[FAILURE_SIZE];
        text_format(text, sizeof text, "%s %s", now->names[i], news);
        if (!companions_include(before, now->names[i]))
            chat_add(chat, "", SEAT_NONE, text);
    }
}

/* During a match, the server itself says who has gone, and why. A full list may hide someone. */
void match_note_company(struct match_screen *match)
{
    struct companions now = companions_find(match->screen.session->link);
    if (match->knows_companions && MAX_OF(now.count, match->companions.count) < SEATS_MAX) {
        note_differences(match->scene.chat, &now, &match->companions, "is here to play");
        if (!match_is_live(match))
            note_differences(match->scene.chat, &match->companions, &now, "is no longer playing");
    }
    match->companions = now;
    match->knows_companions = true;
}

/* The line covers a row of the scene, so it waits until nothing there is moving. */
void match_draw_friends(const struct match_screen *match, struct area *body)
{
    const struct client_session *session = match->screen.session;
    if (match_is_board_moving(match))
        return;
    if (session->invitation.room[0]) {
        struct area line = area_take_bottom(body, 1);
        draw_fill(line, style_of(ROLE_TEXT), " ");
        people_draw_invitation(session, area_inset(line, 1, 0), false);
    } else if (may_be_lost(match)) {
        people_draw_elsewhere(session, body);
    }
}

/* The box that lists who is online */

static void go(void *context)
{
    struct friends_box *box = context;
    screen_close(&box->screen);
    session_enter(box->screen.session, box->destination, box->screen.session->plan.watching);
}

static void ask_to_go(struct friends_box *box, const char *room)
{
    text_copy(box->destination, sizeof box->destination, room);
    if (box->match->scene.mirror->seats && match_is_live(box->match))
        dialog_confirm(box->screen.app, "Leave",
                       match_would_forfeit(box->match)
                           ? "This match is ranked, and leaving loses it. Go anyway?"
                           : "Leave this match, and go there?",
                       go, box);
    else
        go(box);
}

static bool is_here(const struct friends_box *box, const struct person *person)
{
    const struct entered *entered = box->match->scene.mirror->entered;
    return entered && strcmp(person->room, entered->room) == 0;
}

static bool may_visit(const struct friends_box *box, const struct person *person)
{
    return person && person->room[0] && !is_here(box, person);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct friends_box *box = (struct friends_box *)screen;
    struct client_session *session = screen->session;
    const char *room = people_answer_invitation(session, input);
    const struct person *person = people_selected(session);
    if (room)
        ask_to_go(box, room);
    else if (input_is_back(input) || input->control == CONTROL_FRIENDS)
        screen_close(screen);
    else if (input->key == 'c' && invite_has_link(session))
        invite_open_qr_code(session);
    else if (input->key == 'g' && may_visit(box, person))
        ask_to_go(box, person->room);
    else if ((person = people_input(session, input)))
        session_invite(session, person->name);
}

static void draw(struct screen *screen, struct area area)
{
    struct friends_box *box = (struct friends_box *)screen;
    struct client_session *session = screen->session;
    const struct person *person = people_selected(session);
    struct hints hints = {0};
    if (person && !is_here(box, person))
        hints_add(&hints, "Enter", "invite here");
    if (may_visit(box, person))
        hints_add(&hints, "g", "go there");
    if (invite_has_link(session))
        hints_add(&hints, "c", "QR code");
    hints_add(&hints, "↑↓", "choose");
    hints_add(&hints, "Esc", "back");
    struct area inside = draw_panel(area, (struct size){BOX_WIDTH, BOX_ROWS + 2},
                                    style_coloured(colour_of(HUE_CYAN)), "Friends");
    hints_draw(&hints, area_take_bottom(&inside, 1));
    if (session->invitation.room[0])
        people_draw_invitation(session, area_take_top(&inside, 1), true);
    people_draw(session, inside, true);
}

/* Each new list moves the cursor on to someone who can be invited. */
static void take_message(struct screen *screen, const struct message *message)
{
    struct friends_box *box = (struct friends_box *)screen;
    struct online_people *people = &screen->session->people;
    if (message->type != MESSAGE_PEOPLE)
        return;
    for (int i = 0; i < people->menu.count && is_here(box, people_selected(screen->session)); i++)
        people->menu.selected = (people->menu.selected + 1) % people->menu.count;
}

void match_open_friends(struct match_screen *match)
{
    static const struct screen_type type = {draw, take_input, take_message, .overlay = true};
    struct client_session *session = match->screen.session;
    if (session->people.is_unsupported) {
        chat_notify(&session->chat, ROLE_WARNING, "this server is too old to say who is online");
        return;
    }
    struct friends_box *box = screen_open(match->screen.app, &type, sizeof *box);
    box->match = match;
    /* Letting go of the list first makes the server send it afresh. */
    online_people_follow(&session->people, session->link, PEOPLE_NO_PAGE);
    online_people_follow(&session->people, session->link, 0);
}
