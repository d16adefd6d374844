#include "io/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <uv.h>

#include "base/number.h"
#include "base/text.h"
#include "base/text_file.h"

enum { PORT_MAX = 65535, MAPPED_V4_AT = 12, LOOPBACK_NET = 127 };

/* Splits `text` in place. `*port` is left alone if the text has no port. */
static bool split(char *text, char **host, char **port)
{
    char *colon = strchr(text, ':');
    *host = text;
    if (text[0] == '[') {
        char *bracket = strchr(text, ']');
        if (!bracket || (bracket[1] != '\0' && bracket[1] != ':'))
            return false;
        *host = text + 1;
        *bracket = '\0';
        colon = bracket[1] ? bracket + 1 : NULL;
    } else if (colon && strchr(colon + 1, ':')) {
        colon = NULL; /* A bare IPv6 address. */
    }
    if (colon) {
        *colon = '\0';
        *port = colon + 1;
    }
    return true;
}

static bool copy_host(const char *host, char copy[HOST_SIZE])
{
    size_t length = strlen(host);
    for (size_t i = 0; length < HOST_SIZE && i <= length; i++) {
        if (!isalnum((unsigned char)host[i]) && !strchr(".-_:%", host[i]))
            return false;
        copy[i] = (char)tolower((unsigned char)host[i]);
    }
    return length < HOST_SIZE;
}

bool address_parse(const char *text, int default_port, struct address *address, struct failure *why)
{
    int64_t port = default_port;
    /* The resolver would take such a number for an IPv4 address that cannot exist. */
    if (number_parse("", text, 1, PORT_MAX, &port, NULL))
        return failure_set(why, "'%.80s' is not an address; for that port on this machine, use :%d",
                           text, (int)port);
    char *trimmed = slice_copy_text(blanks_trim(slice_of_text(text)));
    char *host = NULL;
    char *port_text = NULL;
    bool ok = split(trimmed, &host, &port_text) &&
              copy_host(host[0] ? host : DEFAULT_HOST, address->host);
    if (!ok)
        failure_set(why, "'%.80s' is not an address; use HOST, HOST:PORT or [V6]:PORT", text);
    else if (port_text)
        ok = number_parse("the port", port_text, 0, PORT_MAX, &port, why);
    address->port = (int)port;
    free(trimmed);
    return ok;
}

void address_text(const struct address *address, char text[ADDRESS_TEXT_SIZE])
{
    bool is_v6 = strchr(address->host, ':') != NULL;
    text_format(text, ADDRESS_TEXT_SIZE, is_v6 ? "[%s]:%d" : "%s:%d", address->host, address->port);
}

/* Returns the four bytes of an IPv4 address, even one mapped into IPv6, or else NULL. */
static const uint8_t *v4_bytes(const struct sockaddr *socket)
{
    if (socket->sa_family == AF_INET)
        return (const uint8_t *)&((const struct sockaddr_in *)socket)->sin_addr;
    const struct in6_addr *v6 = &((const struct sockaddr_in6 *)socket)->sin6_addr;
    return IN6_IS_ADDR_V4MAPPED(v6) ? v6->s6_addr + MAPPED_V4_AT : NULL;
}

struct address address_of_socket(const struct sockaddr *socket)
{
    const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)socket;
    struct address address = {.port = ntohs(socket->sa_family == AF_INET
                                                ? ((const struct sockaddr_in *)socket)->sin_port
                                                : v6->sin6_port)};
    const uint8_t *v4 = v4_bytes(socket);
    inet_ntop(v4 ? AF_INET : AF_INET6, v4 ? v4 : v6->sin6_addr.s6_addr, address.host, HOST_SIZE);
    return address;
}

bool address_to_socket(const char *host, struct sockaddr_storage *socket)
{
    return uv_ip4_addr(host, 0, (struct sockaddr_in *)socket) == 0 ||
           uv_ip6_addr(host, 0, (struct sockaddr_in6 *)socket) == 0;
}

bool address_is_loopback(const struct sockaddr *socket)
{
    const uint8_t *v4 = v4_bytes(socket);
    return v4 ? v4[0] == LOOPBACK_NET
              : IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)socket)->sin6_addr);
}

struct address address_for_friends(const struct address *bound)
{
    if (strcmp(bound->host, "0.0.0.0") != 0 && strcmp(bound->host, "::") != 0)
        return *bound;
    struct address found = {DEFAULT_HOST};
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    uv_interface_addresses(&interfaces, &count);
    for (int i = count - 1; i >= 0; i--) {
        const struct sockaddr *socket = (const struct sockaddr *)&interfaces[i].address;
        if (socket->sa_family == AF_INET && !interfaces[i].is_internal)
            found = address_of_socket(socket);
    }
    uv_free_interface_addresses(interfaces, count);
    found.port = bound->port;
    return found;
}

/* A name with no dot, or with one of these endings, means something only on its own network. */
static enum reach reach_of_name(const char *host)
{
    static const char *const endings[] = {".local", ".lan", ".home", ".internal", ".arpa"};
    const char *ending = strrchr(host, '.');
    if (strcmp(ending ? ending + 1 : host, "localhost") == 0)
        return REACH_MACHINE;
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcmp(ending, endings[i]) == 0)
            return REACH_NETWORK;
    }
    return ending ? REACH_ANYWHERE : REACH_NETWORK;
}

static bool is_private(const struct sockaddr *socket)
{
    static const struct {
        uint8_t first, second_min, second_max;
    } ranges[] = {{10, 0, 255}, {172, 16, 31}, {192, 168, 168}, {169, 254, 254}, {100, 64, 127}};
    const uint8_t *v4 = v4_bytes(socket);
    if (!v4) {
        const struct in6_addr *v6 = &((const struct sockaddr_in6 *)socket)->sin6_addr;
        return IN6_IS_ADDR_LINKLOCAL(v6) || v6->s6_addr[0] == 0xfc || v6->s6_addr[0] == 0xfd;
    }
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (v4[0] == ranges[i].first &&
            is_within(v4[1], ranges[i].second_min, ranges[i].second_max))
            return true;
    }
    return false;
}

enum reach address_reach(const struct address *address)
{
    struct sockaddr_storage storage;
    if (!address_to_socket(address->host, &storage))
        return reach_of_name(address->host);
    const struct sockaddr *socket = (const struct sockaddr *)&storage;
    if (address_is_loopback(socket))
        return REACH_MACHINE;
    return is_private(socket) ? REACH_NETWORK : REACH_ANYWHERE;
}
