/* The loop's side of the store: starting and stopping it, queueing requests, giving answers. */
#include <signal.h>
#include <stdlib.h>

#include "io/secret.h"
#include "store/matches.h"
#include "store/worker.h"

enum { NS_PER_MS = 1000000 };

void store_submit(struct store *store, struct request *request)
{
    store->unanswered += request->answer != NULL;
    uv_mutex_lock(&store->lock);
    bool is_first = !store->queue.first;
    if (is_first)
        store->queued_at = uv_hrtime();
    request_list_add(&store->queue, request);
    store->queue_is_awaited |= request->answer != NULL;
    bool wake = store->worker_idle && (is_first || store->queue_is_awaited);
    store->worker_idle &= !wake;
    uv_mutex_unlock(&store->lock);
    if (wake)
        uv_cond_signal(&store->work_arrived);
}

size_t store_queued_bytes(struct store *store)
{
    uv_mutex_lock(&store->lock);
    size_t bytes = store->queue.bytes;
    uv_mutex_unlock(&store->lock);
    return bytes;
}

void store_hand_back(struct store *store, struct request_list *requests)
{
    if (!requests->first)
        return;
    uv_mutex_lock(&store->lock);
    request_list_join(&store->answered, requests);
    uv_cond_signal(&store->answers_arrived);
    uv_mutex_unlock(&store->lock);
    uv_async_send(&store->wake_loop);
}

void store_set_trouble(struct store *store, const char *trouble)
{
    if ((trouble != NULL) == (store->trouble.text[0] != '\0'))
        return;
    uv_mutex_lock(&store->lock);
    failure_set(&store->trouble, "%s", trouble ? trouble : "");
    /* Two changes that the loop has not seen cancel out. */
    store->health_changed = !store->health_changed;
    uv_mutex_unlock(&store->lock);
    uv_async_send(&store->wake_loop);
}

static void deliver(uv_async_t *wake_loop)
{
    struct store *store = CONTAINER_OF(wake_loop, struct store, wake_loop);
    struct request_list answered = {0};
    uv_mutex_lock(&store->lock);
    request_list_join(&answered, &store->answered);
    struct failure trouble = store->trouble;
    bool health_changed = store->health_changed;
    store->health_changed = false;
    uv_mutex_unlock(&store->lock);

    if (health_changed && store->config.on_health)
        store->config.on_health(store->config.context, trouble.text[0] ? trouble.text : NULL);
    for (struct request *request; (request = request_list_take(&answered));) {
        store->unanswered--;
        request->callback.done(request->callback.context, &request->answer->reply);
        request_free(request);
    }
}

/* These fail only when the process is out of memory or threads, as it starts. */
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
    struct failure trouble;
    enum opening opening = OPENING_REFUSED;
    if (directory_name(&store->directory, config->directory, &trouble))
        opening =
            opening_attempt(&store->database, &store->directory, true, store->server_id, &trouble);
    if (opening == OPENING_REFUSED) {
        failure_set(why, "%s", trouble.text);
        free(store);
        return NULL;
    }
    store->config = *config;
    store->config.directory = store->directory.path;
    store->writable = opening == OPENED_WRITABLE;

    require(uv_mutex_init(&store->lock));
    require(uv_mutex_init(&store->database_lock));
    require(uv_cond_init(&store->work_arrived));
    require(uv_cond_init(&store->answers_arrived));
    require(uv_async_init(loop, &store->wake_loop, deliver));
    if (!store->writable)
        store_set_trouble(store, trouble.text);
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

void store_close(struct store *store)
{
    /* A callback may make another request, so the worker stays until the last has run. */
    while (store->unanswered > 0) {
        uv_mutex_lock(&store->lock);
        while (!store->answered.first)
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
    journal_free(&store->journal);
    directory_lock(&store->directory);
    database_close(&store->database);
    directory_withdraw(&store->directory);
    directory_unlock(&store->directory);
    uv_close((uv_handle_t *)&store->wake_loop, free_store);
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
    return since ? (uv_hrtime() - since) / NS_PER_MS : 0;
}
