/* A list that clients follow a page at a time. A follower is sent its page whenever that changes,
 * but at most a few times a second, and never while it is behind with its reading. */
#pragma once

#include "host/core/services.h"
#include "host/net/connection.h"

/* One client's place in one listing. All zeroes is a client that does not follow it. */
struct follower {
    struct connection *connection;
    struct follower *prev, *next;
    int page;
    uint64_t page_hash;
};

struct listing {
    struct services *services;
    void (*fill)(const struct listing *listing, int page, struct message *message);
    struct follower *followers;
    struct timer refresh;
};

void listing_init(struct listing *listing, struct services *services,
                  void (*fill)(const struct listing *, int page, struct message *));
void listing_free(struct listing *listing);

/* Sends that page now and whenever it changes. A negative page stops that. */
void listing_follow(struct listing *listing, struct follower *follower,
                    struct connection *connection, int page);
void listing_note_change(struct listing *listing);

/* Describes that page of a list of `total` items. */
struct page listing_page(int number, size_t total);

static inline bool follower_is_following(const struct follower *follower)
{
    return follower->prev != NULL;
}
