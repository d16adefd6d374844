/* A visit to a server: someone else's, or one that is started for it and ends with it.
 *
 * A session is a screen. It shows the wait, asks for passwords and reports failures; the screens
 * opened above it get its messages, and it closes when the last of them does. Whenever the server
 * says that a room was entered, it opens the match screen. */
#pragma once

#include "link/link.h"
#include "tui/app.h"
#include "tui/chat.h"

enum session_kind {
    SESSION_REMOTE,
    SESSION_LOCAL,  /* A private server, with the user's own saves, replays and rankings. */
    SESSION_HOSTED, /* A server that others may join. */
};

/* Copied by session_open, all but `context`. */
struct session_plan {
    enum session_kind kind;
    struct address address;              /* Where the server is, or where a hosted one listens. */
    const char *password;                /* A hosted server's; NULL for none. */
    const char *const *server_arguments; /* More for the server, ending with NULL; or NULL. */
    const char *bot_command;             /* A program to play the first room's empty seats. */
    bool trial;                          /* Its match is not worth an offer to save it. */

    /* Once online, `ready` is called and then `join` is sent. Either may be NULL. */
    void (*ready)(struct session *session, void *context);
    void *context;
    const struct join *join;

    /* If given, it is called in place of a message when a hosted server's port is in use. */
    void (*port_taken)(void *context);
};

void session_open(struct app *app, const struct session_plan *plan);

/* Enters a room, asking for its password or showing a refusal as needed. `join->bots` may also be
 * one of bot_levels. */
void session_join(struct session *session, const struct join *join);

/* For `ready`: takes back the plan's `join`, which is then not sent. */
const struct join *session_take_join(struct session *session);

/* False, with a notice, while the link is down. */
bool session_send(struct session *session, const struct message *message);

/* While the link is down, says so across the area's first row and returns true. */
bool session_draw_trouble(const struct session *session, struct area area);

struct app *session_app(const struct session *session);
enum session_kind session_kind(const struct session *session);
bool session_is_trial(const struct session *session);
struct link *session_link(const struct session *session);

/* What was said in the room, and the latest notice. */
struct chat *session_chat(struct session *session);

/* The address that a friend would type; empty for a private server. */
const char *session_address(const struct session *session);

/* A hosted server's key, for friends to compare with what they are shown; otherwise empty. */
const char *session_fingerprint(const struct session *session);

/* The server's games. Each returns NULL if there is no such game. */
const struct game_entry *session_game_at(const struct session *session, int index);
const struct game_entry *session_game(const struct session *session, const char *name);

/* The index of the game's preset of that name, which may be NULL; or -1. */
int session_preset(const struct game_entry *game, const char *name);

/* "easy", "normal" and "hard" stand for a game's weakest, middle and strongest strategies. */
enum { BOT_LEVEL_COUNT = 3, BOT_LEVEL_NORMAL = 1 };
extern const char *const bot_levels[BOT_LEVEL_COUNT];
const char *bot_strategy(const struct game_entry *game, int level);
