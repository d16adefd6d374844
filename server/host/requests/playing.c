/* Requests that bear on the match itself. */
#include "host/requests/handlers.h"

#include "base/number.h"
#include "host/rooms/bots.h"
#include "host/rooms/play.h"
#include "host/rooms/runner.h"
#include "host/rooms/seats.h"

enum { STEPS_AT_ONCE_MAX = 1000, BOT_VOTE_DELAY_MS = 200 };

static bool holds_seat(const struct session *session, int seat)
{
    return seat != SEAT_NONE && (session->seats >> seat & 1U);
}

static bool require_live(struct session *session, const struct message *request)
{
    const struct room *room = session->room;
    if (room_is_live(room) && !room->finishing)
        return true;
    return session_refuse(session, request->type, CAUSE_STALE,
                          room->phase == PHASE_WAITING ? "the match has not started"
                                                       : "the match is over");
}

static bool apply_or_refuse(struct session *session, const struct message *request,
                            struct intent intent)
{
    struct room *room = session->room;
    struct failure why;
    if (!play_apply(room, &intent, &why))
        return session_refuse(session, request->type, CAUSE_OTHER, "%s", why.text);
    if (room->runner)
        runner_want_advances(room, 0);
    room_review(room);
    return true;
}

bool handle_move(struct session *session, const struct message *request)
{
    const struct room *room = session->room;
    const struct move *move = &request->move;
    if (!holds_seat(session, move->seat))
        return session_refuse(session, request->type, CAUSE_OTHER, "that is not your seat");
    if (!require_live(session, request))
        return false;
    if (room->phase == PHASE_PAUSED)
        return session_refuse(session, request->type, CAUSE_STALE, "the match is paused");
    if (room_pace(room) == PACE_TURNS && move->step != room->match.step)
        return session_refuse(session, request->type, CAUSE_STALE,
                              "that move does not answer the current prompt");
    return apply_or_refuse(session, request,
                           (struct intent){move->seat, ACTION_MOVE, move->direction});
}

bool handle_pause(struct session *session, const struct message *request)
{
    struct room *room = session->room;
    const struct config *config = session->server->config;
    if (!require_live(session, request))
        return false;
    int seat = seats_first_of(session);
    if (request->yes && room->phase == PHASE_PLAYING) {
        bool holds_others = room_limits_time(room, seat);
        if (holds_others && room->seats[seat].pauses >= config->pauses_per_match)
            return session_refuse(session, request->type, CAUSE_LIMIT,
                                  "you have used your %d pauses for this match",
                                  (int)config->pauses_per_match);
        room->seats[seat].pauses += holds_others;
        play_pause(room, seat);
    } else if (!request->yes && room->phase == PHASE_PAUSED) {
        /* Playing on without someone who is away means not waiting for them either. */
        for (int i = 0; i < room->seat_count && room->awaiting; i++)
            room->seats[i].away_since = server_now(room->server) - config->grace_ms;
        play_resume(room);
    }
    room_review(room);
    return true;
}

bool handle_vote(struct session *session, const struct message *request)
{
    struct room *room = session->room;
    if (room->phase == PHASE_WAITING ||
        (session->identity.bot && room_is_live(room) && !room->finishing))
        return true; /* Its vote for the rematch crossed with the start of it. */
    if (room->server->draining)
        return session_refuse(session, request->type, CAUSE_SHUTDOWN,
                              "the server is about to stop, so no new match can start");
    for (int i = 0; i < room->seat_count; i++) {
        if (holds_seat(session, i) && room->seats[i].voted != request->yes) {
            room->seats[i].voted = request->yes;
            /* Between bots the rematch follows at once, and says it all. */
            room_announce_within(room, session->identity.bot ? BOT_VOTE_DELAY_MS : 0);
        }
    }
    room_review(room);
    return true;
}

static bool control_world(struct session *session, const struct message *request)
{
    struct room *room = session->room;
    int64_t value = request->command.value;
    if (strcmp(request->command.name, "interval") == 0) {
        room->interval_ms = (int)CLAMP(value, 0, INTERVAL_MAX_MS);
        room->next_tick_at =
            MIN_OF(room->next_tick_at, server_now(room->server) + room->interval_ms);
        room->changed = true;
        recorder_note_roster(room);
    } else {
        if (room->phase == PHASE_PLAYING)
            play_pause(room, seats_first_of(session));
        runner_want_advances(room, CLAMP(value, 1, STEPS_AT_ONCE_MAX));
    }
    room_review(room);
    return true;
}

bool handle_command(struct session *session, const struct message *request)
{
    const struct room *room = session->room;
    const struct command *command = &request->command;
    int action = game_find_command(room->game, command->name);
    bool is_rooms = room->runner &&
                    (strcmp(command->name, "step") == 0 || strcmp(command->name, "interval") == 0);
    if (!action && !is_rooms)
        return session_refuse(session, request->type, CAUSE_OTHER, "%s has no command '%s'",
                              room->game->title, command->name);
    if (!session->seats && (is_rooms || !room->game->commands[action - 1].open_to_spectators))
        return session_refuse(session, request->type, CAUSE_OTHER,
                              "you are watching; only a seated player can do that");
    if (!require_live(session, request))
        return false;
    if (is_rooms)
        return control_world(session, request);
    int seat = holds_seat(session, command->seat) ? command->seat : seats_first_of(session);
    return apply_or_refuse(session, request, (struct intent){seat, action, command->value});
}

bool handle_hint(struct session *session, const struct message *request)
{
    struct room *room = session->room;
    int seat = room->match.view.prompt.seat;
    if (!require_live(session, request))
        return false;
    if (!holds_seat(session, seat))
        return session_refuse(session, request->type, CAUSE_OTHER,
                              "a hint is for when it is your move");
    if (room->ranked) {
        room->ranked = false;
        room->changed = true;
        recorder_note_roster(room);
        audience_notify(room, "%s asked for a hint, so this match is not ranked",
                        session->identity.name);
    }
    bots_hint(session, seat);
    room_review(room);
    return true;
}
