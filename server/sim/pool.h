/* Numbered jobs run on several threads, with their results collected in order, so that nothing
 * printed depends on the number of threads. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { POOL_THREADS_MAX = 256 };

struct pool_work {
    int64_t count;
    int threads; /* With 1, each job is collected before the next one starts. */
    size_t result_size;
    void *context;

    /* On any thread. `result` starts zeroed. A long job watches `pool_stopping`, and returns false
     * if it gave up. */
    bool (*run)(void *context, int64_t index, void *result);

    /* One at a time, in order of index. Returning false stops the pool. */
    bool (*collect)(void *context, int64_t index, void *result);

    /* Frees what a result holds, whether or not it was collected. May be NULL. */
    void (*release)(void *result);
};

/* Set by Ctrl-C or SIGTERM during pool_run (a second one kills), and when `collect` fails. */
extern atomic_bool pool_stopping;

/* Returns how many jobs were collected: all of them, unless it was stopped. */
int64_t pool_run(const struct pool_work *work);

int pool_core_count(void);
