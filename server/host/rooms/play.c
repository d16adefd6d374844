#include "host/rooms/play.h"

#include <assert.h>

#include "host/rooms/broadcast.h"
#include "host/rooms/campaign.h"
#include "host/rooms/ranking.h"
#include "host/rooms/recorder.h"
#include "host/rooms/saved_room.h"
#include "host/rooms/scoreboard.h"
#include "host/rooms/seats.h"

static void on_result_stored(void *context, const struct store_reply *reply)
{
    struct room *room = context;
    if (room->status != ROOM_CLOSED) {
        room_set_status(room, ROOM_OVER, "the store has answered");
        scoreboard_add_result(room);
        for (int i = 0; i < room->seat_count; i++) {
            room->seats[i].rating = reply->ratings[i];
            if (seat_is_away(&room->seats[i]))
                seats_clear(room, 1U << i);
        }
        room->daily.place = reply->daily.place;
        room->daily.winners = reply->daily.winners;
        if (reply->problem)
            broadcast_notice(room, "%s", reply->problem);
        room_wake(room);
    }
    room_release(room);
}

/* Hands the ended match to the store. The room is over only once the store has it on disk, so a
 * result that the players were told of is never lost. */
static void finish(struct room *room)
{
    const struct match *match = &room->match;
    bool was_played = match->step > 1 || match->view.result.outcome != OUTCOME_STOPPED;
    struct match_outcome outcome = {.keep_replay = was_played};
    saved_room_summarise(room, &outcome.summary);
    ranking_judge(room, &outcome);

    /* Votes to restart the match count for the rematch too. Any others have lapsed. */
    if (!match->stop || room->party.wants_end)
        room_clear_votes(room);
    room->party.wants_end = false;
    for (int i = 0; i < room->seat_count; i++) {
        if (!match->stop && !seat_is_empty(&room->seats[i]))
            room->seats[i].matches_in_a_row++;
        room_log(room, "seat %d ends turn %lld with a score of %lld", i,
                 (long long)match->view.turn, (long long)match->view.seats[i].score);
    }
    room_set_status(room, ROOM_FINISHING, outcome.summary.result);
    campaign_award_stars(room);
    room_retain(room);
    recorder_finish(room, &outcome, (struct store_callback){on_result_stored, room});
}

void play_resume(struct room *room, const char *reason)
{
    room->bot_wait = (struct bot_wait){0};
    bool counts_down = room->driver->is_real_time && !room_is_only_for_bots(room);
    int64_t countdown = counts_down ? room->services->config->countdown_ms : 0;
    room_set_status(room, countdown > 0 ? ROOM_COUNTDOWN : ROOM_PLAYING, reason);
    room->awaits_friends = false;
    room->prompted_at = room_now(room);
    room->next_tick_at = room_now(room) + countdown + room->interval_ms;
}

void play_start(struct room *room, const char *reason)
{
    assert(room->status == ROOM_WAITING);
    for (int i = 0; i < room->seat_count; i++) {
        room->seats[i].pauses = 0;
        room->seats[i].timed_out = false;
        room->seats[i].voted = false;
        room->seats[i].is_unasked = false;
    }
    decisions_reopen_all(&room->bot_decisions);
    room->played_at = room_now(room);
    scoreboard_begin_match(room);
    ranking_begin(room);
    recorder_begin(room);
    play_resume(room, reason);
    room->services->counters.matches++;
    if (view_is_over(&room->match.view))
        finish(room);
}

static void log_intent(const struct room *room, const struct intent *intent)
{
    room_log(room, "step %lld: seat %d: %s", (long long)room->match.step, intent->seat,
             intent->action == ACTION_MOVE ? direction_name((enum direction)intent->value)
                                           : room->game->commands[intent->action - 1].name);
}

static void follow_intent(struct room *room, const struct intent *intent)
{
    room->services->counters.moves += intent->action == ACTION_MOVE;
    recorder_note_change(room);
    if (room->driver->show_intent)
        room->driver->show_intent(room, intent);
}

bool play_apply(struct room *room, const struct intent *intent, struct failure *why)
{
    assert(room_is_live(room) && !room->match_is_busy);
    if (!match_apply(&room->match, intent, why))
        return false;
    log_intent(room, intent);
    room->played_at = room_now(room);
    follow_intent(room, intent);
    return true;
}

void play_bot_move(struct room *room, int seat, enum direction way)
{
    assert(room_is_in_play(room) && !room->match_is_busy);
    struct failure why;
    struct intent intent = {seat, ACTION_MOVE, way};
    if (match_apply_bot_move(&room->match, seat, way, &why))
        log_intent(room, &intent);
    else
        log_line(LOG_WARNING, "room %s: %s refused a bot's move for seat %d, %s: %s", room->name,
                 room->game->title, seat, direction_name(way), why.text);
    follow_intent(room, &intent);
}

struct slice play_publish(struct room *room, bool always)
{
    assert(!room->match_is_busy);
    return match_publish(&room->match, &room->lobby->scratch, always);
}

void play_show(struct room *room, struct slice diff, unsigned urgent_seats)
{
    recorder_note_change(room);
    if (diff.size == 0)
        return;
    room->services->counters.diffs_encoded++;
    broadcast_frames(room, diff, urgent_seats);
    room->prompted_at = room_now(room);
    if (view_is_over(&room->match.view))
        finish(room);
}

void play_pause(struct room *room, int seat)
{
    room_set_status(room, ROOM_PAUSED, room->seats[seat].holder.name);
    room->paused_by = seat;
}

void play_stop(struct room *room, const char *reason)
{
    assert(room_is_live(room));
    ranking_stop(room);
    struct result result = {OUTCOME_STOPPED, SEAT_NONE};
    text_copy(result.reason, sizeof result.reason, reason);
    match_stop(&room->match, &result);
    play_show(room, play_publish(room, true), EVERY_SEAT);
}
