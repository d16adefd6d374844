#include "bot/ending.h"

#include "base/memory.h"

enum { MS_PER_SECOND = 1000 };

static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    struct ending *ending = signal->data;
    ending->on_end(ending->context);
}

static void on_time_up(uv_timer_t *timer)
{
    struct ending *ending = CONTAINER_OF(timer, struct ending, timer);
    ending->on_end(ending->context);
}

static void watch_signal(struct ending *ending, uv_signal_t *signal, int number)
{
    uv_signal_init(ending->timer.loop, signal);
    signal->data = ending;
    uv_signal_start(signal, on_signal, number);
}

void ending_open(struct ending *ending, uv_loop_t *loop, void (*on_end)(void *context),
                 void *context)
{
    *ending = (struct ending){.on_end = on_end, .context = context};
    uv_timer_init(loop, &ending->timer);
    watch_signal(ending, &ending->interrupt, SIGINT);
    watch_signal(ending, &ending->terminate, SIGTERM);
}

void ending_set_time(struct ending *ending, int64_t seconds)
{
    uv_update_time(ending->timer.loop);
    if (seconds > 0)
        uv_timer_start(&ending->timer, on_time_up, (uint64_t)seconds * MS_PER_SECOND, 0);
}

void ending_close(struct ending *ending)
{
    uv_close((uv_handle_t *)&ending->interrupt, NULL);
    uv_close((uv_handle_t *)&ending->terminate, NULL);
    uv_close((uv_handle_t *)&ending->timer, NULL);
}
