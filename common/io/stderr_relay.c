#include "io/stderr_relay.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "base/text.h"

enum { READ_END, WRITE_END };

/* As much as a pipe holds, so one read takes all that was printed before it. */
enum { READ_SIZE = 64 * 1024 };

struct relay {
    uv_file pipe[2];
    uv_file bell[2]; /* Closing its write end tells the thread to finish. */
    uv_thread_t thread;
    struct bytes taken;

    uv_mutex_t lock; /* Guards the rest, and reading from the pipe. */
    char label[NAME_SIZE];
    struct bytes unfinished; /* What has been read, and does not make a whole line yet. */
    struct bytes kept;
};

static void keep_only_end(struct bytes *kept)
{
    static const char mark[] = "...";
    if (kept->size <= RELAY_KEPT_MAX)
        return;
    size_t cut = kept->size - RELAY_KEPT_MAX;
    while ((kept->data[cut + strlen(mark)] & 0xc0) == 0x80) /* It is inside a character. */
        cut++;
    bytes_drop_front(kept, cut);
    memcpy(kept->data, mark, strlen(mark));
}

static void pass_on(struct relay *relay, struct slice line, struct bytes *out)
{
    if (line.size == 0)
        return;
    char *text = memory_new(line.size + 1, 1);
    text_clean(text, line.size + 1, line);
    bytes_printf(out, "[%s] %s\n", relay->label, text);
    bytes_printf(&relay->kept, "%s\n", text);
    free(text);
}

/* With `to_the_end`, a last line that has no line break is passed on too. */
static void drain(struct relay *relay, bool to_the_end)
{
    struct bytes *text = &relay->unfinished;
    size_t scanned = text->size;
    bytes_reserve(text, READ_SIZE);
    ssize_t size = read(relay->pipe[READ_END], text->data + text->size, READ_SIZE);
    text->size += size > 0 ? (size_t)size : 0;

    struct bytes out = {0};
    size_t start = 0;
    for (size_t i = scanned; i < text->size; i++) {
        if (text->data[i] == '\t')
            text->data[i] = ' ';
        if (text->data[i] == '\n' || text->data[i] == '\r') {
            pass_on(relay, (struct slice){text->data + start, i - start}, &out);
            start = i + 1;
        }
    }
    if (to_the_end || text->size - start >= RELAY_LINE_MAX) {
        pass_on(relay, slice_after(bytes_slice(text), start), &out);
        start = text->size;
    }
    bytes_drop_front(text, start);
    keep_only_end(&relay->kept);
    if (out.size > 0)
        fwrite(out.data, 1, out.size, stderr); /* One call, so that lines are never mixed. */
    bytes_free(&out);
}

static void run(void *context)
{
    struct relay *relay = context;
    struct pollfd watched[] = {{relay->pipe[READ_END], POLLIN}, {relay->bell[READ_END], POLLIN}};
    while (!watched[1].revents) {
        poll(watched, COUNT_OF(watched), -1);
        uv_mutex_lock(&relay->lock);
        drain(relay, watched[1].revents);
        uv_mutex_unlock(&relay->lock);
    }
}

static void free_relay(struct relay *relay)
{
    for (int end = READ_END; end <= WRITE_END; end++) {
        close(relay->pipe[end]);
        close(relay->bell[end]);
    }
    uv_mutex_destroy(&relay->lock);
    bytes_free(&relay->unfinished);
    bytes_free(&relay->kept);
    bytes_free(&relay->taken);
    free(relay);
}

struct relay *relay_open(const char *label, struct failure *why)
{
    struct relay *relay = memory_new(1, sizeof *relay);
    *relay = (struct relay){.pipe = {-1, -1}, .bell = {-1, -1}};
    text_copy(relay->label, sizeof relay->label, label);
    uv_mutex_init(&relay->lock);
    int error = uv_pipe(relay->pipe, UV_NONBLOCK_PIPE, 0);
    if (!error)
        error = uv_pipe(relay->bell, 0, 0);
    if (!error)
        error = uv_thread_create(&relay->thread, run, relay);
    if (!error)
        return relay;
    free_relay(relay);
    failure_set(why, "%s", uv_strerror(error));
    return NULL;
}

int relay_inlet(const struct relay *relay)
{
    return relay->pipe[WRITE_END];
}

void relay_set_label(struct relay *relay, const char *label)
{
    uv_mutex_lock(&relay->lock);
    text_copy(relay->label, sizeof relay->label, label);
    uv_mutex_unlock(&relay->lock);
}

struct slice relay_take(struct relay *relay)
{
    uv_mutex_lock(&relay->lock);
    drain(relay, true);
    relay->taken.size = 0;
    bytes_append(&relay->taken, relay->kept.data, relay->kept.size);
    relay->kept.size = 0;
    uv_mutex_unlock(&relay->lock);
    return bytes_slice(&relay->taken);
}

void relay_close(struct relay *relay)
{
    if (!relay)
        return;
    close(relay->bell[WRITE_END]);
    relay->bell[WRITE_END] = -1;
    uv_thread_join(&relay->thread);
    free_relay(relay);
}
