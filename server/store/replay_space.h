/* Which replays are deleted, and when.
 *
 * Every game that has replays has an equal share of the space, and within a game so does every
 * address. Anyone may use space that is free. When none is, a new replay displaces older ones of
 * its own game and address. Only if those are within their share does it take from others, and then
 * from the address that is furthest over its share in the game that is furthest over. So nobody who
 * is within their share loses a replay to anyone else. Triggers keep the totals.
 *
 * A replay expires only when two clocks agree that it is old: the calendar, which may be wrong, and
 * the time for which servers have run on this database, which cannot jump. */
#pragma once

#include "store/request.h"

/* Whether to keep a replay of that size. It must fit in the free space, or in its game's share. */
bool replay_space_admits(struct store *store, const char *game, int64_t size);

/* Deletes replays until all are within the limit, after one of this game and address was added. */
void replay_space_make_room(struct store *store, const char *game, const char *address);

/* Deletes the replays that have expired, and any that a lowered limit has no room for. */
void replay_space_prune(struct store *store);
