/* A client that reaches the server through a transport with no socket. It keeps a mirror, and fails
 * the test on any message that a real client could not follow. */
#pragma once

#include "host/net/connection.h"
#include "proto/mirror.h"

struct client {
    struct connection connection;
    struct decoder *decoder;
    struct bytes requests; /* Sent, and not yet taken by the server. */
    bool open, paused, ended, delivering;

    size_t backlog;      /* What the transport reports. The test sets it. */
    bool is_stalled;     /* Large frames that it is sent join that, unread. */
    bool ignores_pings;  /* The test sets this too. */
    int frames_may_wait; /* How many sends the server marked as able to wait. */

    bool copies_frames; /* The test sets this, and takes what the server sent from the buffer. */
    struct bytes copied_frames;

    struct mirror mirror;
    int received[MESSAGE_TYPE_LIMIT]; /* How many messages of each type. */
    struct refusal refusal, goodbye;  /* Each of these is the latest one. */
    struct notice notice;
    struct hinted hint;
    struct room_list rooms;
    struct people_list people;
    struct invited invitation;
    struct said said;
    struct record_list saves;
    struct ranking_list rankings;
    struct bytes replay; /* Every piece that it has been sent. */
    int64_t replay_total;
    struct level_list levels;
    char name[NAME_SIZE];
};

/* Connects from that IP address. */
void client_open(struct client *client, struct acceptor acceptor, const char *address);

void client_send(struct client *client, const struct message *message);

/* Offers the server what has been sent, and closes a connection that it has ended. Returns whether
 * anything happened. */
bool client_pump(struct client *client);

/* Closes the connection from the client's side, if it is open. */
void client_close(struct client *client);
