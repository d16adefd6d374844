/* One database under several processes, and on file systems other than a local disk's. This
 * program's own statfs, flock and link take the place of the C library's. */
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "rig.h"
#include "store/request.h"

static _Atomic bool on_nfs, without_locks;

int statfs(const char *file, struct statfs *buf)
{
    (void)file;
    *buf = (struct statfs){.f_type = on_nfs ? NFS_SUPER_MAGIC : MSDOS_SUPER_MAGIC};
    return 0;
}

int flock(int fd, int operation)
{
    errno = ENOLCK;
    return without_locks ? -1 : (int)syscall(SYS_flock, fd, operation);
}

int link(const char *from, const char *to)
{
    (void)from, (void)to;
    errno = EPERM;
    return -1;
}

static int set_up(void **fixture)
{
    on_nfs = without_locks = false;
    return rig_set_up(fixture);
}

static int64_t pragma(const char *statement)
{
    uv_mutex_lock(&store->database_lock);
    database_begin(&store->database, false);
    int64_t value = row_integer(database_query(&store->database, statement, NULL), 0);
    assert_true(database_end(&store->database));
    uv_mutex_unlock(&store->database_lock);
    return value;
}

TEST(commits_are_synced_all_the_way_to_the_disk)
{
    assert_true(pragma("PRAGMA synchronous") >= 2);
    assert_true(pragma("PRAGMA fullfsync"));
}

/* Every write to a database or its WAL passes through here, for a commit or a checkpoint. */
static sqlite3_syscall_ptr real_write;
static int lock_probe;
static _Atomic int writes_in_turn, writes_out_of_turn;

static ssize_t watched_write(int file, const void *data, size_t size, off_t at)
{
    if (size > 1 && flock(lock_probe, LOCK_EX | LOCK_NB) == 0) { /* One byte only grows the -shm. */
        writes_out_of_turn++;
        flock(lock_probe, LOCK_UN);
    } else {
        writes_in_turn++;
    }
    return ((ssize_t(*)(int, const void *, size_t, off_t))real_write)(file, data, size, at);
}

TEST(every_commit_and_checkpoint_holds_the_write_lock)
{
    flush();
    lock_probe = open(data_path("write.lock"), O_RDWR);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    const char *call = system->xGetSystemCall(system, "pwrite") ? "pwrite" : "pwrite64";
    real_write = system->xGetSystemCall(system, call);
    system->xSetSystemCall(system, call, (sqlite3_syscall_ptr)watched_write);

    int64_t size = size_of(DATABASE_FILE);
    assert_true(finish_with_replay(store_match_begin(store), pattern(1, 0, 10 << 20)));
    flush();
    assert_true(size_of(DATABASE_FILE) > size); /* SQLite checkpointed by itself. */
    assert_true(save("ana", "game", "state", false));
    uv_mutex_lock(&store->database_lock);
    int before = writes_in_turn;
    database_checkpoint(&store->database);
    system->xSetSystemCall(system, call, NULL);
    uv_mutex_unlock(&store->database_lock);
    close(lock_probe);
    assert_true(writes_in_turn > before);
    assert_int_equal(writes_out_of_turn, 0);
}

TEST(a_writer_waits_for_its_turn_but_not_for_ever)
{
    flush();
    struct database other;
    database_open(&other, data_path(DATABASE_FILE), SQLITE_OPEN_READWRITE);
    assert_true(database_take_turns(&other, data_path("write.lock")));
    database_set_busy_timeout(&other, 1);
    int held = open(data_path("write.lock"), O_RDWR);
    assert_int_equal(flock(held, LOCK_EX), 0);
    assert_false(database_begin(&other, true));
    assert_false(database_end(&other));
    assert_true(database_is_unavailable(&other));
    database_close(&other);

    assert_int_equal(check_name("ana", "", false), NAME_FREE);
    store_check_name(store, "ana", slice_of_text("hers"), true, ASK);
    while (store_lag_ms(store) < 50)
        uv_sleep(5);
    assert_int_equal(sql("SELECT count(*) FROM names"), 0);
    close(held);
    assert_true(await_replies());
    assert_int_equal(reply.name, NAME_CLAIMED_NOW);
}

