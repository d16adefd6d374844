/* The driver of a real-time game, which ticks on a fixed clock unless the room waits for bots. */
#include <assert.h>

#include "host/rooms/bot_wait.h"
#include "host/rooms/bots.h"
#include "host/rooms/drop_in.h"
#include "host/rooms/fast_finish.h"
#include "host/rooms/play.h"
#include "host/rooms/timing.h"

static void note_lateness(struct counters *counters, int64_t late_us)
{
    int bucket = 0;
    while (bucket < LATENESS_BUCKETS && late_us > lateness_bounds_us[bucket])
        bucket++;
    counters->lateness[bucket]++;
    counters->lateness_total_us += (uint64_t)late_us;
}

static void tick(struct room *room)
{
    int64_t late_us = (int64_t)(uv_hrtime() / 1000) - room->next_tick_at * MILLISECOND_US;
    note_lateness(&room->services->counters, MAX_OF(late_us, 0));

    /* Each deadline counts from the last one, so ticks do not drift. Ticks that were missed in a
     * stall are not made up for, since nobody could have steered through them. */
    assert(room->interval_ms > 0);
    room->next_tick_at += room->interval_ms;
    if (room->next_tick_at <= room_now(room))
        room->next_tick_at = room_now(room) + room->interval_ms;

    timing_begin_tick(room);
    match_advance(&room->match);
    struct slice diff = play_publish(room, false);
    timing_end_tick(room, diff.size > 0);
    play_show(room, diff, EVERY_SEAT);
}

static bool is_tick_due(struct room *room)
{
    if (bot_wait_holds_tick(room))
        return false;
    fast_finish_update(room);
    return room_is_due(room, room->next_tick_at);
}

static void run(struct room *room)
{
    drop_in_update(room);
    /* Asking a second time sets the timer for the next tick. */
    while (room->status == ROOM_PLAYING && is_tick_due(room))
        tick(room);
    if (room->status != ROOM_PLAYING)
        timing_stand_still(room);
    for (int i = 0; i < room->seat_count && room_is_in_play(room); i++) {
        if (seat_is_steered_by_server(&room->seats[i]))
            bots_decide(room, i);
    }
}

/* While the clock stands still, no tick would show what a command has done. */
static void show_intent(struct room *room, const struct intent *intent)
{
    if (intent->action != ACTION_MOVE && room->status != ROOM_PLAYING)
        play_show(room, play_publish(room, false), EVERY_SEAT);
}

const struct driver tick_driver = {
    .is_real_time = true, .needs_players = true, .run = run, .show_intent = show_intent};
