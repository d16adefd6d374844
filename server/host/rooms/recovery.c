#include "host/rooms/recovery.h"

#include "base/file.h"
#include "host/rooms/kept.h"
#include "host/rooms/play.h"
#include "host/rooms/results.h"
#include "host/rooms/seats.h"
#include "match/rerun.h"
#include "proto/replay.h"

static void discard(struct store_match *stored)
{
    store_match_finish(stored, (struct slice){0}, &(struct match_outcome){0},
                       (struct store_callback){0});
}

static void discard_if_saved(void *stored, const struct store_reply *reply)
{
    if (reply->problem)
        log_line(LOG_WARNING, "an unfinished match is not saved yet: %s", reply->problem);
    else
        discard(stored);
}

static void turn_into_save(struct room *room, const struct orphan *orphan)
{
    const struct seat *owner = room->seats;
    const struct seat *end = owner + room->seat_count;
    while (owner < end && (!seat_is_away(owner) || owner->holder.guest || owner->holder.bot))
        owner++;
    /* Recovery itself counts as one step. */
    if (owner == end || room->match.step <= 1) {
        discard(orphan->match);
        return;
    }
    struct bytes state = {0};
    room->game->save(room->match.state, &state);
    struct save save = {owner->holder.name, .room = orphan->room, .state = bytes_slice(&state),
                        .overwrite = true};
    results_summarise(room, &save.summary);
    /* Named from its view, so that it replaces only an earlier try at saving this same match. */
    text_format(save.summary.name, NAME_SIZE, "recovered %s %04x", room->game->schema->game,
                (unsigned)(view_hash(&room->match.view) & 0xffff));
    store_save(room->server->store, &save,
               (struct store_callback){discard_if_saved, orphan->match});
    bytes_free(&state);
}

static void resume_paused(struct room *room, const struct kept_room *kept,
                          const struct orphan *orphan)
{
    room->seed = kept->seed;
    room->ranked = kept->ranked;
    room->recording.stored = orphan->match;
    /* One that its only player paused stays so when they are back. */
    bool stays_paused = kept->paused && room->seat_count > 0 && seat_is_away(&room->seats[0]);
    play_pause(room, stays_paused ? 0 : SEAT_NONE);
    log_line(LOG_INFO, "recovered the match in %s at turn %lld", room->name,
             (long long)room->match.view.turn);
    room_review(room);
}

static void adopt(void *context, const struct orphan *orphan)
{
    struct server *server = context;
    struct message message;
    struct match match = {0};
    struct failure why;
    struct room *room = NULL;
    if (rerun_recover(orphan->log, orphan->checkpoint, orphan->checkpoint_at, &match, &why)) {
        if (kept_decode(server, orphan->room, &message, &why))
            room = kept_reopen(server, &message.kept, message.kept.name, &match, NULL, &why);
        else
            match_free(&match);
    }
    if (!room) {
        /* Left in the store, since another version of the server may be able to read it. */
        log_line(LOG_ERROR, "cannot recover a match: %s", why.text);
    } else if (view_is_over(&room->match.view)) {
        discard(orphan->match);
        room_close(room);
    } else if (server->config->private_server) {
        turn_into_save(room, orphan);
        room_close(room);
    } else {
        resume_paused(room, &message.kept, orphan);
    }
}

void recovery_adopt_orphans(struct server *server)
{
    store_adopt_orphans(server->store, adopt, server);
}

bool recovery_open_branch(struct server *server, struct failure *why)
{
    const struct config *config = server->config;
    if (!config->branch_path)
        return true;
    struct bytes replay = {0};
    struct match match = {0};
    struct settings settings = {0};
    struct player players[SEATS_MAX];
    bool ok =
        file_read(config->branch_path, REPLAY_FILE_MAX, &replay, why) &&
        rerun_branch(bytes_slice(&replay), config->branch_step, &match, &settings, players, why) &&
        room_open(server,
                  &(struct room_plan){STANDING_ROOM, match.game, &settings, .match = &match}, why);
    settings_free(&settings);
    bytes_free(&replay);
    return ok;
}
