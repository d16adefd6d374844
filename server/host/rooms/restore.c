#include "host/rooms/restore.h"

#include "base/file.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/play.h"
#include "host/rooms/ranking.h"
#include "host/rooms/saved_room.h"
#include "host/rooms/seats.h"
#include "match/rerun.h"
#include "proto/replay.h"

/* Takes over the match, even on failure. */
static struct room *reopen(struct lobby *lobby, const struct saved_room *saved, const char *name,
                           struct match *match, struct peer_address *creator, struct failure *why)
{
    struct password_hash password;
    bool is_locked = saved->password_hash.size > 0;
    if (is_locked)
        password_from_stored(saved->password_hash, &password);
    struct room_plan plan = {.name = name,
                             .game = match->game,
                             .settings = &saved->settings,
                             .has_seed = saved->has_seed,
                             .seed = saved->seed,
                             .match = match,
                             .password = is_locked ? &password : NULL,
                             .creator = creator};
    struct room *room = lifecycle_open(lobby, &plan, why);
    if (!room)
        return NULL;
    if (room->driver->has_keeper)
        room->interval_ms = saved->interval_ms;
    room->stars_forgone = saved->stars_forgone;
    room->daily.day = saved->day;
    saved_room_restore_seats(room, saved);
    return room;
}

/* Matches that were cut off */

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
    /* Recovering a match counts as one step of it, so at step 1 nobody had moved. */
    if (owner == end || room->match.step <= 1) {
        discard(orphan->match);
        return;
    }
    /* The name comes from the view, so the save replaces only an earlier try at this same one. */
    char name[NAME_SIZE];
    text_format(name, sizeof name, "recovered %s %04x", room->game->schema->game,
                (unsigned)(view_hash(&room->match.view) & 0xffff));
    saved_room_store(room, owner->holder.name, NULL, name, true,
                     (struct store_callback){discard_if_saved, orphan->match});
}

static void await_players(struct room *room, const struct saved_room *saved,
                          const struct orphan *orphan)
{
    room->recording.stored = orphan->match;
    /* Whoever hosts from the menu is back first, and has yet to call the others. */
    room->awaits_friends = room->services->config->attached && room->driver->needs_players;
    /* A match that a player had paused is still paused when they are back. */
    if (saved->paused && saved->paused_by < room->seat_count &&
        seat_is_away(&room->seats[saved->paused_by]))
        play_pause(room, saved->paused_by);
    else
        room_set_status(room, ROOM_SUSPENDED, "it was recovered");
    log_line(LOG_INFO, "recovered the match in %s at turn %lld", room->name,
             (long long)room->match.view.turn);
    lifecycle_update(room);
}

static void adopt(void *context, const struct orphan *orphan)
{
    struct lobby *lobby = context;
    struct message message;
    const struct saved_room *saved = &message.saved_room;
    struct match match = {0};
    struct failure why;
    struct room *room = NULL;
    if (rerun_recover(orphan->log, orphan->checkpoint, orphan->checkpoint_at, &match, &why)) {
        if (saved_room_decode(lobby->services->decoder, orphan->room, &message, &why))
            room = reopen(lobby, saved, saved->name, &match, NULL, &why);
        else
            match_free(&match);
    }
    if (!room) {
        /* It stays in the store, since another version of the server may be able to read it. */
        log_line(LOG_ERROR, "cannot recover a match: %s", why.text);
        return;
    }
    room->seed = saved->seed;
    memcpy(room->address, saved->address, IP_TEXT_SIZE);
    memcpy(room->ladder_table, saved->ladder_table, WORD_SIZE);
    room->ranked = saved->ranked;
    room->party.changed_game = !room_keeps_its_game(room); /* It is not stored, so it may have. */
    ranking_cut_off(room);
    if (view_is_over(&room->match.view)) {
        discard(orphan->match);
        lifecycle_close(room, "its recovered match had ended");
    } else if (lobby->services->config->private_server) {
        turn_into_save(room, orphan);
        lifecycle_close(room, "its recovered match has no player");
    } else {
        await_players(room, saved, orphan);
    }
}

