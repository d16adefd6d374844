#include "match/match.h"

#include <assert.h>
#include <stdlib.h>

#include "games/contract.h"
#include "proto/changes.h"
#include "proto/replay.h"

enum { FRAMES_PER_RECORD = 100 };

#ifdef TERRARIUM_CHECK_VIEWS
static const bool checks_views = true;
#else
static const bool checks_views = false;
#endif

/* Has the game fill `view`. `before` is the view that it showed last, or NULL. */
static void show(const struct match *match, const struct view *before, struct view *view)
{
    match->game->show(match->state, view);
    struct failure why;
    if (checks_views && !game_check_shown(match->game, before, view, &why)) {
        fprintf(stderr, "%s: %s\n", match->game->title, why.text);
        abort();
    }
}

/* This copies rather than swaps, or a large world's buffers would end up in a small room. The game
 * may move its history as it advances, so that is copied too, starting at the last row held. */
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
    show(match, NULL, &match->view);
    view_own_history(&match->view);
}

void match_begin_again(struct match *match, const struct game *game, void *state)
{
    struct view view = match->view;
    match->view = (struct view){0};
    match_free(match);
    *match = (struct match){.game = game, .state = state, .view = view};
    show(match, NULL, &match->view);
    view_own_history(&match->view);
}

void match_clone(struct match *copy, const struct match *match, const struct rng *rng)
{
    *copy = (struct match){
        .game = match->game,
        .state = match->game->clone(match->state, rng),
        .step = match->step,
        .hash = match->hash,
        .out_of_advances = match->out_of_advances,
        .stop = match->stop ? memory_copy(match->stop, sizeof *match->stop) : NULL,
    };
    view_copy(&copy->view, &match->view);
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
    match->log_is_compact = origin->compact;
    if (!origin->compact)
        changes_encode_snapshot(&match->view, match->step, &match->log);
    if (view_is_over(&match->view))
        message_encode(&(struct message){MESSAGE_REPLAY_END}, &match->log);
    bytes_free(&state);
}

void match_record_from_seed(struct match *match, const struct options *options, int64_t seed,
                            const struct player *players)
{
    struct settings settings = {0};
    options_to_settings(match->game->options, options, &settings);
    match_record(match, &(struct match_origin){.settings = &settings,
                                               .seed = seed,
                                               .players = players,
                                               .interval_ms = game_interval(match->game, options)});
    settings_free(&settings);
}

int64_t match_check(const struct match *match)
{
    const struct view *view = &match->view;
    uint64_t hash = rng_mix((uint64_t)view->turn);
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        uint64_t place = (uint64_t)entity->at.y * VIEW_SIDE_MAX + (uint64_t)entity->at.x;
        hash += rng_mix((uint64_t)entity->id << 32 | place);
    }
    return (int64_t)(hash & INT32_MAX);
}

static void end_run_of_frames(struct match *match)
{
    if (match->unlogged_frames.frames == 0)
        return;
    message_encode(&(struct message){MESSAGE_REPLAY_SHOWN, .shown = match->unlogged_frames},
                   &match->log);
    match->unlogged_frames = (struct replay_shown){0};
}

