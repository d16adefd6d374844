#include "host/rooms/recorder.h"

#include <assert.h>
#include <time.h>
#include <utlist.h>

#include "base/number.h"
#include "host/rooms/saved_room.h"

enum {
    WRITE_AFTER_MS = 400,
    /* Rooms are written a few at a time as they fall due, so that a move never has to wait for the
     * writes of thousands of other rooms. */
    SWEEP_GAP_MS = 4,
    CHECKPOINT_EVERY_MS = 15000,
};

static void unmark(struct room *room)
{
    if (room->recording.marked_at)
        DL_DELETE2(room->lobby->recorder->marked, room, recording.prev, recording.next);
    room->recording.marked_at = 0;
}

static void take_log(struct match *match)
{
    match->log_taken += match->log.size;
    bytes_free(&match->log);
}

static void write_room(struct room *room, struct slice checkpoint)
{
    struct recording *recording = &room->recording;
    struct bytes saved = {0};
    assert(!room->match_is_busy);
    if (room->needs_storing)
        saved_room_encode(room, &saved);
    if (checkpoint.size > 0)
        recording->checkpointed_at = room_now(room);
    match_log_advances(&room->match);
    struct match_update update = {bytes_slice(&room->match.log), bytes_slice(&saved), checkpoint};
    if (room->daily.day && room->ranked) {
        update.attempt.day = room->daily.day;
        text_copy(update.attempt.game, WORD_SIZE, room->game->schema->game);
        text_copy(update.attempt.name, NAME_SIZE, room->seats[0].entrant.name);
    }
    store_match_update(recording->stored, &update);
    take_log(&room->match);
    bytes_free(&saved);
    room->needs_storing = false;
    recording->written_at = room_now(room);
    unmark(room);
}

static void write_with_checkpoint(struct room *room)
{
    struct bytes state = {0};
    room->game->save(room->match.state, &state);
    write_room(room, bytes_slice(&state));
    bytes_free(&state);
}

bool recorder_checkpoint_is_due(const struct room *room)
{
    return room->recording.stored &&
           room_now(room) - room->recording.checkpointed_at >= CHECKPOINT_EVERY_MS;
}

static void write_changes(struct room *room)
{
    if (!room->driver->runs_off_loop && recorder_checkpoint_is_due(room))
        write_with_checkpoint(room);
    else
        write_room(room, (struct slice){0});
}

static void sweep(struct timer *timer)
{
    struct recorder *recorder = CONTAINER_OF(timer, struct recorder, timer);
    struct room *room, *next;
    DL_FOREACH_SAFE2(recorder->marked, room, next, recording.next) {
        if (room_now(room) - room->recording.marked_at < WRITE_AFTER_MS)
            break;
        if (!room->match_is_busy) /* A busy room is updated, and so written, when its job ends. */
            write_changes(room);
    }
    const struct room *oldest = recorder->marked;
    if (oldest) {
        int64_t due_in = oldest->recording.marked_at + WRITE_AFTER_MS - room_now(oldest);
        timer_set(oldest->services, timer, MAX_OF(due_in, SWEEP_GAP_MS));
    }
}

/* At a human pace, waiting would gather no second move. It would only make the sweep fetch the room
 * from main memory again, which costs more than the write does. */
void recorder_update(struct room *room)
{
    if (room->needs_storing)
        recorder_note_change(room);
    if (room->recording.marked_at && room_now(room) - room->recording.written_at >= WRITE_AFTER_MS)
        write_changes(room);
}

void recorder_write_checkpoint(struct room *room, struct slice checkpoint)
{
    if (room->recording.stored)
        write_room(room, checkpoint);
}

void recorder_flush(struct room *room)
{
    recorder_write_checkpoint(room, (struct slice){0});
}

void recorder_close(struct lobby *lobby)
{
    for (size_t i = 0; i < lobby->count; i++) {
        struct room *room = lobby->rooms[i];
        if (room->recording.stored)
            write_with_checkpoint(room);
        recorder_forget(room);
    }
    timer_close(lobby->services, &lobby->recorder->timer);
}

/* A room can outlast its creator's visit, and nobody opened the standing room. A match therefore
 * counts against the creator's address only if that is still here, or if nobody else is. */
static void choose_address(struct room *room)
{
    const struct member *chosen = NULL;
    for (int i = 0; i < room->seat_count; i++) {
        const struct member *player = room->seats[i].member;
        if (player && (!chosen || player->peer == room->creator))
            chosen = player;
    }
    if (!chosen)
        chosen = room->spectators.members;
    if (chosen)
        text_copy(room->address, sizeof room->address, chosen->peer->text);
}

void recorder_begin(struct room *room)
{
    choose_address(room);
    struct room_state state;
    struct settings settings = {0};
    room_describe(room, &state);
    options_to_settings(room->game->options, &room->options, &settings);
    match_record(&room->match, &(struct match_origin){.settings = &settings,
                                                      .seed = room->seed,
                                                      .resumed = room->resumed,
                                                      .players = state.players,
                                                      .interval_ms = room->interval_ms,
                                                      .time = time(NULL),
                                                      .compact = room->driver->runs_off_loop});
    settings_free(&settings);
    room->recording.stored = store_match_begin(room->services->store);
    room->recording.written_at = room->recording.checkpointed_at = room_now(room);
    room->needs_storing = true;
}

void recorder_note_change(struct room *room)
{
    struct recorder *recorder = room->lobby->recorder;
    if (room->recording.marked_at || !room->recording.stored)
        return;
    recorder->timer.fire = sweep;
    if (!timer_is_set(&recorder->timer))
        timer_set(room->services, &recorder->timer, WRITE_AFTER_MS);
    room->recording.marked_at = room_now(room);
    DL_APPEND2(recorder->marked, room, recording.prev, recording.next);
}

void recorder_finish(struct room *room, const struct match_outcome *outcome,
                     struct store_callback callback)
{
    struct match_outcome whole = *outcome;
    whole.log_is_compact = room->match.log_is_compact;
    memcpy(whole.address, room->address, IP_TEXT_SIZE);
    store_match_finish(room->recording.stored, bytes_slice(&room->match.log), &whole, callback);
    take_log(&room->match);
    recorder_forget(room);
}

void recorder_forget(struct room *room)
{
    unmark(room);
    room->recording.stored = NULL;
}
