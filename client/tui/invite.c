#include "tui/invite.h"

static const char *passwords_needed(bool for_server, bool for_room)
{
    if (for_server && for_room)
        return "They also need the server's password and the room's. ";
    if (for_server)
        return "They also need the server's password. ";
    return for_room ? "They also need the room's password. " : "";
}

static void describe_reach(const struct client_session *session, char *text, size_t size)
{
    bool is_host = session->plan.kind == SESSION_HOSTED;
    enum reach reach = address_reach(&session->outside);
    if (reach == REACH_MACHINE)
        text_format(text, size, "Only this machine can reach it.%s",
                    is_host ? " To let others in, host again and change who may join." : "");
    else if (reach == REACH_NETWORK && is_host)
        text_format(text, size,
                    "Only this network can reach it. For friends elsewhere, forward port %d on "
                    "your router or use a VPN: see inviting.md in the manual.",
                    session->server.address.port);
    else
        text_copy(text, size, reach == REACH_NETWORK ? "Only this network can reach it." : "");
}

struct invite invite_to_room(const struct client_session *session, const char *room, bool locked)
{
    struct invite invite = {0};
    if (session_is_local(session) || session->screen.app->flags.restricted)
        return invite;
    struct invitation invitation = {session->outside};
    text_copy(invitation.room, sizeof invitation.room, room);
    text_copy(invitation.key, sizeof invitation.key, link_server_key(session->link));
    invitation_text(&invitation, invite.line);
    char reach[FAILURE_SIZE];
    describe_reach(session, reach, sizeof reach);
    text_format(invite.note, sizeof invite.note, "%s%s",
                passwords_needed(link_needs_password(session->link), locked), reach);
    return invite;
}

int invite_rows(const struct invite *invite, int width, int screen_width)
{
    if (!invite->line[0])
        return 0;
    return 1 + draw_wrapped_rows(invite->line, screen_width) +
           draw_wrapped_rows(invite->note, width);
}

void invite_draw(const struct invite *invite, struct area *area, struct area screen)
{
    if (!invite->line[0])
        return;
    draw_text(area_take_top(area, 1), style_of(ROLE_FAINT), "To invite a friend, send this line:");
    struct area line = area_take_top(area, draw_wrapped_rows(invite->line, screen.width));
    if (draw_width(invite->line) > line.width) {
        line = (struct area){screen.x, line.y, screen.width, line.height};
        draw_fill(line, style_of(ROLE_TEXT), " ");
    }
    draw_wrapped(&line, style_of(ROLE_STRONG), invite->line);
    draw_wrapped(area, style_of(ROLE_FAINT), invite->note);
}
