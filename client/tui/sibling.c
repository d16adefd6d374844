#include "tui/sibling.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

#define PASSWORD_VARIABLE "TERRARIUM_PASSWORD="

enum { LINE_SIZE = 1024, STREAM_COUNT = 3, SIGNAL_STATUS = 128 };

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS does not declare it. */

struct output {
    uv_pipe_t pipe;
    char line[LINE_SIZE];
    size_t length;
};

struct sibling {
    uv_process_t process;
    struct output streams[STREAM_COUNT]; /* By descriptor. Nothing is written to its stdin. */
    const struct sibling_events *events; /* NULL once the owner has let go. */
    void *context;
    int status;
    int reading; /* Outputs that have not reached their end. */
    int open_handles;
    bool exited;
};

static void on_closed(uv_handle_t *handle)
{
    struct sibling *sibling = handle->data;
    if (--sibling->open_handles == 0)
        free(sibling);
}

static void close_handles(struct sibling *sibling)
{
    uv_close((uv_handle_t *)&sibling->process, on_closed);
    for (int i = 0; i < STREAM_COUNT; i++)
        uv_close((uv_handle_t *)&sibling->streams[i].pipe, on_closed);
}

static void report_if_done(struct sibling *sibling)
{
    if (sibling->events && sibling->exited && sibling->reading == 0)
        sibling->events->on_exit(sibling->context, sibling->status);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal_number)
{
    struct sibling *sibling = process->data;
    sibling->exited = true;
    sibling->status = signal_number ? SIGNAL_STATUS + signal_number : (int)status;
    if (sibling->events)
        report_if_done(sibling);
    else
        close_handles(sibling);
}

static void pass_line(struct sibling *sibling, struct output *output, size_t length)
{
    char safe[LINE_SIZE + 1];
    size_t end = length > 0 && output->line[length - 1] == '\r' ? length - 1 : length;
    for (size_t i = 0; i < end; i++)
        output->line[i] = (char)(output->line[i] == '\t' ? ' ' : output->line[i]);
    text_clean(safe, sizeof safe, (struct slice){(const uint8_t *)output->line, end});
    size_t used = length < output->length ? length + 1 : length;
    output->length -= used;
    memmove(output->line, output->line + used, output->length);
    if (sibling->events)
        sibling->events->on_line(sibling->context, safe,
                                 output == &sibling->streams[STDERR_FILENO]);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct output *output = (struct output *)handle;
    *buffer = uv_buf_init(output->line + output->length, (unsigned)(LINE_SIZE - output->length));
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    struct sibling *sibling = stream->data;
    struct output *output = (struct output *)stream;
    output->length += count > 0 ? (size_t)count : 0;
    for (const char *end; (end = memchr(output->line, '\n', output->length));)
        pass_line(sibling, output, (size_t)(end - output->line));
    if (output->length == LINE_SIZE || (count < 0 && output->length > 0))
        pass_line(sibling, output, output->length);
    if (count < 0) {
        uv_read_stop(stream);
        sibling->reading--;
        report_if_done(sibling);
    }
}

static bool find_beside_us(const char *program, char path[PATH_SIZE], struct failure *why)
{
    char own[PATH_SIZE];
    size_t size = sizeof own;
    int error = uv_exepath(own, &size);
    if (error)
        return failure_set(why, "cannot find %s: %s", program, uv_strerror(error));
    *strrchr(own, '/') = '\0';
    return file_join(path, own, program, why);
}

static int spawn(uv_loop_t *loop, struct sibling *sibling, uv_process_options_t options,
                 const char *password)
{
    size_t count = 0;
    while (environ[count])
        count++;
    struct bytes variable = {0};
    bytes_printf(&variable, PASSWORD_VARIABLE "%s", password);
    options.env = memory_new(count + 2, sizeof *options.env);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], PASSWORD_VARIABLE, strlen(PASSWORD_VARIABLE)) != 0)
            options.env[used++] = environ[i];
    }
    options.env[used] = password[0] ? bytes_text(&variable) : NULL;
    int error = uv_spawn(loop, &sibling->process, &options);
    free(options.env);
    bytes_free(&variable);
    return error;
}

struct sibling *sibling_start(uv_loop_t *loop, const char *const *arguments, const char *password,
                              const struct sibling_events *events, void *context,
                              struct failure *why)
{
    char path[PATH_SIZE];
    if (!find_beside_us(arguments[0], path, why))
        return NULL;
    struct sibling *sibling = memory_new(1, sizeof *sibling);
    *sibling =
        (struct sibling){.events = events, .context = context, .open_handles = STREAM_COUNT + 1};
    uv_stdio_container_t stdio[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++) {
        uv_pipe_init(loop, &sibling->streams[i].pipe, false);
        sibling->streams[i].pipe.data = sibling;
        stdio[i].flags = UV_CREATE_PIPE | (i == STDIN_FILENO ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
        stdio[i].data.stream = (uv_stream_t *)&sibling->streams[i].pipe;
    }
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = path,
                                    .args = (char **)arguments,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = STREAM_COUNT,
                                    .stdio = stdio};
    sibling->process.data = sibling;
    int error = spawn(loop, sibling, options, password);
    if (error) {
        close_handles(sibling);
        failure_set(why, "cannot run %s: %s", path, uv_strerror(error));
        return NULL;
    }
    for (int i = STDOUT_FILENO; i < STREAM_COUNT; i++, sibling->reading++)
        uv_read_start((uv_stream_t *)&sibling->streams[i].pipe, on_allocate, on_read);
    return sibling;
}

void sibling_end(struct sibling *sibling)
{
    if (!sibling)
        return;
    sibling->events = NULL;
    if (sibling->exited)
        close_handles(sibling);
    else
        uv_process_kill(&sibling->process, SIGTERM);
}
