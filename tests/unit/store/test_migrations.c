/* The database of the first release, under every step that has been added since. */
#include <stdio.h>

#include "rig.h"
#include "store/database.h"

/* Opens the database, with the one called "other" attached. */
static void open_both(struct database *database)
{
    assert_true(database_open(database, data_path(DATABASE_FILE), SQLITE_OPEN_READWRITE));
    QUERY(database, "ATTACH ? AS other", SQL_TEXT(data_path("other")));
}

static int64_t count_of(struct database *database, const char *query)
{
    sqlite3_stmt *row;
    if (sqlite3_prepare_v2(database->connection, query, -1, &row, NULL) != SQLITE_OK)
        fail_msg("%s: %s", query, sqlite3_errmsg(database->connection));
    assert_int_equal(sqlite3_step(row), SQLITE_ROW);
    int64_t count = row_integer(row, 0);
    sqlite3_finalize(row);
    return count;
}

TEST(every_row_and_column_of_the_release_comes_through)
{
    close_store();
    copy_released(DATABASE_FILE);
    copy_released("other");
    reopen();
    close_store();

    struct database database;
    open_both(&database);
    int64_t rows = 0;
    const char *tables = "SELECT name, (SELECT group_concat(name) FROM pragma_table_info(t.name, "
                         "'other')) FROM other.sqlite_master t WHERE type = 'table'"
                         " AND name NOT LIKE 'sqlite%'";
    for (sqlite3_stmt *row = database_query(&database, tables, NULL); row;
         row = database_next(&database, row)) {
        char name[NAME_SIZE], columns[512], query[2048];
        row_text(row, 0, name, sizeof name);
        row_text(row, 1, columns, sizeof columns);
        snprintf(query, sizeof query,
                 "SELECT count(*) FROM (SELECT %s FROM other.%s EXCEPT SELECT %s FROM main.%s)",
                 columns, name, columns, name);
        if (count_of(&database, query) != 0)
            fail_msg("rows of %s were lost or changed", name);
        snprintf(query, sizeof query, "SELECT count(*) FROM other.%s", name);
        rows += count_of(&database, query);
    }
    assert_true(rows > 20 && !database.error);
    database_close(&database);
}

TEST(a_migrated_database_has_the_schema_of_a_new_one)
{
    close_store();
    int64_t version = sql("PRAGMA user_version"), size = sql("SELECT count(*) FROM sqlite_master");
    char fresh[PATH_SIZE];
    strcpy(fresh, data_path(DATABASE_FILE));
    assert_int_equal(rename(fresh, data_path("other")), 0);
    copy_released(DATABASE_FILE);
    reopen();

    assert_int_equal(sql("PRAGMA user_version"), version);
    assert_true(sql("SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
    struct database database;
    open_both(&database);
    assert_int_equal(count_of(&database, "SELECT count(*) FROM (SELECT name, sql FROM sqlite_master"
                                         " INTERSECT SELECT name, sql FROM other.sqlite_master)"),
                     size);
    database_close(&database);
}

static void assert_released_rankings(void)
{
    const struct ranking_list *list = table("snake", TABLE_RATINGS, 0);
    assert_int_equal(list->page.total, 2);
    assert_string_equal(list->items[0].name, "ana");
    assert_int_equal(list->items[1].value, 1338);
    assert_int_equal(table("hunt", TABLE_FEWEST_TURNS, 0)->page.count, 2);
    assert_int_equal(table("hunt", TABLE_STREAKS, 0)->page.count, 2);
}

TEST(the_rankings_of_the_release_are_listed)
{
    close_store();
    copy_released(DATABASE_FILE);
    reopen();
    assert_released_rankings();
}

TEST(the_replays_of_the_release_are_listed_and_count_towards_the_limit)
{
    close_store();
    copy_released(DATABASE_FILE);
    config.replay_days = 1;
    reopen();
    assert_int_equal(replays(0)->page.total, 7);
    assert_int_equal(replays(0)->page.count, 7);
    config.replay_bytes = sql("SELECT sum(size) FROM replays");
    reopen();
    assert_int_equal(replays(0)->page.total, 7);
    config.replay_bytes--;
    reopen();
    assert_int_equal(replays(0)->page.total, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(every_row_and_column_of_the_release_comes_through),
        STORE_TEST(a_migrated_database_has_the_schema_of_a_new_one),
        STORE_TEST(the_rankings_of_the_release_are_listed),
        STORE_TEST(the_replays_of_the_release_are_listed_and_count_towards_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
