#include "bot/stop_triggers.h"

#include "base/macros.h"
#include "io/signals.h"

enum { MS_PER_SECOND = 1000 };

static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    struct stop_triggers *triggers = signal->data;
    triggers->on_stop(triggers->context);
}

static void on_time_up(uv_timer_t *timer)
{
    struct stop_triggers *triggers = CONTAINER_OF(timer, struct stop_triggers, timer);
    triggers->on_time_up(triggers->context);
}

void stop_triggers_open(struct stop_triggers *triggers, uv_loop_t *loop,
                        void (*on_stop)(void *context), void *context)
{
    *triggers =
        (struct stop_triggers){.on_stop = on_stop, .on_time_up = on_stop, .context = context};
    uv_timer_init(loop, &triggers->timer);
    static const int numbers[COUNT_OF(triggers->signals)] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        signal_watch(loop, &triggers->signals[i], numbers[i], on_signal, triggers);
}

void stop_triggers_set_time(struct stop_triggers *triggers, int64_t seconds)
{
    uv_update_time(triggers->timer.loop);
    if (seconds > 0)
        uv_timer_start(&triggers->timer, on_time_up, (uint64_t)seconds * MS_PER_SECOND, 0);
}

void stop_triggers_close(struct stop_triggers *triggers)
{
    for (size_t i = 0; i < COUNT_OF(triggers->signals); i++)
        uv_close((uv_handle_t *)&triggers->signals[i], NULL);
    uv_close((uv_handle_t *)&triggers->timer, NULL);
}
