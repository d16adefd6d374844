/* The host's bans, which the store keeps as text and does not interpret. */
#include <stdlib.h>

#include "base/log.h"
#include "store/request.h"

struct ban_request {
    struct request request;
    bool banned;
    char ban[];
};

static void run_set(struct store *store, struct request *request, struct answer *answer)
{
    (void)answer;
    const struct ban_request *set = (const struct ban_request *)request;
    QUERY(&store->database,
          set->banned ? "INSERT OR IGNORE INTO bans VALUES (?)" : "DELETE FROM bans WHERE ban = ?",
          SQL_TEXT(set->ban));
}

void store_set_ban(struct store *store, const char *ban, bool banned,
                   struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_WRITE, "that will not outlast a restart",
                                             run_set};
    size_t size = strlen(ban) + 1;
    struct ban_request *set = request_new(&kind, sizeof *set + size, callback);
    set->banned = banned;
    memcpy(set->ban, ban, size);
    store_submit(store, &set->request);
}

void store_list_bans(struct store *store, void (*each)(void *context, const char *ban),
                     void *context)
{
    struct database *database = &store->database;
    uv_mutex_lock(&store->database_lock);
    database_begin(database, false);
    for (sqlite3_stmt *row = database_query(database, "SELECT ban FROM bans", NULL); row;
         row = database_next(database, row)) {
        char *ban = slice_copy_text(row_blob(row, 0));
        each(context, ban);
        free(ban);
    }
    if (!database_end(database))
        log_line(LOG_ERROR, "cannot read the bans: %s", database->cause.text);
    uv_mutex_unlock(&store->database_lock);
}
