#include "host/core/loop_scheduler.h"

#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "io/cpu_time.h"

struct queued_job {
    uv_work_t request;
    struct loop_scheduler *scheduler;
    struct job *job;
};

static int64_t now(const struct scheduler *scheduler)
{
    return (int64_t)uv_now(((const struct loop_scheduler *)scheduler)->loop);
}

static int64_t wall_time(const struct scheduler *scheduler)
{
    (void)scheduler;
    return time(NULL);
}

static void on_timer(uv_timer_t *handle)
{
    struct timer *timer = handle->data;
    timer->due_at = 0;
    timer->fire(timer);
}

/* libuv closes a handle some time after it is asked to, so the handle is allocated apart from the
 * timer, whose owner can then be freed at once. */
static void set_timer(struct scheduler *scheduler, struct timer *timer, int64_t time)
{
    uv_timer_t *handle = timer->handle;
    if (!handle) {
        timer->handle = handle = memory_new(1, sizeof *handle);
        uv_timer_init(((struct loop_scheduler *)scheduler)->loop, handle);
        handle->data = timer;
    }
    timer->due_at = time;
    uv_timer_start(handle, on_timer, (uint64_t)MAX_OF(time - now(scheduler), 0), 0);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void close_timer(struct scheduler *scheduler, struct timer *timer)
{
    (void)scheduler;
    if (timer->handle)
        uv_close(timer->handle, free_handle);
    timer->handle = NULL;
    timer->due_at = 0;
}

static void run_job(uv_work_t *request)
{
    struct job *job = ((struct queued_job *)request)->job;
    int64_t start = thread_cpu_us();
    job->work(job);
    job->took_us = thread_cpu_us() - start;
}

static void end_job(uv_work_t *request, int status)
{
    (void)status;
    struct queued_job *queued = (struct queued_job *)request;
    queued->scheduler->running_jobs--;
    queued->job->done(queued->job);
    free(queued);
}

static void start_job(struct scheduler *scheduler, struct job *job)
{
    struct queued_job *queued = memory_new(1, sizeof *queued);
    queued->scheduler = (struct loop_scheduler *)scheduler;
    queued->job = job;
    queued->scheduler->running_jobs++;
    uv_queue_work(queued->scheduler->loop, &queued->request, run_job, end_job);
}

void loop_scheduler_init(struct loop_scheduler *scheduler, uv_loop_t *loop)
{
    *scheduler = (struct loop_scheduler){{now, set_timer, close_timer, start_job, wall_time}, loop};
}
