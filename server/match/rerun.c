#include "match/rerun.h"

#include <inttypes.h>

#include "proto/changes.h"
#include "proto/mirror.h"
#include "proto/replay.h"

/* A replay that is being read, and a match that follows it under the current rules. */
struct rerun {
    struct replay replay;
    struct message message;
    const struct game *game;
    struct match match;
    struct match_scratch scratch;
    struct mirror recorded;
    bool is_from_seed; /* The replay holds the whole match, and not only the end of it. */
};

/* It leaves the replay's header in `rerun->message`. */
static bool open_rerun(struct rerun *rerun, struct slice bytes, struct failure *why)
{
    if (!replay_open(&rerun->replay, bytes, &rerun->message, why))
        return false;
    rerun->game = game_for_schema(&rerun->message.start.schema, why);
    return rerun->game && mirror_apply(&rerun->recorded, &rerun->message, why);
}

bool rerun_begin(const struct replay_start *start, struct slice checkpoint, struct match *match,
                 struct failure *why)
{
    const struct game *game = game_for_schema(&start->schema, why);
    if (!game)
        return false;
    struct slice saved = checkpoint.size > 0 ? checkpoint : start->state;
    struct options options;
    void *state = NULL;
    if (saved.size > 0) {
        state = game->load(saved, why);
    } else if (options_parse(game->options, &start->settings, &options, why)) {
        state = game->create(&options, (uint64_t)start->seed, HOST_ROOM, why);
        options_free(&options);
    }
    if (state)
        match_begin(match, game, state);
    return state;
}

static bool begin_match(struct rerun *rerun, struct slice checkpoint, struct failure *why)
{
    rerun->is_from_seed = checkpoint.size == 0 && rerun->message.start.state.size == 0;
    return rerun_begin(&rerun->message.start, checkpoint, &rerun->match, why);
}

static void close_rerun(struct rerun *rerun)
{
    replay_close(&rerun->replay);
    match_free(&rerun->match);
    match_scratch_free(&rerun->scratch);
    mirror_free(&rerun->recorded);
}

static bool is_frame(const struct message *message)
{
    return message->type == MESSAGE_SNAPSHOT || message->type == MESSAGE_DIFF;
}

static void advance_by(struct match *match, int64_t count)
{
    for (int64_t i = 0; i < count && match->game->advance && match_advance(match); i++)
        continue;
}

bool rerun_apply(struct match *match, const struct message *record, struct failure *why)
{
    if (record->type == MESSAGE_REPLAY_INTENT)
        return match_apply(match, &record->intent, why);
    if (record->type == MESSAGE_REPLAY_UNDO)
        return match_undo(match, record->earlier_state, why);
    if (record->type == MESSAGE_REPLAY_STOP)
        match_stop(match, &record->stop);
    if (record->type == MESSAGE_REPLAY_ADVANCE)
        advance_by(match, record->advances);
    if (record->type == MESSAGE_REPLAY_SHOWN)
        advance_by(match, MIN_OF(record->shown.frames * record->shown.advances,
                                 MATCH_ADVANCES_PER_RECORD));
    return true;
}

/* Applies the message that the mirror has just taken, and returns whether the two still agree. */
static bool keeps_in_step(struct rerun *rerun, struct failure *why)
{
    int64_t turn = rerun->recorded.view.turn;
    /* A match that went on from an earlier one may be undone into that one's moves. */
    rerun->match.keeps_past = rerun->is_from_seed && rerun->game->schema->pace == PACE_TURNS;
    if (rerun->message.type == MESSAGE_REPLAY_UNDO && rerun->is_from_seed &&
        !past_has_state(&rerun->match.past, rerun->message.earlier_state))
        return failure_set(
            why, "turn %" PRId64 " differs: it is undone to a position that never was", turn);
    if (!rerun_apply(&rerun->match, &rerun->message, why))
        return failure_prefix(why, "turn %" PRId64 " differs: a recorded move is refused: ", turn);
    if (!is_frame(&rerun->message))
        return true;
    match_publish(&rerun->match, &rerun->scratch, true);
    /* The rules may have gained info since the recording, which always goes last. */
    struct view shown = rerun->match.view;
    shown.info_count = MIN_OF(shown.info_count, rerun->recorded.view.info_count);
    return view_hash(&shown) == view_hash(&rerun->recorded.view) ||
           failure_set(why, "turn %" PRId64 " differs from the recording", turn);
}

static enum replay_status read_and_mirror(struct rerun *rerun, struct failure *why)
{
    enum replay_status status = replay_next(&rerun->replay, &rerun->message, why);
    if (status == REPLAY_MESSAGE && !mirror_apply(&rerun->recorded, &rerun->message, why)) {
        failure_prefix(why, "the replay is damaged: ");
        return REPLAY_DAMAGED;
    }
    return status;
}

