/* Opens the data directory's database. The file is inspected before anything is written to it, and
 * if the disk cannot be written it is opened read-only. */
#pragma once

#include "proto/message.h"
#include "store/data_directory.h"
#include "store/database.h"

enum open_mode {
    OPENED_WRITABLE,
    OPENED_READ_ONLY, /* For a missing or older file, it is a database in memory. */
    OPEN_REFUSED,     /* The file is damaged, newer or unreadable. It is closed and unchanged. */
};

/* Closes whatever `database` had open, and opens the file. A new database is given `server_id`,
 * while an existing one's id is copied into it. If `thorough` is set, every page is checked. This
 * fills `why` unless the result is OPENED_WRITABLE. */
enum open_mode database_file_open(struct database *database, struct data_directory *directory,
                                  bool thorough, uint8_t server_id[SERVER_ID_SIZE],
                                  struct failure *why);

/* Opens the file so that neither it nor its side files can change, even by WAL recovery. The one
 * exception is a rollback journal left by a crash, which must be applied. Needs the
 * directory's lock. Close the database whether or not this fails. */
bool database_file_peek(struct database *database, const struct data_directory *directory);
