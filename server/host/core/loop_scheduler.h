/* The scheduler of a running server, made of libuv's timers and its thread pool. */
#pragma once

#include <uv.h>

#include "host/core/scheduler.h"

struct loop_scheduler {
    struct scheduler scheduler;
    uv_loop_t *loop;
    int running_jobs;
};

/* There is nothing to close, but the loop must run once more after the last timer is closed. */
void loop_scheduler_init(struct loop_scheduler *scheduler, uv_loop_t *loop);
