#include "store/migrations.h"

#include <stdio.h>

#include "base/text.h"

enum { APPLICATION_ID = 0x54657272 }; /* "Terr" */

/* Step N takes a database from version N to N + 1. Never edit a released step: add one. */
static const char *const steps[] = {
    "CREATE TABLE identity (server_id BLOB NOT NULL);"

    "CREATE TABLE names ("
    " key TEXT PRIMARY KEY, name TEXT NOT NULL, secret_hash BLOB NOT NULL, time INTEGER NOT NULL"
    ") WITHOUT ROWID;"

    "CREATE TABLE saves ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, key TEXT NOT NULL,"
    " name TEXT NOT NULL, game TEXT NOT NULL, time INTEGER NOT NULL, turn INTEGER NOT NULL,"
    " players TEXT NOT NULL, result TEXT NOT NULL, room BLOB NOT NULL, state BLOB NOT NULL,"
    " UNIQUE (owner, key));"

    "CREATE TABLE matches ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, server INTEGER NOT NULL, private INTEGER NOT NULL,"
    " checkpoint_at INTEGER NOT NULL, room BLOB NOT NULL, checkpoint BLOB NOT NULL);"

    "CREATE TABLE journal ("
    " id INTEGER PRIMARY KEY, server INTEGER NOT NULL, match_id INTEGER NOT NULL,"
    " previous INTEGER NOT NULL, at INTEGER NOT NULL, data BLOB NOT NULL);"

    "CREATE TABLE pieces ("
    " match_id INTEGER NOT NULL, at INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (match_id, at));"

    "CREATE TABLE replays ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, game TEXT NOT NULL,"
    " time INTEGER NOT NULL, turn INTEGER NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL,"
    " size INTEGER NOT NULL, running_size INTEGER NOT NULL, match_id INTEGER NOT NULL,"
    " ending BLOB NOT NULL);"

    "CREATE TABLE standings ("
    " game TEXT NOT NULL, ranking INTEGER NOT NULL, key TEXT NOT NULL, bot INTEGER NOT NULL,"
    " name TEXT NOT NULL, time INTEGER NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL,"
    " streak INTEGER NOT NULL, best_streak INTEGER NOT NULL, record INTEGER NOT NULL,"
    " record_time INTEGER NOT NULL,"
    " rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,"
    " PRIMARY KEY (game, ranking, key, bot)"
    ") WITHOUT ROWID;"

    "CREATE TABLE bans (ban TEXT PRIMARY KEY) WITHOUT ROWID;",

    /* The order of each table of rankings, which ranking_tables.c reads. Triggers keep it, so it is
     * right whoever changes `standings`, even by hand. */
    "CREATE VIEW earned_places (game, key, bot, list, major, minor) AS"
    " SELECT game, key, bot, 0, -rating, 0 FROM standings WHERE ranking = 1 AND played > 0"
    " UNION ALL SELECT game, key, bot, 1, -record, record_time FROM standings"
    "  WHERE ranking = 2 AND record > 0"
    " UNION ALL SELECT game, key, bot, 2, record, record_time FROM standings"
    "  WHERE ranking = 3 AND record > 0"
    " UNION ALL SELECT game, key, bot, 3, -best_streak, -streak FROM standings"
    "  WHERE ranking = 3 AND best_streak > 0;"

    "CREATE TABLE places ("
    " game TEXT NOT NULL, key TEXT NOT NULL, bot INTEGER NOT NULL, list INTEGER NOT NULL,"
    " major NUMERIC NOT NULL, minor INTEGER NOT NULL, PRIMARY KEY (game, key, bot, list)"
    ") WITHOUT ROWID;"
    "CREATE INDEX places_in_order ON places (game, list, major, minor, key, bot);"

    "CREATE TABLE sections ("
    " id INTEGER PRIMARY KEY, game TEXT NOT NULL, list INTEGER NOT NULL, major NUMERIC NOT NULL,"
    " minor INTEGER NOT NULL, key TEXT NOT NULL, bot INTEGER NOT NULL, size INTEGER NOT NULL,"
    " UNIQUE (game, list, major, minor, key, bot));"

    "CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN"
    " DELETE FROM places WHERE (game, key, bot) = (NEW.game, NEW.key, NEW.bot);"
    " INSERT INTO places SELECT * FROM earned_places"
    "  WHERE game = NEW.game AND key = NEW.key AND bot = NEW.bot;"
    "END;"
    "CREATE TRIGGER standing_changed AFTER UPDATE ON standings BEGIN"
    " DELETE FROM places WHERE (game, key, bot) = (OLD.game, OLD.key, OLD.bot);"
    " INSERT INTO places SELECT * FROM earned_places"
    "  WHERE game = NEW.game AND key = NEW.key AND bot = NEW.bot;"
    "END;"
    "CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN"
    " DELETE FROM places WHERE (game, key, bot) = (OLD.game, OLD.key, OLD.bot);"
    "END;"

    /* A list's first section starts at minus infinity, with an empty key, and is never merged. */
    "CREATE TRIGGER place_added AFTER INSERT ON places BEGIN"
    " INSERT INTO sections SELECT NULL, NEW.game, NEW.list, -9e999, 0, '', 0, 0"
    "  WHERE NOT EXISTS (SELECT 1 FROM sections WHERE game = NEW.game AND list = NEW.list);"
    " UPDATE sections SET size = size + 1 WHERE id = ("
    "  SELECT id FROM sections WHERE game = NEW.game AND list = NEW.list"
    "  AND (major, minor, key, bot) <= (NEW.major, NEW.minor, NEW.key, NEW.bot)"
    "  ORDER BY major DESC, minor DESC, key DESC, bot DESC LIMIT 1);"
    "END;"
    "CREATE TRIGGER place_removed AFTER DELETE ON places BEGIN"
    " UPDATE sections SET size = size - 1 WHERE id = ("
    "  SELECT id FROM sections WHERE game = OLD.game AND list = OLD.list"
    "  AND (major, minor, key, bot) <= (OLD.major, OLD.minor, OLD.key, OLD.bot)"
    "  ORDER BY major DESC, minor DESC, key DESC, bot DESC LIMIT 1);"
    "END;"

    "CREATE TRIGGER section_split AFTER UPDATE ON sections WHEN NEW.size >= 1024 BEGIN"
    " INSERT INTO sections SELECT NULL, game, list, major, minor, key, bot, NEW.size - 512"
    "  FROM places WHERE game = NEW.game AND list = NEW.list"
    "  AND (major, minor, key, bot) >= (NEW.major, NEW.minor, NEW.key, NEW.bot)"
    "  ORDER BY major, minor, key, bot LIMIT 1 OFFSET 512;"
    " UPDATE sections SET size = 512 WHERE id = NEW.id;"
    "END;"
    "CREATE TRIGGER section_merged AFTER UPDATE ON sections"
    " WHEN NEW.size < 128 AND NEW.key != '' BEGIN"
    " DELETE FROM sections WHERE id = NEW.id;"
    " UPDATE sections SET size = size + NEW.size WHERE id = ("
    "  SELECT id FROM sections WHERE game = NEW.game AND list = NEW.list"
    "  AND (major, minor, key, bot) <= (NEW.major, NEW.minor, NEW.key, NEW.bot)"
    "  ORDER BY major DESC, minor DESC, key DESC, bot DESC LIMIT 1);"
    "END;"

    "INSERT INTO places SELECT * FROM earned_places;",

    "CREATE TABLE stars ("
    " key TEXT NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL, stars INTEGER NOT NULL,"
    " turns INTEGER NOT NULL, PRIMARY KEY (key, game, level)"
    ") WITHOUT ROWID;",

    /* Who holds how much of the space for replays, and for saves. See replay_space.h. */
    "ALTER TABLE replays ADD address TEXT NOT NULL DEFAULT 'unknown';"
    "ALTER TABLE replays ADD uptime INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE replays ADD compact INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX replays_in_order ON replays (id);"
    "CREATE INDEX replays_by_holder ON replays (game, address);"
    "CREATE INDEX replays_by_uptime ON replays (uptime, time);"
    "CREATE TABLE uptime (seconds INTEGER NOT NULL);"
    "INSERT INTO uptime VALUES (0);"

    "CREATE TABLE replay_holders ("
    " game TEXT NOT NULL, address TEXT NOT NULL, replays INTEGER NOT NULL, bytes INTEGER NOT NULL,"
    " PRIMARY KEY (game, address)"
    ") WITHOUT ROWID;"
    "CREATE INDEX replay_holders_by_size ON replay_holders (game, bytes);"
    "CREATE TABLE replay_games ("
    " game TEXT PRIMARY KEY, holders INTEGER NOT NULL, replays INTEGER NOT NULL,"
    " bytes INTEGER NOT NULL"
    ") WITHOUT ROWID;"
    "INSERT INTO replay_holders SELECT game, 'unknown', count(*), sum(size) FROM replays"
    " GROUP BY game;"
    "INSERT INTO replay_games SELECT game, 1, replays, bytes FROM replay_holders;"

    "CREATE TRIGGER replay_added AFTER INSERT ON replays BEGIN"
    " INSERT INTO replay_holders VALUES (NEW.game, NEW.address, 1, NEW.size)"
    "  ON CONFLICT (game, address) DO UPDATE SET replays = replays + 1, bytes = bytes + NEW.size;"
    " INSERT INTO replay_games VALUES (NEW.game, 1, 1, NEW.size)"
    "  ON CONFLICT (game) DO UPDATE SET replays = replays + 1, bytes = bytes + NEW.size,"
    "  holders = holders + (SELECT own.replays = 1 FROM replay_holders AS own"
    "   WHERE own.game = NEW.game AND address = NEW.address);"
    "END;"
    "CREATE TRIGGER replay_removed AFTER DELETE ON replays BEGIN"
    " DELETE FROM pieces WHERE match_id = OLD.match_id;"
    " UPDATE replay_holders SET replays = replays - 1, bytes = bytes - OLD.size"
    "  WHERE game = OLD.game AND address = OLD.address;"
    " DELETE FROM replay_holders WHERE game = OLD.game AND address = OLD.address AND replays = 0;"
    " UPDATE replay_games SET replays = replays - 1, bytes = bytes - OLD.size,"
    "  holders = holders - (SELECT count(*) = 0 FROM replay_holders AS own"
    "   WHERE own.game = OLD.game AND address = OLD.address)"
    "  WHERE game = OLD.game;"
    " DELETE FROM replay_games WHERE game = OLD.game AND replays = 0;"
    "END;"

    "ALTER TABLE saves ADD address TEXT NOT NULL DEFAULT '';"
    "CREATE INDEX saves_by_address ON saves (address);",

    /* Daily boards. See daily.c. */
    "CREATE TABLE daily_secret (secret BLOB NOT NULL);"
    "INSERT INTO daily_secret VALUES (randomblob(32));"
    "ALTER TABLE replays ADD day INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE daily_attempts ("
    " match_id INTEGER PRIMARY KEY, list TEXT NOT NULL, key TEXT NOT NULL);"
    "CREATE INDEX daily_attempts_by_player ON daily_attempts (list, key);"
    "CREATE TRIGGER attempt_ended AFTER DELETE ON matches BEGIN"
    " DELETE FROM daily_attempts WHERE match_id = OLD.id;"
    "END;",

    /* Who besides its owner may see and load a save. */
    "CREATE TABLE save_partners ("
    " player TEXT NOT NULL, save INTEGER NOT NULL, PRIMARY KEY (player, save)"
    ") WITHOUT ROWID;"
    "CREATE INDEX save_partners_by_save ON save_partners (save);"
    "CREATE TRIGGER save_removed AFTER DELETE ON saves BEGIN"
    " DELETE FROM save_partners WHERE save = OLD.id;"
    "END;",
};

