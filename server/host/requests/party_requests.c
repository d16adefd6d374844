/* Requests about a room's party: its queue, and what its owner may do. */
#include "host/requests/handlers.h"

#include "host/rooms/game_change.h"
#include "host/rooms/queue.h"

bool handle_queue(struct session *session, const struct message *request)
{
    struct member *member = &session->member;
    if (member->seats)
        return session_refuse(session, CAUSE_OTHER, "you have a seat already");
    if (room_is_on_ladder(member->room))
        return session_refuse(session, CAUSE_OTHER, "the ladder chooses this room's players");
    if (member->identity.bot)
        return session_refuse(session, CAUSE_OTHER, "the queue is for people");
    if (!request->yes)
        queue_leave(member);
    else if (!queue_join(member))
        return session_refuse(session, CAUSE_LIMIT, "the queue is full: the limit is %d people",
                              QUEUE_MAX);
    lifecycle_update(member->room);
    return true;
}

static bool require_owner(struct session *session)
{
    const struct room *room = session->member.room;
    if (room_is_standing(room))
        return session_refuse(session, CAUSE_OTHER,
                              STANDING_ROOM " keeps the game that its host chose; open a room of "
                                            "your own to play another");
    if (room_keeps_its_game(room))
        return session_refuse(session, CAUSE_OTHER, "the server chooses this room's game");
    return room->party.owner == &session->member ||
           session_refuse(session, CAUSE_OTHER, "only %s, who owns this room, can change its game",
                          room->party.owner->identity.name);
}

bool handle_end_match(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    if (!require_owner(session) || !require_live(session))
        return false;
    /* Whoever voted for the one has not agreed to the other. */
    for (int i = 0; i < room->seat_count && request->yes != room->party.wants_end; i++)
        room->seats[i].voted = request->yes && member_holds_seat(&session->member, i);
    room->party.wants_end = request->yes;
    room->needs_announcing = true;
    lifecycle_update(room);
    return true;
}

bool handle_change_game(struct session *session, const struct message *request)
{
    const struct game_choice *choice = &request->change_game;
    struct room *room = session->member.room;
    struct failure why;
    if (!require_owner(session) || !require_no_drain(session))
        return false;
    if (!room_is_between_matches(room))
        return session_refuse(session, CAUSE_OTHER, "the game can change only between matches");
    const struct game *game = game_for_settings(game_find(choice->game, &why), &choice->settings);
    if (!game || (choice->bots[0] && !game_find_strategy(game, choice->bots, &why)))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    if (!lobby_may_replace(room, session->peer, game, &why))
        return session_refuse(session, CAUSE_LIMIT, "%s", why.text);
    if (!charge_for_speaking(session, "changing the game"))
        return false;
    struct room_plan plan = {.game = game, .settings = &choice->settings, .creator = session->peer};
    return game_change(room, &plan, choice->bots[0] ? choice->bots : NULL, &why) ||
           session_refuse(session, CAUSE_OTHER, "%s", why.text);
}
