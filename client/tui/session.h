/* The client's time on one server, from connecting until the last screen that uses it closes. The
 * server is someone else's, or one that is started for the session and ends with it.
 *
 * A session is itself a screen, which shows the wait, asks for passwords and reports failures. The
 * screens that are opened above it receive its messages. It knows none of them by name: whoever
 * opens it says, through callbacks, what to show once it is online and once it is in a room. */
#pragma once

#include "link/link.h"
#include "tui/catalog.h"
#include "tui/companions.h"
#include "tui/local_server.h"
#include "tui/online_people.h"
#include "tui/user_bots.h"
#include "tui/widgets/text_field.h"

/* Someone who hosts starts in this room and not in `main`, whose game nobody can change. */
#define HOST_ROOM_NAME "party"

enum session_kind {
    SESSION_REMOTE,
    SESSION_LOCAL,  /* A private server, with the user's own saves, replays and rankings. */
    SESSION_HOSTED, /* A server that others may join. */
};

struct session_plan {
    enum session_kind kind;

    /* Called each time that the server says a room was entered, also after a reconnection.
     * It may be NULL in a session that joins no room. */
    void (*on_entered)(struct client_session *session);

    /* Called once, when the session is online and has the catalog. May be NULL. */
    void (*on_ready)(struct client_session *session);

    /* Called on leaving a room with no screen to go back to. If NULL, the session ends. */
    void (*on_left)(struct client_session *session);

    /* If set, it is called instead of showing an error when a hosted server's port is in use. */
    void (*on_port_taken)(void *context);
    void *context; /* For the callbacks. */

    struct address address;     /* Where the server is, or where a hosted one is to listen. */
    char key[FINGERPRINT_SIZE]; /* What an invitation says that a remote server must prove. */
    struct address advertised;  /* Where friends reach a hosted one, if the host has said. */
    struct bot_program bot;     /* Plays the empty seats of the first room. */
    bool watching;              /* The user came to watch, so the lobby takes no seat. */
    bool trial;                 /* The match only tries out a map, so nobody is asked to save it. */

    /* These three may be NULL, and need only last until session_open returns. */
    const struct join *join;             /* Sent after on_ready, unless that clears `joining`. */
    const char *password;                /* A hosted server's. */
    const char *const *server_arguments; /* More arguments for the server, ending with NULL. */
};

struct client_session {
    struct screen screen;
    struct session_plan plan;
    struct link *link; /* NULL until a local server is listening. */
    struct catalog catalog;
    struct chat chat;
    bool has_lobby_chat; /* The chat is then cleared on entering a room. */
    struct online_people people;
    struct invited invitation; /* The latest one. Its room is empty once it has been answered. */
    struct address outside;    /* Where a friend would find the server. */
    char address[ADDRESS_TEXT_SIZE]; /* The same as text; empty for a private server. */
    struct local_server server;
    struct user_bots bots;

    /* The latest join is kept, to be sent again with a password. Its slices point to these. */
    struct join join;
    char room[NAME_SIZE], room_password[PASSWORD_MAX + 1];
    bool joining; /* It has not been answered yet. */

    bool changing; /* From inside a room, the user has chosen a game and awaits the answer. */
    struct companions to_invite; /* They are invited to the room for that game, if it is new. */

    /* The map that the user typed for this room. The server knows a file only by its text. */
    char typed_map[TEXT_FIELD_SIZE];

    char password[PASSWORD_MAX + 1];
    char trouble[FAILURE_SIZE]; /* Why the link went down; empty while it is up. */
    uint64_t opened_at_ms;
    bool is_ready;              /* It has been online, and has the catalog. */
    bool has_entered, has_left; /* Any room, at any time. */
};

static inline bool password_fits(const char *password, struct failure *why)
{
    return strlen(password) <= PASSWORD_MAX ||
           failure_set(why, "a password has at most %d bytes", PASSWORD_MAX);
}

void session_open(struct app *app, const struct session_plan *plan);

static inline bool session_is_local(const struct client_session *session)
{
    return session->plan.kind == SESSION_LOCAL;
}

static inline const struct party_state *session_party(const struct client_session *session)
{
    return &link_mirror(session->link)->room.party;
}

/* Enters a room, asking for its password or showing a refusal as needed. */
void session_join(struct client_session *session, const struct join *join);

/* Whether the user is in a room whose game they may change. */
bool session_owns_room(const struct client_session *session);

/* Like session_join, for a room that is open already. */
void session_enter(struct client_session *session, const char *room, bool watch);

void session_invite(struct client_session *session, const char *name);

/* Sends a request. While the link is down, it tells the user so and returns false. */
bool session_send(struct client_session *session, const struct message *message);

/* While the link is down or stalled, says so across the area's first row and returns true. */
bool session_draw_trouble(const struct client_session *session, struct area area);
