/* The spectators who are waiting for a seat, and how seats pass to them.
 *
 * After each match, everyone in the queue who fits gets the seat of someone who has played, and
 * who then goes to the back. party_leaving_seats chooses them. The caller updates the room. */
#pragma once

#include "host/rooms/room.h"

/* Notes that a spectator wants a seat. In the standing room, that limits the players' time. */
void queue_note_seeker(struct member *member);

/* Puts a spectator at the back. Returns false if the queue is full, or for a bot. */
bool queue_join(struct member *member);

/* The member no longer wants a seat. It need not be in the queue. */
void queue_leave(struct member *member);

/* Gives the open seats to those at the front. Returns whether there were any. */
bool queue_fill_seats(struct room *room);

/* Call this when a match that was played out has been replaced by the next. */
void queue_rotate(struct room *room, unsigned vacated_seats);

/* Makes a player a spectator, and tells them so. */
void queue_unseat(struct member *player, unsigned seats);