void match_log_advances(struct match *match)
{
    end_run_of_frames(match);
    if (match->recording && match->unlogged_advances > 0) {
        struct message record; /* A message is large, so only the part in use is filled in. */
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
    struct bytes before = {0};
    if (match->keeps_past)
        match->game->save(match->state, &before);
    if (!match->game->apply(match->state, intent, why)) {
        bytes_free(&before);
        return false;
    }
    if (match->keeps_past)
        past_add(&match->past, intent->seat, before);
    match_log_advances(match);
    if (match->recording) {
        struct message record;
        record.type = MESSAGE_REPLAY_INTENT;
        record.intent = *intent;
        message_encode(&record, &match->log);
    }
    return true;
}

bool match_undo(struct match *match, struct slice earlier_state, struct failure *why)
{
    if (match->stop || match->game->schema->pace != PACE_TURNS)
        return failure_set(why, "only a running game of turns can be undone");
    void *state = match->game->load(earlier_state, why);
    if (!state)
        return false;
    match->game->destroy(match->state);
    match->state = state;
    match->went_back = true;
    if (match->recording)
        message_encode(&(struct message){MESSAGE_REPLAY_UNDO, .earlier_state = earlier_state},
                       &match->log);
    past_rewind(&match->past, earlier_state);
    return true;
}

enum direction match_decide(struct match *match, const struct strategy *strategy, int seat)
{
    if (match->hash == 0)
        match->hash = view_hash(&match->view);
    return strategy_decide_hashed(strategy, &match->view, match->hash, seat);
}

bool match_apply_bot_move(struct match *match, int seat, enum direction way, struct failure *why)
{
    if (match_apply(match, &(struct intent){seat, ACTION_MOVE, way}, why))
        return true;
    if (match->game->schema->pace != PACE_TURNS)
        return false;
    assert(seat == match->view.prompt.seat);
    for (enum direction other = DIRECTION_UP; other <= DIRECTION_LEFT; other++) {
        if ((match->view.prompt.legal & direction_bit(other)) &&
            match_apply(match, &(struct intent){seat, ACTION_MOVE, other}, NULL))
            return false;
    }
    match_stop(match, &(struct result){OUTCOME_STOPPED, SEAT_NONE, "the rules refuse every move"});
    return false;
}

bool match_advance(struct match *match)
{
    assert(match->game->advance);
    if (match->stop)
        return false;
    if (++match->unlogged_advances == MATCH_ADVANCES_PER_RECORD)
        match_log_advances(match);
    match->out_of_advances = !match->game->advance(match->state);
    return !match->out_of_advances;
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

/* At a steady speed every frame follows as many advances as the last, so they share a record. */
static void add_to_run_of_frames(struct match *match, size_t size)
{
    struct replay_shown *run = &match->unlogged_frames;
    if (run->advances != match->unlogged_advances || run->frames == FRAMES_PER_RECORD ||
        (run->frames + 1) * run->advances > MATCH_ADVANCES_PER_RECORD)
        end_run_of_frames(match);
    *run = (struct replay_shown){run->frames + 1, match->unlogged_advances,
                                 run->size + (int64_t)size, match_check(match)};
    match->unlogged_advances = 0;
}

void match_log_frame(struct match *match, struct slice frame)
{
    if (match->log_is_compact) {
        add_to_run_of_frames(match, frame.size);
    } else {
        match_log_advances(match);
        if (match->log_taken + match->log.size + frame.size > MATCH_LOG_MAX)
            match->log_overflowed = true;
        if (!match->recording || match->log_overflowed)
            return;
        bytes_append(&match->log, frame.data, frame.size);
    }
    if (view_is_over(&match->view)) {
        end_run_of_frames(match);
        message_encode(&(struct message){MESSAGE_REPLAY_END}, &match->log);
    }
}

struct slice match_publish(struct match *match, struct match_scratch *scratch, bool always)
{
    if (view_is_over(&match->view))
        return (struct slice){0};
    struct view *shown = &scratch->view;
    show(match, match->went_back ? NULL : &match->view, shown);
    if (match->out_of_advances && !view_is_over(shown))
        match_stop(match, &(struct result){OUTCOME_STOPPED, SEAT_NONE, "the rules gave no result"});
    if (match->stop && !view_is_over(shown)) {
        shown->result = *match->stop;
        if (shown->result.winner >= shown->seat_count)
            shown->result.winner = SEAT_NONE;
        shown->prompt = (struct prompt){.seat = SEAT_NONE};
        shown->event_count = 0;
    }
    scratch->frame.size = 0;
    bool changed = true;
    if (match->went_back)
        changes_encode_snapshot(shown, match->step + 1, &scratch->frame);
    else
        changed = changes_encode_diff(&match->view, shown, match->step + 1, &scratch->frame);
    match->went_back = false;
    if (!changed && !always && match->game->schema->pace != PACE_TURNS)
        return (struct slice){0};
    match->step++;
    match->hash = 0;
    adopt_view(&match->view, shown);
    match_log_frame(match, bytes_slice(&scratch->frame));
    return bytes_slice(&scratch->frame);
}

void match_publish_unseen(struct match *match, bool always)
{
    struct match_scratch scratch = {0};
    match_publish(match, &scratch, always);
    match_scratch_free(&scratch);
}

int64_t match_run_on(struct match *match, int64_t most)
{
    const struct game *game = match->game;
    /* Only publishing keeps a history without copying the whole of it each time. */
    bool publishes = match->recording || match->view.history.columns > 0;
    int64_t advances = 0;
    if (game->advance) {
        if (game->skip_quiet && !publishes && !match->stop)
            advances = game->skip_quiet(match->state, most - 1);
        match_advance(match);
        advances++;
    }
    if (publishes || match->stop) {
        match_publish_unseen(match, false);
        return advances;
    }
    show(match, NULL, &match->view);
    match->step++;
    match->hash = 0;
    if (match->out_of_advances && !view_is_over(&match->view))
        match_publish_unseen(match, false); /* It stops a match whose rules gave no result. */
    return advances;
}

void match_free(struct match *match)
{
    if (match->state)
        match->game->destroy(match->state);
    view_free(&match->view);
    bytes_free(&match->log);
    past_free(&match->past);
    free(match->stop);
    *match = (struct match){0};
}

void match_scratch_free(struct match_scratch *scratch)
{
    view_free(&scratch->view);
    bytes_free(&scratch->frame);
}
