#include "store/replay_space.h"

#include <time.h>

#include "io/nanoseconds.h"

enum { UPTIME_STEP_SECONDS = 60 };

/* The replays of one game from one address. */
struct holder {
    char game[WORD_SIZE];
    char address[IP_TEXT_SIZE];
};

static int64_t free_bytes(struct store *store)
{
    const char *total = "SELECT sum(bytes) FROM replay_games";
    return store->config.replay_bytes -
           row_integer(database_query(&store->database, total, NULL), 0);
}

static int64_t share_of_game(struct store *store, const char *game)
{
    const char *others = "SELECT count(*) FROM replay_games WHERE game != ?";
    return store->config.replay_bytes /
           (1 + row_integer(QUERY(&store->database, others, SQL_TEXT(game)), 0));
}

bool replay_space_admits(struct store *store, const char *game, int64_t size)
{
    return size <= free_bytes(store) || size <= share_of_game(store, game);
}

/* A single replay never counts as too much, or a small share could hold nothing at all. */
static bool is_over_share(struct store *store, const struct holder *holder)
{
    sqlite3_stmt *row = QUERY(&store->database,
                              "SELECT own.bytes * holders FROM replay_holders AS own"
                              " JOIN replay_games USING (game)"
                              " WHERE game = ? AND address = ? AND own.replays > 1",
                              SQL_TEXT(holder->game), SQL_TEXT(holder->address));
    return row_integer(row, 0) > share_of_game(store, holder->game);
}

static struct holder largest_holder(struct database *database)
{
    struct holder holder;
    sqlite3_stmt *row = database_query(database,
                                       "SELECT game, address FROM replay_holders WHERE game ="
                                       " (SELECT game FROM replay_games ORDER BY bytes DESC)"
                                       " ORDER BY bytes DESC LIMIT 1",
                                       NULL);
    row_text(row, 0, holder.game, sizeof holder.game);
    row_text(row, 1, holder.address, sizeof holder.address);
    return holder;
}

static bool delete_oldest(struct database *database, const struct holder *holder)
{
    QUERY(database,
          "DELETE FROM replays WHERE id ="
          " (SELECT min(id) FROM replays WHERE game = ? AND address = ?)",
          SQL_TEXT(holder->game), SQL_TEXT(holder->address));
    return !database->error && sqlite3_changes(database->connection) > 0;
}

/* `newcomer` may be NULL. */
static void shrink_to_limit(struct store *store, const struct holder *newcomer)
{
    while (free_bytes(store) < 0) {
        struct holder payer = newcomer && is_over_share(store, newcomer)
                                  ? *newcomer
                                  : largest_holder(&store->database);
        if (!delete_oldest(&store->database, &payer))
            return;
    }
}

void replay_space_make_room(struct store *store, const char *game, const char *address)
{
    struct holder newcomer;
    text_copy(newcomer.game, sizeof newcomer.game, game);
    text_copy(newcomer.address, sizeof newcomer.address, address);
    shrink_to_limit(store, &newcomer);
}

/* Time that a rollback or a crash leaves uncounted only keeps replays a little longer. */
static void count_uptime(struct store *store)
{
    uint64_t now = uv_hrtime();
    if (!store->uptime_counted_at)
        store->uptime_counted_at = now;
    uint64_t seconds = (now - store->uptime_counted_at) / SECOND_NS;
    if (seconds < UPTIME_STEP_SECONDS)
        return;
    store->uptime_counted_at += seconds * SECOND_NS;
    QUERY(&store->database, "UPDATE uptime SET seconds = seconds + ?", SQL_INTEGER(seconds));
}

void replay_space_prune(struct store *store)
{
    int64_t age = (int64_t)store->config.replay_days * DAY_SECONDS;
    count_uptime(store);
    if (age > 0)
        QUERY(&store->database,
              "DELETE FROM replays WHERE uptime <= (SELECT seconds FROM uptime) - ? AND time < ?",
              SQL_INTEGER(age), SQL_INTEGER(time(NULL) - age));
    shrink_to_limit(store, NULL);
}
