/* The addresses that clients connect from, and how much of each limit every address is using.
 *
 * For IPv6 an address here is a whole /64, since one machine can use any address within it. */
#pragma once

#include <netinet/in.h>
#include <uthash.h>

#include "host/core/services.h"

struct peer_address {
    char text[INET6_ADDRSTRLEN];
    bool trusted; /* Exempt from the per-address limits. With `text`, it is the table's key. */
    int connections, rooms, bots;
    int hashes;          /* Room passwords that are being hashed for it now. */
    int references;      /* Work that it will be charged for, which may outlast its connections. */
    struct rate guesses; /* Wrong passwords. */
    struct rate names;   /* Names that it has claimed. */

    /* Its shares of the CPU. They are separate, so that using up one does not stop the others'
     * work: on a slow machine a single hash would hold up every request, and a browser's moves must
     * still be read while its costly requests are refused. */
    struct rate cpu;      /* Costly requests, and the store's time for `store_account`. */
    struct rate bot_cpu;  /* The bots in the rooms that it opened. */
    struct rate hash_cpu; /* Hashing rooms' passwords. */
    struct rate json_cpu; /* Reading its browsers' messages. */
    struct store_account store_account;
    UT_hash_handle hh;
};

/* Finds the address in the table, or adds it. Only loopback is ever trusted, and it has another
 * entry for the clients that may not be. */
struct peer_address *peer_address_find(struct peer_address **table, const struct sockaddr *socket,
                                       bool may_be_trusted);

/* Frees the addresses that have nothing open or running, and no rate limit still to recover. */
void peer_address_forget_idle(struct peer_address **table, int64_t now);

/* Writes a typed address as the table would. Returns false if it is not an IP address. */
bool peer_address_parse(const char *typed, char text[INET6_ADDRSTRLEN]);

/* Whether the address may try a password now. */
bool peer_address_may_guess(const struct peer_address *peer, const struct services *services,
                            struct failure *why);
void peer_address_guessed_wrong(struct peer_address *peer, const struct services *services);
