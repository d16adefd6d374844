#include "host/net/web/http.h"

#include <stdlib.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"

/* llhttp succeeded http-parser, and kept nearly all of its interface. Debian 12 has only the older
 * one, and Homebrew only the newer. */
#ifdef HAS_LLHTTP
#include <llhttp.h>
typedef llhttp_t http_parser;
typedef llhttp_settings_t http_parser_settings;
#define http_parser_init(parser, type) llhttp_init(parser, type, &settings)
#define http_should_keep_alive llhttp_should_keep_alive
#else
#include <http_parser.h>
#endif

/* Tells either parser that what follows the head is not for it. */
enum { STOP_AFTER_HEAD = 2 };

struct request_parser {
    http_parser state;
};

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_ACCEPT_ENCODING] = "Accept-Encoding",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_SOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_SOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_FORWARDED_PROTO] = "X-Forwarded-Proto",
    [HEADER_CONTENT_LENGTH] = "Content-Length",
    [HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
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
    struct http_request *request = parser->data;
    request->is_whole = true;
    request->is_get = parser->method == HTTP_GET;
    request->is_head = parser->method == HTTP_HEAD;
    request->wants_upgrade = parser->upgrade;
    request->wants_keep_alive = http_should_keep_alive(parser);
    char *target = bytes_text(&request->target);
    target[strcspn(target, "?")] = '\0';
    for (int i = 0; i < HEADER_COUNT; i++) {
        struct bytes *value = &request->headers[i];
        while (value->size > 0 && strchr(TEXT_SPACES, value->data[value->size - 1]))
            value->size--;
        bytes_text(value);
    }
    return STOP_AFTER_HEAD;
}

static const http_parser_settings settings = {.on_url = on_target,
                                              .on_header_field = on_header_name,
                                              .on_header_value = on_header_value,
                                              .on_headers_complete = on_head_end};

/* Returns false at a mistake. Otherwise `size` becomes the number of bytes that were used. */
static bool parse(http_parser *parser, const char *data, size_t *size)
{
#ifdef HAS_LLHTTP
    llhttp_errno_t error = llhttp_execute(parser, data, *size);
    if (error == HPE_PAUSED_UPGRADE)
        *size = (size_t)(llhttp_get_error_pos(parser) - data);
    return error == HPE_OK || error == HPE_PAUSED_UPGRADE;
#else
    *size = http_parser_execute(parser, &settings, data, *size);
    return HTTP_PARSER_ERRNO(parser) == HPE_OK;
#endif
}

struct http_request *http_request_new(void)
{
    struct http_request *request = memory_new(1, sizeof *request);
    request->parser = memory_new(1, sizeof *request->parser);
    http_parser_init(&request->parser->state, HTTP_REQUEST);
    request->parser->state.data = request;
    return request;
}

void http_request_free(struct http_request *request)
{
    if (!request)
        return;
    free(request->parser);
    bytes_free(&request->target);
    bytes_free(&request->name);
    for (int i = 0; i < HEADER_COUNT; i++)
        bytes_free(&request->headers[i]);
    free(request);
}

bool http_request_read(struct http_request *request, struct slice *data,
                       struct http_refusal *refusal)
{
    size_t size = MIN_OF(data->size, HTTP_HEAD_MAX - request->size);
    if (!parse(&request->parser->state, (const char *)data->data, &size))
        return http_refuse(refusal, STATUS_BAD_REQUEST, "that is not an HTTP request");
    request->size += size;
    *data = slice_after(*data, size);
    if (!request->is_whole)
        return request->size < HTTP_HEAD_MAX ||
               http_refuse(refusal, STATUS_HEAD_TOO_LARGE, "a request can be at most 16 KiB long");
    const char *length = http_header(request, HEADER_CONTENT_LENGTH);
    bool has_body =
        length[strspn(length, "0")] || http_header(request, HEADER_TRANSFER_ENCODING)[0];
    return ((request->is_get || request->is_head) && !has_body) ||
           http_refuse(refusal, STATUS_METHOD_NOT_ALLOWED,
                       "this server takes only GET and HEAD, with no body");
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

bool http_refuse(struct http_refusal *refusal, enum response_status status, const char *text)
{
    *refusal = (struct http_refusal){status, text};
    return false;
}
