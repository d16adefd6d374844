/* The ways a run ends from outside: Ctrl-C, SIGTERM, or its time running out. */
#pragma once

#include <uv.h>

struct ending {
    uv_signal_t interrupt, terminate;
    uv_timer_t timer;
    void (*on_end)(void *context);
    void *context;
};

void ending_open(struct ending *ending, uv_loop_t *loop, void (*on_end)(void *context),
                 void *context);

/* Also ends it after that long; 0 is never. */
void ending_set_time(struct ending *ending, int64_t seconds);

/* After this, another Ctrl-C kills the process. */
void ending_close(struct ending *ending);
