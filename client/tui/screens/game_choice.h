/* What happens once the user has chosen a game, in a menu, a form or a list of levels. */
#pragma once

#include "tui/session.h"

/* Plays the game that the join describes: in the user's room if they own it, and otherwise in a new
 * one. Those who were playing or queueing with them are then invited to that. */
void game_choice_play(struct client_session *session, const struct join *join);
