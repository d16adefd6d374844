/* The store's requests, and the queues that carry them between the event loop and the worker.
 *
 * The event loop queues requests, worker.c runs them, and lifecycle.c delivers their answers. Each
 * kind of request is defined beside its SQL, in the file named for its subject. */
#pragma once

#include "store/database_file.h"
#include "store/journal.h"
#include "store/store.h"

/* A reply, with the memory that it points into. */
struct answer {
    struct store_reply reply;
    struct failure problem;
    struct bytes data;
    struct message *message;
};

enum access {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_WRITE_OR_READ, /* If it cannot write, it runs again without `database.writing`. */
    ACCESS_WRITE_OR_WAIT, /* If it cannot write, it joins the backlog. */
};

struct request;

struct request_kind {
    enum access access;
    const char *failing; /* Words to put before a cause, such as "the game was not saved". */

    /* Runs inside a transaction. After a rollback it may run again, with a fresh answer. */
    void (*run)(struct store *store, struct request *request, struct answer *answer);

    /* Only for ACCESS_WRITE_OR_WAIT. Returns a copy for the backlog. If the backlog is full, it
     * returns a smaller copy or NULL. */
    struct request *(*postpone)(const struct request *request, bool backlog_full);

    /* May be NULL. It is called after the last `run`, unless the request was postponed. */
    void (*conclude)(struct store *store, struct request *request);
};

/* Each kind of request has a struct that starts with this. It is a single allocation, and any data
 * of variable size is packed at its end. */
struct request {
    struct request *prev, *next; /* Requests are kept in doubly linked lists from utlist.h. */
    const struct request_kind *kind;
    size_t size;
    struct store_callback callback;
    struct answer *answer;         /* NULL if there is no callback. */
    struct store_account *account; /* NULL if nobody pays for it. */
    int64_t used_us;               /* CPU time, for the account. */
    bool failed;                   /* It has been refused, and is not run again. */
    bool postponed;                /* The backlog has taken it over. */
};

struct store {
    struct store_config config;
    uint8_t server_id[SERVER_ID_SIZE];
    uv_thread_t worker;
    uv_async_t wake_loop;

    /* Only the event loop uses these. */
    size_t unanswered;             /* The requests that have yet to come back to the loop. */
    struct store_account *account; /* Who pays for new requests, or NULL. */
    struct store_match *open_matches;
    bool backing_up;

    /* These are guarded by `lock`. */
    uv_mutex_t lock;
    uv_cond_t work_arrived, answers_arrived;
    struct request *queue, *answered;
    size_t queue_bytes;
    /* When the oldest request came, in the queue and in the batch that is running. They are from
     * uv_hrtime, or 0 if there is none, and are read without the lock. */
    _Atomic uint64_t queued_at, batch_queued_at;
    bool queue_is_awaited; /* A request in it has a callback. */
    bool worker_idle, closing;
    bool health_changed;
    /* It is empty while writes work. Changing it needs `database_lock` too. */
    struct failure write_problem;

    /* These are guarded by `database_lock`. The worker holds it during a batch, and the loop during
     * a blocking call. */
    uv_mutex_t database_lock;
    struct data_directory directory;
    struct database database;
    bool writable;
    struct journal journal;
    bool replays_need_pruning;
    uint64_t uptime_counted_at; /* From uv_hrtime. */
    struct request *backlog;    /* Writes that wait for the disk to work again. */
    size_t backlog_bytes;
    struct store_losses losses;
};

/* Returns a zeroed struct of `size` bytes that starts with a request. */
void *request_new(const struct request_kind *kind, size_t size, struct store_callback callback);
void request_free(struct request *request);

/* Whether it goes back to the loop once it has run, to be answered or paid for. */
static inline bool request_returns(const struct request *request)
{
    return request->answer || request->account;
}

/* Copies `bytes` to `*spare`, the room at a request's end, and moves that past them. Returns the
 * copy. */
struct slice request_pack(uint8_t **spare, struct slice bytes);

void answer_refuse(struct answer *answer, enum cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives the answer a zeroed message, to fill. */
struct message *answer_message(struct answer *answer, enum message_type type);
void answer_clear(struct answer *answer);

/* Queues a request for the worker, and takes ownership of it. Call this on the loop. */
void store_submit(struct store *store, struct request *request);

/* How many bytes of requests the worker has not started on. */
size_t store_queued_bytes(struct store *store);

/* Queues finished requests for the loop to answer. Any thread may call this. */
void store_hand_back(struct store *store, struct request *requests);

/* Notes why writes fail, or with NULL that they work. The caller holds `database_lock`. */
void store_set_write_problem(struct store *store, const char *problem);
