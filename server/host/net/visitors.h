/* What each address is using, and who is banned.
 *
 * An IPv6 visitor is a whole /64, since one machine can use any address in it. */
#pragma once

#include <netinet/in.h>
#include <uthash.h>

#include "base/bytes.h"
#include "host/rate.h"
#include "io/address.h"

struct server;

struct visitor {
    char address[INET6_ADDRSTRLEN];
    bool trusted; /* Exempt from the per-address limits. */
    int connections, rooms, bots;
    struct rate guesses, names, cpu;
    UT_hash_handle hh;
};

struct visitors {
    struct visitor *by_address;
    struct ban *bans;
};

/* Lasts while it has connections or rooms, and until its rates are forgotten. */
struct visitor *visitors_find(struct server *server, const struct sockaddr *peer);
void visitors_forget_idle(struct server *server);

/* The address as visitors_find would write it; false if `text` is not an IP address. */
bool visitors_parse_address(const char *text, char address[INET6_ADDRSTRLEN]);

/* Whether the visitor may try a password now, and the count of a wrong one. */
bool visitor_may_guess(const struct server *server, const struct visitor *visitor,
                       struct failure *why);
void visitor_guessed_wrong(const struct server *server, struct visitor *visitor);

enum ban_kind { BAN_ADDRESS, BAN_NAME };

/* `subject` is a visitor's address or a name's key. */
bool visitors_is_banned(const struct server *server, enum ban_kind kind, const char *subject);
void visitors_set_ban(struct server *server, enum ban_kind kind, const char *subject, bool banned);
void visitors_load_bans(struct server *server);
void visitors_list_bans(const struct server *server, struct bytes *out);

void visitors_free(struct visitors *visitors);
