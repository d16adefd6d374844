#include "io/bot_program.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "base/number.h"
#include "base/text.h"
#include "base/text_file.h"
#include "io/child.h"
#include "io/stderr_relay.h"

enum {
    POLL_MAX_MS = 50, /* poll cannot watch for an exit or the cancel flag, so it wakes to look. */
    EXIT_WAIT_MS = 250,
    QUOTE_SIZE = 41,
    SHELL_CANNOT_RUN = 126,
    SHELL_NOT_FOUND = 127,
};

struct program {
    const char *command;
    char label[NAME_SIZE];
    struct program_limits limits;
    struct child child;
    struct relay *relay;  /* NULL if it could not be opened. */
    struct bytes unsent;  /* The part of the latest state that has not been written yet. */
    size_t state_size;    /* The size of that whole state. */
    struct bytes printed; /* Output that does not make a whole line yet. */
    bool output_ended;
    bool has_answered;       /* This process has answered once, so its start-up time is over. */
    bool prints_extra_lines; /* It has printed other lines before an answer. */
    bool prints_spare_moves; /* It has printed a direction that nobody asked for. */
    bool owes_answer;        /* It has been sent a state that it has not answered. */
    bool knows_result;       /* The last thing that it was sent is the end of a match. */
    int64_t asked_at;
    int nonsense_count;
    struct program_answer final_answer; /* What every call returns once the program is broken. */
};

/* One call of program_ask. */
struct exchange {
    struct program *program;
    struct program_answer answer;
    bool sent;
    int64_t deadline;
    size_t bytes_printed;
    bool has_stray;         /* It has printed a line that was not an answer. */
    bool has_nonsense;      /* It did so when an answer was due, and has not answered since. */
    bool has_joined_answer; /* Such a line ended with a direction. */
    char stray[QUOTE_SIZE]; /* The line to quote in the message. */
};

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

static bool is_cancelled(const struct program *program)
{
    return program->limits.cancel && *program->limits.cancel;
}

void program_set_fault(struct program_answer *answer, enum program_fault fault, const char *format,
                       ...)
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
    program->output_ended = program->has_answered = program->owes_answer = false;
    program->knows_result = false;
    struct failure why;
    if (!program->relay)
        program->relay = relay_open(program->label, &why);
    if (!program->relay ||
        !child_start(&program->child, program->command, relay_inlet(program->relay), &why))
        program_set_fault(&program->final_answer, FAULT_CANNOT_START, "cannot start: %s", why.text);
}

bool program_parse_time(const char *flag, const char *text, int *ms, struct failure *why)
{
    int64_t number;
    if (!number_parse(flag, text, 1, PROGRAM_TIME_MAX_MS, &number, why))
        return false;
    *ms = (int)number;
    return true;
}

struct program *program_start(const char *command, const char *label, struct program_limits limits)
{
    struct program *program = memory_new(1, sizeof *program);
    program->command = command;
    program->limits = limits;
    program_set_move_time(program, limits.move_ms);
    program_set_label(program, label);
    launch(program);
    return program;
}

void program_set_label(struct program *program, const char *label)
{
    text_copy(program->label, sizeof program->label, label);
    if (program->relay)
        relay_set_label(program->relay, label);
}

void program_set_move_time(struct program *program, int move_ms)
{
    program->limits.move_ms = move_ms;
    program->limits.start_ms = MAX_OF(program->limits.start_ms, move_ms);
}

static bool has_taken_state(const struct program *program)
{
    return program->unsent.size == 0 && child_unread(&program->child) < program->state_size;
}

static bool ends_with_direction(struct slice line)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        struct slice name = slice_of_text(direction_name(way));
        if (line.size > name.size && slice_equal(slice_after(line, line.size - name.size), name))
            return true;
    }
    return false;
}

static void take_line(struct exchange *exchange, struct slice line)
{
    struct program *program = exchange->program;
    char text[QUOTE_SIZE];
    text_clean(text, sizeof text, blanks_trim(line));

    /* What it prints before reading a state cannot be its answer to that state. */
    bool expected = program->owes_answer && has_taken_state(program);
    enum direction way;
    bool is_direction = direction_parse(text, &way);
    if (is_direction && !expected && program->knows_result)
        return; /* It has answered a match's last state, which does no harm. */
    program->prints_spare_moves |= is_direction && !expected;
    if (expected && is_direction) {
        program->owes_answer = false;
        program->has_answered = true;
        program->prints_extra_lines |= exchange->has_nonsense;
        exchange->has_nonsense = false;
        exchange->answer.answered = exchange->sent;
        exchange->answer.way = way;
    } else if (text[0]) {
        if (!exchange->has_stray || (expected && !exchange->has_nonsense))
            memcpy(exchange->stray, text, sizeof text);
        exchange->has_stray = true;
        exchange->has_nonsense |= expected;
        exchange->has_joined_answer |= expected && ends_with_direction(blanks_trim(line));
    }
}

