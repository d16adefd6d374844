/* Getting a room's messages to everyone in it, without anyone waiting for a spectator.
 *
 * Players, and a handful of spectators, get each frame at once. A crowd shares one feed: a frame is
 * appended to it once, and each spectator is later sent whatever has gathered, a few spectators
 * each millisecond. A member who lags is marked stale and skipped until it has drained. */
#pragma once

#include <uv.h>

#include "base/bytes.h"

struct audience;
struct message;
struct room;
struct server;
struct session;

/* Serves the crowds of all rooms, in rounds. */
struct fan_out {
    uv_timer_t timer;
    struct audience *round, *waiting;
    uint64_t served_at;
};

void fan_out_init(struct server *server);
void fan_out_close(struct server *server);

int audience_size(const struct audience *audience);
void audience_add(struct room *room, struct session *session);

/* First sends the session what it has not had yet. */
void audience_remove(struct room *room, struct session *session);

#define EVERY_SEAT (~0U)

/* Sends a frame to every member of the room, seated or not. A player with none of `waiting_seats`
 * may get it a few milliseconds later, with whatever follows. */
void audience_broadcast(struct room *room, struct slice frame, unsigned waiting_seats);
void audience_send(struct room *room, const struct message *message);
void audience_notify(struct room *room, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sends frames that show the room as it is now, and ends the session's staleness. */
void audience_refresh(struct session *session, struct slice frames);

/* Calls `visit` for every member. It must not add or remove any. */
void audience_visit(struct room *room, void (*visit)(struct session *, void *), void *context);
