#include "host/core/peer_address.h"

enum { NETWORK_BYTES = 8 };

static void write_address(const struct sockaddr *socket, char text[INET6_ADDRSTRLEN])
{
    struct address whole = address_of_socket(socket);
    if (strchr(whole.host, ':') && !address_is_loopback(socket)) {
        struct sockaddr_in6 network = *(const struct sockaddr_in6 *)socket;
        memset(network.sin6_addr.s6_addr + NETWORK_BYTES, 0, NETWORK_BYTES);
        whole = address_of_socket((const struct sockaddr *)&network);
    }
    text_copy(text, INET6_ADDRSTRLEN, whole.host);
}

bool peer_address_parse(const char *typed, char text[INET6_ADDRSTRLEN])
{
    struct sockaddr_storage socket;
    if (!address_to_socket(typed, &socket))
        return false;
    write_address((const struct sockaddr *)&socket, text);
    return true;
}

struct peer_address *peer_address_find(struct peer_address **table, const struct sockaddr *socket,
                                       bool may_be_trusted)
{
    enum { KEY_SIZE = offsetof(struct peer_address, trusted) + sizeof(bool) };
    struct peer_address wanted = {.trusted = may_be_trusted && address_is_loopback(socket)};
    write_address(socket, wanted.text);
    struct peer_address *peer = NULL;
    HASH_FIND(hh, *table, &wanted, KEY_SIZE, peer);
    if (!peer) {
        peer = memory_copy(&wanted, sizeof wanted);
        HASH_ADD_KEYPTR(hh, *table, peer, KEY_SIZE, peer);
    }
    return peer;
}

void peer_address_forget_idle(struct peer_address **table, int64_t now)
{
    struct peer_address *peer, *next;
    HASH_ITER(hh, *table, peer, next) {
        if (peer->connections == 0 && peer->rooms == 0 && peer->references == 0 &&
            peer->store_account.requests == 0 && rate_debt(&peer->bot_cpu, now) == 0 &&
            rate_debt(&peer->guesses, now) == 0 && rate_debt(&peer->names, now) == 0 &&
            rate_debt(&peer->cpu, now) == 0 && rate_debt(&peer->hash_cpu, now) == 0 &&
            rate_debt(&peer->json_cpu, now) == 0) {
            HASH_DEL(*table, peer);
            free(peer);
        }
    }
}

static int64_t guess_cost(const struct services *services)
{
    return MINUTE_US / services->config->guesses_per_minute;
}

bool peer_address_may_guess(const struct peer_address *peer, const struct services *services,
                            struct failure *why)
{
    return rate_allows(&peer->guesses, services_now(services), guess_cost(services), MINUTE_US) ||
           failure_set(why, "too many wrong passwords from your address; try again in a minute");
}

void peer_address_guessed_wrong(struct peer_address *peer, const struct services *services)
{
    rate_charge(&peer->guesses, services_now(services), guess_cost(services));
    log_line(LOG_WARNING, "a wrong password from %s", peer->text);
}
