/* What can stop a run from outside: SIGINT, SIGTERM, SIGHUP, or its time running out. A signal that
 * the program was started with ignored stays ignored. */
#pragma once

#include <uv.h>

struct stop_triggers {
    uv_signal_t signals[3];
    uv_timer_t timer;
    void (*on_stop)(void *context);
    void (*on_time_up)(void *context); /* It is `on_stop` unless its owner changes it. */
    void *context;
};

void stop_triggers_open(struct stop_triggers *triggers, uv_loop_t *loop,
                        void (*on_stop)(void *context), void *context);

/* Also stops the run after that many seconds, unless that is 0. */
void stop_triggers_set_time(struct stop_triggers *triggers, int64_t seconds);

/* After this, another Ctrl-C kills the process. */
void stop_triggers_close(struct stop_triggers *triggers);
