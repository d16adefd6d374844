#include "host/rooms/room.h"

#include "base/number.h"
#include "host/rooms/room_options.h"
#include "host/rooms/runner.h"
#include "host/rooms/seats.h"

static int64_t random_seed(void)
{
    uint64_t bits = 0;
    secret_random(&bits, sizeof bits);
    return (int64_t)(bits >> 1);
}

static bool create_match(struct room *room, struct match *match, struct failure *why)
{
    void *state = room->game->create(&room->options, (uint64_t)room->seed, HOST_ROOM, why);
    if (state)
        match_begin(match, room->game, state);
    return state;
}

static void free_room(struct room *room)
{
    match_free(&room->match);
    options_free(&room->options);
    runner_free(room->runner);
    free(room->seats);
    free(room->password);
    free(room->key);
    free(room);
}

struct room *room_open(struct server *server, const struct room_plan *plan, struct failure *why)
{
    struct room *room = memory_new(1, sizeof *room);
    room->server = server;
    room->game = plan->game;
    room->has_seed = plan->has_seed;
    room->seed = plan->has_seed ? plan->seed : random_seed();
    room->resumed = plan->match != NULL;
    if (plan->match)
        room->match = *plan->match;
    if (!room_options_parse(plan->game, plan->settings, &room->options, why) ||
        (!plan->match && !create_match(room, &room->match, why))) {
        free_room(room);
        return NULL;
    }
    room->match_number = 1;
    room->paused_by = SEAT_NONE;
    room->seat_count = room->match.view.seat_count;
    room->seats = memory_new((size_t)room->seat_count, sizeof *room->seats);
    room->interval_ms = plan->game->interval ? plan->game->interval(&room->options) : 0;
    if (room_pace(room) == PACE_FREE)
        room->runner = runner_new();
    if (plan->password)
        room->password = memory_copy(plan->password, sizeof *plan->password);
    room->creator = plan->creator;
    server_init_timer(server, &room->timer, room);
    room->references = 1; /* The timer's. */
    lobby_add(room, plan->name);
    return room;
}

void room_renew(struct room *room)
{
    int64_t last_seed = room->seed;
    struct match fresh;
    room->seed = room->has_seed ? (int64_t)(((uint64_t)last_seed + 1) & INT64_MAX) : random_seed();
    struct failure why;
    bool made = create_match(room, &fresh, &why);
    if (made && fresh.view.seat_count != room->seat_count) {
        made = failure_set(&why, "its options do not fit its seats");
        match_free(&fresh);
    }
    for (int i = 0; i < room->seat_count; i++)
        room->seats[i].voted = false;
    room->changed = true;
    /* A crowded start can fail for one seed only, and a save's options may be from older rules. */
    if (!made) {
        audience_notify(room, "cannot start a new match: %s", why.text);
        return;
    }
    match_free(&room->match);
    room->match = fresh;
    room->match_number++;
    room->phase = PHASE_WAITING;
    room->resumed = false;
    room->ranked = false;
}

static void on_timer_closed(uv_handle_t *timer)
{
    room_release(timer->data);
}

void room_close(struct room *room)
{
    for (int i = 0; i < room->seat_count; i++)
        seats_clear(room, i);
    recorder_forget(room);
    lobby_remove(room);
    room->closed = true;
    uv_close((uv_handle_t *)&room->timer, on_timer_closed);
}

void room_retain(struct room *room)
{
    room->references++;
}

void room_release(struct room *room)
{
    if (--room->references == 0)
        free_room(room);
}

struct census room_census(const struct room *room)
{
    struct census census = {.watchers = audience_size(room->audience)};
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        if (seats_is_first_of_session(room, i)) {
            census.connected++;
            census.people += !seat->holder.bot;
        } else if (seat_is_away(seat)) {
            census.away_seats++;
            census.last_left_at = MAX_OF(census.last_left_at, seat->away_since);
        }
        census.empty_seats += seat_is_empty(seat);
        census.open_seats += seat_is_open(room, seat);
    }
    return census;
}

bool room_limits_time(const struct room *room, int seat)
{
    struct census census = room_census(room);
    bool is_bot = seat != SEAT_NONE && room->seats[seat].holder.bot;
    return census.people > 1 || (is_bot && census.connected > 1);
}

int64_t room_move_clock_ms(const struct room *room, int seat)
{
    return room_limits_time(room, seat) ? room_options_move_clock_ms(room->game, &room->options)
                                        : 0;
}

void room_announce_within(struct room *room, int64_t milliseconds)
{
    if (milliseconds == 0)
        room->changed = true;
    else if (!room->announce_at)
        room->announce_at = server_now(room->server) + milliseconds;
}

void room_describe(const struct room *room, struct room_state *state)
{
    *state = (struct room_state){.match = room->match_number,
                                 .phase = room->phase,
                                 .seat_count = room->seat_count,
                                 .watchers = audience_size(room->audience),
                                 .ranked = room->ranked,
                                 .interval_ms = room->interval_ms,
                                 .move_clock_ms = (int)room_move_clock_ms(room, SEAT_NONE),
                                 .counting_down = room->counting_down,
                                 .paused_by = room->paused_by};
    int64_t until = room->wait_until;
    if (room_is_running(room) && state->move_clock_ms > 0)
        until = room->prompted_at + state->move_clock_ms;
    state->wait_ms = (int)MAX_OF(until - server_now(room->server), 0);

    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        struct player *player = &state->players[i];
        memcpy(player->name, seat->holder.name, NAME_SIZE);
        player->connected = seat->session || seat->bot;
        player->bot = seat->holder.bot;
        player->stand_in = seat->stand_in;
        player->open = seat_is_open(room, seat);
        player->voted = seat->voted;
        player->wins = seat->wins;
        if (room->phase == PHASE_OVER) {
            player->rating = seat->rating.rating;
            player->rating_change = seat->rating.change;
        }
    }
}
