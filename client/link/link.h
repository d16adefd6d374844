/* A client's connection to a server. It connects, encrypts, logs in, answers heartbeats and mirrors
 * the room, and after a drop it comes back to the same seat. It knows nothing of rules or screens.
 *
 * Every callback runs from the event loop, never from inside a call made here. */
#pragma once

#include "io/address.h"
#include "io/stream.h"
#include "proto/mirror.h"

struct link;

/* Copied by link_open. */
struct link_config {
    struct address address;
    char key[FINGERPRINT_SIZE]; /* An invitation's, which the server must prove, or empty. */

    /* Treat loopback as any other address, by pinning its key and always encrypting. Otherwise a
     * guest who has nothing to prove or to keep uses a plain connection there. */
    bool force_tls;
    const char *password;   /* The server's password, or NULL. */
    bool has_room_password; /* A join with one will follow, without the user being asked. */

    const char *name; /* NULL means the user's login name, numbered if that is taken. */
    bool exact_name;  /* Fail, rather than be numbered, if the name belongs to someone else. */
    bool guest;       /* Claim no name, and keep no secret. */
    bool bot;

    /* In real-time play, keep a clock against the server's, stamp moves and watch for stalls. It is
     * for a person, who steers from what link_show returns. */
    bool predicts;

    /* Keep the seat token in a file, so that the same command gets the seat back after a kill. */
    bool remember_seat;

    /* Keep nothing on disk at all, not even a server's fingerprint. Implies `guest`. */
    bool no_files;

    /* How long to keep trying after a drop. It may be 0 or LINK_RETRY_FOR_EVER. The first attempt
     * is never retried. If the server says that it is shutting down, only LINK_RETRY_FOR_EVER goes
     * on. */
    int retry_seconds;
};

enum { LINK_RETRY_FOR_EVER = -1 };

enum link_status {
    LINK_CONNECTING,
    LINK_ONLINE,
    LINK_RECONNECTING, /* The mirror keeps showing the last state. */
    LINK_FAILED,       /* This is final. The owner must still call link_close. */
};

/* Any callback may be NULL. Each may call any function here, including link_close. */
struct link_events {
    /* The status changed, or another attempt to reconnect failed. */
    void (*on_status)(void *context);

    /* Receives every message except heartbeats, the greeting and goodbyes, once the mirror has
     * applied it. */
    void (*on_message)(void *context, const struct message *message);

    /* Follows on_message for a room, snapshot, diff or seated message, if the mirror is then
     * settled. */
    void (*on_state)(void *context);

    /* link_is_stalled has become true. */
    void (*on_stall)(void *context);
};

struct link *link_open(struct stream_hub *hub, const struct link_config *config,
                       const struct link_events *events, void *context);

/* Leaves the room properly if `leave`; otherwise the seat is held as after a drop. No callback runs
 * after this. The link is freed once its last bytes are out, so let the loop run to its end. */
void link_close(struct link *link, bool leave);

enum link_status link_status(const struct link *link);

/* Why the link failed or is reconnecting: in words for the user, and as the server's code if it
 * gave one. */
const char *link_problem(const struct link *link);
enum cause link_cause(const struct link *link);

/* While reconnecting, the problem without the server's address, such as "it stopped answering". */
const char *link_problem_cause(const struct link *link);

/* Something to tell the user on coming online, such as a newly pinned key, or else NULL. */
const char *link_remark(const struct link *link);

/* The fingerprint of the key that the server proved. It is empty on a plain connection. */
const char *link_server_key(const struct link *link);

/* Whether the server asked for a password. */
bool link_needs_password(const struct link *link);

/* NULL if the server has no web page. Otherwise the page's address, or empty if the server's own
 * will do. It may be the server's word, so parse it before showing it. */
const char *link_web_url(const struct link *link);

/* The latest welcome, without its token. It says which name was given and where a seat is held. */
const struct welcome *link_welcome(const struct link *link);

const struct mirror *link_mirror(const struct link *link);

/* Bytes of frames received so far. */
uint64_t link_bytes_received(const struct link *link);

/* Sends a request, or returns false if the link is not online. */
bool link_send(struct link *link, const struct message *message);

/* Copies the request, and sends it as soon as the link is online. After a reconnection the link
 * joins its room again with the same request. If the room is gone and that request cannot create
 * it, the owner gets a `refused` message that says so, and then `left`. */
void link_join(struct link *link, const struct join *join);

/* Moves a seat, in answer to the prompt that the mirror shows or the board that link_show last
 * returned. Returns whether the move was sent. */
bool link_move(struct link *link, int seat, enum direction direction);

/* The room as the player should see it now, which lasts until the next call or callback. If it will
 * change with no message, `changes_in_ms` says when; otherwise that is -1. */
const struct mirror *link_show(struct link *link, int *changes_in_ms);

/* Whether the link predicts, and the server is new enough to take part in that. */
bool link_keeps_time(const struct link *link);

/* Whether the link is online, but the server's answers have stopped in a real-time room. */
bool link_is_stalled(const struct link *link);
