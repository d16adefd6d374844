/* The secrets that claim this user's names on one server, and later prove that they are theirs.
 *
 * A server is its key. Each key has its own secrets, in a file in `secrets/` in the user's data
 * directory that only the user can read, so no host can pose as the user elsewhere. There is
 * usually one secret. More come from another computer, or from version 1.0, which kept one for each
 * address of a server. */
#pragma once

#include "io/address.h"
#include "io/tls.h"
#include "proto/message.h"

enum { KEYRING_SECRETS_MAX = 64 };

struct name_secret {
    uint8_t bytes[SECRET_SIZE];
    char name[NAME_SIZE]; /* One of the names that it has proved, or empty. */
};

struct keyring {
    char key[FINGERPRINT_SIZE];
    char address[ADDRESS_TEXT_SIZE]; /* Where the server last was, unless that was loopback. */
    bool is_own; /* The server is the one that runs this user's own local games. */
    struct name_secret secrets[KEYRING_SECRETS_MAX];
    int count;
};

/* Whoever changes a keyring holds this lock from reading to writing. It is for file_unlock. */
int keyring_lock(void);

/* A key that has no file has an empty keyring. A damaged file is reported, and must be left as it
 * is, since a new secret would lose the names for good. */
bool keyring_read(const char *key, struct keyring *ring, struct failure *why);
bool keyring_write(const struct keyring *ring, struct failure *why);

/* Reads the file that version 1.0 kept for `server`, which is HOST:PORT or local-ID. */
bool keyring_read_old(const char *server, struct keyring *ring, struct failure *why);

bool keyring_exists(const char *key);

/* Appends the key of every keyring to `keys`, one to a line. */
void keyring_list(struct bytes *keys);

/* Takes keys off that list until one's keyring can be read. Returns false at the end. */
bool keyring_read_next(const char **keys, struct keyring *ring);

bool keyring_holds(const struct keyring *ring, const struct name_secret *secret);

/* Adds each secret or, if it is there already, takes its name. Fails if the keyring is full. */
bool keyring_add_all(struct keyring *ring, const struct keyring *more, struct failure *why);

/* Adds the secret to the key's file, and notes the address unless it is empty. */
bool keyring_keep(const char *key, const struct name_secret *secret, const char *address,
                  struct failure *why);

/* Moves every secret to a server's new key. */
bool keyring_move(const char *old_key, const char *new_key, struct failure *why);
