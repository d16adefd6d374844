/* Which matches are ranked, and what becomes of a result. */
#pragma once

#include "host/rooms/room.h"

/* At the start of a match: decides whether it is ranked, and for whom. */
void results_enter_seats(struct room *room);

/* Hands the ended match to the store. The room is over once the store has it on disk, so a result
 * that players were told is never lost. */
void results_submit(struct room *room);

/* The match as it stands, for a list of saves or replays. */
void results_summarise(const struct room *room, struct record_summary *summary);
