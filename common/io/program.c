#include "io/program.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "base/number.h"
#include "base/text.h"
#include "io/child.h"

enum {
    GLANCE_MS = 50, /* Between looks at what poll cannot watch: an exit, and the cancel flag. */
    FAREWELL_MS = 250,
    QUOTE_SIZE = 41,
    SHELL_CANNOT_RUN = 126,
    SHELL_NOT_FOUND = 127,
};

struct program {
    char *command;
    struct program_limits limits;
    struct child child;
    struct bytes unsent;  /* Of the latest state. */
    size_t state_size;    /* Of the same. */
    struct bytes printed; /* The start of a line. */
    bool output_ended;
    bool warm;    /* This process has answered before. */
    bool chatty;  /* It prints other lines before its answers. */
    bool repeats; /* It has printed a direction that nobody asked for. */
    bool owes;    /* It has been sent a state that it has not answered. */
    int64_t asked_at;
    int nonsense_count;
    struct program_answer last_words; /* Once it is broken. */
};

/* One call of program_ask. */
struct exchange {
    struct program *program;
    struct program_answer answer;
    bool sent;
    int64_t deadline;
    size_t bytes_printed;
    bool has_stray, has_nonsense;
    char stray[QUOTE_SIZE]; /* The first line that was no answer. */
};

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

static bool is_cancelled(const struct program *program)
{
    return program->limits.cancel && *program->limits.cancel;
}

static PRINTF_LIKE(3, 4) void blame(struct program_answer *answer, enum program_fault fault,
                                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(answer->why.text, sizeof answer->why.text, format, arguments);
    va_end(arguments);
    answer->fault = fault;
    answer->broken = fault > FAULT_NONSENSE;
}

static void launch(struct program *program)
{
    program->unsent.size = program->printed.size = 0;
    program->output_ended = program->warm = program->owes = false;
    struct failure why;
    if (!child_start(&program->child, program->command, &why))
        blame(&program->last_words, FAULT_CANNOT_START, "cannot start: %s", why.text);
}

struct program *program_start(const char *command, struct program_limits limits)
{
    struct program *program = memory_new(1, sizeof *program);
    program->command = memory_copy_text(command);
    program->limits = limits;
    program->limits.start_ms = MAX_OF(limits.start_ms, limits.move_ms);
    launch(program);
    return program;
}

static bool has_taken_state(const struct program *program)
{
    return program->unsent.size == 0 && child_unread(&program->child) < program->state_size;
}

static void take_line(struct exchange *exchange, struct slice line)
{
    struct program *program = exchange->program;
    struct slice mark = slice_of_text("\xef\xbb\xbf");
    if (line.size >= mark.size && slice_equal((struct slice){line.data, mark.size}, mark))
        line = slice_after(line, mark.size);
    char text[QUOTE_SIZE];
    text_clean(text, sizeof text, text_trim(line));

    /* What it prints before reading a state cannot be its answer to that state. */
    bool expected = program->owes && has_taken_state(program);
    enum direction way;
    bool is_direction = direction_parse(text, &way);
    program->repeats |= is_direction && !expected;
    if (expected && is_direction) {
        program->owes = false;
        program->warm = true;
        program->chatty |= exchange->has_nonsense;
        exchange->has_nonsense = false;
        exchange->answer.answered = exchange->sent;
        exchange->answer.way = way;
    } else if (text[0]) {
        if (!exchange->has_stray || (expected && !exchange->has_nonsense))
            memcpy(exchange->stray, text, sizeof text);
        exchange->has_stray = true;
        exchange->has_nonsense |= expected;
        if (expected) /* It is running, so it needs no more time to start. */
            exchange->deadline = MIN_OF(exchange->deadline, now_ms() + program->limits.move_ms);
    }
}

static void take_lines(struct exchange *exchange)
{
    struct bytes *printed = &exchange->program->printed;
    size_t start = 0;
    for (size_t i = 0; i < printed->size; i++) {
        if (printed->data[i] == '\n') {
            take_line(exchange, (struct slice){printed->data + start, i - start});
            start = i + 1;
        }
    }
    bytes_drop_front(printed, start);
}

/* Takes all that it has printed so far, unless that is a flood. */
static void receive(struct exchange *exchange)
{
    struct program *program = exchange->program;
    char chunk[4096];
    ssize_t size = sizeof chunk;
    while (size == sizeof chunk && exchange->bytes_printed <= PROGRAM_OUTPUT_MAX) {
        size = read(program->child.output, chunk, sizeof chunk);
        program->output_ended = size == 0;
        if (size <= 0)
            return;
        exchange->bytes_printed += (size_t)size;
        bytes_append(&program->printed, chunk, (size_t)size);
        take_lines(exchange);
    }
}

/* A spare direction that comes just as the program takes a state would pass for its answer. So one
 * that prints those is first sent a single byte: once it has read that, it has printed them all. */
static bool is_being_probed(const struct program *program)
{
    return program->repeats && program->unsent.size + 1 == program->state_size;
}

static void transmit(struct exchange *exchange, struct slice state)
{
    struct program *program = exchange->program;
    if (!exchange->sent && !program->owes) {
        exchange->sent = program->owes = true;
        program->asked_at = now_ms();
        program->state_size = state.size;
        bytes_append(&program->unsent, state.data, state.size);
    }
    if (program->unsent.size == 0)
        return;
    if (is_being_probed(program)) {
        if (child_unread(&program->child) > 0)
            return;
        receive(exchange);
    }
    bool probes = program->repeats && program->unsent.size == program->state_size;
    ssize_t size =
        write(program->child.input, program->unsent.data, probes ? 1 : program->unsent.size);
    if (size > 0)
        bytes_drop_front(&program->unsent, (size_t)size);
}

