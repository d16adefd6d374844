/* The columns that describe a save or a replay in a list. */
#pragma once

#include "proto/message.h"
#include "store/database.h"

#define SUMMARY_COLUMNS "name, game, time, turn, players, result"

#define SUMMARY_PARAMETERS(summary)                                                                \
    SQL_TEXT((summary)->name), SQL_TEXT((summary)->game), SQL_INTEGER((summary)->time),            \
        SQL_INTEGER((summary)->turn), SQL_TEXT((summary)->players), SQL_TEXT((summary)->result)

/* Adds the rows of a query to the list, until it is full. Its columns are the id, SUMMARY_COLUMNS
 * and, for saves, the owner. */
void summary_read_page(struct database *database, sqlite3_stmt *row, struct record_list *list);
