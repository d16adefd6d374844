#include "host/net/web/http.h"

#include <stdlib.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_SOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_SOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_FORWARDED_PROTO] = "X-Forwarded-Proto",
};

/* The parser hands over each text in as many parts as it arrived in. */

static int on_target(http_parser *parser, const char *part, size_t size)
{
    struct http_request *request = parser->data;
    bytes_append(&request->target, part, size);
    return 0;
}

static int on_header_name(http_parser *parser, const char *part, size_t size)
{
    struct http_request *request = parser->data;
    if (request->is_in_value)
        request->name.size = 0;
    request->is_in_value = false;
    bytes_append(&request->name, part, size);
    return 0;
}

static int on_header_value(http_parser *parser, const char *part, size_t size)
{
    struct http_request *request = parser->data;
    for (int i = 0; i < HEADER_COUNT; i++) {
        struct bytes *value = &request->headers[i];
        if (strcasecmp(bytes_text(&request->name), header_names[i]) != 0)
            continue;
        if (!request->is_in_value && value->size > 0)
            bytes_append(value, ",", 1);
        bytes_append(value, part, size);
    }
    request->is_in_value = true;
    return 0;
}

static int on_head_end(http_parser *parser)
{
    bool has_length = parser->flags & F_CONTENTLENGTH && parser->content_length > 0;
    return has_length || parser->flags & F_CHUNKED || parser->uses_transfer_encoding ? -1 : 0;
}

static int on_request_end(http_parser *parser)
{
    struct http_request *request = parser->data;
    request->is_whole = true;
    char *target = bytes_text(&request->target);
    target[strcspn(target, "?")] = '\0';
    for (int i = 0; i < HEADER_COUNT; i++) {
        struct bytes *value = &request->headers[i];
        while (value->size > 0 && strchr(TEXT_SPACES, value->data[value->size - 1]))
            value->size--;
        bytes_text(value);
    }
    http_parser_pause(parser, 1); /* What follows is another request, or a WebSocket's frames. */
    return 0;
}

struct http_request *http_request_new(void)
{
    struct http_request *request = memory_new(1, sizeof *request);
    http_parser_init(&request->parser, HTTP_REQUEST);
    request->parser.data = request;
    return request;
}

void http_request_free(struct http_request *request)
{
    if (!request)
        return;
    bytes_free(&request->target);
    bytes_free(&request->name);
    for (int i = 0; i < HEADER_COUNT; i++)
        bytes_free(&request->headers[i]);
    free(request);
}

bool http_request_read(struct http_request *request, struct slice *data,
                       struct http_refusal *refusal)
{
    static const http_parser_settings settings = {.on_url = on_target,
                                                  .on_header_field = on_header_name,
                                                  .on_header_value = on_header_value,
                                                  .on_headers_complete = on_head_end,
                                                  .on_message_complete = on_request_end};
    size_t used = http_parser_execute(&request->parser, &settings, (const char *)data->data,
                                      MIN_OF(data->size, HTTP_HEAD_MAX - request->size));
    request->size += used;
    *data = slice_after(*data, used);
    enum http_errno error = HTTP_PARSER_ERRNO(&request->parser);
    if (error != HPE_OK && error != HPE_PAUSED && error != HPE_CB_headers_complete)
        return http_refuse(refusal, HTTP_STATUS_BAD_REQUEST, "that is not an HTTP request");
    bool is_fetch = request->parser.method == HTTP_GET || request->parser.method == HTTP_HEAD;
    if (error == HPE_CB_headers_complete || (request->is_whole && !is_fetch))
        return http_refuse(refusal, HTTP_STATUS_METHOD_NOT_ALLOWED,
                           "this server takes only GET and HEAD, with no body");
    return request->is_whole || request->size < HTTP_HEAD_MAX ||
           http_refuse(refusal, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE,
                       "a request can be at most 16 KiB long");
}

const char *http_header(const struct http_request *request, enum http_header header)
{
    return (const char *)request->headers[header].data;
}

const char *http_path(const struct http_request *request)
{
    return (const char *)request->target.data;
}

enum http_opening http_opening(struct slice first_bytes)
{
    for (size_t i = 0; i < 2; i++) {
        if (i == first_bytes.size)
            return OPENING_UNKNOWN;
        if (!is_within(first_bytes.data[i], 'A', 'Z'))
            return OPENING_OTHER;
    }
    return OPENING_HTTP;
}

bool http_refuse(struct http_refusal *refusal, enum http_status status, const char *text)
{
    *refusal = (struct http_refusal){status, text};
    return false;
}