void restore_orphans(struct lobby *lobby)
{
    store_adopt_orphans(lobby->services->store, adopt, lobby);
}

/* Replays */

bool restore_replay_branch(struct lobby *lobby, struct failure *why)
{
    const struct config *config = lobby->services->config;
    if (!config->branch_path)
        return true;
    struct bytes replay = {0};
    struct match match = {0};
    struct settings settings = {0};
    struct player players[SEATS_MAX];
    bool ok =
        file_read(config->branch_path, REPLAY_FILE_MAX, &replay, why) &&
        rerun_branch(bytes_slice(&replay), config->branch_step, &match, &settings, players, why) &&
        lifecycle_open(
            lobby, &(struct room_plan){STANDING_ROOM, match.game, &settings, .match = &match}, why);
    settings_free(&settings);
    bytes_free(&replay);
    return ok;
}

/* Saves */

/* A loaded copy of a ranked match has the same RNG, and so would show that match's future. */
static struct room *find_ranked_original(const struct lobby *lobby, const struct saved_room *saved)
{
    for (size_t i = 0; saved->ranked && i < lobby->count; i++) {
        struct room *room = lobby->rooms[i];
        bool is_original = room->ranked && room_is_live(room) && room->seed == saved->seed;
        for (int seat = 0; is_original && seat < room->seat_count; seat++)
            is_original = strcmp(room->seats[seat].entrant.name, saved->seats[seat].entrant) == 0;
        if (is_original)
            return room;
    }
    return NULL;
}

/* Whether anyone but the member is playing the match, or has dropped and can still win it. Loading
 * takes the member out of their own room, so they do not count among its players. */
static bool is_played_by_others(const struct room *room, const struct member *member)
{
    unsigned own = seats_held_for(room, member);
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        bool may_return = seat_is_away(seat) && room_seat_has_stake(room, i) && !room->cut_off;
        if (seat->member ? seat->member != member : may_return && !(own >> i & 1U))
            return true;
    }
    return false;
}

struct room *restore_save(struct lobby *lobby, const struct store_reply *save,
                          const struct member *member, struct peer_address *creator,
                          struct failure *why)
{
    struct message message;
    const struct game *game =
        saved_room_decode(lobby->services->decoder, save->room, &message, why);
    if (!game || !lobby_may_open(lobby, creator, game, why))
        return NULL;
    struct room *original = find_ranked_original(lobby, &message.saved_room);
    if (original && is_played_by_others(original, member)) {
        failure_set(why, "that match is still being played for the rankings");
        return NULL;
    }
    void *state = game->load(save->state, why);
    if (!state)
        return NULL;
    struct match match;
    char stem[NAME_SIZE], name[NAME_SIZE];
    match_begin(&match, game, state);
    name_for_game(game, stem);
    text_format(name, sizeof name, "saved %s", stem);
    struct room *room = reopen(lobby, &message.saved_room, name, &match, creator, why);
    if (!room)
        return NULL;
    if (original) {
        if (original->cut_off)
            ranking_call_off(original, "a save of it was loaded");
        seats_clear(original, seats_held_for(original, member));
        lifecycle_update(original);
    } else if (message.saved_room.ranked) {
        store_unrank_orphan(lobby->services->store, save->room);
    }

    /* A guest's token lapsed long ago, so anyone may have that seat. */
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].holder.guest)
            seats_clear(room, 1U << i);
    }
    room_log(room, "%s loads a save from the room %s", member->identity.name,
             message.saved_room.name);
    play_start(room, "a save was loaded");
    if (room_is_live(room))
        room_set_status(room, ROOM_SUSPENDED, "its players have not entered yet");
    return room;
}
