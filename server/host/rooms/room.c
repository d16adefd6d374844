#include "host/rooms/room.h"

#include <assert.h>

#include "base/prefetch.h"
#include "host/rooms/room_options.h"

#define TO(status) (1U << ROOM_##status)
#define TO_PLAY (TO(COUNTDOWN) | TO(PLAYING))
#define TO_HALT (TO(PAUSED) | TO(SUSPENDED))

static const struct {
    const char *name;
    enum phase phase;
    unsigned successors; /* Besides ROOM_CLOSED, which may follow any other status. */
} statuses[] = {
    [ROOM_WAITING] = {"waiting", PHASE_WAITING, TO_PLAY | TO_HALT},
    [ROOM_COUNTDOWN] = {"countdown", PHASE_PLAYING, TO(PLAYING) | TO_HALT | TO(FINISHING)},
    [ROOM_PLAYING] = {"playing", PHASE_PLAYING, TO_HALT | TO(FINISHING)},
    [ROOM_PAUSED] = {"paused", PHASE_PAUSED, TO_PLAY | TO(FINISHING)},
    [ROOM_SUSPENDED] = {"suspended", PHASE_PAUSED, TO_PLAY | TO(FINISHING)},
    [ROOM_FINISHING] = {"finishing", .successors = TO(OVER)}, /* It keeps the phase that it had. */
    [ROOM_OVER] = {"over", PHASE_OVER, TO(WAITING)},
    [ROOM_CLOSED] = {"closed", PHASE_OVER},
};

void room_set_status(struct room *room, enum room_status status, const char *reason)
{
    assert(room->status != ROOM_CLOSED);
    assert(status == ROOM_CLOSED || (statuses[room->status].successors >> status & 1U));
    room_log(room, "%s -> %s: %s", statuses[room->status].name, statuses[status].name, reason);
    room->previous_status = room->status;
    room->status = status;
    room->deadline = 0;
    room->needs_storing = true;
    /* The last diff has already shown the end of the match. The next news is the stored result. */
    room->needs_announcing |= status != ROOM_FINISHING;
}

void room_replace_match(struct room *room, const struct match *next, const char *reason)
{
    match_free(&room->match);
    room->match = *next;
    room->match_number++;
    room->resumed = room->ranked = room->awaits_friends = false;
    room->save_id = 0;
    room_set_status(room, ROOM_WAITING, reason);
}

void room_clear_votes(struct room *room)
{
    for (int i = 0; i < room->seat_count; i++)
        room->seats[i].voted = false;
}

enum phase room_phase(const struct room *room)
{
    return statuses[room->status == ROOM_FINISHING ? room->previous_status : room->status].phase;
}

struct headcount room_headcount(const struct room *room)
{
    struct headcount count = {.spectators = room->spectators.count};
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        assert(!!seat->member + !!seat->absence + !!seat->bot == !seat_is_empty(seat));
        assert(!seat->member || (seat->member->room == room && member_holds_seat(seat->member, i)));
        if (room_player_at(room, i)) {
            count.players++;
            count.people += !seat->holder.bot;
        } else if (seat_is_away(seat)) {
            count.away_seats++;
            count.last_left_at = MAX_OF(count.last_left_at, seat->away_since);
        }
        count.empty_seats += seat_is_empty(seat);
        count.open_seats += seat_is_open(room, seat);
    }
    return count;
}

bool room_limits_time(const struct room *room, int seat)
{
    struct headcount count = room_headcount(room);
    bool is_bot = seat != SEAT_NONE && room->seats[seat].holder.bot;
    return count.people > 1 || (room->seat_seekers > 0 && count.open_seats == 0) ||
           (is_bot && count.players > 1) || room_is_on_ladder(room);
}

int64_t room_move_clock_ms(const struct room *room, int seat)
{
    /* Someone who has walked off costs the others one whole clock. After that they have only a
     * moment in each turn to show that they are back. */
    enum { RETURN_CLOCK_MS = 3000 };
    if (!room_limits_time(room, seat))
        return 0;
    int64_t clock_ms = room_options_move_clock_ms(room->game, &room->options);
    if (seat == SEAT_NONE || !room->seats[seat].timed_out)
        return clock_ms;
    bool had_moment = room->seats[seat].timed_out_turn == room->match.view.turn;
    return MIN_OF(clock_ms,
                  had_moment ? MAX_OF(room->services->config->bot_delay_ms, 1) : RETURN_CLOCK_MS);
}

int room_bot_time_ms(const struct room *room)
{
    if (!room->driver->is_real_time)
        return 0;
    int chosen = room_options_bot_time_ms(room->game, &room->options);
    return chosen ? chosen : game_variant(room->game, &room->match.view).bot_time_ms;
}

bool room_is_only_for_bots(const struct room *room)
{
    return room_bot_time_ms(room) > 0 && room->spectators.count == 0 &&
           room_headcount(room).people == 0;
}

