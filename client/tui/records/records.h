/* What a server keeps: the user's saves, and everyone's replays and rankings. */
#pragma once

#include "tui/session.h"

void saves_open(struct session *session);
void replays_open(struct session *session);
void rankings_open(struct session *session);

/* The same for this machine's games, through a private server. */
void saves_open_local(struct app *app);
void replays_open_local(struct app *app);
void rankings_open_local(struct app *app);
