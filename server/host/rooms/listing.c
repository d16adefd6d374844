#include "host/rooms/listing.h"

#include <utlist.h>

#include "base/rng.h"
#include "proto/codec.h"

enum { REFRESH_AFTER_MS = 200 };

struct page listing_page(int number, size_t total)
{
    int64_t left = (int64_t)total - (int64_t)number * PAGE_SIZE_MAX;
    return (struct page){number, (int)total, (int)CLAMP(left, 0, PAGE_SIZE_MAX)};
}

static void send_page_if_changed(const struct listing *listing, struct follower *follower)
{
    struct message message;
    listing->fill(listing, follower->page, &message);
    struct bytes frame = {0};
    message_encode(&message, &frame);
    uint64_t hash = 1;
    for (size_t i = 0; i < frame.size; i++)
        hash = rng_mix(hash + frame.data[i]);
    if (hash != follower->page_hash)
        connection_send(follower->connection, bytes_slice(&frame));
    follower->page_hash = hash;
    bytes_free(&frame);
}

static void refresh_followers(struct timer *timer)
{
    struct listing *listing = CONTAINER_OF(timer, struct listing, refresh);
    for (struct follower *follower = listing->followers; follower; follower = follower->next) {
        if (connection_backlog(follower->connection) == 0)
            send_page_if_changed(listing, follower);
        else
            listing_note_change(listing); /* Try this one again later. */
    }
}

void listing_note_change(struct listing *listing)
{
    if (listing->followers && !timer_is_set(&listing->refresh))
        timer_set(listing->services, &listing->refresh, REFRESH_AFTER_MS);
}

void listing_follow(struct listing *listing, struct follower *follower,
                    struct connection *connection, int page)
{
    if (follower_is_following(follower))
        DL_DELETE(listing->followers, follower);
    *follower = (struct follower){connection, .page = page};
    if (page < 0)
        return;
    DL_APPEND(listing->followers, follower);
    send_page_if_changed(listing, follower);
}

void listing_init(struct listing *listing, struct services *services,
                  void (*fill)(const struct listing *, int page, struct message *))
{
    *listing = (struct listing){services, fill, .refresh.fire = refresh_followers};
}

void listing_free(struct listing *listing)
{
    timer_close(listing->services, &listing->refresh);
}
