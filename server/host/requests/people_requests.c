/* Requests that reach other people: who is online, chat and invitations. */
#include "host/requests/handlers.h"

#include "host/rooms/broadcast.h"
#include "host/rooms/party.h"

enum { CHAT_BURST = 8 };

bool handle_list_people(struct session *session, const struct message *request)
{
    struct member *member = &session->member;
    listing_follow(&session->table->lobby->people.listing, &member->follows_people,
                   member->connection, request->page);
    return true;
}

bool charge_for_speaking(struct session *session, const char *doing)
{
    int64_t limit = session->services->config->chat_per_minute;
    int64_t now = services_now(session->services);
    int64_t cost = MINUTE_US / limit;
    if (!rate_allows(&session->chat, now, cost, MIN_OF(limit, CHAT_BURST) * cost))
        return session_refuse(session, CAUSE_LIMIT,
                              "you are %s too fast: the limit is %d lines a minute", doing,
                              (int)limit);
    rate_charge(&session->chat, now, cost);
    return true;
}

bool handle_chat(struct session *session, const struct message *request)
{
    struct member *member = &session->member;
    struct slice text = text_trim(slice_of_text(request->chat));
    if (!member->room && !member_is_in_lobby(member))
        return session_refuse(session, CAUSE_OTHER, "join a room first");
    if (text.size == 0)
        return true;
    if (!charge_for_speaking(session, "chatting"))
        return false;
    struct message said = {MESSAGE_SAID, .said.seat = member_first_seat(member)};
    memcpy(said.said.name, member->identity.name, NAME_SIZE);
    text_clean(said.said.text, CHAT_SIZE, text);
    if (member->room)
        broadcast_message(member->room, &said);
    else
        people_tell_lobby(&session->table->lobby->people, &said);
    return true;
}

bool handle_invite(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    char name[NAME_SIZE], key[NAME_KEY_SIZE];
    struct failure why;
    if (!name_parse("a player's name", request->invitee, name, &why))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    name_key(name, key);
    struct session *invitee = session_find(session->table, key);
    if (!invitee)
        return session_refuse(session, CAUSE_OTHER, "%s is not online", name);
    if (invitee->member.room == room)
        return session_refuse(session, CAUSE_OTHER, "%s is here already", name);
    if (room->daily.day)
        return session_refuse(session, CAUSE_OTHER, "nobody may join or watch a daily board");
    if (!charge_for_speaking(session, "inviting"))
        return false;
    party_note_invitee(room, &invitee->member);
    people_invite(&invitee->member, session->member.identity.name, room);
    member_notify(&session->member, false, "%s is invited", invitee->member.identity.name);
    return true;
}
