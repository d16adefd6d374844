#include "store/database_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/migrations.h"

static const char settings[] =
    "PRAGMA page_size = 8192;"
    "PRAGMA synchronous = EXTRA;" /* With a WAL this is the same as FULL. */
    "PRAGMA fullfsync = ON;"      /* On macOS, fsync leaves the data in the drive's cache. */
    "PRAGMA journal_size_limit = 16777216;"
    "PRAGMA temp_store = MEMORY;"
    "PRAGMA secure_delete = FAST;"; /* Some builds of SQLite would zero every freed page. */

/* The size of the database's file with this suffix, or -1 if there is none. */
static off_t file_size(const struct data_directory *directory, const char *suffix)
{
    char path[PATH_SIZE + sizeof "-wal"];
    snprintf(path, sizeof path, "%s%s", directory->database, suffix);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

/* The header is read through SQLite, because closing a descriptor of our own would drop every lock
 * that this process has on the file. */
static bool has_rollback_header(const struct database *database)
{
    enum { WRITE_VERSION_AT = 18, ROLLBACK_VERSION = 1 };
    sqlite3_file *file = NULL;
    uint8_t version = 0;
    sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    return file && file->pMethods &&
           file->pMethods->xRead(file, &version, 1, WRITE_VERSION_AT) == SQLITE_OK &&
           version == ROLLBACK_VERSION;
}

bool database_file_peek(struct database *database, const struct data_directory *directory)
{
    /* A plain read-only connection would create the -wal file, and create or rebuild the -shm. */
    bool has_wal = file_size(directory, "-wal") >= 0;
    bool private_index = has_wal && file_size(directory, "-shm") <= 0;
    struct bytes uri = {0};
    bytes_printf(&uri, "file:");
    for (const char *letter = directory->database; *letter; letter++)
        bytes_printf(&uri, "%%%02x", (unsigned char)*letter);
    bytes_printf(&uri, "?%s",
                 private_index ? "vfs=unix-none"
                 : has_wal     ? "readonly_shm=1"
                               : "immutable=1");
    if (database_open(database, bytes_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI))
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    bytes_free(&uri);
    /* With a rollback journal the file is whole only under SQLite's locks, and only once a write
     * that a crash cut short has been undone. */
    if (!database->error && !has_wal && has_rollback_header(database)) {
        database_close(database);
        return database_open(database, directory->database, SQLITE_OPEN_READWRITE);
    }
    return database_script(database, private_index ? "PRAGMA locking_mode = EXCLUSIVE" : "");
}

static void check_pages(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "PRAGMA quick_check(1)", NULL);
    if (!slice_equal(row_blob(row, 0), slice_of_text("ok")))
        database_fail(database, SQLITE_CORRUPT, "it fails SQLite's integrity check");
}

static void read_server_id(struct database *database, uint8_t server_id[SERVER_ID_SIZE])
{
    struct slice id = row_blob(database_query(database, "SELECT server_id FROM identity", NULL), 0);
    if (id.size == SERVER_ID_SIZE)
        memcpy(server_id, id.data, id.size);
    else
        database_fail(database, SQLITE_CORRUPT, "the server's id is missing");
}

enum format { FORMAT_NONE, FORMAT_OLDER, FORMAT_CURRENT };

/* Returns whether it is safe to go on. */
static bool inspect(const struct data_directory *directory, bool thorough, enum format *format,
                    uint8_t server_id[SERVER_ID_SIZE], struct failure *why)
{
    *format = FORMAT_NONE;
    const char *path = directory->database;
    if (file_size(directory, "") <= 0) /* SQLite would delete the WAL of an empty file. */
        return file_size(directory, "-wal") <= 0 ||
               failure_set(why, "%s is damaged (only its -wal file is left) and was not touched",
                           path);
    struct database database;
    struct failure unfit = {0};
    bool current = false;
    bool usable = database_file_peek(&database, directory) && database_begin(&database, false) &&
                  migrations_check(&database, &current, &unfit);
    if (usable && thorough)
        check_pages(&database);
    if (usable && database_query(&database, "SELECT 1 FROM sqlite_master", NULL)) {
        *format = current ? FORMAT_CURRENT : FORMAT_OLDER;
        read_server_id(&database, server_id);
    }

    if (database_is_unavailable(&database))
        usable = failure_set(why, "cannot read %s: %s", path, database.cause.text);
    else if (database.error)
        usable = failure_set(why,
                             "%s is damaged (%s) and was not touched: restore a backup, or move it "
                             "away to start afresh",
                             path, database.cause.text);
    else if (!usable)
        failure_set(why, "%s %s and was not touched: use another data directory", path, unfit.text);
    database_close(&database);
    return usable;
}

