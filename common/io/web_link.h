/* The address of a server's web page, and links to its rooms.
 *
 *     http://192.168.1.5:7412/#/room/the%20den */
#pragma once

#include "base/text.h"
#include "io/address.h"

enum { WEB_LINK_SIZE = ADDRESS_TEXT_SIZE + 3 * NAME_SIZE + 32 };

struct web_link {
    bool is_https;
    struct address address;
};

static inline int web_link_usual_port(const struct web_link *link)
{
    return link->is_https ? 443 : 80;
}

/* The page of a server at `address`, which refuses plain HTTP from outside its own network. */
static inline struct web_link web_link_for(const struct address *address)
{
    return (struct web_link){address_reach(address) == REACH_ANYWHERE, *address};
}

/* Reads http://HOST[:PORT] or the same with https. A slash may follow, but no path. */
bool web_link_parse(const char *text, struct web_link *link, struct failure *why);

bool web_link_equal(const struct web_link *a, const struct web_link *b);

/* With an empty `room`, it is a link to the lobby. */
void web_link_text(const struct web_link *link, const char *room, char text[WEB_LINK_SIZE]);
