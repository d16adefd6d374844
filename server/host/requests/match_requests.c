/* Requests that bear on the match itself. */
#include "host/requests/handlers.h"

#include "host/rooms/bot_wait.h"
#include "host/rooms/bots.h"
#include "host/rooms/broadcast.h"
#include "host/rooms/campaign.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/play.h"
#include "host/rooms/ranking.h"
#include "host/rooms/timing.h"

enum { STEPS_AT_ONCE_MAX = 1000, BOT_VOTE_DELAY_MS = 200, WARNING_READ_MS = 1000 };

bool require_live(struct session *session)
{
    const struct room *room = session->member.room;
    if (room_is_live(room))
        return true;
    return session_refuse(session, CAUSE_STALE,
                          room->status == ROOM_WAITING ? "the match has not started"
                                                       : "the match is over");
}

static bool apply_or_refuse(struct session *session, struct intent intent)
{
    struct room *room = session->member.room;
    struct failure why;
    if (!play_apply(room, &intent, &why))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    lifecycle_update(room);
    return true;
}

bool handle_move(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    const struct move *move = &request->move;
    room_prefetch(room);
    if (!member_holds_seat(&session->member, move->seat))
        return session_refuse(session, CAUSE_OTHER, "that is not your seat");
    room->needs_announcing |= room->seats[move->seat].timed_out;
    room->seats[move->seat].timed_out = false; /* Even a late move shows that they are back. */
    if (!require_live(session))
        return false;
    /* A stamped move is held over a pause, since its player has already seen it made. */
    if (room->driver->is_real_time && (move->turn || move->serial)) {
        struct failure why;
        return timing_hold_move(&session->member, move, &why) ||
               session_refuse(session, CAUSE_STALE, "%s", why.text);
    }
    if (room_is_halted(room))
        return session_refuse(session, CAUSE_STALE, "the match is paused");
    if (room->driver->takes_turns && move->step != room->match.step)
        return session_refuse(session, CAUSE_STALE, "that move does not answer the current prompt");
    enum bot_answer answer = bot_wait_take_answer(room, move);
    if (answer == BOT_ANSWER_LATE)
        return session_refuse(session, CAUSE_STALE, "that move came after its %d ms were up",
                              room_bot_time_ms(room));
    if (answer == BOT_ANSWER_SPARE) {
        lifecycle_update(room);
        return true;
    }
    return apply_or_refuse(session, (struct intent){move->seat, ACTION_MOVE, move->direction});
}

bool handle_probe(struct session *session, const struct message *request)
{
    if (timing_take_probe(session->services, &session->member, &request->probe))
        lifecycle_update(session->member.room);
    return true;
}

bool handle_pause(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    const struct config *config = session->services->config;
    if (!require_live(session))
        return false;
    int seat = member_first_seat(&session->member);
    if (request->yes && room_is_in_play(room)) {
        /* A program may need a pause to start up. Later on, one would buy it time to think. */
        if (room_is_on_ladder(room) && room->match.step > 0)
            return session_refuse(session, CAUSE_OTHER,
                                  "a ladder's match can be paused only before its first move");
        bool holds_others_up = room_limits_time(room, seat);
        if (holds_others_up && room->seats[seat].pauses >= config->pauses_per_match)
            return session_refuse(session, CAUSE_LIMIT,
                                  "you have used your %d pauses for this match",
                                  (int)config->pauses_per_match);
        room->seats[seat].pauses += holds_others_up;
        play_pause(room, seat);
    } else if (!request->yes && room_is_halted(room)) {
        /* Whoever plays on without an absent player does not want to wait for a stand-in either. */
        for (int i = 0; i < room->seat_count && room->status == ROOM_SUSPENDED; i++)
            room->seats[i].away_since = room_now(room) - config->grace_ms;
        play_resume(room, session->member.identity.name);
    }
    lifecycle_update(room);
    return true;
}

bool require_no_drain(struct session *session)
{
    return !session->services->draining ||
           session_refuse(session, CAUSE_SHUTDOWN, SERVER_IS_DRAINING);
}

