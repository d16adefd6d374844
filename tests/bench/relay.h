/* What the bare relay and its load driver say to each other: one kind of message, about the size
 * of a Hunt diff. A player's first one takes a seat, and later ones go to both seats of the room.
 */
#pragma once

#include <stdint.h>

enum { RELAY_PLAYERS_MAX = 100000, RELAY_READ_SIZE = 64 * 1024 };

struct relay_message {
    uint64_t player; /* Players 2n and 2n + 1 share room n. */
    uint64_t move;   /* From 1; 0 takes the seat, and comes back as the answer. */
};
