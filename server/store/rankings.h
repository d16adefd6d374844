/* Counts results in `standings`, which has one row for each player in each game's ranking. A bot
 * and a person of the same name have separate rows. ranking_tables.h reads the tables that players
 * see, all of which are drawn from there. */
#pragma once

#include "store/request.h"

/* Counts a finished match, inside a transaction. Fills `ratings` for the seats that were rated. */
void rankings_record(struct database *database, const struct match_outcome *outcome,
                     struct rating_change ratings[SEATS_MAX]);
