/* Reading a page of a table of rankings. The caller has a transaction open. */
#pragma once

#include "store/request.h"

/* Answers with the wanted page of the standings that are stored under `stored_as`, which is usually
 * the game's name. Returns the list in the answer. */
struct ranking_list *ranking_tables_answer(struct database *database, const char *stored_as,
                                           const struct rankings_request *wanted,
                                           struct answer *answer);

/* The first row of a whole table, best first, or NULL if it is empty. */
sqlite3_stmt *ranking_tables_read_all(struct database *database, const char *stored_as,
                                      enum ranking_table table);
void ranking_tables_read_row(sqlite3_stmt *row, enum ranking_table table, struct ranking_row *item);
