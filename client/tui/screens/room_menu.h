/* The list of games and modes that a server's rooms can play. */
#pragma once

#include "tui/session.h"

enum room_menu_purpose {
    ROOM_MENU_NEW,
    ROOM_MENU_QUICK,  /* Any waiting room of that game will do. */
    ROOM_MENU_CHANGE, /* For the owner of the room that the session is in. */
};

void room_menu_open(struct client_session *session, enum room_menu_purpose purpose);
