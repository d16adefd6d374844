#include "host/rooms/recorder.h"

#include <time.h>
#include <utlist.h>

#include "base/number.h"
#include "host/rooms/kept.h"
#include "host/rooms/runner.h"

enum {
    WRITE_AFTER_MS = 400,
    /* Rooms are written a few at a time, as they fall due, so that no move waits behind thousands.
     */
    SWEEP_GAP_MS = 4,
    CHECKPOINT_EVERY_MS = 15000,
};

static void unmark(struct room *room)
{
    if (room->recording.marked_at)
        DL_DELETE2(room->server->recorder.marked, room, recording.prev, recording.next);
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
    struct bytes kept = {0};
    if (recording->roster_changed)
        kept_encode(room, &kept);
    if (checkpoint.size > 0)
        recording->checkpointed_at = server_now(room->server);
    match_log_advances(&room->match);
    store_match_update(recording->stored, &(struct match_update){bytes_slice(&room->match.log),
                                                                 bytes_slice(&kept), checkpoint});
    take_log(&room->match);
    bytes_free(&kept);
    recording->roster_changed = false;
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
           server_now(room->server) - room->recording.checkpointed_at >= CHECKPOINT_EVERY_MS;
}

static bool write_is_due(const struct room *room)
{
    return room->recording.marked_at &&
           server_now(room->server) - room->recording.marked_at >= WRITE_AFTER_MS;
}

static void sweep(uv_timer_t *timer)
{
    struct server *server = timer->data;
    struct room *room, *next;
    DL_FOREACH_SAFE2(server->recorder.marked, room, next, recording.next) {
        if (!write_is_due(room))
            break;
        if (!room->runner && recorder_checkpoint_is_due(room))
            write_with_checkpoint(room);
        else if (!runner_is_busy(room))
            write_room(room, (struct slice){0});
    }
    const struct room *oldest = server->recorder.marked;
    if (oldest) {
        int64_t due_in = oldest->recording.marked_at + WRITE_AFTER_MS - server_now(server);
        uv_timer_start(timer, sweep, (uint64_t)MAX_OF(due_in, SWEEP_GAP_MS), 0);
    }
}

void recorder_catch_up(struct room *room, struct slice checkpoint)
{
    if (room->recording.stored && (checkpoint.size > 0 || write_is_due(room)))
        write_room(room, checkpoint);
}

void recorder_init(struct server *server)
{
    server_init_timer(server, &server->recorder.timer, server);
}

void recorder_close(struct server *server)
{
    for (size_t i = 0; i < server->lobby.count; i++) {
        struct room *room = server->lobby.rooms[i];
        if (room->recording.stored)
            write_with_checkpoint(room);
        recorder_forget(room);
    }
    uv_close((uv_handle_t *)&server->recorder.timer, NULL);
}

void recorder_begin(struct room *room)
{
    struct room_state state;
    struct settings settings = {0};
    room_describe(room, &state);
    options_to_settings(room->game->options, &room->options, &settings);
    match_record(&room->match, &(struct match_origin){.settings = &settings,
                                                      .seed = room->seed,
                                                      .resumed = room->resumed,
                                                      .players = state.players,
                                                      .interval_ms = room->interval_ms,
                                                      .time = time(NULL)});
    settings_free(&settings);
    room->recording.stored = store_match_begin(room->server->store);
    room->recording.checkpointed_at = server_now(room->server);
    recorder_note_roster(room);
}

void recorder_note_change(struct room *room)
{
    struct recorder *recorder = &room->server->recorder;
    if (room->recording.marked_at || !room->recording.stored)
        return;
    if (!recorder->marked)
        uv_timer_start(&recorder->timer, sweep, WRITE_AFTER_MS, 0);
    room->recording.marked_at = MAX_OF(server_now(room->server), 1);
    DL_APPEND2(recorder->marked, room, recording.prev, recording.next);
}

void recorder_note_roster(struct room *room)
{
    room->recording.roster_changed = true;
    recorder_note_change(room);
}

void recorder_finish(struct room *room, const struct match_outcome *outcome,
                     struct store_callback callback)
{
    store_match_finish(room->recording.stored, bytes_slice(&room->match.log), outcome, callback);
    take_log(&room->match);
    recorder_forget(room);
}

void recorder_forget(struct room *room)
{
    unmark(room);
    room->recording.stored = NULL;
}
