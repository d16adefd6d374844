/* The server's HTTP responses. Each is appended to `out`. */
#pragma once

#include "host/net/web/http.h"

/* Answers with the compiled-in file at the request's path, or says that there is none. The request
 * must have passed access_check, since its Host is repeated in a header. */
void respond_with_file(const struct http_request *request, bool keeps_open, struct bytes *out);

/* The connection must then be finished. `request` may be NULL unless the refusal is a redirect. */
void respond_with_refusal(const struct http_request *request, struct http_refusal refusal,
                          struct bytes *out);

/* Agrees to open a WebSocket, or appends nothing and says what is wrong with the request. */
bool respond_with_upgrade(const struct http_request *request, struct bytes *out,
                          struct http_refusal *refusal);
