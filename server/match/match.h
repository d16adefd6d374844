/* One match: a game's state, the view last shown of it, and the log that becomes its replay.
 *
 * Rooms, the simulator and the library all play through this, so they cannot disagree. It does no
 * I/O, and may be used from any one thread at a time.
 *
 * A log is full or compact. A full one is a replay as it stands. A compact one leaves the frames
 * out, and expansion.h makes a replay of it. */
#pragma once

#include "games/decisions.h"
#include "match/past.h"
#include "proto/message.h"

/* Once a log is this long, only the inputs are recorded, and the replay counts as cut short. */
enum { MATCH_LOG_MAX = 32 * 1024 * 1024 };

/* The most ticks or eras that one record of a log stands for. */
enum { MATCH_ADVANCES_PER_RECORD = 1000000 };

struct match {
    const struct game *game;
    void *state;
    struct view view; /* As last published. It borrows nothing from the state. */
    int64_t step;     /* Diffs published so far. */
    uint64_t hash;    /* The view's, once match_decide has needed it, and until then 0. */

    bool out_of_advances; /* The game's `advance` has returned false. */
    struct result *stop;  /* Overrides the game's result; NULL unless match_stop was called. */

    bool keeps_past; /* The owner sets this, to have each move added to `past`. */
    struct past past;
    bool went_back; /* There has been an undo since the view was published. */

    bool recording;
    bool log_is_compact;
    bool log_overflowed;
    struct bytes log; /* The owner may take bytes away, adding their number to `log_taken`. */
    size_t log_taken;

    /* What has happened since the log's last record: in a compact log a run of frames, and then in
     * either kind the advances that no frame has followed yet. */
    struct replay_shown unlogged_frames;
    int64_t unlogged_advances;
};

/* Working memory for publishing, shared by the matches of one thread. It starts as all zeroes. */
struct match_scratch {
    struct view view;
    struct bytes frame;
};

/* What a replay's header says besides the game. */
struct match_origin {
    const struct settings *settings; /* The game's own options, all of them. */
    int64_t seed;
    bool resumed; /* It came from a save or a replay, so its state is recorded, not a seed. */
    const struct player *players;
    int interval_ms;
    int64_t time;
    bool compact;
};

/* Takes over `state` and shows it. `match` must be all zeroes, or freed. */
void match_begin(struct match *match, const struct game *game, void *state);

/* Does as match_free and match_begin do, but keeps the view's memory. */
void match_begin_again(struct match *match, const struct game *game, void *state);

/* Overwrites `copy` with a match that goes on as this one would, but has no log or past. The game
 * must have a `clone`, which is given `rng`. */
void match_clone(struct match *copy, const struct match *match, const struct rng *rng);

static inline struct position match_position(const struct match *match)
{
    return (struct position){match->game, &match->view, match->step};
}

/* Starts the log, with the magic, the header and, unless it is compact, a snapshot. */
void match_record(struct match *match, const struct match_origin *origin);

/* match_record for a match outside any room. The replay has no date, so that the same match always
 * gives the same bytes. */
void match_record_from_seed(struct match *match, const struct options *options, int64_t seed,
                            const struct player *players);

/* These change the state, but `view` stays as it is until match_publish. */
bool match_apply(struct match *match, const struct intent *intent, struct failure *why);
bool match_advance(struct match *match);
void match_stop(struct match *match, const struct result *result);

/* Returns to an earlier state, which may be one of the past's own. The log gets the whole state,
 * because a match that is recovered from a checkpoint has no past to find it in. */
bool match_undo(struct match *match, struct slice earlier_state, struct failure *why);

/* strategy_decide on the match's view, which is hashed only once however many seats decide. */
enum direction match_decide(struct match *match, const struct strategy *strategy, int seat);

/* Applies a bot's move, and returns whether the rules accepted it. If they refuse, `why` gives
 * their reason, and a game of turns goes on all the same: the first legal move that they accept is
 * made instead, and if there is none the match is stopped. Either way, publish afterwards. */
bool match_apply_bot_move(struct match *match, int seat, enum direction way, struct failure *why);

/* Brings `view` up to date and returns the diff frame, which lasts until the scratch is next used.
 * In a game with a clock, if only the turn has changed and `always` is false, it does nothing and
 * returns an empty slice. The diff that ends a match also ends its log. The frame is a snapshot
 * when no diff could show the change. */
struct slice match_publish(struct match *match, struct match_scratch *scratch, bool always);

/* match_publish for a match that has no audience, and so no use for the frame. */
void match_publish_unseen(struct match *match, bool always);

/* Takes a match that has no audience on to where a seat may have something new to decide, and
 * brings `view` up to date. It makes frames only for a recording. A game with a clock is advanced
 * from 1 to `most` times, and it returns how many. */
int64_t match_run_on(struct match *match, int64_t most);

/* Logs the unlogged frames and advances, so that the log covers the whole state. */
void match_log_advances(struct match *match);

/* Logs a frame that brought `view` to what it now is. match_publish does this for its own. */
void match_log_frame(struct match *match, struct slice frame);

/* A hash of where everything in `view` stands. Compact logs hold it, so it must never change. It
 * leaves out the fields, so that a game can gain some and still play its old logs. */
int64_t match_check(const struct match *match);

void match_free(struct match *match);
void match_scratch_free(struct match_scratch *scratch);
