#include "tui/invite.h"

#include "tui/widgets/chrome.h"
#include "tui/widgets/qr_code.h"

static const char *passwords_needed(bool for_server, bool for_room)
{
    if (for_server && for_room)
        return "They also need the server's password and the room's. ";
    if (for_server)
        return "They also need the server's password. ";
    return for_room ? "They also need the room's password. " : "";
}

/* Says which passwords a friend will need, and who can reach `address`. `can` is what those people
 * can do, such as "reach it". */
static void write_note(const struct client_session *session, const struct address *address,
                       const char *can, bool locked, char note[FAILURE_SIZE])
{
    const char *passwords = passwords_needed(link_needs_password(session->link), locked);
    bool is_host = session->plan.kind == SESSION_HOSTED;
    enum reach reach = address_reach(address);
    if (reach == REACH_MACHINE)
        text_format(note, FAILURE_SIZE, "%sOnly this machine can %s.%s", passwords, can,
                    is_host ? " To let others in, host again and change who may join." : "");
    else if (reach == REACH_NETWORK && is_host)
        text_format(note, FAILURE_SIZE,
                    "%sOnly this network can %s. For friends elsewhere, forward port %d on "
                    "your router or use a VPN: see inviting.md in the manual.",
                    passwords, can, session->server.address.port);
    else if (reach == REACH_NETWORK)
        text_format(note, FAILURE_SIZE, "%sOnly this network can %s.", passwords, can);
    else
        text_copy(note, FAILURE_SIZE, passwords);
}

static bool may_invite(const struct client_session *session)
{
    return !session_is_local(session) && !session->screen.app->flags.restricted;
}

bool invite_has_link(const struct client_session *session)
{
    return may_invite(session) && link_web_url(session->link);
}

/* Unless the server names another address for its page, that is where a friend finds the game. */
static struct web_link find_page(const struct client_session *session)
{
    const char *url = link_web_url(session->link);
    struct web_link page;
    if (!url || !web_link_parse(url, &page, NULL))
        return web_link_for(&session->outside);
    if (page.address.port == 0)
        page.address.port = session->outside.port;
    return page;
}

struct invite invite_to_room(const struct client_session *session, const char *room, bool locked)
{
    struct invite invite = {0};
    if (!may_invite(session))
        return invite;
    struct invitation invitation = {session->outside};
    text_copy(invitation.room, sizeof invitation.room, room);
    text_copy(invitation.key, sizeof invitation.key, link_server_key(session->link));
    invitation_text(&invitation, invite.line);
    const char *can = "reach it";
    if (invite_has_link(session)) {
        struct web_link page = find_page(session);
        web_link_text(&page, room, invite.link);
        if (address_reach(&page.address) != address_reach(&session->outside))
            can = "use the line";
    }
    write_note(session, &session->outside, can, locked, invite.note);
    return invite;
}

int invite_rows(const struct invite *invite, int width, int screen_width)
{
    if (!invite->line[0])
        return 0;
    return 1 + draw_wrapped_rows(invite->line, screen_width) +
           (invite->link[0] ? 1 + draw_wrapped_rows(invite->link, screen_width) : 0) +
           draw_wrapped_rows(invite->note, width);
}

static void draw_to_copy(const char *text, struct area *area, struct area screen)
{
    struct area line = area_take_top(area, draw_wrapped_rows(text, screen.width));
    if (draw_width(text) > line.width) {
        line = (struct area){screen.x, line.y, screen.width, line.height};
        draw_fill(line, style_of(ROLE_TEXT), " ");
    }
    draw_wrapped(&line, style_of(ROLE_STRONG), text);
}

void invite_draw(const struct invite *invite, struct area *area, struct area screen)
{
    if (!invite->line[0])
        return;
    draw_text(area_take_top(area, 1), style_of(ROLE_FAINT), "To invite a friend, send this line:");
    draw_to_copy(invite->line, area, screen);
    if (invite->link[0]) {
        draw_text(area_take_top(area, 1), style_of(ROLE_FAINT), "Or for a browser, this link:");
        draw_to_copy(invite->link, area, screen);
    }
    draw_wrapped(area, style_of(ROLE_FAINT), invite->note);
}

