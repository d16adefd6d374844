#include "host/net/web/responses.h"

#include <openssl/sha.h>

#include "base/base64.h"
#include "base/embedded.h"
#include "base/text.h"

/* These are fixed by RFC 6455. */
#define SOCKET_VERSION "13"
#define SOCKET_KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
enum { SOCKET_KEY_LENGTH = 24 };

extern const struct embedded_file web_files[]; /* The build makes this from client/web. */

static const struct embedded_file *find_file(const char *path)
{
    for (const struct embedded_file *file = web_files; path[0] == '/' && file->path; file++) {
        if (strcmp(file->path, path[1] ? path + 1 : "index.html") == 0)
            return file;
    }
    return NULL;
}

static const char *type_of(const struct embedded_file *file)
{
    static const struct {
        const char *ending, *type;
    } types[] = {{".html", "text/html"},
                 {".css", "text/css"},
                 {".js", "text/javascript"},
                 {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(strrchr(file->path, '.'), types[i].ending) == 0)
            return types[i].type;
    }
    return "text/plain";
}

static void put_status(struct bytes *out, enum response_status status, bool keeps_open)
{
    bytes_printf(out,
                 "HTTP/1.1 %d \r\n" /* The words after the number are optional. */
                 "Connection: %s\r\n"
                 "Cache-Control: no-cache\r\n"
                 "X-Content-Type-Options: nosniff\r\n",
                 (int)status, keeps_open ? "keep-alive" : "close");
}

/* The page runs only its own files, talks only to this server, and cannot turn a string into
 * markup. Older versions of Safari do not count a socket as 'self', so it is also named. */
static void put_policy(struct bytes *out, const char *host)
{
    bytes_printf(out, "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                      "style-src 'self'; img-src 'self' data:; connect-src 'self'");
    if (host[0] != '[') /* A policy has no way to write an IPv6 address. */
        bytes_printf(out, " ws://%s wss://%s", host, host);
    bytes_printf(out, "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                      "require-trusted-types-for 'script'\r\n"
                      "Cross-Origin-Resource-Policy: same-origin\r\n"
                      "Referrer-Policy: same-origin\r\n");
}

static void put_body(struct bytes *out, const struct http_request *request, const char *type,
                     struct slice body)
{
    bytes_printf(out, "Content-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n\r\n", type,
                 body.size);
    if (!request || !request->is_head)
        bytes_append(out, body.data, body.size);
}

/* Browsers name gzip with no weight. A weight may be a refusal, and plain text suits everyone. */
static bool takes_gzip(const struct http_request *request)
{
    const char *gzip = strstr(http_header(request, HEADER_ACCEPT_ENCODING), "gzip");
    return gzip && strcspn(gzip, ",") == strlen("gzip");
}

void respond_with_file(const struct http_request *request, bool keeps_open, struct bytes *out)
{
    const struct embedded_file *file = find_file(http_path(request));
    if (!file) {
        put_status(out, STATUS_NOT_FOUND, keeps_open);
        put_body(out, request, "text/plain", slice_of_text("there is no such page; try /\n"));
        return;
    }
    bool is_cached = strstr(http_header(request, HEADER_IF_NONE_MATCH), file->version);
    put_status(out, is_cached ? STATUS_NOT_MODIFIED : STATUS_OK, keeps_open);
    put_policy(out, http_header(request, HEADER_HOST));
    bool gzips = takes_gzip(request);
    bytes_printf(out, "Vary: Accept-Encoding\r\nETag: \"%s%s\"\r\n", file->version,
                 gzips ? "-gzip" : "");
    if (is_cached) {
        bytes_printf(out, "\r\n");
        return;
    }
    if (gzips)
        bytes_printf(out, "Content-Encoding: gzip\r\n");
    put_body(out, request, type_of(file), gzips ? file->gzipped : file->content);
}

void respond_with_refusal(const struct http_request *request, struct http_refusal refusal,
                          struct bytes *out)
{
    put_status(out, refusal.status, false);
    if (refusal.status == STATUS_TEMPORARY_REDIRECT)
        bytes_printf(out, "Location: https://%s/\r\n", http_header(request, HEADER_HOST));
    else if (refusal.status == STATUS_METHOD_NOT_ALLOWED)
        bytes_printf(out, "Allow: GET, HEAD\r\n");
    else if (refusal.status == STATUS_UPGRADE_REQUIRED)
        bytes_printf(out, "Upgrade: websocket\r\nSec-WebSocket-Version: " SOCKET_VERSION "\r\n");
    struct bytes line = {0};
    bytes_printf(&line, "%s\n", refusal.text);
    put_body(out, request, "text/plain", bytes_slice(&line));
    bytes_free(&line);
}

bool respond_with_upgrade(const struct http_request *request, struct bytes *out,
                          struct http_refusal *refusal)
{
    const char *key = http_header(request, HEADER_SOCKET_KEY);
    if (!request->is_get || !request->wants_upgrade ||
        !text_is_word(http_header(request, HEADER_UPGRADE), "websocket") ||
        strcmp(http_header(request, HEADER_SOCKET_VERSION), SOCKET_VERSION) != 0 ||
        strlen(key) != SOCKET_KEY_LENGTH)
        return http_refuse(refusal, STATUS_UPGRADE_REQUIRED,
                           "this address takes only a WebSocket; a proxy must pass on the Upgrade "
                           "and Connection headers");
    struct bytes text = {0};
    bytes_printf(&text, "%s" SOCKET_KEY_SUFFIX, key);
    uint8_t hash[SHA_DIGEST_LENGTH];
    SHA1(text.data, text.size, hash);
    bytes_free(&text);
    bytes_printf(out, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                      "Connection: Upgrade\r\nSec-WebSocket-Accept: ");
    base64_encode((struct slice){hash, sizeof hash}, out);
    bytes_printf(out, "\r\n\r\n");
    return true;
}
