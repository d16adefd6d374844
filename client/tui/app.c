#include "tui/app.h"

#include <stdlib.h>

#include "tui/term/keyboard_layout.h"

enum { NOTICE_MS = 4000 };

static const struct size default_needs = {50, 14};

void app_redraw(struct app *app)
{
    app->needs_frame = true;
}

void *screen_open(struct app *app, const struct screen_type *type, size_t size)
{
    struct screen *screen = memory_new(1, size);
    struct screen *parent = app->top;
    while (parent && parent->closed)
        parent = parent->below;
    *screen = (struct screen){.type = type,
                              .app = app,
                              .session = parent ? parent->session : NULL,
                              .needs = default_needs,
                              .below = app->top};
    app->top = app->shown = screen;
    app_redraw(app);
    return screen;
}

void screen_close_above(struct screen *screen)
{
    for (struct screen *above = screen->app->top; above != screen; above = above->below)
        above->closed = true;
    app_redraw(screen->app);
}

void screen_close(struct screen *screen)
{
    if (screen->closed)
        return;
    screen_close_above(screen);
    screen->closed = true;
}

static void on_wake_due(uv_timer_t *timer);

static void set_wake_timer(struct app *app)
{
    uint64_t soonest_ms = UINT64_MAX;
    for (const struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->wake_at_ms && !screen->closed)
            soonest_ms = MIN_OF(soonest_ms, screen->wake_at_ms);
    }
    uint64_t now_ms = draw_now_ms();
    if (soonest_ms < UINT64_MAX) /* A timer re-armed with 0 would starve the loop. */
        uv_timer_start(&app->wake_timer, on_wake_due, MAX_OF(soonest_ms, now_ms + 1) - now_ms, 0);
}

static void on_wake_due(uv_timer_t *timer)
{
    struct app *app = timer->data;
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->wake_at_ms && !screen->closed && screen->wake_at_ms <= draw_now_ms()) {
            screen->wake_at_ms = 0;
            screen->type->wake(screen);
            app_redraw(app);
        }
    }
    set_wake_timer(app);
}

void screen_wake_in(struct screen *screen, int ms)
{
    uint64_t at_ms = draw_now_ms() + (uint64_t)ms;
    if (!screen->wake_at_ms || at_ms < screen->wake_at_ms)
        screen->wake_at_ms = at_ms;
    set_wake_timer(screen->app);
}

bool screen_is_on_top(const struct screen *screen)
{
    const struct screen *top = screen->app->top;
    while (top && top->closed)
        top = top->below;
    return top == screen;
}

bool screen_is_last(const struct screen *screen)
{
    /* A session is a screen too, but does not count, since it closes as soon as it is uncovered. */
    const struct screen *below = screen->below;
    return !below || (!below->below && (const void *)below == screen->session);
}

void app_ring(const struct app *app)
{
    if (app->preferences.alerts)
        terminal_ring();
}

void app_quit(struct app *app)
{
    for (struct screen *screen = app->top; screen; screen = screen->below)
        screen->closed = true;
    app_redraw(app);
}

void app_fail(struct app *app, int status, const char *text)
{
    bytes_printf(&app->last_words, "terrarium: %s\n", text);
    app->status = status;
    app_quit(app);
}

static void free_closed_screens(struct app *app)
{
    for (struct screen **place = &app->top; *place;) {
        struct screen *screen = *place;
        if (!screen->closed) {
            place = &screen->below;
            continue;
        }
        *place = screen->below;
        if (app->shown == screen)
            app->shown = NULL;
        if (screen->type->destroy)
            screen->type->destroy(screen);
        free(screen);
    }
}

/* Frees the closed screens and tells the one that they uncover, which may then close as well. */
static void settle_screens(struct app *app)
{
    for (free_closed_screens(app); app->top && app->top != app->shown; free_closed_screens(app)) {
        app->shown = app->top;
        if (app->top->type->uncovered)
            app->top->type->uncovered(app->top);
    }
}