static void take_lines(struct exchange *exchange)
{
    struct bytes *printed = &exchange->program->printed;
    size_t start = 0;
    for (size_t i = 0; i < printed->size; i++) {
        if (printed->data[i] == '\n' || printed->data[i] == '\r') {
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

/* A spare direction that arrives just as the program reads a state would pass for its answer. So a
 * program that prints spare directions, or may answer a match's last state, is first sent only one
 * byte of the state, as a probe. Once it has read that byte, it has finished printing for the
 * previous state. */
static bool needs_probe(const struct program *program)
{
    return program->prints_spare_moves || program->knows_result;
}

static bool is_being_probed(const struct program *program)
{
    return needs_probe(program) && program->unsent.size + 1 == program->state_size;
}

static void transmit(struct exchange *exchange, struct slice state)
{
    struct program *program = exchange->program;
    if (!exchange->sent && !program->owes_answer) {
        exchange->sent = program->owes_answer = true;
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
    bool probes = needs_probe(program) && program->unsent.size == program->state_size;
    ssize_t size =
        write(program->child.input, program->unsent.data, probes ? 1 : program->unsent.size);
    if (size > 0)
        bytes_drop_front(&program->unsent, (size_t)size);
}

/* Returns whether there is something to read or room to write. */
static bool wait_for_pipes(struct program *program, int64_t deadline)
{
    bool probing = is_being_probed(program);
    struct pollfd watched[] = {
        {program->output_ended ? -1 : program->child.output, POLLIN},
        {program->unsent.size && !probing ? program->child.input : -1, POLLOUT},
    };
    /* Look again soon if an exit is about to follow the end of the output, or a probe is unread. */
    int64_t longest = program->output_ended || probing ? 1 : POLL_MAX_MS;
    int64_t left = deadline - now_ms();
    return poll(watched, COUNT_OF(watched), (int)CLAMP(left, 0, longest)) > 0;
}

static void report_exit(struct exchange *exchange)
{
    struct program_answer *answer = &exchange->answer;
    int status = exchange->program->child.status;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code < 0)
        program_set_fault(answer, FAULT_CRASHED, "crashed with signal %d (%s)", WTERMSIG(status),
                          strsignal(WTERMSIG(status)));
    else if (!exchange->program->has_answered &&
             (code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN))
        program_set_fault(answer, FAULT_CANNOT_START, "cannot start: the command %s",
                          code == SHELL_NOT_FOUND ? "was not found" : "is not executable");
    else if (code != 0)
        program_set_fault(answer, FAULT_CRASHED, "crashed with exit status %d", code);
    else
        program_set_fault(
            answer, FAULT_CRASHED,
            "exited before the match was over; it must answer every line until its input ends");
}

static void report_timeout(struct exchange *exchange)
{
    struct program *program = exchange->program;
    struct program_answer *answer = &exchange->answer;
    int start_ms = program->limits.start_ms;
    if (exchange->has_nonsense && !program->prints_extra_lines) {
        program_set_fault(
            answer, FAULT_NONSENSE, "answered '%s', which is not up, down, left or right%s%s",
            exchange->stray, program->has_answered ? "" : ", and its start-up time ran out",
            exchange->has_joined_answer ? "; an answer needs a line of its own" : "");
        answer->broken = ++program->nonsense_count == PROGRAM_NONSENSE_MAX;
    } else if (program->output_ended) {
        program_set_fault(answer, FAULT_CRASHED, "closed its output");
    } else if (program->has_answered && now_ms() - program->asked_at < start_ms) {
        program_set_fault(answer, FAULT_LATE, "timed out: no answer within %d ms",
                          program->limits.move_ms);
    } else if (!has_taken_state(program)) {
        program_set_fault(answer, FAULT_NOT_READING,
                          "timed out: it did not read its input within %d ms", start_ms);
    } else if (program->printed.size > 0) {
        program_set_fault(answer, FAULT_HUNG,
                          "timed out: its answer needs a line break at the end");
    } else {
        program_set_fault(
            answer, FAULT_HUNG,
            "timed out: no answer within %d ms; it hangs, or forgot to flush its output", start_ms);
    }
}

static void send_and_wait(struct exchange *exchange, struct slice state)
{
    struct program *program = exchange->program;
    struct program_answer *answer = &exchange->answer;
    receive(exchange);
    while (!answer->answered && answer->fault == FAULT_NONE) {
        transmit(exchange, state);
        bool exited =
            !wait_for_pipes(program, exchange->deadline) && child_has_exited(&program->child);
        receive(exchange);
        if (exchange->bytes_printed > PROGRAM_OUTPUT_MAX)
            program_set_fault(answer, FAULT_FLOOD, "flooded its output: over %d KiB for one move",
                              PROGRAM_OUTPUT_MAX / 1024);
        else if (answer->answered)
            break;
        else if (is_cancelled(program))
            program_set_fault(answer, FAULT_CANCELLED, "was interrupted");
        else if (exited)
            report_exit(exchange);
        else if (now_ms() >= exchange->deadline)
            report_timeout(exchange);
    }
    answer->answered &= answer->fault == FAULT_NONE;
    if (answer->answered && exchange->has_stray)
        program_set_fault(
            answer, FAULT_EXTRA_LINES,
            "printed an extra line, '%s'; only answers go to stdout, so debug on stderr",
            exchange->stray);
}

static struct program_answer ask_once(struct program *program, struct slice state)
{
    if (!program->child.started && !program->final_answer.broken)
        launch(program);
    if (program->final_answer.broken)
        return program->final_answer;

    int allowed = program->has_answered ? program->limits.move_ms : program->limits.start_ms;
    struct exchange exchange = {.program = program, .deadline = now_ms() + allowed};
    send_and_wait(&exchange, state);
    return exchange.answer;
}

struct program_answer program_ask(struct program *program, struct slice state)
{
    uint64_t began = uv_hrtime();
    struct program_answer answer = ask_once(program, state);
    /* A program may well exit once it has been told a result. */
    if (program->knows_result && answer.fault == FAULT_CRASHED && program->child.status == 0) {
        child_end(&program->child);
        answer = ask_once(program, state);
    }
    program->knows_result &= program->unsent.size > 0;
    answer.took_us = (int64_t)(uv_hrtime() - began) / 1000;

    /* After nonsense we could not tell which state its next line answers, so it is restarted. One
     * that was only interrupted keeps its time to save. */
    bool may_save = answer.fault == FAULT_CANCELLED && program->limits.final_state;
    if ((answer.broken && !may_save) || answer.fault == FAULT_NONSENSE)
        child_end(&program->child);
    if (answer.broken)
        program->final_answer = answer;
    if (program->relay)
        answer.errors = relay_take(program->relay);
    return answer;
}

/* Waits until the program has read all that it was sent, or has had its time. */
static void deliver(struct exchange *exchange)
{
    struct program *program = exchange->program;
    while ((program->unsent.size > 0 || child_unread(&program->child) > 0) &&
           !child_has_exited(&program->child) && now_ms() < exchange->deadline &&
           exchange->bytes_printed <= PROGRAM_OUTPUT_MAX) {
        transmit(exchange, (struct slice){0});
        wait_for_pipes(program, now_ms() + 1);
        receive(exchange);
    }
}

void program_tell_result(struct program *program, struct slice state)
{
    if (!program->child.started)
        return;
    struct exchange exchange = {
        .program = program, .sent = true, .deadline = now_ms() + program->limits.start_ms};
    deliver(&exchange);
    program->knows_result = true;
    bytes_append(&program->unsent, state.data, state.size);
    deliver(&exchange);
    program->has_answered = false; /* It may be saving, so its next answer has the longer time. */
}

void program_revive(struct program *program)
{
    program->final_answer = (struct program_answer){0};
    program->nonsense_count = 0;
}

/* With `all_of_it`, it also waits for whatever else holds the program's output, since a shell may
 * end before the command that it ran. Returns whether the program ended in time. */
static bool await_exit(struct program *program, int allowed_ms, bool all_of_it)
{
    struct exchange exchange = {.program = program, .deadline = now_ms() + allowed_ms};
    while (!child_has_exited(&program->child) || (all_of_it && !program->output_ended)) {
        if (now_ms() >= exchange.deadline || exchange.bytes_printed > PROGRAM_OUTPUT_MAX ||
            (is_cancelled(program) && !program->limits.final_state))
            return false;
        wait_for_pipes(program, exchange.deadline);
        receive(&exchange);
    }
    return true;
}

static void let_finish(struct program *program)
{
    child_close_input(&program->child);
    if (!program->limits.final_state) {
        await_exit(program, EXIT_WAIT_MS, false);
    } else if (!await_exit(program, program->limits.start_ms, false)) {
        child_terminate(&program->child);
        await_exit(program, PROGRAM_TERM_MS, true);
    }
}

void program_stop(struct program *program)
{
    if (!program)
        return;
    if (program->child.started)
        let_finish(program);
    child_end(&program->child);
    relay_close(program->relay);
    bytes_free(&program->unsent);
    bytes_free(&program->printed);
    free(program);
}
