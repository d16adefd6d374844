/* The data directory: the lock under which servers come and go, and which of them are running.
 *
 * A running server holds flock on a file of its own, servers/NUMBER. The kernel lets go however the
 * process ends, so unlike a process id this cannot go stale or be reused. */
#pragma once

#include "base/file.h"

#define DATABASE_FILE "terrarium.db"

struct directory {
    char path[PATH_SIZE];
    char database[PATH_SIZE];
    char servers[PATH_SIZE];
    int64_t server; /* This server's number; 0 until it has enrolled. */
    int presence;   /* Its locked file. */
    int lock;
};

/* Only works out the paths. */
bool directory_name(struct directory *directory, const char *path, struct failure *why);

/* Keeps other servers from opening, closing or adopting meanwhile. It creates nothing, so a missing
 * directory is not locked, and then has nothing to protect. */
void directory_lock(struct directory *directory);
void directory_unlock(struct directory *directory);

/* The rest need that lock. */

/* Marks this server as running, if it is not already, and clears away the files of dead ones. */
bool directory_enroll(struct directory *directory, struct failure *why);
void directory_withdraw(struct directory *directory);

/* True when in doubt: a match left alone is better than one resumed twice. */
bool directory_is_running(const struct directory *directory, int64_t server);
