#include "host/rooms/timing.h"

#include "host/rooms/broadcast.h"
#include "host/rooms/play.h"
#include "host/rooms/ranking.h"

enum {
    /* The most lag that a near player is given to match a far one. A link with the longest fair
     * delay needs a little more than that delay, for jitter. */
    LEVEL_MAX_MS = FAIR_DELAY_MAX_MS + 50,

    ANSWER_WAIT_MS = 120,  /* The longest that the answer to a probe waits for a diff. */
    STAMP_RANGE_MS = 1000, /* How early or late a stamped move may be. */

    /* A link has stalled after this long with no probe, or after its delay and the slack. */
    STALL_MS = 850,
    STALL_SLACK_MS = 500,

    /* A delay is announced again when it has changed by this much and a fifth. */
    DELAY_CHANGE_MS = 5,
    DELAY_ANNOUNCE_MS = 500,
};

static struct timing *timing_of(struct member *member)
{
    if (!member->timing)
        member->timing = memory_new(1, sizeof *member->timing);
    return member->timing;
}

/* The member in that seat, if it has a timing and this is the lowest seat that it holds. */
static struct member *timed_player_at(const struct room *room, int seat)
{
    struct member *member = room->seats[seat].member;
    return member && member->timing ? room_player_at(room, seat) : NULL;
}

static bool plays_in_real_time(const struct member *member)
{
    return member->seats && member->room->driver->is_real_time;
}

/* In a room that waits for bots nobody can say when the next tick comes, so a client must not draw
 * its snake ahead, nor be kept waiting for an answer until then. */
static bool has_schedule(const struct member *member)
{
    return plays_in_real_time(member) && room_bot_time_ms(member->room) == 0;
}

/* The view's turn stands still over ticks that change nothing else, so the room counts its own. */
static int64_t next_turn(const struct room *room)
{
    return MAX_OF(room->ticked_turn, room->match.view.turn) + 1;
}

/* Evening out the players' delays */

static bool is_person_in_play(const struct room *room, int seat)
{
    return room->seats[seat].member && !room->seats[seat].holder.bot &&
           room->match.view.seats[seat].place == 0;
}

/* The longest lag of the other people who are still in the member's match. */
static int level_for(const struct member *member)
{
    const struct room *room = member->room;
    int level = 0;
    for (int i = 0; i < room->seat_count; i++) {
        const struct member *other = room->seats[i].member;
        if (is_person_in_play(room, i) && other != member && other->timing)
            level = MAX_OF(level, other->timing->latest.lag_ms);
    }
    return MIN_OF(level, LEVEL_MAX_MS);
}

/* Anyone can make their own link slow. So this is judged before the first tick and never again, or
 * whoever was about to lose could have the match called off. */
static void judge_delays(struct room *room)
{
    if (room_headcount(room).people < 2)
        return;
    for (int i = 0; i < room->seat_count; i++) {
        const struct member *player = timed_player_at(room, i);
        int delay = player && is_person_in_play(room, i) ? player->timing->latest.delay_ms : 0;
        if (delay > FAIR_DELAY_MAX_MS) {
            char reason[FAILURE_SIZE];
            text_format(reason, sizeof reason, "%s's delay of %d ms is over %d",
                        player->identity.name, delay, FAIR_DELAY_MAX_MS);
            ranking_call_off(room, reason);
        }
    }
}

/* Probes */

static void report_link(struct member *member, const char *news)
{
    if (member->room->match.view.seats[member_first_seat(member)].place == 0)
        broadcast_notice(member->room, "%s's connection %s", member->identity.name, news);
}

static void answer_probe(const struct services *services, struct member *member)
{
    struct timing *timing = member->timing;
    struct message answer;
    answer.type = MESSAGE_CLOCK;
    answer.clock = (struct clock_reading){.heard_at = timing->probed_at - services->started_at,
                                          .sent_at = services_now(services) - services->started_at};
    if (has_schedule(member) && room_is_in_play(member->room)) {
        answer.clock.turn = next_turn(member->room);
        answer.clock.due_at = member->room->next_tick_at - services->started_at;
        answer.clock.level_ms = level_for(member);
    }
    timing->owes_answer = false;
    member_send(member, &answer);
}

static void send_receipts(struct member *member)
{
    struct timing *timing = member->timing;
    if (timing->receipts.size > 0)
        connection_send(member->connection, bytes_slice(&timing->receipts));
    timing->receipts.size = 0;
}

static void send_answers(const struct room *room, struct member *member)
{
    send_receipts(member);
    if (member->timing->owes_answer)
        answer_probe(room->services, member);
}

