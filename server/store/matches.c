#include "store/matches.h"

#include <stdlib.h>
#include <utlist.h>

#include "store/daily.h"
#include "store/ended_marks.h"
#include "store/rankings.h"
#include "store/replay_space.h"
#include "store/replays.h"

/* The queue grows this large only if the disk has stopped responding. */
enum { QUEUE_BYTES_MAX = 128 * 1024 * 1024 };

struct store_match {
    struct store *store;

    /* Only the event loop uses these. */
    struct store_match *prev, *next;
    bool overrun; /* An update found the queue full, so none is sent any more. */

    /* Only the worker uses these. */
    bool dropped;   /* An update was lost, so the match is deleted rather than left with a hole. */
    bool postponed; /* One of its updates has joined the backlog, and may still be there. */
    struct match_log log;
};

struct update_request {
    struct request request;
    struct store_match *match;
    bool drop;
    struct match_update update;
    uint8_t bytes[];
};

struct finish_request {
    struct request request;
    struct store_match *match;
    struct match_outcome outcome;
    struct slice log;
    uint8_t bytes[];
};

struct store_match *store_match_begin(struct store *store)
{
    struct store_match *match = memory_new(1, sizeof *match);
    match->store = store;
    DL_APPEND(store->open_matches, match);
    return match;
}

struct store_match *matches_resume(struct store *store, int64_t id, size_t log_size)
{
    struct store_match *match = store_match_begin(store);
    match->log.progress = (struct match_progress){
        .id = id, .logged = (int64_t)log_size, .settled = (int64_t)log_size};
    return match;
}

void matches_free_all(struct store *store)
{
    for (struct store_match *match = store->open_matches, *next; match; match = next) {
        next = match->next;
        free(match);
    }
}

/* Takes the match out of the live ones. Its pieces stay only if a replay has taken them over. */
static void delete_match(struct store *store, struct store_match *match, bool keep_pieces)
{
    int64_t id = match->log.progress.id;
    if (!id)
        return;
    QUERY(&store->database, "DELETE FROM matches WHERE id = ?", SQL_INTEGER(id));
    if (!keep_pieces && match->log.progress.settled > 0)
        journal_delete_pieces(&store->database, id);
    *journal_edit(&store->journal, &match->log) = (struct match_progress){0};
}

static void add_match(struct store *store, struct store_match *match, struct slice room)
{
    QUERY(&store->database, "INSERT INTO matches VALUES (NULL, ?, ?, 0, ?, x'')",
          SQL_INTEGER(store->directory.server), SQL_INTEGER(store->config.private_server),
          SQL_BLOB(room));
    journal_edit(&store->journal, &match->log)->id =
        sqlite3_last_insert_rowid(store->database.connection);
}

static void run_update(struct store *store, struct request *request, struct answer *answer)
{
    (void)answer;
    const struct update_request *update = (const struct update_request *)request;
    struct store_match *match = update->match;
    match->dropped |= update->drop;
    if (match->dropped) {
        delete_match(store, match, false);
        return;
    }
    struct slice log = update->update.log, room = update->update.room;
    struct slice checkpoint = update->update.checkpoint;
    const struct match_progress *progress = &match->log.progress;
    if (!progress->id) {
        add_match(store, match, room);
        daily_note_attempt(&store->database, progress->id, &update->update.attempt);
    } else if (room.size > 0) {
        QUERY(&store->database, "UPDATE matches SET room = ? WHERE id = ?", SQL_BLOB(room),
              SQL_INTEGER(progress->id));
    }
    if (log.size > 0)
        journal_append(&store->journal, &match->log, log);
    if (checkpoint.size > 0)
        QUERY(&store->database, "UPDATE matches SET checkpoint_at = ?, checkpoint = ? WHERE id = ?",
              SQL_INTEGER(progress->logged), SQL_BLOB(checkpoint), SQL_INTEGER(progress->id));
    /* Set this now, so that later updates see it when the batch runs again without this one. */
    match->dropped = store->database.error && !database_is_unavailable(&store->database);
}

/* Without an `update`, the request drops the match. */
static struct request *new_update(const struct request_kind *kind, struct store_match *match,
                                  const struct match_update *update)
{
    size_t size = update ? update->log.size + update->room.size + update->checkpoint.size : 0;
    struct update_request *request =
        request_new(kind, sizeof *request + size, (struct store_callback){0});
    request->match = match;
    request->drop = !update;
    if (update) {
        uint8_t *spare = request->bytes;
        request->update.attempt = update->attempt;
        request->update.log = request_pack(&spare, update->log);
        request->update.room = request_pack(&spare, update->room);
        request->update.checkpoint = request_pack(&spare, update->checkpoint);
    }
    return &request->request;
}

