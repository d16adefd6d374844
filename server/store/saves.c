/* Saved games, each of which only its owner and its other players can see. */
#include "store/ranked_originals.h"
#include "store/summary.h"

/* Once the database is half full, a name may hold 1/128 of its limit, and an address 1/16. */
enum { SHARES_FOR_NAMES = 128, SHARES_FOR_ADDRESSES = 16 };

struct save_write {
    struct request request;
    char owner[NAME_KEY_SIZE];
    char address[IP_TEXT_SIZE];
    struct save save; /* It points into this request. */
    uint8_t bytes[];
};

struct save_share {
    struct request request;
    int64_t id;
    struct save_players players;
};

struct save_query {
    struct request request;
    char player[NAME_KEY_SIZE];
    int64_t number; /* A save's id, or a page. */
};

static int count_saves(struct database *database, const char *owner)
{
    return (int)row_integer(
        QUERY(database, "SELECT count(*) FROM saves WHERE owner = ?", SQL_TEXT(owner)), 0);
}

static int64_t bytes_in_use(struct database *database)
{
    const char *used = "SELECT (page_count - freelist_count) * page_size"
                       " FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    return row_integer(database_query(database, used, NULL), 0);
}

#define SIZE_OF_SAVES "SELECT sum(length(room) + length(state)) FROM saves"

/* Why there is no room for a save that adds `growth` bytes, or NULL. The first half of the database
 * is for anyone. The second is kept for those who hold little, so a few cannot fill it for all. */
static const char *lack_of_room(struct store *store, const struct save *save, int64_t growth)
{
    struct database *database = &store->database;
    int64_t limit = store->config.database_bytes;
    if (growth <= 0 || limit == 0)
        return NULL;
    int64_t used = bytes_in_use(database) + growth;
    if (used <= limit / 2)
        return NULL;
    if (used > limit)
        return "the server has no room for more saves; its host can raise database_megabytes";
    sqlite3_stmt *row = QUERY(database, SIZE_OF_SAVES " WHERE owner = ?", SQL_TEXT(save->owner));
    if (row_integer(row, 0) + growth > limit / SHARES_FOR_NAMES)
        return "the server has no room for more saves past your share: delete one, or ask its host "
               "to raise database_megabytes";
    if (!save->address[0])
        return NULL;
    row = QUERY(database, SIZE_OF_SAVES " WHERE address = ?", SQL_TEXT(save->address));
    if (row_integer(row, 0) + growth > limit / SHARES_FOR_ADDRESSES)
        return "the server has no room for more saves past your address's share: delete one, or "
               "ask its host to raise database_megabytes";
    return NULL;
}

/* A player's list keeps as many partners' saves as it can of their own, and drops the oldest. */
static void list_for_partners(struct store *store, int64_t id, const struct save_players *players)
{
    for (int i = 0; i < players->count; i++) {
        char key[NAME_KEY_SIZE];
        name_key(players->names[i], key);
        QUERY(&store->database,
              "INSERT OR IGNORE INTO save_partners SELECT ?1, id FROM saves"
              " WHERE id = ?2 AND owner != ?1",
              SQL_TEXT(key), SQL_INTEGER(id));
        QUERY(&store->database,
              "DELETE FROM save_partners WHERE player = ?1 AND save <= ("
              " SELECT save FROM save_partners WHERE player = ?1 ORDER BY save DESC"
              " LIMIT 1 OFFSET ?2)",
              SQL_TEXT(key), SQL_INTEGER(store->config.saves_per_player));
    }
}

static void run_share(struct store *store, struct request *request, struct answer *answer)
{
    (void)answer;
    const struct save_share *wanted = (const struct save_share *)request;
    list_for_partners(store, wanted->id, &wanted->players);
}

void store_share_save(struct store *store, int64_t id, const struct save_players *players)
{
    static const struct request_kind kind = {ACCESS_WRITE, "the save was not shared", run_share};
    struct save_share *wanted = request_new(&kind, sizeof *wanted, (struct store_callback){0});
    wanted->id = id;
    wanted->players = *players;
    store_submit(store, &wanted->request);
}

static void run_save(struct store *store, struct request *request, struct answer *answer)
{
    struct database *database = &store->database;
    const struct save *save = &((const struct save_write *)request)->save;
    char key[NAME_KEY_SIZE];
    name_key(save->summary.name, key);
    sqlite3_stmt *old = QUERY(
        database, "SELECT length(room) + length(state) FROM saves WHERE owner = ? AND key = ?",
        SQL_TEXT(save->owner), SQL_TEXT(key));
    int64_t old_size = row_integer(old, 0);
    if (old && !save->overwrite) {
        answer_refuse(answer, CAUSE_EXISTS, "you already have a save called %s",
                      save->summary.name);
        return;
    }
    int limit = store->config.saves_per_player;
    if (!old && count_saves(database, save->owner) >= limit) {
        answer_refuse(answer, CAUSE_LIMIT,
                      "you have reached the limit of %d saves: delete one, or save over one",
                      limit);
        return;
    }
    const char *lack =
        lack_of_room(store, save, (int64_t)(save->room.size + save->state.size) - old_size);
    if (lack) {
        answer_refuse(answer, CAUSE_LIMIT, "%s", lack);
        return;
    }
    /* REPLACE would not run the trigger that takes the old save off its partners' lists. */
    QUERY(database, "DELETE FROM saves WHERE owner = ? AND key = ?", SQL_TEXT(save->owner),
          SQL_TEXT(key));
    QUERY(database,
          "INSERT INTO saves (owner, key, " SUMMARY_COLUMNS ", room, state, address)"
          " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          SQL_TEXT(save->owner), SQL_TEXT(key), SUMMARY_PARAMETERS(&save->summary),
          SQL_BLOB(save->room), SQL_BLOB(save->state), SQL_TEXT(save->address));
    list_for_partners(store, sqlite3_last_insert_rowid(database->connection), &save->players);
}