bool handle_vote(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    const struct member *member = &session->member;
    /* A vote for a rematch that has just started is no error, and is not one for a restart. */
    if ((room->status == ROOM_WAITING && !member->knows_parties) ||
        (member->identity.bot && room_is_live(room)) ||
        (request->in_match && request->in_match != room->match_number))
        return true;
    if (room_is_on_ladder(room))
        return session_refuse(session, CAUSE_OTHER, "a ladder's room has only one match");
    if (!require_no_drain(session))
        return false;
    for (int i = 0; i < room->seat_count; i++) {
        if (member_holds_seat(&session->member, i) && room->seats[i].voted != request->yes) {
            room->seats[i].voted = request->yes;
            room_log(room, "seat %d votes %s", i, request->yes ? "yes" : "no");
            /* Among bots the rematch follows at once, so their votes need no announcement. */
            room_announce_within(room, session->member.identity.bot ? BOT_VOTE_DELAY_MS : 0);
        }
    }
    lifecycle_update(room);
    return true;
}

static bool handle_keeper_command(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    int64_t value = request->command.value;
    if (strcmp(request->command.name, "interval") == 0) {
        room->interval_ms = (int)CLAMP(value, 0, INTERVAL_MAX_MS);
        room->next_tick_at = MIN_OF(room->next_tick_at, room_now(room) + room->interval_ms);
        room->needs_announcing = true;
        room->needs_storing = true;
    } else {
        if (room_is_in_play(room))
            play_pause(room, member_first_seat(&session->member));
        world_job_want_advances(room, CLAMP(value, 1, STEPS_AT_ONCE_MAX));
    }
    lifecycle_update(room);
    return true;
}

bool handle_command(struct session *session, const struct message *request)
{
    const struct room *room = session->member.room;
    const struct command *command = &request->command;
    int action = game_find_command(room->game, command->name);
    bool is_for_keeper = room->driver->has_keeper && (strcmp(command->name, "step") == 0 ||
                                                      strcmp(command->name, "interval") == 0);
    if (!action && !is_for_keeper)
        return session_refuse(session, CAUSE_OTHER, "%s has no command '%s'", room->game->title,
                              command->name);
    if (!session->member.seats &&
        (is_for_keeper || !room->game->commands[action - 1].open_to_spectators))
        return session_refuse(session, CAUSE_OTHER, ONLY_WHEN_SEATED);
    if (!require_live(session))
        return false;
    if (is_for_keeper)
        return handle_keeper_command(session, request);
    int seat = member_holds_seat(&session->member, command->seat)
                   ? command->seat
                   : member_first_seat(&session->member);
    return apply_or_refuse(session, (struct intent){seat, action, command->value});
}

static void send_hint(void *session, struct hinted hint)
{
    session_send(session, &(struct message){MESSAGE_HINTED, .hinted = hint});
    session_release(session);
}

/* A client that cannot say that its player accepts the loss is warned, and says so by asking again
 * at the same prompt. A person must first have had time to read the warning, so that a key which is
 * pressed twice or held down accepts nothing. */
static bool accepts_loss(struct session *session, const struct message *request)
{
    const struct room *room = session->member.room;
    uint64_t prompt = rng_mix((uint64_t)room->seed) + (uint64_t)room->match.step;
    bool was_warned = session->warned_at_prompt == prompt;
    bool had_time =
        session->member.identity.bot || room_now(room) - session->warned_at >= WARNING_READ_MS;
    session->warned_at_prompt = prompt;
    session->warned_at = room_now(room);
    return request->yes || (was_warned && had_time);
}

bool handle_hint(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    int seat = room->match.view.prompt.seat;
    if (!require_live(session))
        return false;
    if (!member_holds_seat(&session->member, seat))
        return session_refuse(session, CAUSE_OTHER, "a hint is for when it is your move");
    if (!room->game->hard)
        return session_refuse(session, CAUSE_OTHER, "%s has no hints", room->game->title);
    if (!bots_may_think(room))
        return session_refuse(session, CAUSE_LIMIT,
                              "the bots here are too busy for a hint; try again in a moment");
    if (ranking_is_at_stake(&session->member)) {
        if (!accepts_loss(session, request))
            return session_refuse(
                session, CAUSE_OTHER,
                "a hint gives up this ranked match as a loss; to accept, wait 1 s "
                "and ask again");
        ranking_give_up(&session->member);
        broadcast_notice(room, "%s took a hint, and so has lost this match in the rankings",
                         session->member.identity.name);
    }
    campaign_note_help(room);
    session_hold(session);
    bots_hint(room, seat, send_hint, session);
    lifecycle_update(room);
    return true;
}