bool rerun_verify(struct slice replay, int64_t *turns, struct failure *why)
{
    struct rerun rerun = {0};
    enum replay_status status = REPLAY_DAMAGED;
    if (open_rerun(&rerun, replay, why) && begin_match(&rerun, (struct slice){0}, why)) {
        do
            status = read_and_mirror(&rerun, why);
        while (status == REPLAY_MESSAGE && keeps_in_step(&rerun, why));
    }
    *turns = rerun.recorded.view.turn;
    bool ok = status == REPLAY_ENDED;
    if (status == REPLAY_CUT_SHORT)
        failure_set(why, "the replay is cut short after turn %" PRId64, *turns);
    else if (ok && (!view_is_over(&rerun.recorded.view) || rerun.replay.rest.size > 0))
        ok = failure_set(why, "the replay is damaged: its end mark is in the wrong place");
    close_rerun(&rerun);
    return ok;
}

static bool run_to_step(struct rerun *rerun, int64_t step, struct failure *why)
{
    const struct mirror *recorded = &rerun->recorded;
    bool in_step = begin_match(rerun, (struct slice){0}, NULL);
    while (!recorded->has_view || recorded->step < step) {
        if (read_and_mirror(rerun, NULL) != REPLAY_MESSAGE)
            return failure_set(why, "the replay has no step %" PRId64, step);
        in_step = in_step && keeps_in_step(rerun, NULL);
    }
    if (view_is_over(&recorded->view))
        return failure_set(why, "the match is over at that point; step back first");
    if (in_step)
        return true;
    if (!rerun->game->check_view(&recorded->view, why))
        return false;
    match_free(&rerun->match);
    match_begin(&rerun->match, rerun->game,
                rerun->game->from_view(&recorded->view, view_hash(&recorded->view)));
    return true;
}

static bool copy_settings(const struct game *game, const struct settings *from, struct settings *to,
                          struct failure *why)
{
    struct options options;
    if (!options_parse(game->options, from, &options, why))
        return false;
    options_to_settings(game->options, &options, to);
    options_free(&options);
    return true;
}

bool rerun_branch(struct slice replay, int64_t step, struct match *match, struct settings *settings,
                  struct player players[SEATS_MAX], struct failure *why)
{
    struct rerun rerun = {0};
    bool ok = open_rerun(&rerun, replay, why) &&
              copy_settings(rerun.game, &rerun.message.start.settings, settings, why) &&
              run_to_step(&rerun, step, why);
    if (ok) {
        memcpy(players, rerun.recorded.room.players, sizeof rerun.recorded.room.players);
        match_begin(match, rerun.game, rerun.match.state);
        rerun.match.state = NULL;
    } else {
        settings_free(settings);
    }
    close_rerun(&rerun);
    return ok;
}

/* Takes over the rerun's state, and logs a snapshot. The last frame in the log may be older than
 * the last input, so later diffs need a new base. */
static void resume_recording(struct rerun *rerun, size_t log_size, int64_t step, bool is_compact,
                             struct match *match)
{
    match_publish(&rerun->match, &rerun->scratch, true);
    *match = rerun->match;
    rerun->match = (struct match){0};
    match->step = step;
    match->unlogged_advances = 0;
    match->recording = true;
    match->log_taken = log_size;
    match->log_is_compact = is_compact;
    struct bytes *frame = &rerun->scratch.frame;
    frame->size = 0;
    if (is_compact) /* It is played again without a break, so this step will be an empty diff. */
        changes_encode_diff(&match->view, &match->view, step, frame);
    else
        changes_encode_snapshot(&match->view, step, frame);
    match_log_frame(match, bytes_slice(frame));
}

bool rerun_recover(struct slice log, struct slice checkpoint, size_t checkpoint_at,
                   struct match *match, struct failure *why)
{
    struct rerun rerun = {0};
    bool ok = open_rerun(&rerun, log, why) && begin_match(&rerun, checkpoint, why);
    int64_t last_step = 0;
    bool has_frames = false; /* A compact log has none. */
    const struct message *record = &rerun.message;
    while (ok && rerun.replay.rest.size > 0) {
        bool after_checkpoint =
            checkpoint.size == 0 || log.size - rerun.replay.rest.size >= checkpoint_at;
        enum replay_status status = replay_next(&rerun.replay, &rerun.message, why);
        if (status == REPLAY_ENDED)
            failure_set(why, "the match is already over");
        ok = status == REPLAY_MESSAGE;
        if (!ok)
            break;
        if (record->type == MESSAGE_REPLAY_SHOWN)
            last_step += record->shown.frames;
        if (is_frame(record)) {
            has_frames = true;
            last_step = record->changes.step;
        } else if (after_checkpoint || record->type == MESSAGE_REPLAY_STOP) {
            ok = rerun_apply(&rerun.match, record, why); /* A checkpoint does not hold a stop. */
        }
    }
    if (ok)
        resume_recording(&rerun, log.size, last_step + 1, !has_frames, match);
    close_rerun(&rerun);
    return ok;
}
