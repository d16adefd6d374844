#include "host/rooms/fast_finish.h"

#include "host/rooms/bots.h"
#include "host/rooms/broadcast.h"

enum {
    SPEED_UP = 20,
    DELAY_MS = 1500, /* The last player to go out has this long to see what happened. */
};

/* A player who is away may come back, and a bot on the network could not keep up. */
static bool only_server_bots_are_left(const struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        if (room->match.view.seats[i].place == 0 && !seat->bot && !seat_is_empty(seat))
            return false;
    }
    return true;
}

void fast_finish_hurry(struct room *room, int shortest_ms)
{
    int64_t last_tick_at = room->next_tick_at - room->interval_ms;
    if (room_is_due(room, last_tick_at + MAX_OF(room->interval_ms / SPEED_UP, shortest_ms)))
        room->next_tick_at = MIN_OF(room->next_tick_at, room_now(room));
}

void fast_finish_update(struct room *room)
{
    struct fast_finish *finish = &room->fast_finish;
    if (!only_server_bots_are_left(room)) {
        *finish = (struct fast_finish){0};
        return;
    }
    if (finish->begins_at == 0)
        finish->begins_at = room_now(room) + DELAY_MS;
    if (!room_is_due(room, finish->begins_at) || !bots_have_moved(room) ||
        !bots_have_time_to_spare(room))
        return;
    if (!finish->announced)
        broadcast_notice(room, "only bots are left, so they finish at high speed");
    finish->announced = true;
    fast_finish_hurry(room, 1);
}
