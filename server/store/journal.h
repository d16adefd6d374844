/* The logs of matches, written so that an update costs the same however many matches are live.
 *
 * Updates go to the end of one table, the journal, where each row points to its match's row before.
 * Once the journal is long, the match with the oldest row is "settled": its rows are joined and
 * moved to the pieces table, which is in order by match. Rows that no match needs any more are
 * deleted from the old end, a run of whole pages at a time. No byte is written more than twice.
 *
 * All of this needs the store's `database_lock`, and all but journal_conclude a transaction. */
#pragma once

#include <stdbool.h>

#include "store/database.h"

struct store;

/* What the database holds of one match. Put back if a transaction is rolled back. */
struct match_progress {
    int64_t id;       /* 0 until it has a row. */
    int64_t logged;   /* The length of its log. */
    int64_t settled;  /* How much of that is in pieces; the rest is in the journal. */
    int64_t last_row; /* In the journal. */
};

struct match_log {
    struct match_progress progress;
    int64_t first_row;      /* Its oldest in the journal, as of the last commit; 0 for none. */
    int64_t first_position; /* The journal's `written` at that time. */
    struct match_log *prev, *next;
};

/* All zeroes to start. */
struct journal {
    struct match_log *unsettled; /* Oldest first row first. */
    int64_t written;             /* Bytes, ever. */
    int64_t trimmed_at;          /* `written` at the last trim. */
    struct journal_change *changes;
    size_t change_count, change_capacity;
};

/* The log's progress, to change. Only changes made through this are undone by a rollback. */
struct match_progress *journal_edit(struct journal *journal, struct match_log *log);

/* After every transaction. */
void journal_conclude(struct journal *journal, bool committed);

/* The match must have an id. */
void journal_append(struct store *store, struct match_log *log, struct slice data);

/* Appends the part of a log that is in the journal to `out`. */
void journal_read(struct database *database, const struct match_progress *progress,
                  struct bytes *out);

/* Adds `data` to a match's pieces, as its log from offset `at`. */
void journal_add_pieces(struct database *database, int64_t match, int64_t at, struct slice data);

/* Appends up to `limit` bytes of a match's pieces to `out`, from offset `at`. */
void journal_read_pieces(struct database *database, int64_t match, int64_t at, size_t limit,
                         struct bytes *out);
void journal_delete_pieces(struct database *database, int64_t match);

/* Settles every live match of a server that has ended, and deletes its rows. */
void journal_settle_server(struct database *database, int64_t server);

bool journal_needs_trimming(const struct journal *journal);
void journal_trim(struct store *store);

/* Writes a row that belongs to no match, to find out whether there is room again. */
void journal_probe(struct store *store);

/* Call before freeing a log. */
void journal_forget(struct journal *journal, struct match_log *log);

void journal_free(struct journal *journal);
