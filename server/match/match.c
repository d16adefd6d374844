#include "match/match.h"

#include <stdlib.h>

#include "proto/changes.h"
#include "proto/replay.h"

enum { ADVANCES_PER_RECORD = 1000000 };

/* Copies rather than swaps, or a large world's buffers would end up in a small room. The history
 * is copied too, since the game moves its rows as it advances; but only from the last one held. */
static void adopt_view(struct view *view, struct view *shown)
{
    struct history history = shown->history;
    size_t kept = view->history.rows > 0 ? view->history.rows - 1 : 0;
    shown->history.rows = 0;
    view_copy(view, shown);
    view->history.rows = kept;
    size_t columns = (size_t)history.columns;
    for (size_t row = kept; row < history.rows; row++)
        memcpy(view_add_history_row(view), history.values + row * columns,
               columns * sizeof *history.values);
}

void match_begin(struct match *match, const struct game *game, void *state)
{
    *match = (struct match){.game = game, .state = state};
    game->show(state, &match->view);
    struct history *history = &match->view.history;
    if (history->rows > 0 && history->values != history->storage) {
        history->capacity = history->rows * (size_t)history->columns;
        history->storage =
            memory_copy(history->values, history->capacity * sizeof *history->values);
        history->values = history->storage;
    }
}

void match_record(struct match *match, const struct match_origin *origin)
{
    struct bytes state = {0};
    if (origin->resumed)
        match->game->save(match->state, &state);
    struct message header = {MESSAGE_REPLAY_START, .start = {.version = REPLAY_VERSION,
                                                             .schema = *match->game->schema,
                                                             .settings = *origin->settings,
                                                             .seed = origin->seed,
                                                             .state = bytes_slice(&state),
                                                             .seat_count = match->view.seat_count,
                                                             .interval_ms = origin->interval_ms,
                                                             .time = origin->time}};
    for (int seat = 0; seat < match->view.seat_count; seat++)
        header.start.players[seat] = origin->players[seat];

    match->recording = true;
    bytes_append(&match->log, REPLAY_MAGIC, strlen(REPLAY_MAGIC));
    message_encode(&header, &match->log);
    changes_encode_snapshot(&match->view, match->step, &match->log);
    if (view_is_over(&match->view))
        message_encode(&(struct message){MESSAGE_REPLAY_END}, &match->log);
    bytes_free(&state);
}

void match_log_advances(struct match *match)
{
    if (match->recording && match->unlogged_advances > 0) {
        struct message record;
        record.type = MESSAGE_REPLAY_ADVANCE;
        record.advances = match->unlogged_advances;
        message_encode(&record, &match->log);
    }
    match->unlogged_advances = 0;
}

bool match_apply(struct match *match, const struct intent *intent, struct failure *why)
{
    if (match->stop)
        return failure_set(why, "the match is over");
    if (!match->game->apply(match->state, intent, why))
        return false;
    match_log_advances(match);
    if (match->recording) {
        struct message record;
        record.type = MESSAGE_REPLAY_INTENT;
        record.intent = *intent;
        message_encode(&record, &match->log);
    }
    return true;
}

bool match_advance(struct match *match)
{
    if (match->stop)
        return false;
    if (++match->unlogged_advances == ADVANCES_PER_RECORD)
        match_log_advances(match);
    return match->game->advance(match->state);
}

void match_stop(struct match *match, const struct result *result)
{
    if (match->stop || view_is_over(&match->view))
        return;
    match->stop = memory_copy(result, sizeof *result);
    match_log_advances(match);
    if (match->recording)
        message_encode(&(struct message){MESSAGE_REPLAY_STOP, .stop = *result}, &match->log);
}

static void log_diff(struct match *match, struct slice frame)
{
    match_log_advances(match);
    if (match->log_taken + match->log.size + frame.size > MATCH_LOG_MAX)
        match->log_overflowed = true;
    if (!match->recording || match->log_overflowed)
        return;
    bytes_append(&match->log, frame.data, frame.size);
    if (view_is_over(&match->view))
        message_encode(&(struct message){MESSAGE_REPLAY_END}, &match->log);
}

struct slice match_publish(struct match *match, struct match_scratch *scratch, bool always)
{
    if (view_is_over(&match->view))
        return (struct slice){0};
    struct view *shown = &scratch->view;
    match->game->show(match->state, shown);
    if (match->stop && !view_is_over(shown)) {
        shown->result = *match->stop;
        if (shown->result.winner >= shown->seat_count)
            shown->result.winner = SEAT_NONE;
        shown->prompt = (struct prompt){.seat = SEAT_NONE};
        shown->event_count = 0;
    }
    scratch->frame.size = 0;
    if (!changes_encode_diff(&match->view, shown, match->step + 1, &scratch->frame) && !always)
        return (struct slice){0};
    match->step++;
    adopt_view(&match->view, shown);
    log_diff(match, bytes_slice(&scratch->frame));
    return bytes_slice(&scratch->frame);
}

void match_free(struct match *match)
{
    if (match->state)
        match->game->destroy(match->state);
    view_free(&match->view);
    bytes_free(&match->log);
    free(match->stop);
    *match = (struct match){0};
}

void match_scratch_free(struct match_scratch *scratch)
{
    view_free(&scratch->view);
    bytes_free(&scratch->frame);
}
