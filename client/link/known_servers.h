/* Decides whether to trust the key that a server has proved.
 *
 * A key is trusted if an invitation names it, or if the user has met it before at any address.
 * Otherwise, as in ssh, it is trusted on first use, unless its address is pinned to another key.
 * The pins are lines of "HOST:PORT FINGERPRINT [certified]" in the file `known_servers` in the
 * user's data directory. */
#pragma once

#include "io/address.h"
#include "io/tls.h"

/* What one link knows of its server. The owner sets the first group, and frees `addresses`. */
struct server_trust {
    char invited_key[FINGERPRINT_SIZE]; /* From an invitation, or empty. */
    bool may_write;
    bool pins_loopback; /* Any number of servers come and go on this machine's ports. */
    bool has_password;  /* The link would send one without asking the user. */

    char key[FINGERPRINT_SIZE]; /* The latest to be trusted. Empty until there is one. */
    bool is_renewal;            /* An authority vouches that it succeeds the link's earlier key. */
    struct bytes addresses;     /* Those that are pinned to the key, one to a line. */
};

enum trust {
    TRUST_KNOWN,
    TRUST_NEW,     /* `notice` tells the user what is new. */
    TRUST_REFUSED, /* `notice` says why, and what to do about it. */
};

/* Checks the peer of a finished handshake, and if it is trusted fills in the rest of `trust`. */
enum trust known_servers_check(struct server_trust *trust, const struct address *address,
                               const struct tls *tls, bool loopback, struct failure *notice);

/* Has every pinned key adopt what version 1.0 kept for its address, as a visit would. */
void known_servers_adopt_all(void);