static void claim_ana(void)
{
    assert_int_equal(check_name("ana", "hers", true), NAME_CLAIMED_NOW);
}

TEST(on_nfs_the_database_leaves_wal_mode_and_on_a_local_disk_it_returns)
{
    crash_after(claim_ana);
    assert_true(size_of(DATABASE_FILE "-wal") > 0);
    on_nfs = true;
    reopen();
    struct store *other = open_another();
    store_check_name(other, "ben", slice_of_text("his"), true, ASK);
    assert_true(await_replies());
    assert_int_equal(check_name("ana", "hers", false), NAME_YOURS);
    assert_int_equal(check_name("ben", "his", false), NAME_YOURS);
    assert_true(size_of(DATABASE_FILE "-wal") < 0 && size_of(DATABASE_FILE "-shm") < 0);
    close_one(other);

    on_nfs = false;
    reopen();
    assert_true(save("ana", "game", "state", false));
    assert_true(size_of(DATABASE_FILE "-wal") > 0);
}

/* The small cache makes SQLite write to the file before the transaction ends. */
static void die_in_a_write(void)
{
    claim_ana();
    flush();
    uv_mutex_lock(&store->database_lock);
    database_begin(&store->database, true);
    database_script(&store->database, "PRAGMA cache_size = 1; DELETE FROM names;"
                                      "INSERT INTO pieces VALUES (1, 0, zeroblob(1000000))");
    raise(SIGKILL);
}

TEST(on_nfs_a_write_that_a_crash_cut_short_is_undone)
{
    on_nfs = true;
    crash_after(die_in_a_write);
    assert_true(size_of(DATABASE_FILE "-journal") > 0 && size_of(DATABASE_FILE) > 500000);
    reopen();
    assert_int_equal(check_name("ana", "hers", false), NAME_YOURS);
}

TEST(on_nfs_nothing_is_written_while_another_program_keeps_the_wal_open)
{
    claim_ana();
    close_store();
    struct database older;
    database_open(&older, data_path(DATABASE_FILE), SQLITE_OPEN_READWRITE);
    assert_true(database_script(&older, "SELECT * FROM names"));
    on_nfs = true;
    reopen();
    await_health(false);
    assert_contains(trouble, "network file system");
    database_close(&older);
    await_health(true);
    assert_true(save("ana", "game", "state", false));
    assert_true(size_of(DATABASE_FILE "-wal") < 0);
}

TEST(where_files_cannot_be_locked_the_store_says_so_and_only_reads)
{
    claim_ana();
    close_store();
    on_nfs = without_locks = true;
    reopen();
    await_health(false);
    assert_contains(trouble, "cannot be locked");
    assert_int_equal(check_name("ana", "hers", false), NAME_YOURS);
    assert_false(save("ana", "game", "state", false));
}

TEST(a_backup_needs_no_hard_link)
{
    claim_ana();
    char path[PATH_SIZE];
    strcpy(path, data_path("backup"));
    store_backup(store, path, ASK);
    assert_true(await_replies());
    close_store();
    assert_int_equal(rename(path, data_path(DATABASE_FILE)), 0);
    reopen();
    assert_int_equal(check_name("ana", "hers", false), NAME_YOURS);
}

#define SHARING_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHARING_TEST(commits_are_synced_all_the_way_to_the_disk),
        SHARING_TEST(every_commit_and_checkpoint_holds_the_write_lock),
        SHARING_TEST(a_writer_waits_for_its_turn_but_not_for_ever),
        SHARING_TEST(on_nfs_the_database_leaves_wal_mode_and_on_a_local_disk_it_returns),
        SHARING_TEST(on_nfs_a_write_that_a_crash_cut_short_is_undone),
        SHARING_TEST(on_nfs_nothing_is_written_while_another_program_keeps_the_wal_open),
        SHARING_TEST(where_files_cannot_be_locked_the_store_says_so_and_only_reads),
        SHARING_TEST(a_backup_needs_no_hard_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
