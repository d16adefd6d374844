/* One client's session, from its connection to its goodbye, and the table of all sessions.
 *
 * A session is freed only after its connection has closed and nothing holds it, so it is safe to
 * end one from anywhere. Sending to a session that has ended does nothing. */
#pragma once

#include "host/requests/bans.h"
#include "host/rooms/lobby.h"
#include "host/rooms/world_job.h"

enum session_stage {
    SESSION_NEW,
    SESSION_GREETED, /* It has said hello, and must log in next. */
    SESSION_LOGGED_IN,
    SESSION_ENDED,  /* The server has said goodbye, and waits for the client to close. */
    SESSION_CLOSED, /* The connection is gone, but something still holds the session. */
};

struct session_table {
    struct services *services;
    struct lobby *lobby;
    struct session *all;     /* Those whose connection has not closed. */
    struct session *by_name; /* Those that are logged in. */
    struct peer_address *peers;
    struct matchmaker *matchmaker; /* NULL until a bot asks for a ladder. */
    struct bans bans;
    bool is_reading_bans;
    struct playback *playbacks; /* For replay_fetch.c. */

    int count;
    int capacity;     /* The configured limit, or less if file descriptors are short. */
    int turning_away; /* Sessions that are past a limit and have not closed yet. */
    int hashes;       /* Room passwords that are being hashed now. */
    struct timer sweeper;
};

#define TOO_MUCH_WORK "your address is asking for too much work; try again in a moment"
#define ONLY_WHEN_SEATED "you are watching; only a seated player can do that"

struct session {
    struct member member; /* What the rooms know of it. */
    struct session_table *table;
    struct services *services;
    struct peer_address *peer; /* NULL once it is closed. */
    struct session *prev, *next;
    UT_hash_handle hh;

    enum session_stage stage;
    bool is_browser;  /* It came by HTTP, so even on loopback it is not trusted. */
    bool is_fetching; /* It has asked for the page's files, and not for a socket. */
    bool has_sent_input;
    bool is_second_login;      /* Its name has a number because its owner is online already. */
    struct refusal *objection; /* Why it is being turned away, or NULL. */
    enum message_type request; /* The one being answered. No other is taken until it has been. */
    int holds;
    struct match_waiter waiter;
    struct rate messages, chat;
    uint64_t warned_at_prompt; /* Where and when it was last told what a hint costs. */
    int64_t warned_at;
    struct replay_request wanted_piece; /* For replay_fetch.c, as is the next. */
    int64_t reassure_at;                /* When to ping a client that is kept waiting for it. */

    /* When it was last heard from. Before it logs in, this stays at the time that it connected, and
     * after it ends, at the time that it ended. */
    int64_t heard_at;
    size_t backlog_seen;
    bool pinged;
};

struct session *session_new(struct session_table *table, struct connection *connection,
                            const struct sockaddr *peer);

/* Counts the session against that address from now on. It must have made no request yet. */
void session_set_peer(struct session *session, const struct sockaddr *address);

void session_log_in(struct session *session, const struct player_identity *identity,
                    const char *key);

/* The logged-in session with that name key, or NULL. */
struct session *session_find(const struct session_table *table, const char *name_key);

static inline bool session_is_open(const struct session *session)
{
    return session->stage < SESSION_ENDED;
}

void session_send(struct session *session, const struct message *message);

/* Sends a notice to everyone who is logged in. */
void session_notify_all(struct session_table *table, bool warning, const char *text);

/* Refuses the session's current request. Returns false, as a handler that refuses does. */
bool session_refuse(struct session *session, enum cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Says goodbye and closes. Its seats are held, as after a drop. Returns false. */
bool session_end(struct session *session, enum cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Call this when the session's connection has closed. It may free the session. */
void session_closed(struct session *session, const char *reason);

/* Charges whatever the store is asked from now on to the session's address, and returns the account
 * to go back to with store_use_account. */
struct store_account *session_pay_for_store(struct session *session);

/* Stops taking the session's requests, and keeps it allocated, until the matching release. That
 * keeps its answers in order, and limits a client to one slow request at a time. Make the release
 * the last use of the session: it may handle the next requests, or free the session. */
void session_hold(struct session *session);
void session_release(struct session *session);

/* Whether there is an answer and someone to give it to. Passes on the store's refusal. */
bool session_may_answer(struct session *session, const struct store_reply *reply);

/* Holds the session, and returns the callback that sends it the store's answer and releases it. */
struct store_callback session_await_answer(struct session *session);

/* Holds the session for a while. It then calls `then`, if that is not NULL and the session is still
 * open. */
void session_delay(struct session *session, int64_t milliseconds, void (*then)(struct session *));

/* Holds the session until the job that has its room's match has ended. */
void session_await_match(struct session *session);