static struct request *postpone_update(const struct request *request, bool backlog_full)
{
    const struct update_request *update = (const struct update_request *)request;
    struct store_match *match = update->match;
    bool deletion_waits = match->dropped && match->postponed;
    match->dropped |= backlog_full || update->drop;
    /* A dropped match needs one request, without its bytes, to delete what is stored of it. */
    if (match->dropped && (deletion_waits || !match->log.progress.id))
        return NULL;
    match->postponed = true;
    return new_update(request->kind, match, match->dropped ? NULL : &update->update);
}

void store_match_update(struct store_match *match, const struct match_update *update)
{
    static const struct request_kind kind = {ACCESS_WRITE_OR_WAIT, "a match is no longer recorded",
                                             run_update, postpone_update};
    if (update->log.size + update->room.size + update->checkpoint.size == 0 || match->overrun)
        return;
    match->overrun = store_queued_bytes(match->store) > QUEUE_BYTES_MAX;
    store_submit(match->store, new_update(&kind, match, match->overrun ? NULL : update));
}

static void run_finish(struct store *store, struct request *request, struct answer *answer)
{
    const struct finish_request *finish = (const struct finish_request *)request;
    struct store_match *match = finish->match;
    const struct match_progress *progress = &match->log.progress;
    int64_t size = progress->logged + (int64_t)finish->log.size;
    bool keep = finish->outcome.keep_replay && !match->dropped && size > 0 &&
                replay_space_admits(store, finish->outcome.summary.game, size);
    if (keep) {
        struct bytes rest = {0};
        journal_read(&store->database, progress, &rest);
        bytes_append(&rest, finish->log.data, finish->log.size);
        if (!progress->id && rest.size > REPLAY_ENDING_MAX)
            add_match(store, match, (struct slice){0}); /* Its pieces need a match id. */
        replays_add(store, &finish->outcome, progress, bytes_slice(&rest));
        bytes_free(&rest);
    }
    delete_match(store, match, keep);
    if (finish->outcome.day)
        daily_record(&store->database, &finish->outcome, &answer->reply);
    else
        rankings_record(&store->database, &finish->outcome, answer->reply.ratings);
}

static void conclude_finish(struct store *store, struct request *request)
{
    struct store_match *match = ((struct finish_request *)request)->match;
    journal_forget(&store->journal, &match->log);
    free(match);
}

static struct request *new_finish(const struct request_kind *kind, struct store_match *match,
                                  struct slice log, const struct match_outcome *outcome,
                                  struct store_callback callback)
{
    struct finish_request *request = request_new(kind, sizeof *request + log.size, callback);
    request->match = match;
    request->outcome = *outcome;
    request->log = request_pack(&(uint8_t *){request->bytes}, log);
    return &request->request;
}

static void note_loss(struct store *store, const struct request *request)
{
    store->losses.results += request->kind->run == run_finish;
    store->losses.cause = store->write_problem;
}

void matches_note_lost_backlog(struct store *store)
{
    for (const struct request *request = store->backlog; request; request = request->next)
        note_loss(store, request);
}

/* When the backlog is full, a result joins it without its replay, and only if the match is already
 * on disk or in the backlog. No more matches can become either, so the backlog stays bounded. */
static struct request *postpone_finish(const struct request *request, bool backlog_full)
{
    const struct finish_request *finish = (const struct finish_request *)request;
    struct store_match *match = finish->match;
    if (match->log.progress.id)
        ended_mark_set(&match->store->directory, match->log.progress.id);
    if (backlog_full && !match->postponed && !match->log.progress.id) {
        note_loss(match->store, request);
        free(match);
        return NULL;
    }
    match->dropped |= backlog_full;
    return new_finish(request->kind, match, match->dropped ? (struct slice){0} : finish->log,
                      &finish->outcome, (struct store_callback){0});
}

void store_match_finish(struct store_match *match, struct slice last_log,
                        const struct match_outcome *outcome, struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_WRITE_OR_WAIT, "the result is not on disk yet",
                                             run_finish, postpone_finish, conclude_finish};
    DL_DELETE(match->store->open_matches, match);
    struct slice log = outcome->keep_replay ? last_log : (struct slice){0};
    store_submit(match->store, new_finish(&kind, match, log, outcome, callback));
}
