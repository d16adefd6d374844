/* A session's insides, shared by session.c and session_children.c. */
#pragma once

#include "tui/session.h"
#include "tui/sibling.h"

struct session {
    struct screen screen;
    enum session_kind kind;
    bool trial;
    struct address address;
    char address_for_friends[ADDRESS_TEXT_SIZE];
    char password[PASSWORD_MAX + 1];
    uint64_t opened_at_ms;
    struct link *link;
    char trouble[FAILURE_SIZE]; /* Why the link went down; empty while it is up. */
    struct chat chat;

    struct game_entry *games; /* CATALOG_LIST_MAX of them. */
    int game_count;
    bool is_ready;
    void (*ready)(struct session *session, void *context);
    void (*port_taken)(void *context);
    void *context;

    /* The latest request, kept to be sent again with a password. Its slices point here. */
    struct join join;
    char room[NAME_SIZE];
    char room_password[PASSWORD_MAX + 1];
    bool joining;
    bool has_entered; /* Any room, ever. */

    struct sibling *server;
    struct sibling *bots[SEATS_MAX];
    char server_complaint[FAILURE_SIZE];
    char fingerprint[FINGERPRINT_SIZE];
    char *bot_command;
    struct bytes bot_log;
};

void session_connect(struct session *session);

/* Ends the session with a message; if it is the first screen, the program too, with `status`. */
void session_fail(struct session *session, int status, const char *text);

/* Connects once it is listening. */
void session_start_server(struct session *session, const char *const *more_arguments);

/* If the plan had a bot command, runs it for each empty seat of the first room entered. */
void session_start_bots(struct session *session);

void session_end_children(struct session *session);
