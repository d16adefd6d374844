/* Gathers everything that this user has for a server's key, wherever it was kept before.
 *
 * Version 1.0 named its secret and seat files after the server's address, or on loopback after the
 * id in its greeting. The first key to adopt such a secret keeps it, and no other server is ever
 * sent it. The old secret's file is left as it is, so version 1.0 can still use it. */
#pragma once

#include "link/keyring.h"

/* Reads the key's keyring, and adopts the files of `old_servers`, a list with one HOST:PORT or
 * local-ID to a line. With `create`, an empty keyring is given a new secret. Even after a failure,
 * any secrets in `ring` are good to use. */
bool adoption_gather(const char *key, const char *old_servers, bool create, struct keyring *ring,
                     struct failure *why);

/* Whether the key is in the user's own data directory, where local games and Host keep theirs. */
bool adoption_is_own_key(const char *key);
