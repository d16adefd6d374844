/* A SQLite connection with its prepared statements, for one thread at a time.
 *
 * An error is remembered until the next transaction begins, and meanwhile queries do nothing and
 * return no rows. So a caller can run all of its queries and check once, at database_end. */
#pragma once

#include <sqlite3.h>

#include "base/bytes.h"
#include "base/failure.h"

enum { DATABASE_BUSY_MS = 5000, DATABASE_STATEMENTS_MAX = 96 };

/* All zeroes is a closed database. */
struct database {
    sqlite3 *connection;
    int busy_ms;      /* How long to wait for a lock that another process holds. */
    bool takes_turns; /* With other processes, by locking `turn_file`. See database_take_turns. */
    int turn_file;
    bool writing;         /* The open transaction may write. */
    int error;            /* A primary result code; SQLITE_OK for none. */
    struct failure cause; /* Describes the error, if there is one. */
    struct prepared {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[DATABASE_STATEMENTS_MAX];
};

/* A query's parameter. Its text or blob must last until the query has given its last row. */
struct parameter {
    int type;
    union {
        int64_t integer;
        double real;
        const char *text;
        struct slice blob;
    };
};

#define SQL_INTEGER(value) ((struct parameter){SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((struct parameter){SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(value) ((struct parameter){SQLITE_TEXT, .text = (value)})
#define SQL_BLOB(value) ((struct parameter){SQLITE_BLOB, .blob = (value)})

/* Opens a path, or a URI if the flags say so. Close it whether or not this fails. */
bool database_open(struct database *database, const char *name, int flags);
void database_close(struct database *database);

/* Makes each writing transaction and each checkpoint hold flock on the file at `path`. SQLite lets
 * one process checkpoint while another commits, and before 3.51.3 that can corrupt the database
 * (the "WAL-reset bug"). Its automatic checkpoints are part of a commit, so they are covered. */
bool database_take_turns(struct database *database, const char *path);

/* Copies what it can from the WAL into the database. Call it between transactions. */
void database_checkpoint(struct database *database);

/* Changes `busy_ms`, which starts as DATABASE_BUSY_MS. */
void database_set_busy_timeout(struct database *database, int busy_ms);

/* Replaces the contents of `database` with one snapshot of `source`, or takes on its error. */
bool database_copy(struct database *database, struct database *source);

/* Runs any number of statements that are not worth keeping prepared. */
bool database_script(struct database *database, const char *sql);

/* Runs one statement and returns its first row, or NULL. `sql` must be a literal, since its address
 * identifies the prepared statement. `parameters` has one item for each placeholder. */
sqlite3_stmt *database_query(struct database *database, const char *sql,
                             const struct parameter *parameters);
#define QUERY(database, sql, ...) database_query(database, sql, (struct parameter[]){__VA_ARGS__})

/* The row after this one, or NULL. */
sqlite3_stmt *database_next(struct database *database, sqlite3_stmt *row);

/* These read a column. A NULL row gives zero or nothing. A blob lasts as long as its row. */
int64_t row_integer(sqlite3_stmt *row, int column);
struct slice row_blob(sqlite3_stmt *row, int column);
void row_text(sqlite3_stmt *row, int column, char *text, size_t size);

/* Sets the error, unless there is one already. */
void database_fail(struct database *database, int error, const char *cause);

bool database_begin(struct database *database, bool writing);

/* Commits, or after any error rolls back and returns false. */
bool database_end(struct database *database);

/* Whether the error came from the disk or a lock, so that the same work may succeed later. */
bool database_is_unavailable(const struct database *database);
