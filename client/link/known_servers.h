/* The keys of the servers that this user has met, trusted on first use as ssh does.
 *
 * They are lines of "HOST:PORT FINGERPRINT [certified]" in the file `known_servers` in the user's
 * data directory. A key may change only between certificates that an authority vouches for. */
#pragma once

#include "io/address.h"
#include "io/tls.h"

enum trust {
    TRUST_KNOWN,
    TRUST_NEW,     /* Met for the first time; `words` tells the user so. */
    TRUST_REFUSED, /* `words` says why, and what to do about it. */
};

/* Judges the peer of a finished handshake. Unless `may_write`, the file is only read. */
enum trust known_servers_check(const struct address *address, const struct tls *tls, bool may_write,
                               struct failure *words);
