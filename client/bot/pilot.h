/* One bot at one table: it joins, decides once for each decision, counts its matches and votes for
 * another until it has played enough. What to show or measure is its owner's business.
 *
 * Callbacks run from the event loop, or from pilot_nudge. Each may call pilot_close. */
#pragma once

#include "bot/plan.h"

struct pilot;

/* Only on_failed is required. */
struct pilot_events {
    /* The mirror is settled and may have changed. */
    void (*on_state)(void *context, const struct mirror *mirror);

    /* A match ended that this bot saw being played; it follows on_state. */
    void (*on_match_over)(void *context, const struct mirror *mirror);

    /* Whether to answer a prompt now, in a game of turns. If not, it waits for pilot_nudge. */
    bool (*may_move)(void *context);

    /* For each diff. If it is the one that shows this bot's move, how long that took; else 0. */
    void (*on_diff)(void *context, uint64_t waited_ns);

    /* Something the user should know. `is_error` is false for notices and remarks. */
    void (*on_news)(void *context, const char *text, bool is_error);

    /* It can do no more; the owner still calls pilot_close. */
    void (*on_failed)(void *context, const char *problem);
};

/* Borrows the plan and the events, and copies the rest. */
struct pilot *pilot_open(struct stream_hub *hub, const struct plan *plan,
                         const struct link_config *config, const struct join *join,
                         const struct pilot_events *events, void *context);

/* Leaves the room. No callback runs after this. */
void pilot_close(struct pilot *pilot);

/* Makes any move that may_move held back. */
void pilot_nudge(struct pilot *pilot);

/* Whether it has played all of the plan's matches. */
bool pilot_is_done(const struct pilot *pilot);

/* After on_failed: whether the server refused what the command line asked for, such as an option.
 */
bool pilot_was_misused(const struct pilot *pilot);

struct link *pilot_link(const struct pilot *pilot);