void store_save(struct store *store, const struct save *save, struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_WRITE, "the game was not saved", run_save};
    struct save_write *write =
        request_new(&kind, sizeof *write + save->room.size + save->state.size, callback);
    name_key(save->owner, write->owner);
    text_copy(write->address, sizeof write->address, save->address ? save->address : "");
    uint8_t *spare = write->bytes;
    write->save = (struct save){write->owner, save->summary, .overwrite = save->overwrite,
                                .address = write->address, .players = save->players};
    write->save.room = request_pack(&spare, save->room);
    write->save.state = request_pack(&spare, save->state);
    store_submit(store, &write->request);
}

static void submit_query(struct store *store, const struct request_kind *kind, const char *player,
                         int64_t number, struct store_callback callback)
{
    struct save_query *query = request_new(kind, sizeof *query, callback);
    name_key(player, query->player);
    query->number = number;
    store_submit(store, &query->request);
}

/* The saves in the list of the player whom the first parameter names. */
#define LISTED_SAVES                                                                               \
    " FROM saves WHERE (owner = ?1 OR id IN (SELECT save FROM save_partners WHERE player = ?1))"

static void refuse_missing(struct answer *answer)
{
    answer_refuse(answer, CAUSE_OTHER, "you have no such save");
}

static void run_load(struct store *store, struct request *request, struct answer *answer)
{
    const struct save_query *query = (const struct save_query *)request;
    sqlite3_stmt *row = QUERY(&store->database, "SELECT room, state" LISTED_SAVES " AND id = ?2",
                              SQL_TEXT(query->player), SQL_INTEGER(query->number));
    if (!row) {
        refuse_missing(answer);
        return;
    }
    struct slice room = row_blob(row, 0), state = row_blob(row, 1);
    bytes_append(&answer->data, room.data, room.size);
    bytes_append(&answer->data, state.data, state.size);
    answer->reply.room = (struct slice){answer->data.data, room.size};
    answer->reply.state = slice_after(bytes_slice(&answer->data), room.size);
    if (original_is_being_played(store, answer->reply.room))
        answer_refuse(answer, CAUSE_OTHER,
                      "cannot load that save: that match is still being played for the rankings, "
                      "on another server");
}

void store_load(struct store *store, const char *player, int64_t id, struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "cannot read the save", run_load};
    submit_query(store, &kind, player, id, callback);
}

static void run_delete(struct store *store, struct request *request, struct answer *answer)
{
    const struct save_query *query = (const struct save_query *)request;
    QUERY(&store->database, "DELETE FROM saves WHERE id = ? AND owner = ?",
          SQL_INTEGER(query->number), SQL_TEXT(query->player));
    if (sqlite3_changes(store->database.connection) > 0)
        return;
    QUERY(&store->database, "DELETE FROM save_partners WHERE save = ? AND player = ?",
          SQL_INTEGER(query->number), SQL_TEXT(query->player));
    if (sqlite3_changes(store->database.connection) == 0)
        refuse_missing(answer);
}

void store_delete_save(struct store *store, const char *player, int64_t id,
                       struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_WRITE, "the save was not deleted", run_delete};
    submit_query(store, &kind, player, id, callback);
}

static void run_list(struct store *store, struct request *request, struct answer *answer)
{
    struct database *database = &store->database;
    const struct save_query *query = (const struct save_query *)request;
    struct record_list *list = &answer_message(answer, MESSAGE_SAVES)->records;
    list->page.number = (int)query->number;
    list->page.total = (int)row_integer(
        QUERY(database, "SELECT count(*)" LISTED_SAVES, SQL_TEXT(query->player)), 0);
    summary_read_page(
        database,
        QUERY(database,
              "SELECT id, " SUMMARY_COLUMNS ","
              " (SELECT names.name FROM names WHERE names.key = owner AND owner != ?1)" LISTED_SAVES
              " ORDER BY id DESC LIMIT ?2 OFFSET ?3",
              SQL_TEXT(query->player), SQL_INTEGER(PAGE_SIZE_MAX),
              SQL_INTEGER(query->number * PAGE_SIZE_MAX)),
        list);
}

void store_list_saves(struct store *store, const char *player, int page,
                      struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "cannot list your saves", run_list};
    submit_query(store, &kind, player, page, callback);
}
