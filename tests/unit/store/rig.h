/* A store on a temporary directory, with calls that wait for their replies. */
#pragma once

#include "check.h"
#include "store/data_directory.h"
#include "store/store.h"

/* Each test gets a new directory and an open `store`. */
#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
int rig_set_up(void **fixture);
int rig_tear_down(void **fixture);

extern struct store *store;
extern struct store_config config; /* For the next store to be opened. */
extern char trouble[FAILURE_SIZE]; /* As on_health last said. */

struct store *open_another(void);
void close_one(struct store *one);
void close_store(void);
void reopen(void);

/* Fails the test if the store opens; otherwise says why it did not. */
const char *refusal(void);

/* A copy of the latest reply. */
extern struct kept_reply {
    char problem[FAILURE_SIZE];
    enum cause cause;
    enum name_status name;
    struct rating_change ratings[SEATS_MAX];
    struct bytes room, state, piece;
    struct message answer;
} reply;

/* Pass ASK as a request's callback, and then wait. Returns whether there was no problem. */
#define ASK expect_reply()
struct store_callback expect_reply(void);
bool await_replies(void);
void await_health(bool healthy);

/* Returns once everything asked for so far has been run, and pruning has followed. */
void flush(void);

enum name_status check_name(const char *name, const char *secret, bool may_claim);
bool save(const char *owner, const char *name, const char *state, bool overwrite);
const struct record_list *saves_of(const char *owner, int page);
const struct record_list *replays(int page);
const struct ranking_list *table(const char *game, enum ranking_table which, int page);

/* Part of an endless log that differs for each `seed` and does not repeat. Lasts for one call. */
struct slice pattern(int seed, size_t at, size_t size);
void assert_pattern(struct slice log, int seed, size_t size);
void log_pattern(struct store_match *match, int seed, size_t at, size_t size);
bool finish_with_replay(struct store_match *match, struct slice last_log);
void assert_replay(int64_t id, int seed, size_t size);

enum { ORPHANS_MAX = 64 };
extern struct kept_orphan {
    struct store_match *match;
    struct bytes log, room, checkpoint;
    size_t checkpoint_at;
} orphans[ORPHANS_MAX];
int adopt(struct store *adopter);

/* A path in the data directory. Lasts for one call. */
const char *data_path(const char *name);
int64_t size_of(const char *name);

/* Copies the first release's database into the data directory, under that name. */
void copy_released(const char *name);

/* Runs statements on a connection of its own, and returns the last row's first column. */
int64_t sql(const char *statements);

/* Runs `work` with a store of its own in a child process, which then dies without closing it. */
void crash_after(void (*work)(void));
