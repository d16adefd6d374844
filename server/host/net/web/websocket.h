/* The server's end of a WebSocket, between byte buffers. wslay does the framing. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"

/* Pings, pongs and a message's fragments are not requests, so they have a limit of their own. */
enum { WEBSOCKET_EXTRA_FRAMES_PER_SECOND = 200 };

enum websocket_status { WEBSOCKET_OPEN, WEBSOCKET_CLOSED, WEBSOCKET_BROKEN };

struct websocket;

struct websocket *websocket_new(size_t message_max);
void websocket_free(struct websocket *socket);

/* Reads all of `data`. Each JSON message in it is appended to `requests` as a frame of the game's
 * protocol, and each pong that is owed to `out`. Do not call it again unless the socket is open. */
enum websocket_status websocket_receive(struct websocket *socket, struct slice data, int64_t now_ms,
                                        struct bytes *requests, struct bytes *out,
                                        struct failure *why);

/* Appends the closing frame, after which nothing may be sent. */
void websocket_close(struct websocket *socket, struct bytes *out);

/* Appends one text message. A server does not mask, so the bytes suit any socket. */
void websocket_frame_text(struct slice text, struct bytes *out);
