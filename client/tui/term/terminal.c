#include "tui/term/terminal.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "tui/term/style.h"

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"

static struct termios shell_modes;

static bool send_text(const char *text)
{
    return write(STDOUT_FILENO, text, strlen(text)) >= 0;
}

static void set_modes(const struct terminal *terminal, bool on)
{
    send_text(on ? PASTE_ON : PASTE_OFF);
    if (terminal->mouse)
        send_text(on ? MOUSE_ON : MOUSE_OFF);
}

/* endwin is not safe in a signal handler, so this does by hand what matters of it. */
static void on_crash(int number)
{
    send_text(MOUSE_OFF PASTE_OFF "\033[0m\033[?1l\033>\033[?1049l\033[?25h");
    tcsetattr(STDIN_FILENO, TCSANOW, &shell_modes);
    raise(number);
}

static void catch_crash(int number)
{
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    struct sigaction before;
    sigaction(number, NULL, &before);
    if (before.sa_handler == SIG_DFL) /* A sanitizer's report is worth more. */
        sigaction(number, &action, NULL);
}

static void follow_size(struct terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    terminal_repaint();
    terminal->events->on_resize(terminal);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct terminal *terminal = handle->data;
    if (number == SIGWINCH)
        follow_size(terminal);
    else
        terminal->events->on_end(terminal);
}

static void on_readable(uv_poll_t *poll, int status, int ready)
{
    (void)ready;
    struct terminal *terminal = poll->data;
    if (status < 0 || !isatty(STDIN_FILENO)) {
        uv_poll_stop(poll);
        terminal->events->on_end(terminal);
        return;
    }
    struct input input;
    while (keyboard_read(&terminal->keyboard, &input))
        terminal->events->on_input(terminal, &input, terminal->keyboard.pasting);
}

/* A TERM that this machine has never heard of is nearly always a modern one, seen over ssh. */
static SCREEN *start_curses(void)
{
    const char *const types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    SCREEN *curses = NULL;
    for (size_t i = 0; !curses && i < COUNT_OF(types); i++)
        curses = types[i] && types[i][0] ? newterm(types[i], stdout, stdin) : NULL;
    return curses;
}

static enum depth start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && no_colour[0]) || !has_colors() || start_color() == ERR)
        return DEPTH_NONE;
    use_default_colors();
    /* A direct-colour terminal claims more, and reads the numbers as red, green and blue. */
    return COLORS == 256 ? DEPTH_RICH : DEPTH_BASIC;
}

static bool watch_input(struct terminal *terminal, uv_loop_t *loop, struct failure *why)
{
    /* libuv makes the descriptor non-blocking, and with it stdout and the shell's copy. */
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    int error = uv_poll_init(loop, &terminal->poll, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    if (error)
        return failure_set(why, "cannot read the terminal: %s", uv_strerror(error));
    terminal->poll.data = terminal;
    uv_poll_start(&terminal->poll, UV_READABLE, on_readable);

    static const int numbers[] = {SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(terminal->signals); i++) {
        uv_signal_init(loop, &terminal->signals[i]);
        terminal->signals[i].data = terminal;
        uv_signal_start(&terminal->signals[i], on_signal, numbers[i]);
    }
    return true;
}

static void stop_curses(struct terminal *terminal)
{
    endwin();
    delscreen(terminal->curses);
}

bool terminal_open(struct terminal *terminal, uv_loop_t *loop, const struct terminal_events *events,
                   struct failure *why)
{
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &shell_modes) != 0)
        return failure_set(why, "this needs a terminal (over ssh, use ssh -t); to play or watch "
                                "without one, use terrarium-bot");
    setlocale(LC_CTYPE, "");
    *terminal = (struct terminal){.events = events, .curses = start_curses()};
    if (!terminal->curses)
        return failure_set(why, "no terminal description was found; install ncurses-base");
    bool can_draw = tigetstr("cup") != NULL;
    if (!can_draw)
        failure_set(why,
                    "a terminal of type '%s' cannot move its cursor; set TERM to xterm, or "
                    "use terrarium-bot",
                    termname());
    if (!can_draw || !watch_input(terminal, loop, why)) {
        stop_curses(terminal);
        return false;
    }
    catch_crash(SIGABRT);
    catch_crash(SIGSEGV);
    style_set_terminal_depth(start_colours());
    keyboard_set_up();
    set_modes(terminal, true);
    return true;
}

void terminal_want_mouse(struct terminal *terminal, bool wanted)
{
    if (wanted != terminal->mouse)
        send_text(wanted ? MOUSE_ON : MOUSE_OFF);
    terminal->mouse = wanted;
}

void terminal_repaint(void)
{
    clearok(curscr, true);
}

void terminal_suspend(struct terminal *terminal)
{
    set_modes(terminal, false);
    kill(0, SIGTSTP); /* ncurses catches it, and restores the terminal around the stop. */
    set_modes(terminal, true);
    follow_size(terminal);
}

void terminal_close(struct terminal *terminal)
{
    set_modes(terminal, false);
    flushinp(); /* Keys meant for the game must not reach the shell. */
    stop_curses(terminal);
    uv_close((uv_handle_t *)&terminal->poll, NULL);
    for (size_t i = 0; i < COUNT_OF(terminal->signals); i++)
        uv_close((uv_handle_t *)&terminal->signals[i], NULL);
}
