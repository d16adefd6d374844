/* A room as it is stored beside a save or a live match: its options, and whose seats are whose. */
#pragma once

#include "host/rooms/room.h"

/* Appends a saved_room frame. */
void saved_room_encode(const struct room *room, struct bytes *out);

/* Decodes such a frame into `message`, which borrows from it. Returns the room's game, or NULL. */
const struct game *saved_room_decode(struct decoder *decoder, struct slice frame,
                                     struct message *message, struct failure *why);

/* Seats the server's bots again in a room that has just opened, and holds every player's seat. */
void saved_room_restore_seats(struct room *room, const struct saved_room *saved);

/* The match as it stands, for a list of saves or replays. */
void saved_room_summarise(const struct room *room, struct record_summary *summary);

/* Stores the match as a save of that owner's. store.h says what `address` is for. */
void saved_room_store(const struct room *room, const char *owner, const char *address,
                      const char *name, bool overwrite, struct store_callback callback);

/* The people in the room's seats who own their names, and so can have saves. */
struct save_players saved_room_players(const struct room *room);