enum { CURRENT_VERSION = COUNT_OF(steps) };

static int64_t version_of(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "PRAGMA user_version", NULL);
    int64_t version = row_integer(row, 0);
    sqlite3_reset(row);
    return version;
}

/* Compares the tables with those of a new database of the same version. */
static void check_tables(struct database *database, int64_t version)
{
    struct database model;
    database_open(&model, ":memory:", SQLITE_OPEN_READWRITE);
    for (int64_t i = 0; i < version; i++)
        database_script(&model, steps[i]);
    for (sqlite3_stmt *row = database_query(&model, "SELECT name FROM sqlite_master", NULL); row;
         row = database_next(&model, row)) {
        char name[NAME_SIZE];
        row_text(row, 0, name, sizeof name);
        if (QUERY(database, "SELECT 1 FROM sqlite_master WHERE name = ?", SQL_TEXT(name)))
            continue;
        struct failure missing;
        failure_set(&missing, "%s is missing", name);
        database_fail(database, SQLITE_CORRUPT, missing.text);
    }
    database_close(&model);
}

bool migrations_check(struct database *database, bool *current, struct failure *why)
{
    int64_t application = row_integer(database_query(database, "PRAGMA application_id", NULL), 0);
    int64_t version = version_of(database);
    bool blank = !database_query(database, "SELECT 1 FROM sqlite_master", NULL) &&
                 application == 0 && version == 0;
    *current = version == CURRENT_VERSION;
    if (!database->error && !blank) {
        if (application != APPLICATION_ID || version < 1)
            return failure_set(why, "is not a Terrarium database");
        if (version > CURRENT_VERSION)
            return failure_set(why, "is from a newer Terrarium (format %lld; this one reads %d)",
                               (long long)version, CURRENT_VERSION);
        check_tables(database, version);
    }
    return !database->error;
}

void migrations_apply(struct database *database)
{
    for (int64_t version = version_of(database); version < CURRENT_VERSION; version++) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 APPLICATION_ID, (int)version + 1);
        database_script(database, steps[version]);
        database_script(database, stamp);
    }
}
