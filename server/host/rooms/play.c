#include "host/rooms/play.h"

#include "base/number.h"
#include "host/rooms/results.h"
#include "host/rooms/seats.h"

static void run_from_now(struct room *room)
{
    int64_t now = server_now(room->server);
    int64_t countdown = room_pace(room) == PACE_TICKS ? room->server->config->countdown_ms : 0;
    room->phase = PHASE_PLAYING;
    room->awaiting = false;
    room->paused_by = SEAT_NONE;
    room->counting_down = countdown > 0;
    room->wait_until = countdown > 0 ? now + countdown : 0;
    room->next_tick_at = now + countdown + room->interval_ms;
    room->prompted_at = now;
    room->changed = true;
}

void play_start(struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        seat->pauses = 0;
        seat->decided = 0;
        seat->voted = false;
    }
    results_enter_seats(room);
    recorder_begin(room);
    run_from_now(room);
    room->server->counters.matches++;
    if (view_is_over(&room->match.view))
        results_submit(room);
}

static void show(struct room *room, struct slice diff, unsigned waiting_seats)
{
    recorder_note_change(room);
    if (diff.size == 0)
        return;
    room->server->counters.diffs_encoded++;
    audience_broadcast(room, diff, waiting_seats);
    room->prompted_at = server_now(room->server);
    if (view_is_over(&room->match.view))
        results_submit(room);
}

void play_show(struct room *room, struct slice diff)
{
    show(room, diff, EVERY_SEAT);
}

/* When a bot moves several pieces in a quick run, the others need see it only by the end. A write
 * costs far more than a move, and this saves a third of them. */
static void publish_move(struct room *room, int seat)
{
    struct slice diff = match_publish(&room->match, &room->server->scratch, true);
    bool is_quick = server_now(room->server) - room->prompted_at < STREAM_UNHURRIED_MS;
    show(room, diff,
         is_quick && seat != SEAT_NONE && room->match.view.prompt.seat == seat ? 1U << seat
                                                                               : EVERY_SEAT);
}

static void publish(struct room *room, bool always)
{
    play_show(room, match_publish(&room->match, &room->server->scratch, always));
}

bool play_apply(struct room *room, const struct intent *intent, struct failure *why)
{
    if (!match_apply(&room->match, intent, why))
        return false;
    room->server->counters.moves += intent->action == ACTION_MOVE;
    if (room_pace(room) == PACE_TURNS)
        publish_move(room, intent->seat);
    else
        recorder_note_change(room);
    return true;
}

void play_tick(struct room *room)
{
    int64_t late_us = (int64_t)(uv_hrtime() / 1000) - room->next_tick_at * MILLISECOND_US;
    counters_note_lateness(&room->server->counters, MAX_OF(late_us, 0));

    /* Deadlines are absolute, so ticks do not drift; but ticks lost in a stall stay lost. */
    int64_t now = server_now(room->server);
    room->next_tick_at += room->interval_ms;
    if (room->next_tick_at <= now)
        room->next_tick_at = now + room->interval_ms;

    match_advance(&room->match);
    publish(room, false);
}

void play_pause(struct room *room, int seat)
{
    room->phase = PHASE_PAUSED;
    room->paused_by = seat;
    room->awaiting = seat == SEAT_NONE;
    room->counting_down = false;
    room->wait_until = 0;
    room->changed = true;
    recorder_note_roster(room);
}

void play_resume(struct room *room)
{
    run_from_now(room);
    recorder_note_roster(room);
}

void play_stop(struct room *room, const char *reason)
{
    int together = seats_next_left_order(room);
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        bool had_no_say = seat->bot || (seat->session && seat->holder.bot);
        if (!had_no_say)
            seats_forfeit(room, i, together);
    }
    struct result result = {OUTCOME_STOPPED, SEAT_NONE};
    text_copy(result.reason, sizeof result.reason, reason);
    match_stop(&room->match, &result);
    publish(room, true);
}
