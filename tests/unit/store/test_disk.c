/* A disk that is full, read-only or locked. */
#include <linux/capability.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "rig.h"

static void limit_files(bool full)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = full ? 0 : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

/* Makes permissions count even for root, in this thread and those that it starts. */
static void obey_permissions(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    assert_int_equal(syscall(SYS_capset, &header, sets), 0);
}

static void permit_writing(bool allowed)
{
    obey_permissions();
    const char *names[] = {DATABASE_FILE, DATABASE_FILE "-wal", DATABASE_FILE "-shm", "servers",
                           "."};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        chmod(data_path(names[i]), allowed ? S_IRWXU : S_IRUSR | S_IXUSR);
}

static bool win_hunt(struct store_match *match)
{
    struct match_outcome outcome = {
        {.game = "hunt", .turn = 9}, true, RANKING_FEWEST_TURNS, {{"ana", .won = true}}};
    store_match_finish(match, (struct slice){0}, &outcome, ASK);
    return await_replies();
}

static void keep_something(void)
{
    check_name("ana", "hers", true);
    save("ana", "old", "state", false);
}

static void assert_reads_work_and_writes_do_not(void)
{
    assert_false(save("ana", "new", "state", false));
    assert_contains(reply.problem, "the game was not saved: ");
    await_health(false);
    assert_int_equal(check_name("ana", "hers", true), NAME_YOURS);
    assert_int_equal(check_name("ana", "his", true), NAME_TAKEN);
    assert_int_equal(check_name("ben", "his", true), NAME_FREE);
    assert_int_equal(saves_of("ana", 0)->page.total, 1);
}

TEST(when_space_returns_logs_and_results_catch_up)
{
    keep_something();
    struct store_match *live = store_match_begin(store), *ended = store_match_begin(store);
    log_pattern(live, 1, 0, 100);
    log_pattern(ended, 2, 0, 100);
    flush();
    limit_files(true);
    log_pattern(live, 1, 100, 100);
    log_pattern(ended, 2, 100, 100);
    assert_false(win_hunt(ended));
    assert_reads_work_and_writes_do_not();
    log_pattern(live, 1, 200, 100);

    limit_files(false);
    await_health(true);
    assert_true(save("ana", "new", "state", false));
    assert_int_equal(table("hunt", TABLE_STREAKS, 0)->items[0].played, 1);
    assert_replay(1, 2, 200);
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_pattern(bytes_slice(&orphans[0].log), 1, 300);
}

TEST(a_log_that_outgrows_the_backlog_is_dropped_whole_but_its_result_counts)
{
    enum { SIZE = 1 << 20 };
    struct store_match *small = store_match_begin(store), *large = store_match_begin(store);
    struct store_match *ended = store_match_begin(store);
    log_pattern(large, 1, 0, SIZE);
    log_pattern(ended, 3, 0, 10);
    flush();
    limit_files(true);
    log_pattern(small, 2, 0, 10);
    for (size_t i = 1; i < 20; i++)
        log_pattern(large, 1, i * SIZE, SIZE);
    log_pattern(ended, 3, 10, SIZE);
    assert_false(win_hunt(ended));
    limit_files(false);
    log_pattern(large, 1, 20 * SIZE, 10);

    reopen();
    assert_int_equal(adopt(store), 1);
    assert_pattern(bytes_slice(&orphans[0].log), 2, 10);
    assert_int_equal(replays(0)->page.total, 0);
    assert_int_equal(table("hunt", TABLE_STREAKS, 0)->items[0].played, 1);
}

TEST(closing_on_a_full_disk_leaves_what_was_written_before)
{
    struct store_match *match = store_match_begin(store);
    log_pattern(match, 1, 0, 100);
    flush();
    limit_files(true);
    log_pattern(match, 1, 100, 100);
    assert_false(win_hunt(store_match_begin(store)));
    close_store();
    limit_files(false);
    reopen();
    assert_int_equal(adopt(store), 1);
    assert_pattern(bytes_slice(&orphans[0].log), 1, 100);
}

