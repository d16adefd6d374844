#include "sim/thread_pool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "sim/stop.h"

/* How far the other threads may run ahead of a slow job. */
enum { WINDOW = 1024 };

struct pool {
    const struct pool_work *work;
    uv_mutex_t lock;
    uv_cond_t moved_on;
    int64_t started, collected;
    bool failed; /* `collect` has failed, and `why` has its reason. */
    struct failure *why;
    char *results;
    bool finished[WINDOW]; /* Whether that slot of `results` is waiting to be collected. */
};

static void *result_of(const struct pool *pool, int64_t index)
{
    /* One thread needs only one slot, which then stays in the cache. */
    int64_t slot = pool->work->threads > 1 ? index % WINDOW : 0;
    return pool->results + (size_t)slot * pool->work->result_size;
}

static void clear_slot(struct pool *pool, int64_t index)
{
    if (pool->work->release)
        pool->work->release(result_of(pool, index));
    memset(result_of(pool, index), 0, pool->work->result_size);
    pool->finished[index % WINDOW] = false;
}

static void collect_finished(struct pool *pool)
{
    const struct pool_work *work = pool->work;
    while (!pool->failed && pool->finished[pool->collected % WINDOW]) {
        pool->failed = !work->collect(work->context, result_of(pool, pool->collected), pool->why);
        if (pool->failed)
            stop_requested = true;
        else
            clear_slot(pool, pool->collected++);
    }
}

static void take_jobs(void *argument)
{
    struct pool *pool = argument;
    const struct pool_work *work = pool->work;
    int64_t window = work->most_waiting > 0 ? MIN_OF(work->most_waiting, WINDOW) : WINDOW;
    uv_mutex_lock(&pool->lock);
    while (!stop_requested && pool->started < work->count) {
        if (pool->started - pool->collected == window) {
            uv_cond_wait(&pool->moved_on, &pool->lock);
            continue;
        }
        int64_t index = pool->started++;
        uv_mutex_unlock(&pool->lock);
        bool finished = work->run(work->context, index, result_of(pool, index));
        uv_mutex_lock(&pool->lock);
        pool->finished[index % WINDOW] = finished;
        if (!finished)
            stop_requested = true;
        collect_finished(pool);
        uv_cond_broadcast(&pool->moved_on);
    }
    uv_mutex_unlock(&pool->lock);
}

bool pool_run(const struct pool_work *work, struct failure *why)
{
    struct pool pool = {.work = work, .why = why, .results = memory_new(WINDOW, work->result_size)};
    if (uv_mutex_init(&pool.lock) != 0 || uv_cond_init(&pool.moved_on) != 0)
        abort();

    /* This thread takes jobs too, so the work gets done even if no other can be started. */
    uv_thread_t others[POOL_THREADS_MAX];
    int64_t wanted = MIN_OF(MIN_OF(work->threads, POOL_THREADS_MAX), work->count) - 1;
    int other_count = 0;
    while (other_count < wanted && uv_thread_create(&others[other_count], take_jobs, &pool) == 0)
        other_count++;
    take_jobs(&pool);
    for (int i = 0; i < other_count; i++)
        uv_thread_join(&others[i]);

    for (int64_t index = pool.collected; index < pool.started; index++)
        clear_slot(&pool, index);
    free(pool.results);
    uv_cond_destroy(&pool.moved_on);
    uv_mutex_destroy(&pool.lock);
    return !pool.failed;
}

int pool_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)CLAMP(cores, 1, POOL_THREADS_MAX);
}