static void draw_too_small(struct area area, struct size needs)
{
    char text[80];
    if (area.width >= 20)
        text_format(text, sizeof text, "This window is too small: it is %d×%d and needs %d×%d.",
                    area.width, area.height, needs.width, needs.height);
    else
        text_format(text, sizeof text, "Needs %d×%d", needs.width, needs.height);
    struct area middle = area_centre(area, draw_width(text), draw_wrapped_rows(text, area.width));
    draw_wrapped(&middle, style_of(ROLE_WARNING), text);
}

static void draw_screen(struct screen *screen, struct area area)
{
    if (screen->type->overlay && screen->below)
        draw_screen(screen->below, area);
    draw_no_cursor();
    if (area.width >= screen->needs.width && area.height >= screen->needs.height) {
        screen->type->draw(screen, area);
    } else {
        draw_fill(area, style_of(ROLE_TEXT), " ");
        draw_too_small(area, screen->needs);
    }
}

static void draw_notice(const struct app *app, struct area area)
{
    uint64_t now_ms = draw_now_ms();
    if (!app->notice[0] || now_ms >= app->notice_until_ms)
        return;
    struct area line = area_take_bottom(&area, 1);
    draw_fill(line, style_of(ROLE_TEXT), " ");
    draw_text(line, style_of(ROLE_WARNING), " %s", app->notice);
    draw_again_in((int)(app->notice_until_ms - now_ms));
}

static const char *current_alert(const struct app *app)
{
    const struct screen *screen = app->top;
    while (screen && !screen->alert)
        screen = screen->below;
    return screen && app->preferences.alerts ? screen->alert : NULL;
}

static void on_frame_due(uv_timer_t *timer)
{
    app_redraw(timer->data);
}

static void on_suspend_due(uv_timer_t *timer)
{
    struct app *app = timer->data;
    terminal_suspend(&app->terminal);
}

static void shut_down(struct app *app)
{
    terminal_close(&app->terminal);
    uv_close((uv_handle_t *)&app->before_waiting, NULL);
    uv_close((uv_handle_t *)&app->frame_timer, NULL);
    uv_close((uv_handle_t *)&app->suspend_timer, NULL);
    uv_close((uv_handle_t *)&app->wake_timer, NULL);
}

static void before_waiting(uv_prepare_t *handle)
{
    struct app *app = handle->data;
    if (!app->needs_frame)
        return;
    settle_screens(app);
    if (!app->top) {
        shut_down(app);
        return;
    }
    app->needs_frame = false;
    style_use(app->preferences.theme, app->terminal.depth, app->terminal.is_light);
    enum charset allowed = app->preferences.ascii ? CHARSET_NO_SYMBOLS : CHARSET_UNICODE;
    struct area area = draw_begin(MIN_OF(app->terminal.charset, allowed));
    draw_screen(app->top, area);
    draw_notice(app, area);
    terminal_want_mouse(&app->terminal, app->top->mouse);
    terminal_show_alert(&app->terminal, current_alert(app));
    int wait_ms = draw_end();
    uv_timer_stop(&app->frame_timer);
    if (wait_ms >= 0)
        uv_timer_start(&app->frame_timer, on_frame_due, (uint64_t)wait_ms, 0);

    /* Suspend on the loop's next pass, so that what the screens have just sent is written first. */
    if (app->suspending)
        uv_timer_start(&app->suspend_timer, on_suspend_due, 1, 0);
    app->suspending = false;
}

static void interrupt(struct app *app)
{
    for (struct screen *screen = app->top; screen && !app->asked_to_quit; screen = screen->below) {
        if (screen->type->may_quit && !screen->type->may_quit(screen))
            return;
    }
    app_quit(app);
}

static void suspend(struct app *app)
{
    if (app->flags.restricted)
        return;
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->type->suspending)
            screen->type->suspending(screen);
    }
    app->suspending = true;
}

