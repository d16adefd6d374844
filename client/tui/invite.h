/* Shows how to invite a friend: the one line to send, and what else the friend will need. */
#pragma once

#include "io/invitation.h"
#include "io/web_link.h"
#include "tui/session.h"

/* All zeroes shows nothing. */
struct invite {
    char line[INVITATION_SIZE];
    char link[WEB_LINK_SIZE]; /* For a browser. It is empty unless the server has a page. */
    char note[FAILURE_SIZE];
};

/* A private server, and a guest over ssh, have no invitation to give. */
struct invite invite_to_room(const struct client_session *session, const char *room, bool locked);

/* Whether there is an invitation, and the server has a web page that it can link to. */
bool invite_has_link(const struct client_session *session);

/* The rows that it takes in an area `width` wide, on a screen `screen_width` wide. */
int invite_rows(const struct invite *invite, int width, int screen_width);

/* Takes those rows off the top of `area`. So that the line can be copied whole, one that is wider
 * than `area` is drawn across all of `screen`, over any frame. */
void invite_draw(const struct invite *invite, struct area *area, struct area screen);

/* Opens a box with the invitation, over a room that has just been entered. It gives way by itself
 * to a waiting room, which shows the same, and to play that needs the keys. A host of the web page
 * is shown its QR code instead, which stays until the room is full. */
void invite_open_box(struct client_session *session);

/* Shows the link and the QR code of the user's room, or else of the lobby. Check
 * invite_has_link first. */
void invite_open_qr_code(struct client_session *session);
