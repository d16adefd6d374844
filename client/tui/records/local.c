/* The records of this machine's games, which only a private server can read. */
#include "tui/records/records.h"

static void show_saves(struct session *session, void *context)
{
    (void)context;
    saves_open(session);
}

static void show_replays(struct session *session, void *context)
{
    (void)context;
    replays_open(session);
}

static void show_rankings(struct session *session, void *context)
{
    (void)context;
    rankings_open(session);
}

void saves_open_local(struct app *app)
{
    session_open(app, &(struct session_plan){SESSION_LOCAL, .ready = show_saves});
}

void replays_open_local(struct app *app)
{
    session_open(app, &(struct session_plan){SESSION_LOCAL, .ready = show_replays});
}

void rankings_open_local(struct app *app)
{
    session_open(app, &(struct session_plan){SESSION_LOCAL, .ready = show_rankings});
}
