/* The terminal under the event loop: starting ncurses, reading it, following its size, and putting
 * it back on every way out. One may be open at a time. */
#pragma once

#include <uv.h>

#include "tui/term/keyboard.h"

struct terminal;

struct terminal_events {
    void (*on_input)(struct terminal *terminal, const struct input *input, bool pasted);
    void (*on_resize)(struct terminal *terminal);

    /* The terminal went away, or a signal asked the program to end. */
    void (*on_end)(struct terminal *terminal);
};

/* Embed it in its owner. */
struct terminal {
    const struct terminal_events *events;
    uv_poll_t poll;
    uv_signal_t signals[5];
    struct keyboard keyboard;
    void *curses;
    bool mouse;
};

bool terminal_open(struct terminal *terminal, uv_loop_t *loop, const struct terminal_events *events,
                   struct failure *why);

/* While the mouse is wanted, the user cannot select text with it. */
void terminal_want_mouse(struct terminal *terminal, bool wanted);

/* Makes the next frame repaint every cell. */
void terminal_repaint(void);

/* Gives the terminal back to the shell, and returns when the job is resumed. */
void terminal_suspend(struct terminal *terminal);

void terminal_close(struct terminal *terminal);
