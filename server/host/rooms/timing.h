/* What the server does about the delay of its players' links, in a real-time match.
 *
 * It answers their probes, so that they can keep a clock against its own. It holds a move until the
 * tick that the move names, and notices when a link stalls. A client that sends neither probes nor
 * stamped moves has no `struct timing`, and none of this touches it. See docs/netcode.md. */
#pragma once

#include "host/rooms/room.h"

/* Takes a probe, in a room or outside one. Returns whether the member's room needs an update. */
bool timing_take_probe(const struct services *services, struct member *member,
                       const struct probe *probe);

/* Holds a stamped move for a live match. If it fails, the client is told that it was dropped. */
bool timing_hold_move(struct member *member, const struct move *move, struct failure *why);

/* Call these before each advance of the match, and between its publishing and its showing. Answers
 * wait for a diff, so that they cost no write of their own. */
void timing_begin_tick(struct room *room);
void timing_end_tick(struct room *room, bool has_diff);

/* Call this whenever the room is updated and its match is not ticking. It sends the answers that
 * are waiting, and between matches it drops the moves that are held. */
void timing_stand_still(struct room *room);

/* The member is leaving its room. */
void timing_leave(struct member *member);