static void draw_own_box(struct screen *screen, struct area area)
{
    const struct mirror *mirror = link_mirror(screen->session->link);
    if (!mirror->has_view)
        return;
    struct invite invite =
        invite_to_room(screen->session, mirror->entered->room, mirror->entered->locked);
    int width = MIN_OF(draw_width(invite.line), area.width - PANEL_MARGINS);
    struct size size = {width, invite_rows(&invite, width, area.width) + 2};
    struct area inside = draw_panel(area, size, style_coloured(colour_of(HUE_CYAN)), "Hosting");
    hints_draw(&(struct hints){{{"Enter", "go on"}}, 1}, area_take_bottom(&inside, 1));
    invite_draw(&invite, &inside, area);
}

static void close_on_key(struct screen *screen, const struct input *input)
{
    if (input->key == INPUT_ENTER || input_is_back(input))
        screen_close(screen);
}

static void give_way(struct screen *screen, const struct message *message)
{
    const struct mirror *mirror = link_mirror(screen->session->link);
    bool is_in_the_way = mirror->has_view && mirror->room.phase != PHASE_PAUSED &&
                         mirror->entered->schema.pace != PACE_FREE;
    if (is_in_the_way || message->type == MESSAGE_LEFT)
        screen_close(screen);
}

static const char *describe_encryption(const struct client_session *session, bool is_https)
{
    if (!is_https)
        return "The page is not encrypted.";
    return session->plan.kind == SESSION_HOSTED
               ? "Browsers will warn that no authority vouches for this server. See web.md in the "
                 "manual."
               : "Browsers will show a warning, unless an authority vouches for this server.";
}

static void draw_qr_code(struct screen *screen, struct area area)
{
    const struct client_session *session = screen->session;
    const struct entered *entered = link_mirror(session->link)->entered;
    struct web_link page = find_page(session);
    char link[WEB_LINK_SIZE], note[FAILURE_SIZE];
    web_link_text(&page, entered ? entered->room : "", link);
    write_note(session, &page.address, "reach it", entered && entered->locked, note);
    struct area body = chrome_draw(area, "Invite", "the link for a browser, and its QR code",
                                   &(struct hints){{{"Enter", "go on"}}, 1});
    body = area_inset(body, 1, 0);
    draw_to_copy(link, &body, body);
    bool is_drawn = qr_code_draw(&body, link);
    body = area_inset(body, is_drawn ? 2 : 0, 1);
    const char *paragraphs[] = {is_drawn ? "" : "Make the window larger to see the QR code.", note,
                                describe_encryption(session, page.is_https)};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        if (!paragraphs[i][0])
            continue;
        draw_wrapped(&body, style_of(ROLE_TEXT), paragraphs[i]);
        area_take_top(&body, 1);
    }
    char again[FAILURE_SIZE];
    text_format(again, sizeof again, "To see this again, press %s and then c, or c in the lobby.",
                control_key(CONTROL_FRIENDS));
    draw_wrapped(&body, style_of(ROLE_FAINT), again);
}

static void give_way_to_play(struct screen *screen, const struct message *message)
{
    const struct mirror *mirror = link_mirror(screen->session->link);
    bool needs_keys = message->type == MESSAGE_ROOM && mirror->seats &&
                      mirror->entered->schema.pace != PACE_FREE &&
                      (mirror->room.phase == PHASE_PLAYING || mirror->room.unready_seats);
    if (needs_keys || message->type == MESSAGE_LEFT)
        screen_close(screen);
}

void invite_open_qr_code(struct client_session *session)
{
    static const struct screen_type type = {draw_qr_code, close_on_key, give_way_to_play};
    screen_open(session->screen.app, &type, sizeof(struct screen));
}

void invite_open_box(struct client_session *session)
{
    static const struct screen_type type = {draw_own_box, close_on_key, give_way, .overlay = true};
    if (invite_has_link(session))
        invite_open_qr_code(session);
    else
        screen_open(session->screen.app, &type, sizeof(struct screen));
}
