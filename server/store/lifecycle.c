/* Opens and closes the store, and delivers the worker's answers on the event loop. */
#include <signal.h>
#include <stdlib.h>

#include "io/nanoseconds.h"
#include "io/secret.h"
#include "store/matches.h"
#include "store/worker.h"

static void charge_and_answer(struct store *store, const struct request *request)
{
    struct store_account *account = request->account;
    if (account)
        store->config.charge(store->config.context, account, request->used_us);
    struct store_account *before = store_use_account(store, account);
    if (request->answer)
        request->callback.done(request->callback.context, &request->answer->reply);
    store_use_account(store, before);
    if (account)
        account->requests--;
}

static void deliver(uv_async_t *wake_loop)
{
    struct store *store = CONTAINER_OF(wake_loop, struct store, wake_loop);
    uv_mutex_lock(&store->lock);
    struct request *answered = store->answered;
    store->answered = NULL;
    struct failure problem = store->write_problem;
    bool health_changed = store->health_changed;
    store->health_changed = false;
    uv_mutex_unlock(&store->lock);

    if (health_changed && store->config.on_health)
        store->config.on_health(store->config.context, problem.text[0] ? problem.text : NULL);
    for (struct request *request = answered, *next; request; request = next) {
        next = request->next;
        store->unanswered--;
        charge_and_answer(store, request);
        request_free(request);
    }
}

/* These calls fail only if the process runs out of memory or threads while it is starting. */
static void require(int status)
{
    if (status != 0)
        abort();
}

struct store *store_open(uv_loop_t *loop, const struct store_config *config, struct failure *why)
{
    /* A limit on file size should fail a write, as a full disk does, and not end the process. */
    signal(SIGXFSZ, SIG_IGN);

    struct store *store = memory_new(1, sizeof *store);
    secret_random(store->server_id, sizeof store->server_id);
    struct failure problem;
    enum open_mode mode = OPEN_REFUSED;
    if (directory_init(&store->directory, config->directory, &problem))
        mode = database_file_open(&store->database, &store->directory, true, store->server_id,
                                  &problem);
    if (mode == OPEN_REFUSED) {
        failure_set(why, "%s", problem.text);
        free(store);
        return NULL;
    }
    store->config = *config;
    store->config.directory = store->directory.path;
    store->journal = (struct journal){&store->database, &store->directory};
    store->writable = mode == OPENED_WRITABLE;

    require(uv_mutex_init(&store->lock));
    require(uv_mutex_init(&store->database_lock));
    require(uv_cond_init(&store->work_arrived));
    require(uv_cond_init(&store->answers_arrived));
    require(uv_async_init(loop, &store->wake_loop, deliver));
    if (!store->writable)
        store_set_write_problem(store, problem.text);
    require(uv_thread_create(&store->worker, worker_run, store));
    return store;
}

static void free_store(uv_handle_t *wake_loop)
{
    struct store *store = CONTAINER_OF(wake_loop, struct store, wake_loop);
    uv_cond_destroy(&store->answers_arrived);
    uv_cond_destroy(&store->work_arrived);
    uv_mutex_destroy(&store->database_lock);
    uv_mutex_destroy(&store->lock);
    free(store);
}

struct store_losses store_close(struct store *store)
{
    /* A callback may make another request, so the worker stays until the last has run. */
    while (store->unanswered > 0) {
        uv_mutex_lock(&store->lock);
        while (!store->answered)
            uv_cond_wait(&store->answers_arrived, &store->lock);
        uv_mutex_unlock(&store->lock);
        deliver(&store->wake_loop);
    }
    uv_mutex_lock(&store->lock);
    store->closing = true;
    uv_cond_signal(&store->work_arrived);
    uv_mutex_unlock(&store->lock);
    uv_thread_join(&store->worker);

    matches_free_all(store);
    free(store->journal.changes);
    int lock = file_lock_directory(store->directory.path);
    database_close(&store->database);
    directory_unregister(&store->directory);
    file_unlock(lock);
    uv_close((uv_handle_t *)&store->wake_loop, free_store);
    return store->losses;
}

struct slice store_server_id(const struct store *store)
{
    return (struct slice){store->server_id, sizeof store->server_id};
}

uint64_t store_lag_ms(const struct store *store)
{
    uint64_t since = store->batch_queued_at;
    if (!since)
        since = store->queued_at;
    return since ? (uv_hrtime() - since) / MILLISECOND_NS : 0;
}

int64_t store_cache_bytes(void)
{
    sqlite3_int64 bytes = 0, peak = 0;
    sqlite3_status64(SQLITE_STATUS_PAGECACHE_OVERFLOW, &bytes, &peak, false);
    return bytes;
}
