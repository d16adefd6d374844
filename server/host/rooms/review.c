/* Everything that follows from a room's state: what happens next, and when to look again. */
#include "host/rooms/room.h"

#include "base/number.h"
#include "host/rooms/bots.h"
#include "host/rooms/members.h"
#include "host/rooms/play.h"
#include "host/rooms/runner.h"
#include "host/rooms/seats.h"

struct review {
    struct room *room;
    const struct config *config;
    int64_t now;
    int64_t wake_at; /* 0 for never. */
    struct census census;
    bool renewed;
};

/* Whether the time has come. If not, the room will be reviewed again when it does. */
static bool is_due(struct review *review, int64_t time)
{
    if (time > review->now && (review->wake_at == 0 || time < review->wake_at))
        review->wake_at = time;
    return time <= review->now;
}

/* During a match bots are not asked, as they would never want a restart. */
static bool is_agreed(const struct room *room)
{
    bool anyone = false;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        if (!seat->session || (seat->holder.bot && room_is_live(room)))
            continue;
        if (!seat->voted)
            return false;
        anyone = true;
    }
    return anyone;
}

/* A bad connection must not cost someone the match that they are coming back to. */
static bool is_anyone_expected(struct review *review)
{
    return review->census.away_seats > 0 &&
           !is_due(review, review->census.last_left_at + review->config->grace_ms);
}

static void review_absences(struct review *review)
{
    struct room *room = review->room;
    const struct census *census = &review->census;
    if (census->connected > 0)
        return;
    /* A world needs no keeper, only someone to see it, who may in time take the seat. */
    if (room->runner && census->watchers > 0) {
        if (census->away_seats > 0 &&
            is_due(review, census->last_left_at + review->config->abandon_ms))
            seats_clear(room, 0);
        return;
    }
    /* Nothing records a world's spectators, so after a restart it waits in case it had some. */
    bool is_expected = census->away_seats > 0 || (room->runner && !room->visited);
    int64_t deserted_at = MAX_OF(census->last_left_at, room->server->started_at);
    if (!is_expected || is_due(review, deserted_at + review->config->abandon_ms)) {
        play_stop(room, "every player left");
        return;
    }
    if (room->phase == PHASE_PLAYING)
        play_pause(room, SEAT_NONE);
    room->wait_until = 0;
}

static void review_pause(struct review *review)
{
    struct room *room = review->room;
    const struct census *census = &review->census;
    bool is_seen = census->connected > 0 || (room->runner && census->watchers > 0);
    bool holds_others =
        room->paused_by != SEAT_NONE &&
        (room_limits_time(room, room->paused_by) || !room->seats[room->paused_by].session) &&
        is_seen;
    if (room->awaiting && is_seen && (census->away_seats == 0 || room->runner)) {
        play_resume(room);
    } else if (room->awaiting ? is_seen : holds_others) {
        if (!room->wait_until) {
            room->wait_until = review->now + (room->awaiting ? review->config->grace_ms
                                                             : review->config->pause_ms);
            room->changed = true;
        }
        if (is_due(review, room->wait_until))
            play_resume(room);
    } else if (room->wait_until) {
        room->wait_until = 0;
        room->changed = true;
    }
}

static void review_stand_ins(struct review *review)
{
    struct room *room = review->room;
    /* Real time cannot wait for anyone. */
    int64_t grace = room_pace(room) == PACE_TICKS ? 0 : review->config->grace_ms;
    for (int i = 0; i < room->seat_count && !room->finishing; i++) {
        struct seat *seat = &room->seats[i];
        /* Someone who was out before they went has not left the match to a bot. */
        bool was_out = !seat->stand_in && room->match.view.seats[i].place != 0;
        bool needed = room->phase == PHASE_PLAYING && room->game->strategies && !was_out &&
                      (seat_is_empty(seat) ||
                       (seat_is_away(seat) && is_due(review, seat->away_since + grace)));
        if (needed != seat->stand_in)
            room->changed = true;
        seat->stand_in = needed;
    }
}

