#include "host/rooms/lifecycle.h"

#include <assert.h>

#include "host/rooms/broadcast.h"
#include "host/rooms/campaign.h"
#include "host/rooms/party.h"
#include "host/rooms/play.h"
#include "host/rooms/queue.h"
#include "host/rooms/ranking.h"
#include "host/rooms/recorder.h"
#include "host/rooms/room_options.h"
#include "host/rooms/seats.h"
#include "host/rooms/world_job.h"

enum { NO_TIME_LIMIT = -1 };

/* Opening and closing */

static int64_t random_seed(void)
{
    uint64_t bits = 0;
    secret_random(&bits, sizeof bits);
    return (int64_t)(bits >> 1);
}

static bool create_match(const struct room *room, struct match *match, struct failure *why)
{
    void *state = room->game->create(&room->options, (uint64_t)room->seed, HOST_ROOM, why);
    if (state)
        match_begin(match, room->game, state);
    return state;
}

static void on_timer(struct timer *timer)
{
    struct room *room = CONTAINER_OF(timer, struct room, timer);
    if (!room->match_is_busy)
        room_prefetch(room);
    lifecycle_update(room);
}

struct room *lifecycle_make(struct lobby *lobby, const struct room_plan *plan, struct failure *why)
{
    struct room *room = memory_new(1, sizeof *room);
    *room = (struct room){.services = lobby->services,
                          .lobby = lobby,
                          .status = ROOM_WAITING,
                          .spectators.fan_out = &lobby->fan_out,
                          .game = plan->game,
                          .driver = driver_of(plan->game),
                          .seed = plan->has_seed ? plan->seed : random_seed(),
                          .has_seed = plan->has_seed,
                          .match = plan->match ? *plan->match : (struct match){0},
                          .match_number = 1,
                          .resumed = plan->match != NULL,
                          .timer.fire = on_timer,
                          .creator = plan->creator,
                          .references = 1}; /* The lobby's, until the room closes. */
    bool parsed = room_options_parse(plan->game, plan->settings, &room->options, why);
    if (parsed && room_options_want_daily(plan->game, &room->options))
        parsed =
            failure_set(why, "the daily board has a room for each player, which takes no name");
    if (parsed)
        campaign_prepare(room, room->resumed);
    if (!parsed || !(plan->match || create_match(room, &room->match, why) ||
                     settings_blame_map(plan->settings, why))) {
        room_release(room);
        return NULL;
    }
    room->seat_count = room->match.view.seat_count;
    room->seats = memory_new((size_t)room->seat_count, sizeof *room->seats);
    room->interval_ms = game_interval(plan->game, &room->options);
    if (room->driver->runs_off_loop)
        room->world_job = world_job_new(room, &lobby->backlogs);
    if (plan->password)
        room->password = memory_copy(plan->password, sizeof *plan->password);
    return room;
}

void lifecycle_list(struct room *room, const char *name)
{
    lobby_add(room->lobby, room, name);
    room_log(room, "opened for %s; seats: %d", room->game->title, room->seat_count);
}

struct room *lifecycle_open(struct lobby *lobby, const struct room_plan *plan, struct failure *why)
{
    struct room *room = lifecycle_make(lobby, plan, why);
    if (!room)
        return NULL;
    lifecycle_list(room, plan->name);
    for (int i = 0; plan->settings && i < plan->settings->count; i++) {
        const struct setting *each = &plan->settings->items[i];
        room_log(room, "option %.*s = %.*s", (int)each->key.size, (const char *)each->key.data,
                 (int)each->value.size, (const char *)each->value.data);
    }
    return room;
}

bool lifecycle_open_standing_room(struct lobby *lobby, struct failure *why)
{
    const struct config *config = lobby->services->config;
    struct room_plan plan = {STANDING_ROOM, game_for_settings(config->game, &config->settings),
                             &config->settings, config->has_seed, config->seed};
    return lobby_find(lobby, STANDING_ROOM) || lifecycle_open(lobby, &plan, why);
}

void lifecycle_close(struct room *room, const char *reason)
{
    assert(room_headcount(room).players == 0 && room->spectators.count == 0);
    room_set_status(room, ROOM_CLOSED, reason);
    seats_clear(room, EVERY_SEAT);
    recorder_forget(room);
    lobby_remove(room);
    world_job_free(room->world_job);
    timer_close(room->services, &room->timer);
    room_release(room);
}

