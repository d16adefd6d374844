/* A room as it is stored beside a save or a live match: its options, and whose seats are whose. */
#pragma once

#include "host/rooms/room.h"

/* Appends a kept_room frame. */
void kept_encode(const struct room *room, struct bytes *out);

/* The message borrows from `frame`. Returns its game, or NULL. */
const struct game *kept_decode(struct server *server, struct slice frame, struct message *message,
                               struct failure *why);

/* Opens the room again around `match`, which it takes over, with every player's seat held. */
struct room *kept_reopen(struct server *server, const struct kept_room *kept, const char *name,
                         struct match *match, struct visitor *creator, struct failure *why);