bool timing_take_probe(const struct services *services, struct member *member,
                       const struct probe *probe)
{
    struct timing *timing = timing_of(member);
    if (timing->owes_answer)
        answer_probe(services, member);
    bool was_stalled = timing->stalled;
    int shown = timing->shown_delay_ms;
    bool has_changed = (shown == 0) != (probe->delay_ms == 0) ||
                       abs(probe->delay_ms - shown) > DELAY_CHANGE_MS + shown / 5;
    timing->latest = *probe;
    timing->probed_at = timing->silence_counted_at = services_now(services);
    timing->silent_ms = 0;
    timing->stalled = false;
    timing->owes_answer = true;
    if (has_changed)
        timing->shown_delay_ms = probe->delay_ms;

    if (!has_schedule(member) || member->room->status != ROOM_PLAYING)
        answer_probe(services, member);
    if (!plays_in_real_time(member))
        return false;
    if (has_changed)
        room_announce_within(member->room, DELAY_ANNOUNCE_MS);
    if (was_stalled)
        report_link(member, "is back");
    return was_stalled || has_changed;
}

/* Silence is counted tick by tick, so that a server which has itself stood still blames nobody. */
static void count_silence(struct room *room, struct member *member)
{
    struct timing *timing = member->timing;
    int64_t passed = MIN_OF(room_now(room) - timing->silence_counted_at, 2 * room->interval_ms);
    timing->silence_counted_at = room_now(room);
    timing->silent_ms += passed;
    if (!timing->stalled &&
        timing->silent_ms >= MAX_OF(STALL_MS, timing->latest.delay_ms + STALL_SLACK_MS)) {
        timing->stalled = true;
        report_link(member, "has stalled");
    }
    /* Someone who plays alone has no loss to escape, but could have a bot earn a high score. */
    if (timing->stalled && room->seat_count == 1) {
        room->stalled_ms += passed;
        if (room->stalled_ms > STALL_FORGIVEN_MS)
            ranking_call_off(room, "a bot has steered for too much of it");
    }
}

/* Stamped moves */

static void write_receipt(struct timing *timing, const struct move *move, bool dropped)
{
    struct message receipt;
    receipt.type = MESSAGE_TAKEN;
    receipt.taken = (struct taken){move->serial, dropped};
    message_encode(&receipt, &timing->receipts);
}

static bool may_hold(const struct member *member, const struct move *move, struct failure *why)
{
    const struct room *room = member->room;
    int64_t ahead = move->turn - next_turn(room);
    int64_t range = STAMP_RANGE_MS / room->interval_ms;
    if (member->timing->held_count == HELD_MOVES_MAX)
        return failure_set(why, "at most %d moves can wait for their turn", HELD_MOVES_MAX);
    if (ahead > range)
        return failure_set(why, "a move can be at most %d ms early", STAMP_RANGE_MS);
    /* These were meant for a board that is long gone, and would undo what the stand-in did. */
    if (member->timing->stalled || (move->turn > 0 && ahead < -range))
        return failure_set(why, "that move was held up for too long");
    return true;
}

bool timing_hold_move(struct member *member, const struct move *move, struct failure *why)
{
    struct timing *timing = timing_of(member);
    if (!may_hold(member, move, why)) {
        write_receipt(timing, move, true);
        send_receipts(member);
        return false;
    }
    timing->held[timing->held_count++] = *move;
    return true;
}

/* A move never overtakes an earlier one, whatever their stamps say. */
static void release_moves(struct room *room, struct member *member)
{
    struct timing *timing = member->timing;
    int due = 0;
    for (; due < timing->held_count && timing->held[due].turn <= next_turn(room); due++) {
        const struct move *move = &timing->held[due];
        struct intent intent = {move->seat, ACTION_MOVE, move->direction};
        bool taken = member_holds_seat(member, move->seat) && play_apply(room, &intent, NULL);
        write_receipt(timing, move, !taken);
    }
    timing->held_count -= due;
    memmove(timing->held, timing->held + due, (size_t)timing->held_count * sizeof *timing->held);
}

/* The course of a match */

void timing_begin_tick(struct room *room)
{
    if (room->ranked && next_turn(room) == 1)
        judge_delays(room);
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = timed_player_at(room, i);
        if (player && player->timing->held_count > 0)
            release_moves(room, player);
        if (player && player->timing->probed_at)
            count_silence(room, player);
    }
    room->ticked_turn = next_turn(room);
}

void timing_end_tick(struct room *room, bool has_diff)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = timed_player_at(room, i);
        if (player && (has_diff || (player->timing->owes_answer &&
                                    room_now(room) - player->timing->probed_at >= ANSWER_WAIT_MS)))
            send_answers(room, player);
    }
}

void timing_stand_still(struct room *room)
{
    timing_end_tick(room, true);
    if (room_is_live(room))
        return;
    room->ticked_turn = room->stalled_ms = 0;
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = timed_player_at(room, i);
        if (player)
            player->timing->held_count = 0;
    }
}

void timing_leave(struct member *member)
{
    struct timing *timing = member->timing;
    if (!timing)
        return;
    send_answers(member->room, member);
    timing->held_count = 0;
    timing->silent_ms = 0;
    timing->stalled = false;
}
