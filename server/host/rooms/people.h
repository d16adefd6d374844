/* The people who are online and where each of them is, the lobby's chat, and invitations. Bots are
 * left out, so that a hundred of them cannot hide a friend. */
#pragma once

#include "host/rooms/room.h"

struct people {
    struct member **members; /* The last one takes the place of any who goes. */
    size_t count, capacity;
    struct listing listing;
};

void people_init(struct people *people, struct services *services);
void people_free(struct people *people);

/* Call these when a member logs in, and when it goes. */
void people_add(struct people *people, struct member *member);
void people_remove(struct people *people, struct member *member);

/* The lobby's chat is among those who are in no room and follow the list of people. */
static inline bool member_is_in_lobby(const struct member *member)
{
    return !member->room && follower_is_following(&member->follows_people);
}

void people_tell_lobby(const struct people *people, const struct message *message);

/* Tells a member who is alone in their room of one where others are. It is for a client that cannot
 * ask for the list. */
void people_point_to_others(const struct people *people, struct member *member);

/* Asks the member to come to the room. A client shows only its latest invitation. */
void people_invite(struct member *member, const char *from, const struct room *room);
