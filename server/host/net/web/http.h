/* Reads the head of an HTTP request, with llhttp or http-parser. No request here has a body. */
#pragma once

#include "base/bytes.h"

enum { HTTP_HEAD_MAX = 16 * 1024 }; /* Room for the cookies of other programs on the same host. */

/* The headers that are kept. */
enum http_header {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_ACCEPT_ENCODING,
    HEADER_UPGRADE,
    HEADER_SOCKET_KEY,
    HEADER_SOCKET_VERSION,
    HEADER_IF_NONE_MATCH,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED_PROTO,
    HEADER_CONTENT_LENGTH,
    HEADER_TRANSFER_ENCODING,
    HEADER_COUNT
};

struct http_request {
    struct request_parser *parser;
    size_t size;
    struct bytes target;
    struct bytes name; /* Of the header that is being read. */
    bool is_in_value;
    struct bytes headers[HEADER_COUNT]; /* The values of a repeated header are joined by commas. */

    bool is_whole; /* The rest are then set. */
    bool is_get, is_head, wants_upgrade, wants_keep_alive;
};

enum response_status {
    STATUS_OK = 200,
    STATUS_NOT_MODIFIED = 304,
    STATUS_TEMPORARY_REDIRECT = 307,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_METHOD_NOT_ALLOWED = 405,
    STATUS_REQUEST_TIMEOUT = 408,
    STATUS_MISDIRECTED_REQUEST = 421,
    STATUS_UPGRADE_REQUIRED = 426,
    STATUS_HEAD_TOO_LARGE = 431,
    STATUS_SERVICE_UNAVAILABLE = 503,
};

/* Why a request is not served. */
struct http_refusal {
    enum response_status status;
    const char *text;
};

struct http_request *http_request_new(void);
void http_request_free(struct http_request *request);

/* Takes bytes off the front of `data` until they run out or the request `is_whole`. */
bool http_request_read(struct http_request *request, struct slice *data,
                       struct http_refusal *refusal);

/* For a whole request. Each text is empty if the request did not have it. */
const char *http_header(const struct http_request *request, enum http_header header);
const char *http_path(const struct http_request *request);

/* Tells HTTP from the game's own protocol. A request starts with two capital letters. A frame's
 * length may be one, but the byte after it opens an array. */
enum http_opening { OPENING_UNKNOWN, OPENING_HTTP, OPENING_OTHER };
enum http_opening http_opening(struct slice first_bytes);

/* Fills in the refusal and returns false. */
bool http_refuse(struct http_refusal *refusal, enum response_status status, const char *text);
