/* The running program: one event loop, one terminal, and a stack of screens.
 *
 * The top screen gets the input. A frame is drawn after every input and every message, and the
 * program ends when its last screen closes. */
#pragma once

#include "io/stream.h"
#include "proto/message.h"
#include "tui/preferences.h"
#include "tui/term/draw.h"
#include "tui/term/terminal.h"

struct screen;
struct client_session;

/* Only `draw` and `input` are required. */
struct screen_type {
    void (*draw)(struct screen *screen, struct area area);
    void (*input)(struct screen *screen, const struct input *input);

    /* The screen's session calls these whether or not the screen is on top. `message` gets every
     * message from the server. `status` is called when the link's status changes; if the link is
     * then online, a screen that shows a list should ask for the list again. */
    void (*message)(struct screen *screen, const struct message *message);
    void (*status)(struct screen *screen);

    /* The screens above it have closed. */
    void (*uncovered)(struct screen *screen);

    /* The time that it gave to screen_wake_in has come. It need not be on top. */
    void (*wake)(struct screen *screen);

    /* The program is about to be suspended. */
    void (*suspending)(struct screen *screen);

    /* Ctrl-C was pressed. A screen with unsaved work asks the user and returns false. A second
     * Ctrl-C quits regardless. */
    bool (*may_quit)(struct screen *screen);

    /* Releases what the screen holds, but not the screen itself. */
    void (*destroy)(struct screen *screen);

    bool overlay; /* The screen below is drawn first, and shows around it. */
};

/* The first member of each screen's own struct. */
struct screen {
    const struct screen_type *type;
    struct app *app;
    struct client_session *session; /* Inherited from the screen below. It may be NULL. */
    struct size needs;              /* The smallest terminal that it can be drawn in. */
    bool mouse;                     /* It wants the mouse. */
    bool typing;                    /* A text field has the keys, so pasted text is welcome. */
    const char *alert;              /* A constant text for the window's title, or NULL. */

    struct screen *below;
    uint64_t wake_at_ms; /* 0 for never. */
    bool closed;
};

/* What the command line says about every session. */
struct app_flags {
    const char *name; /* If NULL, the name in the preferences is used. */
    bool tls, guest;

    /* For ssh guests. The program touches no file, runs no command, and connects only to the server
     * that the command line named. */
    bool restricted;
};

struct app {
    struct app_flags flags;
    struct preferences preferences;
    uv_loop_t loop;
    struct stream_hub hub;
    struct bytes last_words; /* Printed on stderr once the terminal is restored. */

    struct terminal terminal;
    struct screen *top;
    struct screen *shown; /* The screen that was last known to be on top. */
    uv_prepare_t before_waiting;
    uv_timer_t frame_timer, suspend_timer, wake_timer;
    char notice[FAILURE_SIZE]; /* Why the last key did nothing. It is shown over the key hints. */
    uint64_t notice_until_ms;
    int status;
    bool needs_frame;
    bool suspending;    /* Ctrl-Z was pressed, and takes effect after the next frame. */
    bool asked_to_quit; /* The last key was Ctrl-C. */
};

/* After a failure there is nothing to release. */
bool app_open(struct app *app, struct app_flags flags, struct failure *why);

/* Runs until the last screen closes, releases everything, and returns the exit status. */
int app_run(struct app *app);

/* Asks for a frame, after a change that came from neither an input nor a message. */
void app_redraw(struct app *app);

/* Rings the bell, unless the user has turned alerts off. */
void app_ring(const struct app *app);

/* Closes every screen. */
void app_quit(struct app *app);

/* Closes every screen, and sets the exit status and a message for stderr. */
void app_fail(struct app *app, int status, const char *text);

/* Pushes a zeroed screen of `size` bytes, which starts with a struct screen. The app frees it. */
void *screen_open(struct app *app, const struct screen_type *type, size_t size);

/* Closes the screen and all above it. They are freed once the current event has been handled. */
void screen_close(struct screen *screen);

void screen_close_above(struct screen *screen);

/* Has the screen's `wake` called once, after this long or at any sooner time already asked for. */
void screen_wake_in(struct screen *screen, int ms);

bool screen_is_on_top(const struct screen *screen);

/* Whether closing it would end the program. Esc does not close such a screen. */
bool screen_is_last(const struct screen *screen);
