#include "host/net/web/access.h"

#include "base/text.h"

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:[]"

/* A visitor can send these headers too. The proxy adds its own word last, so only that counts. */
static const char *last_item(const char *list)
{
    const char *comma = strrchr(list, ',');
    const char *item = comma ? comma + 1 : list;
    return item + strspn(item, TEXT_SPACES);
}

static bool see_past_proxy(const struct config *config, const struct http_request *request,
                           struct visitor *visitor, struct http_refusal *refusal)
{
    struct address peer = address_of_socket((const struct sockaddr *)&visitor->address);
    const char *forwarded = last_item(http_header(request, HEADER_FORWARDED_FOR));
    if (!forwarded[0] || strcmp(peer.host, config->web_proxy.host) != 0)
        return true;
    visitor->is_encrypted =
        text_is_word(last_item(http_header(request, HEADER_FORWARDED_PROTO)), "https");
    return address_to_socket(forwarded, &visitor->address) ||
           http_refuse(refusal, STATUS_BAD_REQUEST, "X-Forwarded-For must end with an IP address");
}

static bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

/* Another site can point a name of its own at this server, and its page then passes for ours. It
 * cannot do that with an IP address, or with a name that the public DNS does not hold. */
static bool is_own_host(const struct config *config, SSL_CTX *tls, const struct address *host)
{
    struct sockaddr_storage socket;
    bool is_reverse_zone = ends_with(host->host, ".arpa") && !ends_with(host->host, ".home.arpa");
    return address_to_socket(host->host, &socket) ||
           (address_reach(host) != REACH_ANYWHERE && !is_reverse_zone) ||
           strcmp(host->host, config->listen.host) == 0 ||
           strcmp(host->host, config->web_url.address.host) == 0 ||
           (config->certificate && tls_own_certificate_names(tls, host->host));
}

bool access_check(const struct config *config, SSL_CTX *tls, const struct http_request *request,
                  struct visitor *visitor, struct http_refusal *refusal)
{
    const char *header = http_header(request, HEADER_HOST);
    struct address host;
    if (!see_past_proxy(config, request, visitor, refusal))
        return false;
    if (!header[0] || header[strspn(header, HOST_CHARACTERS)] ||
        strlen(header) >= ADDRESS_TEXT_SIZE || !address_parse(header, 0, &host, NULL))
        return http_refuse(refusal, STATUS_BAD_REQUEST, "a request must name one Host");
    if (!is_own_host(config, tls, &host))
        return http_refuse(refusal, STATUS_MISDIRECTED_REQUEST,
                           "this server does not know itself by that name; use its IP address, or "
                           "ask its host to set web_url");

    struct address from = address_of_socket((const struct sockaddr *)&visitor->address);
    if (visitor->is_encrypted || config->allow_plain || address_reach(&from) != REACH_ANYWHERE)
        return true;
    if (config->certificate && tls_own_certificate_names(tls, host.host))
        return http_refuse(refusal, STATUS_TEMPORARY_REDIRECT, "use https");
    return http_refuse(refusal, STATUS_FORBIDDEN,
                       "this server sends its page unencrypted only to its own network; its host "
                       "can give it a certificate, or set allow_plain");
}

bool access_check_origin(const struct config *config, const struct http_request *request,
                         const struct visitor *visitor, struct http_refusal *refusal)
{
    struct web_link page, own = {.is_https = visitor->is_encrypted};
    address_parse(http_header(request, HEADER_HOST), web_link_usual_port(&own), &own.address, NULL);
    return (web_link_parse(http_header(request, HEADER_ORIGIN), &page, NULL) &&
            (web_link_equal(&page, &own) || web_link_equal(&page, &config->web_url))) ||
           http_refuse(refusal, STATUS_FORBIDDEN,
                       "only this server's own page may open its socket; a program must send that "
                       "page's address as its Origin");
}