static void close_empty_room(struct room *room)
{
    struct lobby *lobby = room->lobby;
    bool is_standing = room_is_standing(room);
    lifecycle_close(room, "it is empty");
    struct failure why;
    if (is_standing && !lifecycle_open_standing_room(lobby, &why))
        log_line(LOG_ERROR, "cannot open the room " STANDING_ROOM " again: %s", why.text);
}

/* Between matches */

/* Whether there is anyone for the match to go on for. */
static bool is_attended(const struct room *room, const struct headcount *count)
{
    return count->players > 0 || (!room->driver->needs_players && count->spectators > 0);
}

/* During a match bots are not asked, since they would never want a restart. After one, those who
 * are leaving their seats to the queue need not vote, as long as some person has. */
static bool everyone_has_voted(const struct room *room)
{
    unsigned excused = room->status == ROOM_OVER ? party_leaving_seats(room) : 0;
    bool anyone = false, any_person = false, anyone_excused = false;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        if (!seat->member || (seat->holder.bot && room_is_live(room)))
            continue;
        if (!seat->voted && !(excused >> i & 1U))
            return false;
        anyone |= seat->voted;
        any_person |= seat->voted && !seat->holder.bot;
        anyone_excused |= !seat->voted;
    }
    return anyone_excused ? any_person : anyone;
}

static bool is_ready_to_start(const struct room *room, const struct headcount *count)
{
    return ((count->empty_seats == 0 || game_is_drop_in(room->game)) && count->players > 0) ||
           (!room->driver->needs_players && count->spectators > 0);
}

static void prepare_next_match(struct room *room)
{
    if (!room->has_seed)
        room->seed = random_seed();
    else if (!room->daily.day)
        room->seed = (int64_t)(((uint64_t)room->seed + 1) & INT64_MAX);
    room->needs_announcing = true;
    campaign_prepare(room, false);

    /* A crowded start can fail for one seed only, and a save's options may be from older rules. */
    struct match next;
    struct failure why;
    bool made = create_match(room, &next, &why);
    if (made && next.view.seat_count != room->seat_count) {
        made = failure_set(&why, "its options do not fit its seats");
        match_free(&next);
    }
    /* A vote for this match also says "ready", unless it must first wait for more players. */
    bool starts_soon =
        made && (room_headcount(room).empty_seats == 0 || game_is_drop_in(room->game));
    if (!starts_soon)
        room_clear_votes(room);
    if (!made) {
        broadcast_notice(room, "cannot start a new match: %s", why.text);
        return;
    }
    unsigned vacated_seats = party_leaving_seats(room);
    room_replace_match(room, &next, "everyone voted for another match");
    queue_rotate(room, vacated_seats);
}

/* During a match */

/* Whether that long has passed since the last of the absent players dropped. */
static bool absence_has_lasted(struct room *room, const struct headcount *count, int64_t limit_ms)
{
    return room_is_due(room, count->last_left_at + limit_ms);
}

/* Why the match must be stopped now, or NULL. */
static const char *reason_to_stop(struct room *room, const struct headcount *count)
{
    const struct config *config = room->services->config;
    /* A bad connection must not cost someone the match that they are coming back to. */
    if (everyone_has_voted(room) &&
        (count->away_seats == 0 || absence_has_lasted(room, count, config->grace_ms)))
        return room->party.wants_end ? "ended, to change the game" : "restarted";
    /* A world with no keeper has nobody to vote. One whose keeper has dropped is still theirs. */
    if (room->party.wants_end && count->empty_seats == room->seat_count &&
        !room->driver->needs_players)
        return "ended, to change the game";
    if (room->match.log_taken > 2 * (size_t)MATCH_LOG_MAX)
        return "the match has reached the longest that a server records";
    if (is_attended(room, count))
        return NULL;
    /* Spectators are not stored, so a recovered world waits in case it had some. */
    bool is_expected = count->away_seats > 0 || (!room->driver->needs_players && !room->visited);
    int64_t deserted_at = MAX_OF(count->last_left_at, room->services->started_at);
    return !is_expected || room_is_due(room, deserted_at + config->abandon_ms) ? "every player left"
                                                                               : NULL;
}

