/* One client's connection: its frames, its pace, its heartbeat and its end.
 *
 * A session is freed from the loop, once it has closed and nothing holds it, so ending one is safe
 * anywhere. Sending to one that has ended does nothing. */
#pragma once

#include "host/server.h"
#include "io/secret.h"

enum stage { STAGE_NEW, STAGE_GREETED, STAGE_LOGGED_IN, STAGE_ENDED, STAGE_CLOSED };

struct identity {
    char name[NAME_SIZE];
    uint8_t token_hash[SECRET_HASH_SIZE];
    bool guest, bot;
};

/* Whether they are one player, compared in constant time. */
bool identity_same_token(const struct identity *a, const struct identity *b);

struct session {
    struct stream stream;
    struct server *server;
    struct visitor *visitor;
    struct session *prev, *next;
    enum stage stage;
    struct refusal *objection; /* Why it is being turned away. */

    int holds;
    bool backed_up; /* Not read from until it has taken its own answers. */
    bool pinged;
    int64_t heard_at; /* Or connected at, until it logs in; or ended at. */
    size_t backlog_seen;
    struct rate messages, chat;

    struct identity identity;
    char *key; /* Of the name. */
    UT_hash_handle hh;

    struct room *room;
    unsigned seats;
    bool stale;      /* Missed some of the room's messages, and needs a snapshot. */
    int64_t feed_at; /* A spectator's place in the audience's feed. */
    struct session *audience_prev, *audience_next;
    struct session *next_deferred;

    struct session *lobby_prev, *lobby_next;
    int lobby_page; /* -1 when not following the list of rooms. */
    uint64_t lobby_hash;
};

/* A client that has this much waiting is lagging. */
enum { SESSION_LAG_BYTES = 64 * 1024 };

struct session *session_new(struct server *server);

static inline bool session_is_open(const struct session *session)
{
    return session->stage < STAGE_ENDED;
}

void session_send(struct session *session, const struct message *message);
void session_notify(struct session *session, bool warning, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Refuses a request. Returns false, as a handler that refuses does. */
bool session_refuse(struct session *session, enum message_type request, enum cause cause,
                    const char *format, ...) PRINTF_LIKE(4, 5);

/* Says goodbye and closes. Seats are held as after a drop. Returns false. */
bool session_end(struct session *session, enum cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Says goodbye as soon as it is known whether the client speaks TLS. */
void session_turn_away(struct session *session, enum cause cause, const char *text);

/* Closes at once, without a word. */
void session_drop(struct session *session);

/* Stops taking its requests, and keeps the struct alive, until the matching release. That keeps
 * answers in order, and a client to one slow request at a time. Release last: it may handle the
 * next requests or free the session. */
void session_hold(struct session *session);
void session_release(struct session *session);

/* Holds it for a while, and then calls `then`, if that is not NULL and it is still open. */
void session_wait(struct session *session, int64_t milliseconds, void (*then)(struct session *));

/* Pings, or gives up on, a session that has been silent too long. */
void session_check_silence(struct session *session);

/* The logged-in session with that name key, or NULL. */
struct session *session_find(const struct server *server, const char *key);
void session_log_in(struct session *session, const struct identity *identity);
