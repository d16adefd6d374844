#include "rig.h"

#include <ftw.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/log.h"

enum { TEST_SECONDS_MAX = 120 };

struct store *store;
struct store_config config;
char trouble[FAILURE_SIZE];
struct kept_reply reply;
struct kept_orphan orphans[ORPHANS_MAX];

static uv_loop_t loop;
static char root[PATH_SIZE], directory[PATH_SIZE];
static int replies_owed;

static void on_health(void *context, const char *problem)
{
    (void)context;
    text_copy(trouble, sizeof trouble, problem ? problem : "");
}

int rig_set_up(void **fixture)
{
    (void)fixture;
    alarm(TEST_SECONDS_MAX);
    log_set_level(LOG_ERROR);
    strcpy(root, "/tmp/terrarium-store-XXXXXX");
    assert_non_null(mkdtemp(root));
    /* Awkward characters, since the store sometimes names its file by a URI. */
    assert_true(file_join(directory, root, "my data?#%41", NULL));
    config = (struct store_config){.directory = directory,
                                   .replay_bytes = 1 << 30,
                                   .saves_per_player = 20,
                                   .on_health = on_health};
    trouble[0] = '\0';
    assert_int_equal(uv_loop_init(&loop), 0);
    store = open_another();
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

int rig_tear_down(void **fixture)
{
    (void)fixture;
    close_store();
    return uv_loop_close(&loop) | nftw(root, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

struct store *open_another(void)
{
    struct failure why;
    struct store *opened = store_open(&loop, &config, &why);
    if (!opened)
        fail_msg("%s", why.text);
    return opened;
}

void close_one(struct store *one)
{
    store_close(one);
    uv_run(&loop, UV_RUN_NOWAIT);
}

void close_store(void)
{
    if (store)
        close_one(store);
    store = NULL;
    trouble[0] = '\0';
}

void reopen(void)
{
    close_store();
    store = open_another();
}

const char *refusal(void)
{
    static struct failure why;
    store = store_open(&loop, &config, &why);
    assert_null(store);
    return why.text;
}

static void keep(struct bytes *kept, struct slice bytes)
{
    kept->size = 0;
    bytes_append(kept, bytes.data, bytes.size);
}

static void on_reply(void *context, const struct store_reply *given)
{
    (void)context;
    replies_owed--;
    text_copy(reply.problem, sizeof reply.problem, given->problem ? given->problem : "");
    reply.cause = given->cause;
    reply.name = given->name;
    memcpy(reply.ratings, given->ratings, sizeof reply.ratings);
    keep(&reply.room, given->room);
    keep(&reply.state, given->state);
    if (given->answer)
        reply.answer = *given->answer;
    if (given->answer && given->answer->type == MESSAGE_REPLAY_PIECE)
        keep(&reply.piece, given->answer->piece.data);
}

struct store_callback expect_reply(void)
{
    replies_owed++;
    return (struct store_callback){on_reply, NULL};
}

bool await_replies(void)
{
    while (replies_owed > 0)
        uv_run(&loop, UV_RUN_ONCE);
    assert_int_equal(replies_owed, 0);
    return !reply.problem[0];
}

void await_health(bool healthy)
{
    while (healthy != !trouble[0])
        uv_run(&loop, UV_RUN_ONCE);
}

void flush(void)
{
    /* Pruning follows a batch, so it is over by the time that a second one is answered. */
    for (int batch = 0; batch < 2; batch++)
        check_name("nobody", "", false);
}

enum name_status check_name(const char *name, const char *secret, bool may_claim)
{
    store_check_name(store, name, slice_of_text(secret), may_claim, ASK);
    assert_true(await_replies());
    return reply.name;
}

bool save(const char *owner, const char *name, const char *state, bool overwrite)
{
    struct save kept = {.owner = owner,
                        .summary = {.game = "hunt", .time = 1000, .turn = 7, .players = "ana, ben"},
                        .room = slice_of_text("the room"),
                        .state = slice_of_text(state),
                        .overwrite = overwrite};
    text_copy(kept.summary.name, sizeof kept.summary.name, name);
    store_save(store, &kept, ASK);
    return await_replies();
}

const struct record_list *saves_of(const char *owner, int page)
{
    store_list_saves(store, owner, page, ASK);
    assert_true(await_replies());
    assert_int_equal(reply.answer.type, MESSAGE_SAVES);
    return &reply.answer.records;
}

const struct record_list *replays(int page)
{
    flush();
    store_list_replays(store, page, ASK);
    assert_true(await_replies());
    assert_int_equal(reply.answer.type, MESSAGE_REPLAYS);
    return &reply.answer.records;
}

const struct ranking_list *table(const char *game, enum ranking_table which, int page)
{
    struct rankings_request request = {.table = which, .page = page};
    text_copy(request.game, sizeof request.game, game);
    store_list_rankings(store, &request, ASK);
    assert_true(await_replies());
    assert_int_equal(reply.answer.type, MESSAGE_RANKINGS);
    return &reply.answer.rankings;
}

struct slice pattern(int seed, size_t at, size_t size)
{
    enum { PERIOD = 65521 }; /* A prime, so that no misplaced piece lines up. */
    static uint8_t cycle[PERIOD];
    static struct bytes made;
    for (uint32_t i = cycle[1] ? PERIOD : 0; i < PERIOD; i++)
        cycle[i] = (uint8_t)((i * i * UINT64_C(2654435761)) >> 24);
    made.size = 0;
    while (made.size < size) {
        size_t start = ((size_t)seed * 997 + at + made.size) % PERIOD, left = size - made.size;
        bytes_append(&made, cycle + start, left < PERIOD - start ? left : PERIOD - start);
    }
    return bytes_slice(&made);
}

void assert_pattern(struct slice log, int seed, size_t size)
{
    assert_int_equal(log.size, size);
    assert_true(slice_equal(log, pattern(seed, 0, size)));
}

void log_pattern(struct store_match *match, int seed, size_t at, size_t size)
{
    store_match_update(match, &(struct match_update){.log = pattern(seed, at, size)});
}

bool finish_with_replay(struct store_match *match, struct slice last_log)
{
    struct match_outcome outcome = {.summary = {.game = "hunt", .time = time(NULL)},
                                    .keep_replay = true};
    store_match_finish(match, last_log, &outcome, ASK);
    return await_replies();
}

void assert_replay(int64_t id, int seed, size_t size)
{
    size_t at = 0;
    do {
        store_get_replay(store, id, (int64_t)at, ASK);
        assert_true(await_replies());
        assert_int_equal(reply.answer.piece.total, size);
        assert_int_equal(reply.answer.piece.offset, at);
        assert_in_range(reply.piece.size, 1, REPLAY_PIECE_MAX);
        assert_true(slice_equal(bytes_slice(&reply.piece), pattern(seed, at, reply.piece.size)));
        at += reply.piece.size;
    } while (at < size);
    assert_int_equal(at, size);
}

static void on_orphan(void *context, const struct orphan *orphan)
{
    int *count = context;
    assert_true(*count < ORPHANS_MAX);
    struct kept_orphan *kept = &orphans[(*count)++];
    kept->match = orphan->match;
    keep(&kept->log, orphan->log);
    keep(&kept->room, orphan->room);
    keep(&kept->checkpoint, orphan->checkpoint);
    kept->checkpoint_at = orphan->checkpoint_at;
}

int adopt(struct store *adopter)
{
    int count = 0;
    store_adopt_orphans(adopter, on_orphan, &count);
    return count;
}

const char *data_path(const char *name)
{
    static char path[PATH_SIZE];
    assert_true(file_join(path, directory, name, NULL));
    return path;
}

int64_t size_of(const char *name)
{
    struct stat status;
    return stat(data_path(name), &status) == 0 ? status.st_size : -1;
}

void copy_released(const char *name)
{
    struct bytes contents = {0};
    const char *released = TERRARIUM_FIXTURES "/store-1/" DATABASE_FILE;
    assert_true(file_read(released, SIZE_MAX / 2, &contents, NULL));
    assert_true(file_replace(data_path(name), bytes_slice(&contents), S_IRUSR | S_IWUSR, NULL));
    bytes_free(&contents);
}

static int on_row(void *context, int count, char **values, char **names)
{
    (void)count;
    (void)names;
    *(int64_t *)context = values[0] ? strtoll(values[0], NULL, 10) : 0;
    return SQLITE_OK;
}

int64_t sql(const char *statements)
{
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(data_path(DATABASE_FILE), &connection), SQLITE_OK);
    sqlite3_busy_timeout(connection, TEST_SECONDS_MAX * 1000);
    int64_t value = 0;
    if (sqlite3_exec(connection, statements, on_row, &value, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(connection));
    sqlite3_close(connection);
    return value;
}

void crash_after(void (*work)(void))
{
    close_store(); /* Neither a thread nor a SQLite connection survives a fork. */
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", true);
        uv_loop_fork(&loop);
        store = open_another();
        work();
        flush();
        raise(SIGKILL);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}
