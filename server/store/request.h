/* The inside of the store: a request, and what its two threads share.
 *
 * store.c queues requests and delivers their answers on the loop; worker.c runs them. Each kind of
 * request lives with its SQL, in the file named for its subject. */
#pragma once

#include "store/journal.h"
#include "store/opening.h"
#include "store/store.h"

/* A reply, with the memory that it points into. */
struct answer {
    struct store_reply reply;
    char *problem;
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
    const char *failing; /* "the game was not saved", to go before a cause. */

    /* Inside a transaction. If that is rolled back this may run again, with a fresh answer. */
    void (*run)(struct store *store, struct request *request, struct answer *answer);

    /* With ACCESS_WRITE_OR_WAIT: a copy for the backlog, smaller or NULL if `crowded`. */
    struct request *(*postpone)(const struct request *request, bool crowded);

    /* Optional: after the last `run`, unless it was postponed. */
    void (*conclude)(struct store *store, struct request *request);
};

/* The first member of each kind's own struct: one allocation, with its bytes at the end. */
struct request {
    struct request *next;
    const struct request_kind *kind;
    size_t size;
    struct store_callback callback;
    struct answer *answer; /* NULL if there is no callback. */
    bool failed;
};

/* All zeroes is empty. */
struct request_list {
    struct request *first, *last;
    size_t bytes;
};

struct store {
    struct store_config config;
    uint8_t server_id[SERVER_ID_SIZE];
    uv_thread_t worker;
    uv_async_t wake_loop;

    /* The loop's. */
    size_t unanswered;
    struct store_match *open_matches;
    bool backing_up;

    /* Under `lock`. */
    uv_mutex_t lock;
    uv_cond_t work_arrived, answers_arrived;
    struct request_list queue, answered;
    _Atomic uint64_t queued_at, batch_queued_at; /* From uv_hrtime, or 0. Read without the lock. */
    bool queue_is_awaited, worker_idle, closing;
    bool health_changed;
    struct failure
        trouble; /* Empty while writes work. Only the holder of `database_lock` sets it. */

    /* Under `database_lock`, which the worker holds for a batch and the loop for blocking calls. */
    uv_mutex_t database_lock;
    struct directory directory;
    struct database database;
    bool writable;
    struct journal journal;
    bool replays_need_pruning;
    struct request_list backlog;
};

/* A zeroed struct of `size` bytes that starts with a request. */
void *request_new(const struct request_kind *kind, size_t size, struct store_callback callback);
void request_free(struct request *request);

/* The first `size` bytes of a request, with no callback. */
void *request_copy(const struct request *request, size_t size);

/* Copies `bytes` to `*spare`, the room at a request's end, and moves that past them. */
void request_pack(uint8_t **spare, struct slice bytes);

/* The reverse: the next `size` bytes. */
struct slice request_unpack(const uint8_t **packed, size_t size);

void request_list_add(struct request_list *list, struct request *request);

/* Removes the first request; NULL if there is none. */
struct request *request_list_take(struct request_list *list);

/* Moves everything in `other` to the end of `list`. */
void request_list_join(struct request_list *list, struct request_list *other);

void answer_refuse(struct answer *answer, enum cause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives the answer a zeroed message, to fill. */
struct message *answer_message(struct answer *answer, enum message_type type);
void answer_clear(struct answer *answer);

/* On the loop: takes the request over. */
void store_submit(struct store *store, struct request *request);

/* How many bytes of requests the worker has not started on. */
size_t store_queued_bytes(struct store *store);

/* On any thread: takes over requests that are done, for the loop to answer. */
void store_hand_back(struct store *store, struct request_list *requests);

/* With `database_lock`: notes why writes fail, or with NULL that they work. */
void store_set_trouble(struct store *store, const char *trouble);
