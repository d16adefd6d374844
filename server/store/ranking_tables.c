/* Reads a page of a table of rankings, in about the same time however long the table is.
 *
 * `places` holds each table's order. SQLite can reach an index's Nth row, or count its rows, only
 * by walking it, so `sections` cuts that order into runs of 128 to 1,023 places and keeps the size
 * of each. Adding up the sizes gives the total, and the section in which a page starts. */
#include "store/ranking_tables.h"

#include <math.h>
#include <time.h>

#include "store/glicko.h"

struct table_request {
    struct request request;
    struct rankings_request wanted;
};

/* Where a page starts: after `skipped` places of a section. */
struct page_start {
    int64_t section, skipped;
};

#define SELECT_COLUMNS                                                                             \
    "SELECT name, bot, played, won, record, best_streak, streak, time, rating, deviation, "        \
    "volatility"

enum column {
    NAME,
    BOT,
    PLAYED,
    WON,
    RECORD,
    BEST_STREAK,
    STREAK,
    TIME,
    RATING,
    DEVIATION,
    VOLATILITY
};

/* The rows of `standings` that each table is drawn from, as in the view `earned_places`. */
static const enum ranking sources[TABLE_COUNT] = {
    [TABLE_RATINGS] = RANKING_RATING,
    [TABLE_HIGH_SCORES] = RANKING_HIGH_SCORE,
    [TABLE_FEWEST_TURNS] = RANKING_FEWEST_TURNS,
    [TABLE_STREAKS] = RANKING_FEWEST_TURNS,
};

/* Returns the table's length. Leaves `start` alone if the page is past the end. */
static int64_t find_page(struct database *database, const char *stored_as,
                         const struct rankings_request *wanted, struct page_start *start)
{
    int64_t first = (int64_t)wanted->page * PAGE_SIZE_MAX, total = 0;
    for (sqlite3_stmt *row = QUERY(database,
                                   "SELECT id, size FROM sections WHERE game = ? AND list = ?"
                                   " ORDER BY major, minor, key, bot",
                                   SQL_TEXT(stored_as), SQL_INTEGER(wanted->table));
         row; row = database_next(database, row)) {
        int64_t size = row_integer(row, 1);
        if (total <= first && first < total + size)
            *start = (struct page_start){row_integer(row, 0), first - total};
        total += size;
    }
    return total;
}

void ranking_tables_read_row(sqlite3_stmt *row, enum ranking_table table, struct ranking_row *item)
{
    row_text(row, NAME, item->name, sizeof item->name);
    item->bot = row_integer(row, BOT) != 0;
    item->played = row_integer(row, PLAYED);
    item->won = row_integer(row, WON);
    if (table == TABLE_RATINGS) {
        struct glicko stored = {sqlite3_column_double(row, RATING),
                                sqlite3_column_double(row, DEVIATION),
                                sqlite3_column_double(row, VOLATILITY)};
        struct glicko today = glicko_after_idle(stored, time(NULL) - row_integer(row, TIME));
        item->value = glicko_shown(today);
        item->extra = lround(today.deviation);
    } else if (table == TABLE_STREAKS) {
        item->value = row_integer(row, BEST_STREAK);
        item->extra = row_integer(row, STREAK);
    } else {
        item->value = row_integer(row, RECORD);
    }
}

struct ranking_list *ranking_tables_answer(struct database *database, const char *stored_as,
                                           const struct rankings_request *wanted,
                                           struct answer *answer)
{
    struct ranking_list *list = &answer_message(answer, MESSAGE_RANKINGS)->rankings;
    memcpy(list->game, wanted->game, sizeof list->game);
    list->table = wanted->table;
    list->page.number = wanted->page;

    struct page_start start = {0};
    list->page.total = (int)find_page(database, stored_as, wanted, &start);
    /* Each plus sign drops a column's affinity. Without them SQLite would seek by `major` alone,
     * and walk through all the ties. */
    const char *rows = SELECT_COLUMNS
        " FROM (SELECT * FROM places WHERE game = ?1 AND list = ?2"
        "  AND (major, minor, key, bot) >= (SELECT +major, +minor, +key, +bot FROM sections"
        "   WHERE id = ?3)"
        "  ORDER BY major, minor, key, bot LIMIT ?4 OFFSET ?5)"
        " CROSS JOIN standings USING (game, key, bot) WHERE ranking = ?6"
        " ORDER BY major, minor, key, bot";
    for (sqlite3_stmt *row = QUERY(database, rows, SQL_TEXT(stored_as), SQL_INTEGER(wanted->table),
                                   SQL_INTEGER(start.section), SQL_INTEGER(PAGE_SIZE_MAX),
                                   SQL_INTEGER(start.skipped), SQL_INTEGER(sources[wanted->table]));
         row; row = database_next(database, row))
        ranking_tables_read_row(row, wanted->table, &list->items[list->page.count++]);
    return list;
}

sqlite3_stmt *ranking_tables_read_all(struct database *database, const char *stored_as,
                                      enum ranking_table table)
{
    return QUERY(database,
                 SELECT_COLUMNS
                 " FROM places CROSS JOIN standings USING (game, key, bot)"
                 " WHERE game = ? AND list = ? AND ranking = ? ORDER BY major, minor, key, bot",
                 SQL_TEXT(stored_as), SQL_INTEGER(table), SQL_INTEGER(sources[table]));
}

static void run_list(struct store *store, struct request *request, struct answer *answer)
{
    const struct rankings_request *wanted = &((const struct table_request *)request)->wanted;
    ranking_tables_answer(&store->database, wanted->game, wanted, answer);
}

void store_list_rankings(struct store *store, const struct rankings_request *request,
                         struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "cannot read the rankings", run_list};
    struct table_request *list = request_new(&kind, sizeof *list, callback);
    list->wanted = *request;
    store_submit(store, &list->request);
}