/* A slow link can make an Esc out of any special key, so Esc may not close the last screen. */
static void undo_quitting(struct app *app)
{
    struct screen *last = app->top;
    while (!screen_is_last(last))
        last = last->below;
    if (!last->closed)
        return;
    for (struct screen *screen = app->top; screen; screen = screen->below)
        screen->closed = false;
    text_copy(app->notice, sizeof app->notice, "There is nothing to go back to. Ctrl-C quits.");
}

static void explain_unknown_key(struct app *app, int character)
{
    char name[KEY_NAME_SIZE];
    key_spell(character, name);
    text_format(app->notice, sizeof app->notice, "%s key '%s' does nothing here.",
                keyboard_layout_may_be_latin(character) ? "The"
                                                        : "Switch to a Latin keyboard layout: the",
                name);
}

static void on_input(struct terminal *terminal, const struct input *input)
{
    struct app *app = CONTAINER_OF(terminal, struct app, terminal);
    settle_screens(app);
    app_redraw(app);
    if (!app->top || (input->pasted && !app->top->typing))
        return;
    bool is_command = input->character && !app->top->typing;
    if (input->key == INPUT_CTRL('c'))
        interrupt(app);
    else if (input->key == INPUT_CTRL('z'))
        suspend(app);
    else if (input->key == INPUT_CTRL('l'))
        terminal_repaint();
    else
        app->top->type->input(app->top, input);
    app->asked_to_quit = input->key == INPUT_CTRL('c');

    app->notice[0] = '\0';
    app->notice_until_ms = draw_now_ms() + NOTICE_MS;
    if (input->key == INPUT_ESCAPE)
        undo_quitting(app);

    /* The bindings are consulted afresh, because this very press may have bound the key. */
    if (is_command && input->key >= 0x80 &&
        bindings_find(&app->preferences.bindings, input->key) == CONTROL_NONE)
        explain_unknown_key(app, input->character);
}

static void on_change(struct terminal *terminal)
{
    app_redraw(CONTAINER_OF(terminal, struct app, terminal));
}

static void on_end(struct terminal *terminal)
{
    struct app *app = CONTAINER_OF(terminal, struct app, terminal);

    /* If screens are still open, a Ctrl-C has only raised a question that nobody has answered. */
    settle_screens(app);
    app->asked_to_quit = false;
    app_quit(app);
}

bool app_open(struct app *app, struct app_flags flags, struct failure *why)
{
    static const struct terminal_events events = {on_input, on_change, on_end};
    *app = (struct app){.flags = flags, .preferences = preferences_default(), .needs_frame = true};
    if (!flags.restricted && !preferences_load(&app->preferences, why))
        return false;
    bindings_use(&app->preferences.bindings);

    int error = uv_loop_init(&app->loop);
    if (error)
        return failure_set(why, "cannot start the event loop: %s", uv_strerror(error));
    if (!terminal_open(&app->terminal, &app->loop, &events, why)) {
        uv_loop_close(&app->loop);
        return false;
    }
    stream_hub_open(&app->hub, &app->loop);
    uv_timer_init(&app->loop, &app->frame_timer);
    uv_timer_init(&app->loop, &app->suspend_timer);
    uv_timer_init(&app->loop, &app->wake_timer);
    app->wake_timer.data = app;
    uv_prepare_init(&app->loop, &app->before_waiting);
    app->frame_timer.data = app->suspend_timer.data = app->before_waiting.data = app;
    uv_prepare_start(&app->before_waiting, before_waiting);
    return true;
}

int app_run(struct app *app)
{
    uv_run(&app->loop, UV_RUN_DEFAULT);
    stream_hub_close(&app->hub);
    uv_run(&app->loop, UV_RUN_DEFAULT);
    uv_loop_close(&app->loop);
    fputs(bytes_text(&app->last_words), stderr);
    bytes_free(&app->last_words);
    return app->status;
}