TEST(a_disk_that_is_full_from_the_start_can_be_read)
{
    keep_something();
    close_store();
    limit_files(true);
    reopen();
    assert_reads_work_and_writes_do_not();
    close_store();
    limit_files(false);
}

TEST(a_read_only_directory_is_read_and_then_written_once_it_can_be)
{
    keep_something();
    close_store();
    permit_writing(false);
    reopen();
    await_health(false);
    assert_contains(trouble, "Permission denied");
    assert_reads_work_and_writes_do_not();
    assert_false(win_hunt(store_match_begin(store)));
    permit_writing(true);
    await_health(true);
    assert_int_equal(table("hunt", TABLE_STREAKS, 0)->page.total, 1);
}

TEST(what_a_crash_left_in_the_wal_is_read_from_a_read_only_directory)
{
    crash_after(keep_something);
    permit_writing(false);
    reopen();
    assert_reads_work_and_writes_do_not();
    permit_writing(true);
}

TEST(with_no_database_and_no_way_to_make_one_the_store_is_empty_until_there_is)
{
    close_store();
    unlink(data_path(DATABASE_FILE));
    permit_writing(false);
    reopen();
    await_health(false);
    assert_int_equal(adopt(store), 0);
    assert_int_equal(check_name("ana", "hers", true), NAME_FREE);
    assert_int_equal(replays(0)->page.total, 0);
    uint8_t id[SERVER_ID_SIZE];
    memcpy(id, store_server_id(store).data, sizeof id);
    permit_writing(true);
    reopen(); /* Closing tries once more. */
    assert_memory_equal(store_server_id(store).data, id, sizeof id);
}

TEST(an_older_database_is_read_until_it_can_be_upgraded)
{
    close_store();
    copy_released(DATABASE_FILE);
    permit_writing(false);
    reopen();
    await_health(false);
    assert_int_equal(check_name("ana", "not hers", true), NAME_TAKEN);
    assert_int_equal(saves_of("ana", 0)->page.total, 3);
    assert_int_equal(table("snake", TABLE_RATINGS, 0)->page.total, 2);
    uint8_t id[SERVER_ID_SIZE];
    memcpy(id, store_server_id(store).data, sizeof id);

    permit_writing(true);
    await_health(true);
    assert_true(save("ana", "new", "state", false));
    reopen();
    assert_int_equal(saves_of("ana", 0)->page.total, 4);
    assert_memory_equal(store_server_id(store).data, id, sizeof id);
}

TEST(a_write_waits_for_another_programs_lock_and_shows_as_lag)
{
    flush();
    sqlite3 *other;
    sqlite3_open(data_path(DATABASE_FILE), &other);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    store_check_name(store, "ana", slice_of_text("hers"), true, ASK);
    while (store_lag_ms(store) < 50)
        uv_sleep(5);
    sqlite3_close(other);
    assert_true(await_replies());
    assert_int_equal(reply.name, NAME_CLAIMED_NOW);
    while (store_lag_ms(store) > 0)
        uv_sleep(1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(when_space_returns_logs_and_results_catch_up),
        STORE_TEST(a_log_that_outgrows_the_backlog_is_dropped_whole_but_its_result_counts),
        STORE_TEST(closing_on_a_full_disk_leaves_what_was_written_before),
        STORE_TEST(a_disk_that_is_full_from_the_start_can_be_read),
        STORE_TEST(a_read_only_directory_is_read_and_then_written_once_it_can_be),
        STORE_TEST(what_a_crash_left_in_the_wal_is_read_from_a_read_only_directory),
        STORE_TEST(with_no_database_and_no_way_to_make_one_the_store_is_empty_until_there_is),
        STORE_TEST(an_older_database_is_read_until_it_can_be_upgraded),
        STORE_TEST(a_write_waits_for_another_programs_lock_and_shows_as_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
