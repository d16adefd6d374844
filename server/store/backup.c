/* Copies the live database. The request first passes through the queue, so that the copy holds
 * everything asked for before it. A separate thread and connection then do the copying. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utlist.h>

#include "store/request.h"

struct backup {
    struct store *store;
    struct store_callback callback;
    char *path;
    bool source_writable;
    uv_thread_t thread;
};

static bool copy_into(const struct backup *backup, const char *draft, struct failure *why)
{
    const struct data_directory *directory = &backup->store->directory;
    struct database source, copy;
    /* A peek may take none of SQLite's locks, so no other server may open the file meanwhile. */
    int lock = backup->source_writable ? -1 : file_lock_directory(directory->path);
    if (backup->source_writable)
        database_open(&source, directory->database, SQLITE_OPEN_READONLY);
    else
        database_file_peek(&source, directory);
    database_open(&copy, draft, SQLITE_OPEN_READWRITE);
    database_script(&copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL;"
                           "PRAGMA fullfsync = ON");
    bool copied = database_copy(&copy, &source) ||
                  failure_set(why, "cannot write %s: %s", backup->path, copy.cause.text);
    database_close(&copy);
    database_close(&source);
    file_unlock(lock);
    return copied;
}

/* The copy gets its name last, so the path never holds half a backup. */
static void write_backup(const struct backup *backup, struct answer *answer)
{
    struct bytes name = {0};
    bytes_printf(&name, "%s.XXXXXX", backup->path);
    char *draft = bytes_text(&name);
    struct failure why;
    int file = mkstemp(draft);
    if (file >= 0)
        close(file);
    if (file < 0)
        answer_refuse(answer, CAUSE_OTHER, "cannot write %s: %s", backup->path, strerror(errno));
    else if (!copy_into(backup, draft, &why))
        answer_refuse(answer, CAUSE_OTHER, "%s", why.text);
    else if (!file_publish(draft, backup->path, &why))
        answer_refuse(answer, errno == EEXIST ? CAUSE_EXISTS : CAUSE_OTHER, "%s", why.text);
    if (file >= 0 && answer->reply.problem)
        unlink(draft);
    bytes_free(&name);
}

static void finish(struct backup *backup, const struct store_reply *reply)
{
    if (backup->callback.done)
        backup->callback.done(backup->callback.context, reply);
    free(backup->path);
    free(backup);
}

static void on_copied(void *context, const struct store_reply *reply)
{
    struct backup *backup = context;
    uv_thread_join(&backup->thread);
    backup->store->backing_up = false;
    finish(backup, reply);
}

static void copy(void *context)
{
    struct backup *backup = context;
    struct request *request =
        request_new(NULL, sizeof *request, (struct store_callback){on_copied, backup});
    write_backup(backup, request->answer);
    struct request *done = NULL;
    DL_APPEND(done, request);
    store_hand_back(backup->store, done);
}

static void start_copying(void *context, const struct store_reply *reply)
{
    struct backup *backup = context;
    struct store *store = backup->store;
    if (reply->problem) {
        finish(backup, reply);
    } else if (store->backing_up) {
        finish(backup, &(struct store_reply){"another backup is still running", CAUSE_LIMIT});
    } else if (uv_thread_create(&backup->thread, copy, backup) != 0) {
        finish(backup, &(struct store_reply){"cannot start a thread for the backup"});
    } else {
        store->backing_up = true;
        store->unanswered++;
    }
}

static void check_target(struct store *store, struct request *request, struct answer *answer)
{
    struct backup *backup = request->callback.context;
    backup->source_writable = store->writable;
    struct stat status;
    if (lstat(backup->path, &status) == 0)
        answer_refuse(answer, CAUSE_EXISTS, "%s exists already: give a new name", backup->path);
}

void store_backup(struct store *store, const char *path, struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "no backup was made", check_target};
    struct backup *backup = memory_new(1, sizeof *backup);
    *backup = (struct backup){store, callback, memory_copy_text(path)};
    store_submit(store, request_new(&kind, sizeof(struct request),
                                    (struct store_callback){start_copying, backup}));
}
