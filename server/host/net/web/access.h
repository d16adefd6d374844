/* Who may fetch the page and open its socket. docs/web.md gives the reasons. */
#pragma once

#include "host/config.h"
#include "host/net/web/http.h"
#include "io/tls.h"

struct visitor {
    struct sockaddr_storage address;
    bool is_encrypted;
};

/* Decides on a whole request. `visitor` starts as the other end of the connection. If that is the
 * host's proxy, it is changed to the visitor that the proxy names. `tls` holds the server's
 * certificate. A refusal with a redirect's status means that the same link works with HTTPS. */
bool access_check(const struct config *config, SSL_CTX *tls, const struct http_request *request,
                  struct visitor *visitor, struct http_refusal *refusal);

/* The further check for a WebSocket: that the page which opens it is the server's own. */
bool access_check_origin(const struct config *config, const struct http_request *request,
                         const struct visitor *visitor, struct http_refusal *refusal);
