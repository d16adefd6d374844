/* The store keeps names, saves, live matches, replays, rankings, stars, daily boards and bans in
 * SQLite. This is its whole public interface.
 *
 * Every function is called on the event loop and returns at once, having copied its arguments. One
 * thread does the work, in order, many requests to a transaction. A request's `done` then runs on
 * the loop, exactly once and never before the call returns, and only after what it wrote is on
 * disk. Its reply lasts for that call. Several servers may share one database.
 *
 * Players are identified by name_key() of their name, which the store works out for itself. */
#pragma once

#include <uv.h>

#include "games/game.h"
#include "proto/message.h"

struct store;

/* Someone whom the store's time is charged to. It must last until `requests` is 0. */
struct store_account {
    int requests; /* Those that it has yet to be charged for. */
};

struct store_config {
    const char *directory;
    bool private_server;  /* Private and public servers never adopt each other's live matches. */
    int64_t replay_bytes; /* The room for all replays; 0 keeps none. See replay_space.h. */
    int replay_days;      /* Older replays go; 0 for no age limit. */
    int saves_per_player;
    int64_t database_bytes; /* No save may take the database past this; 0 for no limit. */

    /* Called on the loop when writes start failing, with the cause, and with NULL when they work
     * again. Also called soon after opening a directory that cannot be written. */
    void (*on_health)(void *context, const char *problem);
    /* Called on the loop with the CPU time of a request and of its part of the commit. */
    void (*charge)(void *context, struct store_account *account, int64_t used_us);
    void *context;
};

/* This blocks. It fails on a damaged or newer database, which it leaves untouched. On a full or
 * read-only disk it succeeds, serves what it can read, and reports that through `on_health`. */
struct store *store_open(uv_loop_t *loop, const struct store_config *config, struct failure *why);

/* Moves and results that the store was given and could never write. */
struct store_losses {
    struct failure cause; /* Empty if there are none. */
    int results;
};

/* Blocks until everything is written and every `done` has run. Live matches stay in the database,
 * for the next server to adopt, and their handles are freed. Run the loop once more afterwards. */
struct store_losses store_close(struct store *store);

/* SERVER_ID_SIZE random bytes, fixed when the database was made. */
struct slice store_server_id(const struct store *store);

/* How long the oldest request that is not done yet has waited. */
uint64_t store_lag_ms(const struct store *store);

/* The memory that SQLite's cache of pages has taken, which is a few megabytes at most. */
int64_t store_cache_bytes(void);

/* Charges every request from now on to `account`, or with NULL to nobody, and returns the account
 * that it replaces. A request made by a `done` goes to the account of the one that was answered. */
struct store_account *store_use_account(struct store *store, struct store_account *account);

enum name_status {
    NAME_FREE,  /* Nobody has claimed it, and this request did not. */
    NAME_YOURS, /* The secret matches. */
    NAME_CLAIMED_NOW,
    NAME_TAKEN,
};

struct rating_change {
    int rating; /* 0 if this seat was not rated. */
    int change;
};

struct daily_reply {
    int64_t seed;       /* store_open_daily */
    bool attempted;     /* store_open_daily: the player's attempt is over. */
    int place, winners; /* store_match_finish, for an attempt that was won. */
};

/* One player's ranked attempt at a game's daily board. A day of 0 means none. */
struct daily_attempt {
    int day;
    char game[WORD_SIZE];
    char name[NAME_SIZE];
};

struct store_reply {
    const char *problem; /* NULL on success; otherwise fit to show to a player. */
    enum cause cause;    /* With a problem: CAUSE_EXISTS, CAUSE_LIMIT or CAUSE_OTHER. */

    enum name_status name;                   /* store_check_name */
    struct rating_change ratings[SEATS_MAX]; /* store_match_finish, store_get_bot_rating */
    const char *exported;                    /* store_export_rankings */
    struct daily_reply daily;                /* store_open_daily, store_match_finish */
    struct slice room, state;                /* store_load */
    struct slice compact_log;                /* store_get_replay */
    const char *bans;                        /* store_list_bans: a line for each. */
    const struct message *answer;            /* Lists and replay pieces, ready to send. */
};

/* `done` may be NULL. */
struct store_callback {
    void (*done)(void *context, const struct store_reply *reply);
    void *context;
};

/* Names */

/* Compares the secret's hash with the name's, in constant time. A free name is claimed if
 * `may_claim` and the secret is not empty. If the claim cannot be written the reply is NAME_FREE;
 * a problem means that the name could not even be looked up. */
void store_check_name(struct store *store, const char *name, struct slice secret, bool may_claim,
                      struct store_callback callback);

/* Frees a name for anyone to claim. Its saves, stars and rankings go too, or a stranger would get
 * them. */
void store_release_name(struct store *store, const char *name, struct store_callback callback);

/* Live matches and replays */

struct store_match;

/* What has happened to a match since the last update. Empty slices change nothing. */
struct match_update {
    struct slice log;        /* Appended to the match's log. */
    struct slice room;       /* Replaces the saved_room frame. */
    struct slice checkpoint; /* Replaces the saved state. It includes all of this update's log. */
    struct daily_attempt attempt; /* Read only from a match's first update. */
};

/* Nothing is written until the first update. */
struct store_match *store_match_begin(struct store *store);

/* One update is atomic. After a failed write the stored log never has a hole in it: the store
 * either catches up later or drops the match's log, within a bounded amount of memory. */
void store_match_update(struct store_match *match, const struct match_update *update);

