#include "sim/pool.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/number.h"

/* How far the other threads may run ahead of a slow job. */
enum { WINDOW = 1024 };

atomic_bool pool_stopping;

enum slot_state { SLOT_EMPTY, SLOT_FINISHED, SLOT_ABANDONED };

struct pool {
    const struct pool_work *work;
    uv_mutex_t lock;
    uv_cond_t moved_on;
    int64_t started, collected;
    bool refused; /* By `collect`. */
    char *results;
    enum slot_state slots[WINDOW];
};

static void *result_of(const struct pool *pool, int64_t index)
{
    return pool->results + (size_t)(index % WINDOW) * pool->work->result_size;
}

static void clear_slot(struct pool *pool, int64_t index)
{
    if (pool->work->release)
        pool->work->release(result_of(pool, index));
    memset(result_of(pool, index), 0, pool->work->result_size);
    pool->slots[index % WINDOW] = SLOT_EMPTY;
}

static void collect_finished(struct pool *pool)
{
    const struct pool_work *work = pool->work;
    while (!pool->refused && pool->slots[pool->collected % WINDOW] == SLOT_FINISHED) {
        pool->refused =
            !work->collect(work->context, pool->collected, result_of(pool, pool->collected));
        if (pool->refused)
            pool_stopping = true;
        else
            clear_slot(pool, pool->collected++);
    }
}

static void take_jobs(void *argument)
{
    struct pool *pool = argument;
    const struct pool_work *work = pool->work;
    uv_mutex_lock(&pool->lock);
    while (!pool_stopping && pool->started < work->count) {
        if (pool->started - pool->collected == WINDOW) {
            uv_cond_wait(&pool->moved_on, &pool->lock);
            continue;
        }
        int64_t index = pool->started++;
        uv_mutex_unlock(&pool->lock);
        bool finished = work->run(work->context, index, result_of(pool, index));
        uv_mutex_lock(&pool->lock);
        pool->slots[index % WINDOW] = finished ? SLOT_FINISHED : SLOT_ABANDONED;
        if (!finished)
            pool_stopping = true;
        collect_finished(pool);
        uv_cond_broadcast(&pool->moved_on);
    }
    uv_mutex_unlock(&pool->lock);
}

static void on_signal(int number)
{
    (void)number;
    pool_stopping = true;
}

int64_t pool_run(const struct pool_work *work)
{
    pool_stopping = false;
    struct sigaction action = {.sa_handler = on_signal,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    struct pool pool = {.work = work, .results = memory_new(WINDOW, work->result_size)};
    if (uv_mutex_init(&pool.lock) != 0 || uv_cond_init(&pool.moved_on) != 0)
        abort();

    /* This thread is one of them, so the work gets done however few others can be had. */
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
    return pool.collected;
}

int pool_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)CLAMP(cores, 1, POOL_THREADS_MAX);
}
