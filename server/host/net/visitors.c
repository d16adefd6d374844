#include "host/net/visitors.h"

#include "host/server.h"

enum { BAN_SIZE = NAME_KEY_SIZE + 16, NETWORK_BYTES = 8 };

struct ban {
    char text[BAN_SIZE];
    UT_hash_handle hh;
};

static void name_visitor(const struct sockaddr *peer, char address[INET6_ADDRSTRLEN])
{
    struct address whole = address_of_socket(peer);
    if (strchr(whole.host, ':') && !address_is_loopback(peer)) {
        struct sockaddr_in6 network = *(const struct sockaddr_in6 *)peer;
        memset(network.sin6_addr.s6_addr + NETWORK_BYTES, 0, NETWORK_BYTES);
        whole = address_of_socket((const struct sockaddr *)&network);
    }
    text_copy(address, INET6_ADDRSTRLEN, whole.host);
}

bool visitors_parse_address(const char *text, char address[INET6_ADDRSTRLEN])
{
    struct sockaddr_storage peer;
    if (uv_ip4_addr(text, 0, (struct sockaddr_in *)&peer) != 0 &&
        uv_ip6_addr(text, 0, (struct sockaddr_in6 *)&peer) != 0)
        return false;
    name_visitor((const struct sockaddr *)&peer, address);
    return true;
}

struct visitor *visitors_find(struct server *server, const struct sockaddr *peer)
{
    char address[INET6_ADDRSTRLEN];
    name_visitor(peer, address);
    struct visitor *visitor = NULL;
    HASH_FIND_STR(server->visitors.by_address, address, visitor);
    if (!visitor) {
        visitor = memory_new(1, sizeof *visitor);
        text_copy(visitor->address, sizeof visitor->address, address);
        visitor->trusted = server->config->trust_loopback && address_is_loopback(peer);
        HASH_ADD_STR(server->visitors.by_address, address, visitor);
    }
    return visitor;
}

void visitors_forget_idle(struct server *server)
{
    int64_t now = server_now(server);
    struct visitor *visitor, *next;
    HASH_ITER(hh, server->visitors.by_address, visitor, next) {
        if (visitor->connections == 0 && visitor->rooms == 0 &&
            rate_debt(&visitor->guesses, now) == 0 && rate_debt(&visitor->names, now) == 0 &&
            rate_debt(&visitor->cpu, now) == 0) {
            HASH_DEL(server->visitors.by_address, visitor);
            free(visitor);
        }
    }
}

static int64_t guess_cost(const struct server *server)
{
    return MINUTE_US / server->config->guesses_per_minute;
}

bool visitor_may_guess(const struct server *server, const struct visitor *visitor,
                       struct failure *why)
{
    return rate_allows(&visitor->guesses, server_now(server), guess_cost(server), MINUTE_US) ||
           failure_set(why, "too many wrong passwords from your address; try again in a minute");
}

void visitor_guessed_wrong(const struct server *server, struct visitor *visitor)
{
    rate_charge(&visitor->guesses, server_now(server), guess_cost(server));
    log_line(LOG_WARNING, "a wrong password from %s", visitor->address);
}

static void write_ban(enum ban_kind kind, const char *subject, char text[BAN_SIZE])
{
    text_format(text, BAN_SIZE, "%s:%s", kind == BAN_NAME ? "name" : "address", subject);
}

static struct ban *find_ban(const struct server *server, const char *text)
{
    struct ban *ban = NULL;
    HASH_FIND_STR(server->visitors.bans, text, ban);
    return ban;
}

static void remember_ban(void *context, const char *text)
{
    struct server *server = context;
    struct ban *ban = memory_new(1, sizeof *ban);
    text_copy(ban->text, sizeof ban->text, text);
    HASH_ADD_STR(server->visitors.bans, text, ban);
}

bool visitors_is_banned(const struct server *server, enum ban_kind kind, const char *subject)
{
    char text[BAN_SIZE];
    write_ban(kind, subject, text);
    return find_ban(server, text);
}

void visitors_set_ban(struct server *server, enum ban_kind kind, const char *subject, bool banned)
{
    char text[BAN_SIZE];
    write_ban(kind, subject, text);
    struct ban *ban = find_ban(server, text);
    if (banned && !ban) {
        remember_ban(server, text);
    } else if (!banned && ban) {
        HASH_DEL(server->visitors.bans, ban);
        free(ban);
    }
    store_set_ban(server->store, text, banned, (struct store_callback){0});
}

void visitors_load_bans(struct server *server)
{
    /* A host's bans are for guests, not for the host's own local games. */
    if (!server->config->private_server)
        store_list_bans(server->store, remember_ban, server);
}

void visitors_list_bans(const struct server *server, struct bytes *out)
{
    for (const struct ban *ban = server->visitors.bans; ban; ban = ban->hh.next)
        bytes_printf(out, "%s\n", ban->text);
}

void visitors_free(struct visitors *visitors)
{
    struct visitor *visitor, *next_visitor;
    HASH_ITER(hh, visitors->by_address, visitor, next_visitor) {
        HASH_DEL(visitors->by_address, visitor);
        free(visitor);
    }
    struct ban *ban, *next_ban;
    HASH_ITER(hh, visitors->bans, ban, next_ban) {
        HASH_DEL(visitors->bans, ban);
        free(ban);
    }
}