/* How long the present status may last. A pause is limited only while it holds up someone other
 * than the player who asked for it, and a suspension only once someone is waiting. Friends who
 * load a save wait for one another for as long as they like. */
static int64_t time_limit(const struct room *room, const struct headcount *count)
{
    const struct config *config = room->services->config;
    if (room->status == ROOM_COUNTDOWN)
        return config->countdown_ms;
    if (room->status == ROOM_SUSPENDED && is_attended(room, count) && !room->awaits_friends)
        return config->grace_ms;
    if (room->status == ROOM_PAUSED && is_attended(room, count) &&
        (room_limits_time(room, room->paused_by) || !room->seats[room->paused_by].member))
        return config->pause_ms;
    return NO_TIME_LIMIT;
}

/* The deadline is set when a limit begins to apply, and cleared when it no longer does. */
static bool deadline_has_passed(struct room *room, int64_t limit)
{
    if ((limit == NO_TIME_LIMIT) != (room->deadline == 0)) {
        room->deadline = limit == NO_TIME_LIMIT ? 0 : room_now(room) + limit;
        room->needs_announcing = true;
    }
    return room->deadline != 0 && room_is_due(room, room->deadline);
}

static void follow_live_match(struct room *room, const struct headcount *count)
{
    if (room_is_in_play(room))
        ranking_note_play(room);
    /* Once a keeper has been away for long, one of the spectators may take the seat. */
    if (count->players == 0 && count->away_seats > 0 && is_attended(room, count) &&
        absence_has_lasted(room, count, room->services->config->abandon_ms))
        seats_clear(room, EVERY_SEAT);

    const char *reason = reason_to_stop(room, count);
    bool nobody_is_missed = count->away_seats == 0 || !room->driver->needs_players;
    if (reason)
        play_stop(room, reason);
    else if (room_is_in_play(room) && !is_attended(room, count))
        room_set_status(room, ROOM_SUSPENDED, "every player is away");
    else if (room->status == ROOM_SUSPENDED && is_attended(room, count) && nobody_is_missed)
        play_resume(room, "everyone who is needed is back");
    else if (!deadline_has_passed(room, time_limit(room, count)))
        return;
    else if (room->status == ROOM_COUNTDOWN)
        room_set_status(room, ROOM_PLAYING, "the countdown has ended");
    else
        play_resume(room, "the wait has reached its limit");
}

/* Whether players who have not voted keep anyone from the next match. A bot waits for as long as it
 * takes, except in the standing room. */
static bool is_rematch_awaited(const struct room *room, const struct headcount *count)
{
    bool is_awaited = room->seat_seekers > 0 && count->open_seats == 0;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        is_awaited |= seat->member && seat->voted && (!seat->holder.bot || room_is_standing(room));
    }
    return is_awaited;
}

static void unseat_idle_players(struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = room->seats[i].member;
        if (!player || room->seats[i].voted)
            continue;
        queue_unseat(player, player->seats);
        broadcast_notice(room, "%s did not ask for another match, so their seat is free",
                         player->identity.name);
    }
    room->deadline = 0;
}

static void follow_ended_match(struct room *room, const struct headcount *count)
{
    int64_t pause_ms = room->services->config->pause_ms;
    if (!everyone_has_voted(room) &&
        deadline_has_passed(room, is_rematch_awaited(room, count) ? pause_ms : NO_TIME_LIMIT))
        unseat_idle_players(room);
    if (everyone_has_voted(room))
        prepare_next_match(room);
}

/* Whether those who are not ready keep anyone waiting: a person who is ready, someone who came to
 * the standing room for a seat, or the queue behind a game for one. */
static bool is_start_awaited(const struct room *room, const struct headcount *count,
                             unsigned unready_seats)
{
    bool is_awaited = room->seat_seekers > 0 || count->people == 1;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        is_awaited |= seat->member && !seat->holder.bot && !(unready_seats >> i & 1U);
    }
    return unready_seats && is_awaited;
}

static bool has_unasked_player(const struct room *room)
{
    bool found = false;
    for (int i = 0; i < room->seat_count; i++)
        found |= room->seats[i].is_unasked && !room->seats[i].voted;
    return found;
}

static void tell_old_clients_of_wait(const struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = room_player_at(room, i);
        if (player && !player->knows_parties)
            member_notify(player, false, "the match starts when the others are ready, or in %d s",
                          (int)(room->services->config->ready_ms / 1000));
    }
}

