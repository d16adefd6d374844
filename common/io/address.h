/* Network addresses as people type them: HOST, HOST:PORT, :PORT, V6 or [V6]:PORT. */
#pragma once

#include <sys/socket.h>

#include "base/failure.h"

enum { HOST_SIZE = 256, ADDRESS_TEXT_SIZE = HOST_SIZE + 8 };

#define DEFAULT_HOST "127.0.0.1"

struct address {
    char host[HOST_SIZE]; /* In lower case, without brackets. */
    int port;
};

/* An empty host is DEFAULT_HOST. Port 0 is allowed, since a listener may ask for any. */
bool address_parse(const char *text, int default_port, struct address *address,
                   struct failure *why);

/* HOST:PORT or [V6]:PORT. */
void address_text(const struct address *address, char text[ADDRESS_TEXT_SIZE]);

/* An IPv4 address that arrived on an IPv6 socket comes out as plain IPv4. */
struct address address_of_socket(const struct sockaddr *socket);

/* Fails if `host` is not an IP address. */
bool address_to_socket(const char *host, struct sockaddr_storage *socket);

bool address_is_loopback(const struct sockaddr *socket);

/* Where others can reach a listener. For one bound to every interface, that is this machine's first
 * outward IPv4 address, or loopback if it has none. */
struct address address_for_friends(const struct address *bound);

/* Who can reach an address, as far as its text tells. */
enum reach { REACH_MACHINE, REACH_NETWORK, REACH_ANYWHERE };

enum reach address_reach(const struct address *address);