/* Returns whether there is something to read or room to write. */
static bool await(struct program *program, int64_t deadline)
{
    bool probing = is_being_probed(program);
    struct pollfd watched[] = {
        {program->output_ended ? -1 : program->child.output, POLLIN},
        {program->unsent.size && !probing ? program->child.input : -1, POLLOUT},
    };
    /* The exit follows the end of the output closely, and a probe is soon read. */
    int64_t longest = program->output_ended || probing ? 1 : GLANCE_MS;
    int64_t left = deadline - now_ms();
    return poll(watched, COUNT_OF(watched), (int)CLAMP(left, 0, longest)) > 0;
}

static void blame_exit(struct exchange *exchange)
{
    struct program_answer *answer = &exchange->answer;
    int status = exchange->program->child.status;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code < 0)
        blame(answer, FAULT_CRASHED, "crashed with signal %d (%s)", WTERMSIG(status),
              strsignal(WTERMSIG(status)));
    else if (!exchange->program->warm && (code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN))
        blame(answer, FAULT_CANNOT_START, "cannot start: the command %s",
              code == SHELL_NOT_FOUND ? "was not found" : "is not executable");
    else if (code != 0)
        blame(answer, FAULT_CRASHED, "crashed with exit status %d", code);
    else
        blame(answer, FAULT_CRASHED,
              "exited before the match was over; it must answer every line until its input ends");
}

static void blame_silence(struct exchange *exchange)
{
    struct program *program = exchange->program;
    struct program_answer *answer = &exchange->answer;
    int patience = program->limits.start_ms;
    if (exchange->has_nonsense && !program->chatty) {
        blame(answer, FAULT_NONSENSE, "answered '%s', which is not up, down, left or right",
              exchange->stray);
        answer->broken = ++program->nonsense_count == PROGRAM_NONSENSE_MAX;
    } else if (program->output_ended) {
        blame(answer, FAULT_CRASHED, "closed its output");
    } else if (program->warm && now_ms() - program->asked_at < patience) {
        blame(answer, FAULT_LATE, "timed out: no answer within %d ms", program->limits.move_ms);
    } else if (!has_taken_state(program)) {
        blame(answer, FAULT_DEAF, "timed out: it did not read its input within %d ms", patience);
    } else if (program->printed.size > 0) {
        blame(answer, FAULT_HUNG, "timed out: its answer needs a line break at the end");
    } else {
        blame(answer, FAULT_HUNG,
              "timed out: no answer within %d ms; it hangs, or forgot to flush its output",
              patience);
    }
}

static void converse(struct exchange *exchange, struct slice state)
{
    struct program *program = exchange->program;
    struct program_answer *answer = &exchange->answer;
    receive(exchange);
    while (!answer->answered && answer->fault == FAULT_NONE) {
        transmit(exchange, state);
        bool exited = !await(program, exchange->deadline) && child_has_exited(&program->child);
        receive(exchange);
        if (exchange->bytes_printed > PROGRAM_OUTPUT_MAX)
            blame(answer, FAULT_FLOOD, "flooded its output: over %d KiB for one move",
                  PROGRAM_OUTPUT_MAX / 1024);
        else if (answer->answered)
            break;
        else if (is_cancelled(program))
            blame(answer, FAULT_CANCELLED, "was interrupted");
        else if (exited)
            blame_exit(exchange);
        else if (now_ms() >= exchange->deadline)
            blame_silence(exchange);
    }
    answer->answered &= answer->fault == FAULT_NONE;
    if (answer->answered && exchange->has_stray)
        blame(answer, FAULT_EXTRA_LINES,
              "printed an extra line, '%s'; only answers go to stdout, so debug on stderr",
              exchange->stray);
}

struct program_answer program_ask(struct program *program, struct slice state)
{
    if (!program->child.started && !program->last_words.broken)
        launch(program);
    if (program->last_words.broken)
        return program->last_words;

    int allowed = program->warm ? program->limits.move_ms : program->limits.start_ms;
    struct exchange exchange = {.program = program, .deadline = now_ms() + allowed};
    converse(&exchange, state);

    /* After nonsense there is no telling which state its next line would answer. */
    if (exchange.answer.broken || exchange.answer.fault == FAULT_NONSENSE)
        child_end(&program->child);
    if (exchange.answer.broken)
        program->last_words = exchange.answer;
    return exchange.answer;
}

static void let_finish(struct program *program)
{
    child_close_input(&program->child);
    struct exchange exchange = {.program = program, .deadline = now_ms() + FAREWELL_MS};
    while (!child_has_exited(&program->child) && now_ms() < exchange.deadline &&
           exchange.bytes_printed <= PROGRAM_OUTPUT_MAX && !is_cancelled(program)) {
        await(program, exchange.deadline);
        receive(&exchange);
    }
}

void program_stop(struct program *program)
{
    if (!program)
        return;
    if (program->child.started)
        let_finish(program);
    child_end(&program->child);
    bytes_free(&program->unsent);
    bytes_free(&program->printed);
    free(program->command);
    free(program);
}