struct entrant {
    char name[NAME_SIZE]; /* Empty for a seat that is not ranked. */
    bool bot;
    bool won;
    bool left; /* Leaving early counts as a loss, and sets no record. */
    int place; /* For ratings: lower beats higher, and equal is a draw. */
    int64_t score;
};

struct match_outcome {
    struct record_summary summary; /* For the list of replays; the store picks the id. */
    bool keep_replay;
    enum ranking ranking;
    struct entrant entrants[SEATS_MAX];
    /* 0, or the day of a daily board. The result then goes to that day's table, and the replay
     * cannot be fetched until the day is over. */
    int day;
    bool log_is_compact;          /* The match must be played again to make a replay of it. */
    char address[IP_TEXT_SIZE];   /* Whose share of the space the replay takes. */
    char ladder_table[WORD_SIZE]; /* If it is set, the ratings go there and not to the game's. */
};

/* In one transaction, this ends the live match, keeps its log with `last_log` added as a replay,
 * and updates the rankings. Frees the handle. */
void store_match_finish(struct store_match *match, struct slice last_log,
                        const struct match_outcome *outcome, struct store_callback callback);

struct orphan {
    struct store_match *match; /* Now this server's, to update and finish. */
    struct slice log, room, checkpoint;
    size_t checkpoint_at; /* The log's length when the checkpoint was made; 0 if there is none. */
};

/* This blocks, so it is for start-up only. It takes over the live matches of servers that are no
 * longer running, so that no other server can, and passes each to `adopt`, which may call the
 * store. */
void store_adopt_orphans(struct store *store,
                         void (*adopt)(void *context, const struct orphan *orphan), void *context);

/* Newest first. Answers with a `replays` message. */
void store_list_replays(struct store *store, int page, struct store_callback callback);

/* Answers with a `replay_piece` message, or if the log is compact, with `compact_log` instead. */
void store_get_replay(struct store *store, int64_t id, int64_t offset,
                      struct store_callback callback);

/* Saves */

/* The people who play in a saved match. It is listed among the saves of each, until its owner
 * deletes it, and takes only the owner's space. */
struct save_players {
    char names[SEATS_MAX][NAME_SIZE];
    int count;
};

struct save {
    const char *owner;
    struct record_summary summary; /* Its name is unique to the owner, in any letter case. */
    struct slice room, state;
    bool overwrite;
    const char *address; /* Whose share of the space it takes, besides the owner's; or NULL. */
    struct save_players players;
};

void store_save(struct store *store, const struct save *save, struct store_callback callback);

/* Lists a save for players who lack it, as they do if version 1.0 made it. */
void store_share_save(struct store *store, int64_t id, const struct save_players *players);

/* These treat a save that is not in the player's list as one that does not exist. Deleting a
 * partner's save only takes it off that list. */
void store_load(struct store *store, const char *player, int64_t id,
                struct store_callback callback);
void store_delete_save(struct store *store, const char *player, int64_t id,
                       struct store_callback callback);

/* store_load refuses a save of a ranked match that another server is running. If that match is
 * waiting for a server to adopt it, the save loads, and this then makes the match unranked. */
void store_unrank_orphan(struct store *store, struct slice room);

/* Newest first. Answers with a `saves` message. */
void store_list_saves(struct store *store, const char *player, int page,
                      struct store_callback callback);

/* Rankings */

/* Best first. Answers with a `rankings` message. */
void store_list_rankings(struct store *store, const struct rankings_request *request,
                         struct store_callback callback);

/* Answers with the bot's rating in that table as the first of `ratings`, which is a newcomer's if
 * it has none. */
void store_get_bot_rating(struct store *store, const char *table, const char *name,
                          struct store_callback callback);

enum { EXPORT_WORDS_MAX = 3 };

/* Tables have names such as "snake/high-scores", "ladder/snake" and "hunt/daily/2026-12-26". A
 * table is exported if each of the words is a part of its name. */
struct ranking_export {
    char words[EXPORT_WORDS_MAX][WORD_SIZE];
    int word_count;
    bool as_json; /* If not, it is CSV. */
};

/* The last part of a game's table's name, such as "high-scores". */
extern const char *const ranking_table_names[TABLE_COUNT];

void store_export_rankings(struct store *store, const struct ranking_export *wanted,
                           struct store_callback callback);

/* Stars */

/* Keeps the player's best win of a level: the one with most stars, and of those the quickest. */
void store_add_stars(struct store *store, const char *player, const struct game *game,
                     const struct game_level *level, int stars, int64_t turns);

/* Answers with a `levels` message. The game has a campaign, and `player` is empty for a guest. */
void store_list_levels(struct store *store, const char *player, const struct game *game,
                       struct store_callback callback);

/* Daily boards */

/* Answers with that day's seed, and whether the player has used their attempt. It refuses while the
 * attempt is still being played. It uses nothing up: an attempt is a live match or a result, so one
 * that comes to count for nobody can be had again. */
void store_open_daily(struct store *store, const struct daily_attempt *attempt,
                      struct store_callback callback);

/* Answers with a `rankings` message that describes `table`, and has its seed if the day is over. */
void store_list_daily(struct store *store, const struct rankings_request *request,
                      const struct daily_table *table, struct store_callback callback);

/* Running a server */

/* A ban is any one line of text, such as "name:ana" or "address:192.0.2.1". */
void store_set_ban(struct store *store, const char *ban, bool banned,
                   struct store_callback callback);
void store_list_bans(struct store *store, struct store_callback callback);

/* Copies the live database to a file that does not exist yet, without holding up other requests. */
void store_backup(struct store *store, const char *path, struct store_callback callback);
