/* Opening the data directory's database: looking before touching, and making do without a disk. */
#pragma once

#include "proto/message.h"
#include "store/database.h"
#include "store/directory.h"

enum opening {
    OPENED_WRITABLE,
    OPENED_READ_ONLY, /* The file as it stands, or an empty stand-in if there is none yet. */
    OPENING_REFUSED,  /* Damaged, newer or unreadable, and untouched. The database is closed. */
};

/* Replaces whatever `database` had open. A new database takes `server_id`; an old one's is put
 * there. Only a `thorough` opening reads every page. Fills `why` unless the result is writable. */
enum opening opening_attempt(struct database *database, struct directory *directory, bool thorough,
                             uint8_t server_id[SERVER_ID_SIZE], struct failure *why);

/* Opens the file so that neither it nor its side files can change, even by WAL recovery. Needs the
 * directory's lock. Close the database whether or not this fails. */
bool opening_look(struct database *database, const struct directory *directory);
