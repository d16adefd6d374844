#include "store/worker.h"

#include <utlist.h>

#include "base/log.h"
#include "io/cpu_time.h"
#include "io/nanoseconds.h"
#include "store/matches.h"
#include "store/replay_space.h"

/* The least time between commits, so that under load each fsync serves many requests. */
#define COMMIT_GAP (10 * MILLISECOND_NS)
/* How long requests may collect when nobody is waiting for their answers. */
#define GATHER_TIME (100 * MILLISECOND_NS)
#define RETRY_GAP SECOND_NS
#define PRUNING_GAP (3600 * SECOND_NS)

enum {
    BACKLOG_BYTES_MAX = 16 * 1024 * 1024,
    FAILING_BUSY_MS = 100, /* Once a lock has timed out, waiting long for it would delay reads. */
};

static bool writes_are_failing(const struct store *store)
{
    return store->write_problem.text[0] != '\0';
}

static void refuse(struct request *request, const char *cause)
{
    request->failed = true;
    if (request->answer)
        answer_refuse(request->answer, CAUSE_OTHER, "%s: %s", request->kind->failing, cause);
}

static void run(struct store *store, struct request *request)
{
    struct answer unwanted = {0};
    if (request->answer)
        answer_clear(request->answer);
    int64_t start = request->account ? thread_cpu_us() : 0;
    request->kind->run(store, request, request->answer ? request->answer : &unwanted);
    if (request->account)
        request->used_us += thread_cpu_us() - start;
    answer_clear(&unwanted);
}

static bool begin(struct store *store, bool writing)
{
    struct database *database = &store->database;
    database_set_busy_timeout(database,
                              writes_are_failing(store) ? FAILING_BUSY_MS : DATABASE_BUSY_MS);
    if (!writing || store->writable)
        return database_begin(database, writing);
    database->error = SQLITE_OK;
    database_fail(database, SQLITE_READONLY, store->write_problem.text);
    return false;
}

static bool end(struct store *store)
{
    bool committed = database_end(&store->database);
    journal_end_transaction(&store->journal, committed);
    return committed;
}

/* Frees the requests that nobody waits for, and hands the others back to the loop. */
static void conclude_all(struct store *store, struct request *requests)
{
    struct request *answered = NULL;
    for (struct request *request = requests, *next; request; request = next) {
        next = request->next;
        if (request->kind->conclude && !request->postponed)
            request->kind->conclude(store, request);
        if (request_returns(request))
            DL_APPEND(answered, request);
        else
            request_free(request);
    }
    store_hand_back(store, answered);
}

static bool any_writes(const struct request *batch)
{
    for (const struct request *request = batch; request; request = request->next)
        if (request->kind->access != ACCESS_READ)
            return true;
    return false;
}

/* Returns the request that met an error, if one did. */
static struct request *run_all(struct store *store, struct request *batch)
{
    for (struct request *request = batch; request; request = request->next) {
        if (!request->failed)
            run(store, request);
        if (store->database.error)
            return request;
    }
    return NULL;
}

/* A commit's cost is mostly that of the bytes that it writes, so it is divided by size. */
static void share_commit(struct request *batch, int64_t used_us)
{
    size_t total = 0;
    for (const struct request *request = batch; request; request = request->next)
        total += request->kind->access == ACCESS_READ ? 0 : request->size;
    for (struct request *request = batch; request && total > 0; request = request->next)
        if (request->kind->access != ACCESS_READ)
            request->used_us += used_us * (int64_t)request->size / (int64_t)total;
}

/* Runs the batch as one transaction, leaving out any request that is itself at fault. */
static bool run_together(struct store *store, struct request *batch, bool writing)
{
    struct database *database = &store->database;
    for (;;) {
        struct request *culprit = begin(store, writing) ? run_all(store, batch) : NULL;
        int64_t start = thread_cpu_us();
        if (end(store)) {
            share_commit(batch, thread_cpu_us() - start);
            return true;
        }
        if (!culprit || database_is_unavailable(database))
            return false;
        log_line(LOG_ERROR, "%s: %s", culprit->kind->failing, database->cause.text);
        refuse(culprit, database->cause.text);
    }
}

static bool run_alone(struct store *store, struct request *request, bool writing)
{
    if (begin(store, writing))
        run(store, request);
    return end(store);
}

static void postpone(struct store *store, struct request *request)
{
    bool backlog_full = store->backlog_bytes + request->size > BACKLOG_BYTES_MAX;
    struct request *copy = request->kind->postpone(request, backlog_full);
    if (copy) {
        DL_APPEND(store->backlog, copy);
        store->backlog_bytes += copy->size;
    }
    request->postponed = true;
    refuse(request, store->write_problem.text);
}

/* Used while writes are failing, since a small write may still fit. If the database is `locked`, no
 * write is tried, because each would only wait as long as the first did. */
