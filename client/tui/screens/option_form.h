/* The form for a new room, made from the option table that the server sent, and checked as it is
 * typed: each value here, and all of them together by the server. */
#pragma once

#include "tui/session.h"

/* `join` names the game and gives the first values, and is sent with the form's when it is done.
 * Leaving a local match leads back to the form, for the next experiment. `preset` names the one
 * to begin with, or is NULL. */
void option_form_open(struct session *session, const struct join *join, const char *preset);
