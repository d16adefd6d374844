#include "store/database.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "base/text.h"
#include "io/nanoseconds.h"

enum { PRIMARY_CODE_MASK = 0xff };

void database_fail(struct database *database, int error, const char *cause)
{
    if (database->error)
        return;
    database->error = error & PRIMARY_CODE_MASK;
    failure_set(&database->cause, "%s", cause);
}

static bool check(struct database *database, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return true;
    int primary = code & PRIMARY_CODE_MASK;
    int system_error = sqlite3_system_errno(database->connection);
    const char *cause = sqlite3_errmsg(database->connection);
    if (primary == SQLITE_FULL)
        cause = "the disk is full";
    else if (primary == SQLITE_READONLY)
        cause = "the database is read-only";
    else if (primary == SQLITE_BUSY)
        cause = "another program has locked the database";
    else if ((primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN) && system_error)
        cause = strerror(system_error);
    else if (primary == SQLITE_IOERR)
        cause = "the disk is full or faulty";
    database_fail(database, code, cause);
    return false;
}

bool database_open(struct database *database, const char *name, int flags)
{
    *database = (struct database){0};
    int code = sqlite3_open_v2(name, &database->connection, flags | SQLITE_OPEN_NOMUTEX, NULL);
    database_set_busy_timeout(database, DATABASE_BUSY_MS);
    return check(database, code);
}

void database_close(struct database *database)
{
    for (struct prepared *entry = database->prepared; entry->sql; entry++)
        sqlite3_finalize(entry->statement);
    /* This checkpoints only if no other connection is open, so it needs no turn. */
    sqlite3_close(database->connection);
    if (database->takes_turns)
        close(database->turn_file);
    *database = (struct database){0};
}

void database_set_busy_timeout(struct database *database, int busy_ms)
{
    database->busy_ms = busy_ms;
    if (database->connection)
        sqlite3_busy_timeout(database->connection, busy_ms);
}

bool database_take_turns(struct database *database, const char *path)
{
    database->turn_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    database->takes_turns = database->turn_file >= 0;
    if (!database->takes_turns) {
        struct failure why;
        failure_set(&why, "cannot use %s: %s", path, strerror(errno));
        database_fail(database, SQLITE_CANTOPEN, why.text);
    }
    return database->takes_turns;
}

/* This polls, since flock has no time limit and the holder may have been suspended. */
static bool await_turn(struct database *database)
{
    uint64_t deadline = uv_hrtime() + (uint64_t)database->busy_ms * MILLISECOND_NS;
    while (database->takes_turns && flock(database->turn_file, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            database_fail(database, SQLITE_IOERR, strerror(errno));
            return false;
        }
        if (uv_hrtime() >= deadline)
            return check(database, SQLITE_BUSY);
        uv_sleep(1);
    }
    return true;
}

static void end_turn(struct database *database)
{
    if (database->takes_turns)
        flock(database->turn_file, LOCK_UN);
}

void database_checkpoint(struct database *database)
{
    if (!await_turn(database))
        return;
    sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    end_turn(database);
}

bool database_copy(struct database *database, struct database *source)
{
    if (source->error)
        database_fail(database, source->error, source->cause.text);
    if (database->error)
        return false;
    /* Copying in one step reads one snapshot, so that writes do not make the copy start again. */
    sqlite3_backup *copying =
        sqlite3_backup_init(database->connection, "main", source->connection, "main");
    int code = copying ? sqlite3_backup_step(copying, -1) : sqlite3_errcode(database->connection);
    sqlite3_backup_finish(copying);
    if (code != SQLITE_DONE)
        database_fail(database, code, sqlite3_errstr(code));
    return !database->error;
}

bool database_script(struct database *database, const char *sql)
{
    return !database->error &&
           check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    struct prepared *entry = database->prepared;
    while (entry->sql && entry->sql != sql)
        entry++;
    if (entry->sql) {
        sqlite3_reset(entry->statement);
        return entry->statement;
    }
    assert(entry + 1 < database->prepared + DATABASE_STATEMENTS_MAX);
    if (check(database, sqlite3_prepare_v3(database->connection, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                           &entry->statement, NULL)))
        entry->sql = sql;
    return entry->statement;
}

static int bind_parameter(sqlite3_stmt *statement, int place, const struct parameter *parameter)
{
    switch (parameter->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, parameter->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, parameter->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, parameter->text, -1, SQLITE_STATIC);
    default:
        /* A null pointer would bind NULL rather than an empty blob. */
        return sqlite3_bind_blob64(statement, place,
                                   parameter->blob.size ? (const void *)parameter->blob.data : "",
                                   parameter->blob.size, SQLITE_STATIC);
    }
}

sqlite3_stmt *database_query(struct database *database, const char *sql,
                             const struct parameter *parameters)
{
    sqlite3_stmt *statement = database->error ? NULL : prepare(database, sql);
    if (!statement)
        return NULL;
    for (int i = 0, count = sqlite3_bind_parameter_count(statement); i < count; i++)
        check(database, bind_parameter(statement, i + 1, &parameters[i]));
    return database_next(database, statement);
}

sqlite3_stmt *database_next(struct database *database, sqlite3_stmt *row)
{
    if (database->error)
        return NULL;
    int code = sqlite3_step(row);
    check(database, code);
    return code == SQLITE_ROW ? row : NULL;
}

int64_t row_integer(sqlite3_stmt *row, int column)
{
    return row ? sqlite3_column_int64(row, column) : 0;
}

struct slice row_blob(sqlite3_stmt *row, int column)
{
    if (!row)
        return (struct slice){0};
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (struct slice){data, (size_t)sqlite3_column_bytes(row, column)};
}

void row_text(sqlite3_stmt *row, int column, char *text, size_t size)
{
    text_clean(text, size, row_blob(row, column));
}

bool database_begin(struct database *database, bool writing)
{
    database->error = SQLITE_OK;
    database->writing = writing && await_turn(database);
    database_query(database, writing ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
    return !database->error;
}

bool database_end(struct database *database)
{
    /* An unfinished query would keep its read snapshot, and the WAL could then never be reset. */
    for (struct prepared *entry = database->prepared; entry->sql; entry++)
        if (sqlite3_stmt_busy(entry->statement))
            sqlite3_reset(entry->statement);
    database_query(database, "COMMIT", NULL);
    if (database->connection && !sqlite3_get_autocommit(database->connection))
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    if (database->writing)
        end_turn(database);
    return !database->error;
}

bool database_is_unavailable(const struct database *database)
{
    static const int temporary[] = {SQLITE_FULL,     SQLITE_IOERR, SQLITE_READONLY, SQLITE_BUSY,
                                    SQLITE_CANTOPEN, SQLITE_PERM,  SQLITE_PROTOCOL, SQLITE_NOMEM};
    for (size_t i = 0; i < COUNT_OF(temporary); i++)
        if (database->error == temporary[i])
            return true;
    return false;
}
