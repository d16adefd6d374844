#include "store/summary.h"

void summary_read_page(struct database *database, sqlite3_stmt *row, struct record_list *list)
{
    for (; row && list->page.count < PAGE_SIZE_MAX; row = database_next(database, row)) {
        struct record_summary *summary = &list->items[list->page.count++];
        summary->id = row_integer(row, 0);
        row_text(row, 1, summary->name, sizeof summary->name);
        row_text(row, 2, summary->game, sizeof summary->game);
        summary->time = row_integer(row, 3);
        summary->turn = row_integer(row, 4);
        row_text(row, 5, summary->players, sizeof summary->players);
        row_text(row, 6, summary->result, sizeof summary->result);
        if (sqlite3_column_count(row) > 7)
            row_text(row, 7, list->owners[list->owner_count++], NAME_SIZE);
    }
}
