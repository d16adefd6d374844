/* Matches that players join and leave while they run, such as a safari. */
#pragma once

#include "host/rooms/room.h"

/* Tells the rules of each seat that has been taken or given up since they last heard. A seat that
 * is held for someone who dropped counts as taken. */
void drop_in_update(struct room *room);
