/* Requests that the store answers: saves, replays and rankings. */
#include "host/requests/handlers.h"

#include "host/rooms/recorder.h"
#include "host/rooms/saved_room.h"

struct pending_save {
    struct session *session;
    char name[NAME_SIZE];
};

static void tell_partners(const struct member *saver, const char *name)
{
    for (int i = 0; saver->room && i < saver->room->seat_count; i++) {
        struct member *partner = room_player_at(saver->room, i);
        if (partner && partner != saver && partner->knows_parties && !partner->identity.guest)
            member_notify(partner, false, "%s saved the match as '%s', which is in your saves too",
                          saver->identity.name, name);
    }
}

static void confirm_save(void *context, const struct store_reply *reply)
{
    struct pending_save *save = context;
    struct message saved = {MESSAGE_SAVED};
    memcpy(saved.saved, save->name, NAME_SIZE);
    if (session_may_answer(save->session, reply)) {
        session_send(save->session, &saved);
        tell_partners(&save->session->member, save->name);
    }
    session_release(save->session);
    free(save);
}

bool handle_save(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    struct pending_save save = {session};
    struct failure why;
    if (!name_parse("a save's name", request->save.name, save.name, &why))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    if (!room_is_live(room))
        return session_refuse(session, CAUSE_OTHER,
                              "only a match that is being played can be saved");
    /* Another server must be able to find the match before it can load the save. */
    if (room->ranked)
        recorder_flush(room);
    session_hold(session);
    saved_room_store(room, session->member.identity.name,
                     session->peer->trusted ? NULL : session->peer->text, save.name,
                     request->save.overwrite,
                     (struct store_callback){confirm_save, memory_copy(&save, sizeof save)});
    return true;
}

bool handle_list_saves(struct session *session, const struct message *request)
{
    store_list_saves(session->services->store, session->member.identity.name, request->page,
                     session_await_answer(session));
    return true;
}

static void list_first_saves(void *session, const struct store_reply *reply)
{
    if (session_may_answer(session, reply))
        handle_list_saves(session, &(struct message){MESSAGE_LIST_SAVES, .page = 0});
    session_release(session);
}

bool handle_delete_save(struct session *session, const struct message *request)
{
    session_hold(session);
    store_delete_save(session->services->store, session->member.identity.name, request->id,
                      (struct store_callback){list_first_saves, session});
    return true;
}

bool handle_list_replays(struct session *session, const struct message *request)
{
    store_list_replays(session->services->store, request->page, session_await_answer(session));
    return true;
}

bool handle_list_rankings(struct session *session, const struct message *request)
{
    if (request->list_rankings.recent_day)
        return list_daily(session, &request->list_rankings);
    store_list_rankings(session->services->store, &request->list_rankings,
                        session_await_answer(session));
    return true;
}