static void run_one_by_one(struct store *store, struct request *batch, bool locked)
{
    struct database *database = &store->database;
    for (struct request *request = batch; request; request = request->next) {
        enum access access = request->kind->access;
        if (access == ACCESS_WRITE_OR_WAIT && !request->failed)
            postpone(store, request);
        bool done = request->failed;
        if (!done && access != ACCESS_READ && !locked) {
            done = run_alone(store, request, true);
            locked = database->error == SQLITE_BUSY;
        }
        if (!done && access != ACCESS_WRITE)
            done = run_alone(store, request, false);
        if (!done)
            refuse(request, database->error ? database->cause.text : store->write_problem.text);
    }
}

/* Returns whether the batch was one that writes. */
static bool run_batch(struct store *store, struct request *batch)
{
    bool writing = any_writes(batch);
    if (writes_are_failing(store)) {
        run_one_by_one(store, batch, false);
    } else if (!run_together(store, batch, writing)) {
        if (writing)
            store_set_write_problem(store, store->database.cause.text);
        run_one_by_one(store, batch, store->database.error == SQLITE_BUSY);
    }
    conclude_all(store, batch);
    return writing;
}

static void empty_backlog(struct store *store)
{
    conclude_all(store, store->backlog);
    store->backlog = NULL;
    store->backlog_bytes = 0;
}

static bool reopen(struct store *store)
{
    uint8_t server_id[SERVER_ID_SIZE]; /* Clients already know the id, so it must not change. */
    memcpy(server_id, store->server_id, sizeof server_id);
    struct failure why;
    enum open_mode mode =
        database_file_open(&store->database, &store->directory, false, server_id, &why);
    store->writable = mode == OPENED_WRITABLE;
    return store->writable;
}

static void try_to_recover(struct store *store)
{
    if (!store->writable && !reopen(store))
        return;
    /* Emptying the WAL may make room, and SQLite does that by itself only after a commit. */
    database_checkpoint(&store->database);
    if (store->backlog && !run_together(store, store->backlog, true))
        return;
    empty_backlog(store);
    if (begin(store, true))
        journal_probe(&store->journal);
    if (end(store))
        store_set_write_problem(store, NULL);
}

/* This has a transaction of its own, so that its failure cannot make a request fail. */
static void trim_and_prune(struct store *store)
{
    if (!store->replays_need_pruning && !journal_needs_trimming(&store->journal))
        return;
    store->replays_need_pruning = false;
    if (begin(store, true)) {
        journal_trim(&store->journal);
        replay_space_prune(store);
    }
    if (!end(store))
        store_set_write_problem(store, store->database.cause.text);
}

/* Waits for requests until `deadline`, but takes none before `earliest`. Returns false once the
 * store is closing. */
static bool take_batch(struct store *store, uint64_t earliest, uint64_t deadline,
                       struct request **batch)
{
    uv_mutex_lock(&store->lock);
    store->batch_queued_at = 0;
    for (uint64_t now; !store->closing;) {
        now = uv_hrtime();
        store->worker_idle = now >= earliest && !store->queue_is_awaited;
        uint64_t idle_until = store->queue ? store->queued_at + GATHER_TIME : deadline;
        uint64_t until = store->worker_idle ? idle_until : earliest;
        if (now >= until)
            break;
        uv_cond_timedwait(&store->work_arrived, &store->lock, until - now);
    }
    store->worker_idle = store->queue_is_awaited = false;
    *batch = store->queue;
    store->queue = NULL;
    store->queue_bytes = 0;
    store->batch_queued_at = store->queued_at;
    store->queued_at = 0;
    bool open = !store->closing;
    uv_mutex_unlock(&store->lock);
    return open;
}

void worker_run(void *context)
{
    struct store *store = context;
    uint64_t next_commit = 0, next_retry = 0, next_pruning = 0, deadline = 0;
    for (bool open = true; open;) {
        struct request *batch;
        open = take_batch(store, next_commit, deadline, &batch);
        uv_mutex_lock(&store->database_lock);
        uint64_t now = uv_hrtime();
        if (writes_are_failing(store) && (now >= next_retry || !open)) {
            try_to_recover(store);
            next_retry = uv_hrtime() + RETRY_GAP;
        }
        if (now >= next_pruning) {
            store->replays_need_pruning = true;
            next_pruning = now + PRUNING_GAP;
        }
        if (batch && run_batch(store, batch))
            next_commit = now + COMMIT_GAP;
        if (!writes_are_failing(store))
            trim_and_prune(store);
        deadline = writes_are_failing(store) ? next_retry : next_pruning;
        if (!open && store->backlog) {
            matches_note_lost_backlog(store);
            empty_backlog(store);
        }
        uv_mutex_unlock(&store->database_lock);
    }
}
