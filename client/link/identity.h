/* Who a client is to one server: its name, the secret that proves the name, and the token that gets
 * its seat back. Only the link uses this. */
#pragma once

#include "link/keyring.h"
#include "link/known_servers.h"
#include "link/rejoin.h"
#include "link/seat_file.h"

struct identity {
    char *wanted_name;
    char *password;
    bool exact, guest, bot, remember_seat;

    char *server; /* The server that the secrets and token are for. NULL until it greets us. */
    struct keyring *ring; /* NULL for a guest. */
    int secret;           /* The one in `ring` to log in with. */
    bool is_searching;    /* There are several, and more may have to be tried. */
    struct seat_token token;
    int seat_file;
};

/* Copies both texts. A NULL `name` stands for the user's login name, and a NULL `password` for
 * none. The four flags start as false, for the caller to set. */
void identity_init(struct identity *identity, const char *name, const char *password);

/* Picks the secrets and the token for the key that the server has proved. A guest on a plain
 * connection has only a token in memory, which goes by the id in `greeting`. A failure is only for
 * the user to hear of, since the client can always log in as a guest. */
bool identity_choose(struct identity *identity, struct server_trust *trust, bool loopback,
                     const struct greeting *greeting, const struct rejoin *rejoin,
                     struct failure *why);

/* After the server has refused the name, returns whether another login might do better. */
bool identity_try_next_secret(struct identity *identity);

/* Appends the login's frame. */
void identity_log_in(const struct identity *identity, struct bytes *out);

/* `address` is where the server was found, or empty for loopback. */
void identity_note_welcome(struct identity *identity, const struct welcome *welcome,
                           const char *address);

/* Whether the server has given another name than the one that the user wanted. */
bool identity_is_renamed(const struct identity *identity);

/* Keeps the token on disk while the client has a seat, and removes it otherwise. */
void identity_update_seat_file(const struct identity *identity, const struct rejoin *rejoin);

void identity_free(struct identity *identity);
