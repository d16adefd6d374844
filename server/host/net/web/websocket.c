#include "host/net/web/websocket.h"

#include <stdlib.h>
#include <wslay/wslay.h>

#include "proto/message_json.h"

enum { SECOND_MS = 1000 };

struct websocket {
    wslay_event_context_ptr wslay;
    size_t message_max;
    int64_t second;
    int extra_frames; /* In that second. */
    bool is_broken;

    /* These are set only during a call, for wslay's callbacks. */
    struct slice input;
    struct bytes *requests, *out;
    struct failure *why;
};

static ssize_t read_input(wslay_event_context_ptr wslay, uint8_t *buffer, size_t size, int flags,
                          void *context)
{
    (void)flags;
    struct websocket *socket = context;
    size = MIN_OF(size, socket->input.size);
    if (size == 0 || socket->is_broken) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(buffer, socket->input.data, size);
    socket->input = slice_after(socket->input, size);
    return (ssize_t)size;
}

static ssize_t append_output(const uint8_t *data, size_t size, int flags, void *out)
{
    (void)flags;
    bytes_append(out, data, size);
    return (ssize_t)size;
}

static ssize_t write_output(wslay_event_context_ptr wslay, const uint8_t *data, size_t size,
                            int flags, void *context)
{
    (void)wslay;
    return append_output(data, size, flags, ((struct websocket *)context)->out);
}

static void on_frame(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)wslay;
    struct websocket *socket = context;
    bool is_extra = wslay_is_ctrl_frame(frame->opcode) || !frame->fin;
    if (!socket->is_broken && is_extra &&
        ++socket->extra_frames > WEBSOCKET_EXTRA_FRAMES_PER_SECOND)
        socket->is_broken =
            !failure_set(socket->why, "too many pings or fragments: the limit is %d a second",
                         WEBSOCKET_EXTRA_FRAMES_PER_SECOND);
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)wslay;
    struct websocket *socket = context;
    if (socket->is_broken || wslay_is_ctrl_frame(message->opcode))
        return;
    struct slice json = {message->msg, message->msg_length};
    socket->is_broken = !(message->opcode == WSLAY_TEXT_FRAME
                              ? message_from_json(json, socket->requests, socket->why)
                              : failure_set(socket->why, "a message must be text, not binary"));
}

struct websocket *websocket_new(size_t message_max)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = read_input,
                                                           .send_callback = write_output,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_msg_recv_callback = on_message};
    struct websocket *socket = memory_new(1, sizeof *socket);
    socket->message_max = message_max;
    if (wslay_event_context_server_init(&socket->wslay, &callbacks, socket) != 0)
        abort();
    wslay_event_config_set_max_recv_msg_length(socket->wslay, message_max);
    return socket;
}

void websocket_free(struct websocket *socket)
{
    if (socket)
        wslay_event_context_free(socket->wslay);
    free(socket);
}

enum websocket_status websocket_receive(struct websocket *socket, struct slice data, int64_t now_ms,
                                        struct bytes *requests, struct bytes *out,
                                        struct failure *why)
{
    if (socket->second != now_ms / SECOND_MS)
        socket->extra_frames = 0;
    socket->second = now_ms / SECOND_MS;
    socket->input = data;
    socket->requests = requests;
    socket->out = out;
    socket->why = why;
    bool failed = wslay_event_recv(socket->wslay) != 0;
    if (socket->is_broken)
        return WEBSOCKET_BROKEN;
    if (wslay_event_get_close_received(socket->wslay))
        return WEBSOCKET_CLOSED;
    /* wslay has queued its closing frame. That waits, so that the goodbye can go before it. */
    if (failed || !wslay_event_want_read(socket->wslay)) {
        failure_set(why,
                    "a message must be valid WebSocket frames of UTF-8, at most %zu bytes long",
                    socket->message_max);
        return WEBSOCKET_BROKEN;
    }
    wslay_event_send(socket->wslay);
    return WEBSOCKET_OPEN;
}

void websocket_close(struct websocket *socket, struct bytes *out)
{
    socket->out = out;
    /* This does nothing if wslay has queued one with another code. */
    wslay_event_queue_close(socket->wslay, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(socket->wslay);
}

void websocket_frame_text(struct slice text, struct bytes *out)
{
    wslay_frame_context_ptr framer = NULL;
    if (wslay_frame_context_init(&framer, &(struct wslay_frame_callbacks){append_output}, out) != 0)
        abort();
    wslay_frame_send(framer, &(struct wslay_frame_iocb){.fin = 1,
                                                        .opcode = WSLAY_TEXT_FRAME,
                                                        .payload_length = text.size,
                                                        .data = text.data,
                                                        .data_length = text.size});
    wslay_frame_context_free(framer);
}