unsigned room_unready_seats(const struct room *room)
{
    if (room->status != ROOM_WAITING || !room->driver->needs_players ||
        room->services->config->ready_ms == 0)
        return 0;
    unsigned unready = 0;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        if (seat->member && seat->member->knows_parties && !seat->holder.bot && !seat->voted &&
            (room->driver->is_real_time || seat->is_unasked))
            unready |= 1U << i;
    }
    struct headcount count = room_headcount(room);
    return count.people + room->party.queue_length > 1 && count.empty_seats == 0 ? unready : 0;
}

bool room_allows_undo(const struct room *room)
{
    if (!room->driver->takes_turns || room->ranked)
        return false;
    struct headcount count = room_headcount(room);
    return count.people == 1 && count.away_seats == 0;
}

void room_describe(const struct room *room, struct room_state *state)
{
    *state =
        (struct room_state){.match = room->match_number,
                            .phase = room_phase(room),
                            .seat_count = room->seat_count,
                            .watchers = room->spectators.count,
                            .ranked = room->ranked,
                            .cut_off = room->cut_off && room_is_live(room),
                            .interval_ms = room->interval_ms,
                            .move_clock_ms = (int)room_move_clock_ms(room, SEAT_NONE),
                            .counting_down = room->status == ROOM_COUNTDOWN,
                            .paused_by = room->status == ROOM_PAUSED ? room->paused_by : SEAT_NONE};
    state->allows_undo = room_allows_undo(room);
    state->daily = room->daily;
    state->bot_time_ms = room_bot_time_ms(room);
    state->unready_seats = room_unready_seats(room);
    bool is_clock_running = room->status == ROOM_PLAYING && state->move_clock_ms > 0;
    int64_t until = is_clock_running
                        ? room->prompted_at + room_move_clock_ms(room, room->match.view.prompt.seat)
                        : room->deadline;
    state->wait_ms = (int)MAX_OF(until - room_now(room), 0);

    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        struct player *player = &state->players[i];
        memcpy(player->name, seat->holder.name, NAME_SIZE);
        player->connected = seat->member || seat->bot;
        player->bot = seat->holder.bot;
        player->stand_in = seat->stand_in;
        player->open = seat_is_open(room, seat);
        player->voted = seat->voted;
        if (room->driver->is_real_time && seat->member && seat->member->timing &&
            seat->member->timing->shown_delay_ms > 0) {
            state->delays_ms[i] = seat->member->timing->shown_delay_ms;
            state->delay_count = i + 1;
        }
        state->exempt_seats |= (unsigned)(room->ranked && !room_seat_has_stake(room, i)) << i;
        if (room->status == ROOM_OVER) {
            player->rating = seat->rating.rating;
            player->rating_change = seat->rating.change;
        }
    }
}

void room_announce_within(struct room *room, int64_t milliseconds)
{
    if (milliseconds == 0)
        room->needs_announcing = true;
    else if (!room->announce_at)
        room->announce_at = room_now(room) + milliseconds;
}

bool room_is_due(struct room *room, int64_t time)
{
    int64_t now = room_now(room);
    /* A timer that is set too early is left alone, because waking once for nothing is cheaper than
     * moving the timer on every move. */
    if (time > now && (!timer_is_set(&room->timer) || time < room->timer.due_at))
        timer_set(room->services, &room->timer, time - now);
    return time <= now;
}

void room_prefetch(const struct room *room)
{
    assert(!room->match_is_busy);
    const struct view *view = &room->match.view;
    prefetch(room, sizeof *room);
    __builtin_prefetch(room->match.state);
    __builtin_prefetch(room->recording.stored);
    prefetch(room->seats, (size_t)room->seat_count * sizeof *room->seats);
    prefetch(view->seats, (size_t)view->seat_count * sizeof *view->seats);
    prefetch(view->info, (size_t)view->info_count * sizeof *view->info);
    prefetch(view->entities, view->entity_count * sizeof *view->entities);
    /* A member's later fields are for spectators and the lobby. Its timing has a loop of its own,
     * so that all the members are on their way before any of them is read. */
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].member)
            prefetch(room->seats[i].member, offsetof(struct member, feed_position));
    }
    for (int i = 0; i < room->seat_count && room->driver->is_real_time; i++) {
        const struct member *member = room->seats[i].member;
        if (member && member->timing)
            prefetch(member->timing, sizeof *member->timing);
    }
}

void room_retain(struct room *room)
{
    room->references++;
}

void room_release(struct room *room)
{
    assert(room->references > 0);
    if (--room->references > 0)
        return;
    match_free(&room->match);
    options_free(&room->options);
    free(room->party.scoreboard.scores);
    free(room->party.invitees);
    free(room->seats);
    free(room->password);
    free(room->name_key);
    free(room);
}