static void review_prompt(struct review *review)
{
    struct room *room = review->room;
    int index = room->match.view.prompt.seat;
    if (index == SEAT_NONE)
        return;
    const struct seat *seat = &room->seats[index];
    int64_t clock = room_move_clock_ms(room, index);
    if (seat->bot || seat->stand_in) {
        if (is_due(review, room->prompted_at + review->config->bot_delay_ms))
            bots_think(room, index);
    } else if (clock > 0 && is_due(review, room->prompted_at + clock)) {
        bots_think(room, index);
    }
}

static void review_ticks(struct review *review)
{
    struct room *room = review->room;
    if (room->counting_down && is_due(review, room->wait_until)) {
        room->counting_down = false;
        room->wait_until = 0;
        room->changed = true;
    }
    if (room_is_running(room) && is_due(review, room->next_tick_at))
        play_tick(room);
    if (room->finishing)
        return;
    is_due(review, room->next_tick_at);
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].bot || room->seats[i].stand_in)
            bots_think(room, i);
    }
}

static void review_between_matches(struct review *review)
{
    struct room *room = review->room;
    if (room->server->draining)
        return;
    bool wants_world = room->runner && room->phase == PHASE_WAITING && review->census.watchers > 0;
    if (room->phase == PHASE_OVER && is_agreed(room)) {
        room_renew(room);
        review->renewed = room->phase == PHASE_WAITING;
    }
    bool is_full = review->census.empty_seats == 0 && review->census.connected > 0;
    if (room->phase == PHASE_WAITING && (is_full || wants_world))
        play_start(room);
}

static void review_live_match(struct review *review)
{
    struct room *room = review->room;
    if (is_agreed(room) && !is_anyone_expected(review))
        play_stop(room, "restarted");
    else if (room->match.log_taken > 2 * (size_t)MATCH_LOG_MAX)
        play_stop(room, "the match has reached the longest that a server records");
    else
        review_absences(review);
    if (!room->finishing && room->phase == PHASE_PAUSED)
        review_pause(review);
}

static void on_timer(uv_timer_t *timer)
{
    struct room *room = timer->data;
    room->timer_at = 0;
    room_review(room);
}

/* A timer that is set too early is left alone: waking once for nothing is cheaper than moving it
 * on every move. */
static void set_timer(const struct review *review)
{
    struct room *room = review->room;
    if (review->wake_at == 0 || (room->timer_at != 0 && room->timer_at <= review->wake_at))
        return;
    room->timer_at = review->wake_at;
    uv_timer_start(&room->timer, on_timer, (uint64_t)(review->wake_at - review->now), 0);
}

void room_review(struct room *room)
{
    struct server *server = room->server;
    if (server->stopping || runner_is_busy(room))
        return; /* A world's job ends with a review. */
    struct review review = {room, server->config, server_now(server), 0, room_census(room)};

    if (!room_is_live(room))
        review_between_matches(&review);
    if (room_is_live(room) && !room->finishing)
        review_live_match(&review);

    const struct census *census = &review.census;
    bool is_held = room_is_live(room) ? !room->finishing : !room->visited;
    if (census->connected == 0 && census->watchers == 0 && !is_held) {
        lobby_close_room(room);
        return;
    }

    review_stand_ins(&review);
    if (room->changed || (room->announce_at && is_due(&review, room->announce_at)))
        members_announce(room, review.renewed);

    if (room_pace(room) == PACE_TURNS && room_is_running(room))
        review_prompt(&review);
    else if (room_pace(room) == PACE_TICKS && room->phase == PHASE_PLAYING && !room->finishing)
        review_ticks(&review);
    if (room->changed)
        members_announce(room, false);

    if (room->runner && runner_next_job_at(room) && is_due(&review, runner_next_job_at(room)))
        runner_start_job(room);
    set_timer(&review);
}