/* SQLite would make the file readable by everyone. Its side files copy these permissions. It syncs
 * the folder itself, when it makes the journal of the first write. */
static bool create_file(const char *path, struct failure *why)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0)
        close(file);
    return file >= 0 || errno == EEXIST ||
           failure_set(why, "cannot create %s: %s", path, strerror(errno));
}

/* A WAL is indexed in shared memory, which two machines cannot share. A rollback journal is slower,
 * but needs only file locks. */
static bool choose_journal(struct database *database, const struct data_directory *directory)
{
    if (!directory_is_on_network(directory))
        return database_script(database, "PRAGMA journal_mode = WAL");
    if (database->error || database_script(database, "PRAGMA journal_mode = DELETE"))
        return !database->error;
    if (database->error == SQLITE_BUSY)
        failure_set(&database->cause, "the database is on a network file system, and another "
                                      "program has it open in a way that is unsafe there");
    return false;
}

static bool open_writable(struct database *database, struct data_directory *directory,
                          enum format format, const uint8_t server_id[SERVER_ID_SIZE],
                          struct failure *why)
{
    /* An older server would misread what this one stores, and version 1.0 takes no write lock. */
    if (directory_has_other_servers(directory) && format == FORMAT_OLDER)
        return failure_set(why, "an older Terrarium is still running on %s; stop it",
                           directory->path);
    if (!directory_register(directory, why) || !create_file(directory->database, why))
        return false;
    if (database_open(database, directory->database, SQLITE_OPEN_READWRITE) &&
        sqlite3_db_readonly(database->connection, "main"))
        database_fail(database, SQLITE_READONLY, "the database is read-only");
    if (database_take_turns(database, directory->write_lock) &&
        database_script(database, settings) && choose_journal(database, directory) &&
        database_begin(database, format != FORMAT_CURRENT)) {
        migrations_apply(database);
        if (!database_query(database, "SELECT 1 FROM identity", NULL))
            QUERY(database, "INSERT INTO identity VALUES (?)",
                  SQL_BLOB(((struct slice){server_id, SERVER_ID_SIZE})));
        if (database_end(database))
            return true;
    }
    *why = database->cause;
    database_close(database);
    return false;
}

/* While a missing or older file cannot be made current, a database in memory is used instead. */
static void open_in_memory(struct database *database, const struct data_directory *directory,
                           enum format format)
{
    database_open(database, ":memory:", SQLITE_OPEN_READWRITE);
    if (format == FORMAT_OLDER) {
        struct database file;
        database_file_peek(&file, directory);
        database_copy(database, &file);
        database_close(&file);
    }
    if (database->error)
        return;
    database_begin(database, true);
    migrations_apply(database);
    database_end(database);
}

static bool is_in_memory(const struct database *database)
{
    const char *path =
        database->connection ? sqlite3_db_filename(database->connection, "main") : NULL;
    return database->connection && (!path || !path[0]);
}

enum open_mode database_file_open(struct database *database, struct data_directory *directory,
                                  bool thorough, uint8_t server_id[SERVER_ID_SIZE],
                                  struct failure *why)
{
    /* A copy in memory can be costly to make, so it is kept for as long as it is needed. */
    struct database in_memory = {0};
    if (is_in_memory(database))
        in_memory = *database;
    else
        database_close(database);
    *database = (struct database){0};

    bool exists = file_make_directory(directory->path, why);
    int lock = file_lock_directory(directory->path);
    enum open_mode mode = OPEN_REFUSED;
    enum format format;
    if (inspect(directory, thorough, &format, server_id, why))
        mode = exists && open_writable(database, directory, format, server_id, why)
                   ? OPENED_WRITABLE
                   : OPENED_READ_ONLY;
    if (mode == OPENED_READ_ONLY && format != FORMAT_CURRENT) {
        if (!in_memory.connection)
            open_in_memory(&in_memory, directory, format);
        *database = in_memory;
    } else {
        database_close(&in_memory);
        if (mode == OPENED_READ_ONLY)
            database_file_peek(database, directory);
    }
    file_unlock(lock);
    return mode;
}
