/* Writes whole tables of rankings as CSV or JSON, all as of one moment. */
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/csv.h"
#include "store/ranking_tables.h"

enum { TABLE_NAME_SIZE = 2 * WORD_SIZE };

struct export_request {
    struct request request;
    struct ranking_export wanted;
};

/* The columns that hold a row's `value` and `extra`. */
static const struct {
    const char *value, *extra;
} measures[TABLE_COUNT] = {
    [TABLE_RATINGS] = {"rating", "deviation"},
    [TABLE_HIGH_SCORES] = {"score"},
    [TABLE_FEWEST_TURNS] = {"turns"},
    [TABLE_STREAKS] = {"longest_streak", "streak"},
};

const char *const ranking_table_names[TABLE_COUNT] = {
    [TABLE_RATINGS] = "ratings",
    [TABLE_HIGH_SCORES] = "high-scores",
    [TABLE_FEWEST_TURNS] = "fewest-turns",
    [TABLE_STREAKS] = "streaks",
};

/* `stored_as` is a game ("hunt"), a ladder ("ladder/snake") or a day's board ("hunt/20813").
 * Returns false for a day's streaks, which are stored but mean nothing. */
static bool name_table(const char *stored_as, enum ranking_table table, char name[TABLE_NAME_SIZE])
{
    const char *slash = strchr(stored_as, '/');
    char date[DATE_SIZE];
    if (!slash) {
        text_format(name, TABLE_NAME_SIZE, "%s/%s", stored_as, ranking_table_names[table]);
    } else if (table == TABLE_RATINGS) {
        text_copy(name, TABLE_NAME_SIZE, stored_as);
    } else {
        long day = strtol(slash + 1, NULL, 10);
        calendar_date((int)CLAMP(day, 0, DAY_MAX), date);
        text_format(name, TABLE_NAME_SIZE, "%.*s/daily/%s", (int)(slash - stored_as), stored_as,
                    date);
    }
    return !slash || table != TABLE_STREAKS;
}

static bool has_part(const char *name, const char *word)
{
    char whole[TABLE_NAME_SIZE + 2], part[WORD_SIZE + 2];
    text_format(whole, sizeof whole, "/%s/", name);
    text_format(part, sizeof part, "/%s/", word);
    return strstr(whole, part);
}

static bool is_wanted(const struct ranking_export *wanted, const char *name)
{
    bool all = true;
    for (int i = 0; i < wanted->word_count; i++)
        all &= has_part(name, wanted->words[i]);
    return all;
}

static void put_csv_header(struct bytes *out)
{
    bytes_printf(out, "table,rank,name,bot,played,won");
    for (int i = 0; i < TABLE_COUNT; i++) {
        bytes_printf(out, ",%s", measures[i].value);
        if (measures[i].extra)
            bytes_printf(out, ",%s", measures[i].extra);
    }
    bytes_printf(out, "\n");
}

struct exported_row {
    const char *table_name;
    enum ranking_table table;
    int64_t rank;
    struct ranking_row row;
};

static void put_csv_row(const struct exported_row *item, struct bytes *out)
{
    const struct ranking_row *row = &item->row;
    bytes_printf(out, "%s,%" PRId64 ",", item->table_name, item->rank);
    csv_put_text(out, row->name);
    bytes_printf(out, ",%s,%" PRId64 ",%" PRId64, row->bot ? "true" : "false", row->played,
                 row->won);
    for (enum ranking_table i = 0; i < TABLE_COUNT; i++) {
        const int64_t values[] = {row->value, row->extra};
        for (int column = 0; column < (measures[i].extra ? 2 : 1); column++) {
            bytes_printf(out, ",");
            if (i == item->table)
                bytes_printf(out, "%" PRId64, values[column]);
        }
    }
    bytes_printf(out, "\n");
}

static void put_json_row(const struct exported_row *item, struct bytes *out)
{
    const struct ranking_row *row = &item->row;
    json_t *object = json_pack("{ss sI ss sb sI sI sI}", "table", item->table_name, "rank",
                               (json_int_t)item->rank, "name", row->name, "bot", row->bot, "played",
                               (json_int_t)row->played, "won", (json_int_t)row->won,
                               measures[item->table].value, (json_int_t)row->value);
    if (measures[item->table].extra)
        json_object_set_new(object, measures[item->table].extra, json_integer(row->extra));
    char *text = json_dumps(object, JSON_COMPACT);
    bytes_printf(out, "%s\n%s", out->size > strlen("[") ? "," : "", text);
    free(text);
    json_decref(object);
}

static void run_export(struct store *store, struct request *request, struct answer *answer)
{
    const struct ranking_export *wanted = &((const struct export_request *)request)->wanted;
    struct database *database = &store->database;
    if (wanted->as_json)
        bytes_printf(&answer->data, "[");
    else
        put_csv_header(&answer->data);
    for (sqlite3_stmt *list = database_query(
             database, "SELECT DISTINCT game, list FROM sections ORDER BY game, list", NULL);
         list; list = database_next(database, list)) {
        char stored_as[WORD_SIZE], name[TABLE_NAME_SIZE];
        row_text(list, 0, stored_as, sizeof stored_as);
        struct exported_row item = {name, (enum ranking_table)row_integer(list, 1)};
        if (item.table >= TABLE_COUNT || !name_table(stored_as, item.table, name) ||
            !is_wanted(wanted, name))
            continue;
        for (sqlite3_stmt *row = ranking_tables_read_all(database, stored_as, item.table); row;
             row = database_next(database, row)) {
            item.rank++;
            ranking_tables_read_row(row, item.table, &item.row);
            (wanted->as_json ? put_json_row : put_csv_row)(&item, &answer->data);
        }
    }
    if (wanted->as_json)
        bytes_printf(&answer->data, "\n]\n");
    answer->reply.exported = bytes_text(&answer->data);
}

void store_export_rankings(struct store *store, const struct ranking_export *wanted,
                           struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "cannot read the rankings", run_export};
    struct export_request *request = request_new(&kind, sizeof *request, callback);
    request->wanted = *wanted;
    store_submit(store, &request->request);
}