static void follow_waiting_room(struct room *room, const struct headcount *count)
{
    int64_t ready_ms = room->services->config->ready_ms;
    unsigned unready = room_unready_seats(room);
    bool was_waiting = room->deadline != 0;
    bool time_is_up = deadline_has_passed(
        room, is_start_awaited(room, count, unready) ? ready_ms : NO_TIME_LIMIT);
    if (room->deadline && !was_waiting)
        tell_old_clients_of_wait(room);
    if (!is_ready_to_start(room, count) || (unready && !time_is_up))
        return;
    /* Nobody may lose rating in a match that they did not agree to start. */
    bool lacks_consent = unready || has_unasked_player(room);
    play_start(room, unready ? "the wait has reached its limit" : "everyone who is needed is here");
    if (lacks_consent && room_is_live(room))
        ranking_call_off(room, "not everyone said that they were ready");
}

static void appoint_stand_ins(struct room *room)
{
    int64_t grace = room->driver->is_real_time ? 0 : room->services->config->grace_ms;
    /* A game in turns needs a stand-in even if it has no strategies, or it would wait for ever. */
    bool may_stand_in =
        room_is_in_play(room) && (room->game->stand_in || room->driver->takes_turns);
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        /* Someone who was out of the match before they went has left nothing to steer. */
        bool was_out = !seat->stand_in && room->match.view.seats[i].place != 0;
        bool needed =
            may_stand_in && !was_out &&
            ((seat_is_empty(seat) && !game_is_drop_in(room->game)) || seat_is_stalled(seat) ||
             (seat_is_away(seat) && room_is_due(room, seat->away_since + grace)));
        if (needed != seat->stand_in) {
            room_log(room, "a stand-in %s seat %d", needed ? "takes" : "gives up", i);
            room->needs_announcing = true;
        }
        seat->stand_in = needed;
    }
}

/* A match keeps its past only for someone who may undo, and not once a second person has sat down.
 * A dropped connection loses none of it. */
static void follow_undo(struct room *room, const struct headcount *count)
{
    room->match.keeps_past = room->driver->takes_turns && !room->ranked &&
                             (count->people == 1 || (count->people == 0 && room->match.keeps_past));
    if (!room->match.keeps_past && room->match.past.count > 0)
        past_free(&room->match.past);
}

/* Updating */

/* Makes the next change of seats or of status that is due. Returns false if there is none. */
static bool take_transition(struct room *room, const struct headcount *count)
{
    enum room_status before = room->status;
    bool may_start = !room->services->draining;
    bool takes_newcomers = room_is_between_matches(room) || !room->driver->needs_players ||
                           game_is_drop_in(room->game);
    if (room->party.queue && takes_newcomers && queue_fill_seats(room))
        return true;
    if (room_is_live(room))
        follow_live_match(room, count);
    else if (room->status == ROOM_WAITING && may_start)
        follow_waiting_room(room, count);
    else if (room->status == ROOM_OVER && may_start)
        follow_ended_match(room, count);
    return room->status != before || room->spectators.count != count->spectators;
}

static void announce_if_due(struct room *room, bool with_snapshot)
{
    if (!room->needs_announcing && !(room->announce_at && room_is_due(room, room->announce_at)))
        return;
    broadcast_state(room, with_snapshot);
    room->needs_announcing = false;
    room->announce_at = 0;
    lobby_note_change(room->lobby);
}

void lifecycle_update(struct room *room)
{
    assert(room->status != ROOM_CLOSED);
    /* A job that has the match wakes the room when it ends. */
    if (room->services->stopping || room->match_is_busy)
        return;

    int64_t match_number = room->match_number;
    struct headcount count = room_headcount(room);
    while (take_transition(room, &count))
        count = room_headcount(room);

    bool is_anyone_expected =
        room_is_live(room) || (room->status == ROOM_WAITING && !room->visited);
    if (count.players == 0 && count.spectators == 0 && !is_anyone_expected) {
        close_empty_room(room);
        return;
    }
    if (room->status != ROOM_FINISHING)
        appoint_stand_ins(room);
    campaign_update(room);
    follow_undo(room, &count);
    recorder_update(room);
    announce_if_due(room, room->match_number != match_number);
    room->driver->run(room);
}
