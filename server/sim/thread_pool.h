/* Runs numbered jobs on several threads, and collects their results in order, so that the output
 * does not depend on the number of threads. */
#pragma once

#include <stdint.h>

#include "base/failure.h"

enum { POOL_THREADS_MAX = 256 };

struct pool_work {
    int64_t count;
    int64_t threads; /* With 1, each job is collected before the next one starts. */
    size_t result_size;
    void *context;

    /* Runs on any thread, and `result` starts zeroed. A long job watches `stop_requested`, and
     * returns false if it gave up. */
    bool (*run)(void *context, int64_t index, void *result);

    /* Runs for one result at a time, in order of index. A failure stops the pool. */
    bool (*collect)(void *context, void *result, struct failure *why);

    /* Frees what a result holds, whether or not it was collected. May be NULL. */
    void (*release)(void *result);

    /* How many jobs may have started and not been collected, or 0 for the usual 1,024. */
    int64_t most_waiting;
};

/* Returns once every job is collected or a stop is requested. It fails only if `collect` did. */
bool pool_run(const struct pool_work *work, struct failure *why);

int pool_core_count(void);
