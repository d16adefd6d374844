/* Shows who is online and where, and the invitation that the user has not answered. The session
 * holds both. */
#pragma once

#include "tui/session.h"
#include "tui/widgets/menu.h"

/* Takes the keys that move through the list and its pages. Returns the person chosen, or NULL. */
const struct person *people_input(struct client_session *session, const struct input *input);

/* The person whose row is selected, or NULL. */
const struct person *people_selected(const struct client_session *session);

bool people_is_user(const struct client_session *session, const struct person *person);

/* Draws the list in a box. A row is marked as selected only if the list `has_keys`. */
void people_draw(struct client_session *session, struct area area, bool has_keys);

/* Draws a line such as "Elsewhere: ben, cy in den · dee in the lobby", unless nobody is. It
 * takes the bottom row of the area. */
void people_draw_elsewhere(const struct client_session *session, struct area *area);

/* Draws the invitation, if there is one, with the keys that answer it or else the key that leads to
 * those. */
void people_draw_invitation(const struct client_session *session, struct area line,
                            bool takes_answer);

/* Takes those keys. Returns the room to go to, or NULL. */
const char *people_answer_invitation(struct client_session *session, const struct input *input);
