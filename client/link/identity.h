/* Who a client is to one server: its name, the secret that proves the name, and the token that
 * gets its seat back. For link's own use. */
#pragma once

#include "link/link.h"
#include "link/route.h"
#include "link/seat_slot.h"

struct identity {
    char *wanted_name;
    char *password;
    bool exact, guest, bot, remember_seat;

    char *server; /* What the secret and the token belong to; NULL before the first greeting. */
    uint8_t secret[SECRET_SIZE];
    bool has_secret;
    struct seat_token token;
    int slot;
};

void identity_init(struct identity *identity, const struct link_config *config);

/* Gets ready to log in to the server that sent `greeting`. A server on loopback is known by its id,
 * since local games share a database but not a port; a remote one could claim any id, so it is
 * known by its address. False, with words for the user, if it has to be as a guest. */
bool identity_meet(struct identity *identity, const struct address *address, bool loopback,
                   const struct greeting *greeting, const struct route *route, struct failure *why);

/* Appends the login's frame. */
void identity_log_in(const struct identity *identity, struct bytes *out);

void identity_note_welcome(struct identity *identity, const struct welcome *welcome);

/* Keeps the token on disk while the route leads to a seat, and removes it otherwise. */
void identity_note_route(const struct identity *identity, const struct route *route);

void identity_free(struct identity *identity);
