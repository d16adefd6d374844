/* What the people in a room share from one match to the next: an owner, who chooses the game, a
 * queue for the seats, and the evening's score. The caller updates the room. */
#pragma once

#include "host/rooms/room.h"

/* These choose the owner. Call them just after the member has entered the room, or has left it. */
void party_note_arrival(struct member *member);
void party_note_departure(struct room *room, const struct member *member);

/* The latest 32 people who were invited need no password, even after they have reconnected. */
void party_note_invitee(struct room *room, const struct member *member);
bool party_has_invited(const struct room *room, const struct member *member);

/* A bit for each seat that will pass to the queue once the present match has been played out.
 * Whoever has played longest goes first, win or lose, so that all get the same share of turns. */
unsigned party_leaving_seats(const struct room *room);

/* Adds the party, and each player's wins, to what room_describe has written. */
void party_describe(const struct room *room, struct room_state *described);
