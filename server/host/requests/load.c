/* Loading a save, and gathering its players. */
#include "host/requests/handlers.h"

#include "host/rooms/absence.h"
#include "host/rooms/membership.h"
#include "host/rooms/restore.h"
#include "host/rooms/saved_room.h"
#include "host/rooms/seats.h"
#include "io/cpu_time.h"

struct pending_load {
    struct session *session;
    int64_t id;
};

static const struct seat_request own_seat = {1, SEAT_NONE};

void invite_to_save(struct session *session, const struct room *room)
{
    if (!room->awaits_friends || !seats_held_for(room, &session->member))
        return;
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].member) {
            people_invite(&session->member, room->seats[i].holder.name, room);
            return;
        }
    }
}

static bool is_held_for_friend(const struct room *room, int seat, unsigned seen)
{
    return seat_is_away(&room->seats[seat]) && !room->seats[seat].holder.bot &&
           !(seen >> seat & 1U);
}

static void enter_and_invite(struct session *session, struct room *room)
{
    /* These are the loader's own seats, and then also those of each friend who has been invited. */
    unsigned seen = seats_held_for(room, &session->member);
    for (int i = 0; i < room->seat_count; i++)
        room->awaits_friends |= room->driver->needs_players && is_held_for_friend(room, i, seen);
    struct save_players players = saved_room_players(room);
    if (room->awaits_friends)
        store_share_save(session->services->store, room->save_id, &players);
    membership_enter(room, &session->member, own_seat);

    for (int i = 0; room->awaits_friends && i < room->seat_count; i++) {
        if (!is_held_for_friend(room, i, seen))
            continue;
        const struct seat *seat = &room->seats[i];
        struct session *partner = session_find(session->table, seat->absence->name_key);
        if (partner) {
            invite_to_save(partner, room);
            seen |= seats_held_for(room, &partner->member);
        }
        member_notify(&session->member, false,
                      partner ? "%s is invited"
                              : "%s is not online, and will be invited on arriving",
                      seat->holder.name);
    }
}

/* A room in which someone else has loaded the same save, and holds a seat for the member. */
static struct room *find_gathering(const struct lobby *lobby, const struct member *member,
                                   int64_t id)
{
    for (size_t i = 0; i < lobby->count; i++) {
        struct room *room = lobby->rooms[i];
        if (room->save_id == id && room_is_live(room) && seats_held_for(room, member) &&
            room_headcount(room).players > 0)
            return room;
    }
    return NULL;
}

static void open_save(struct session *session, int64_t id, const struct store_reply *save)
{
    struct lobby *lobby = session->table->lobby;
    struct room *room = find_gathering(lobby, &session->member, id);
    if (room && room != session->member.room) {
        membership_enter(room, &session->member, own_seat);
        return;
    }
    struct failure why;
    int64_t start = thread_cpu_us();
    room = restore_save(lobby, save, &session->member, session->peer, &why);
    cpu_share_charge(session->services, &session->peer->cpu, thread_cpu_us() - start);
    if (!room) {
        session_refuse(session, CAUSE_OTHER, "cannot load that save: %s", why.text);
        return;
    }
    room->save_id = id;
    enter_and_invite(session, room);
}

static void take_save(void *context, const struct store_reply *reply)
{
    struct pending_load *load = context;
    if (session_may_answer(load->session, reply))
        open_save(load->session, load->id, reply);
    session_release(load->session);
    free(load);
}

bool handle_load(struct session *session, const struct message *request)
{
    struct pending_load load = {session, request->id};
    session_hold(session);
    store_load(session->services->store, session->member.identity.name, request->id,
               (struct store_callback){take_save, memory_copy(&load, sizeof load)});
    return true;
}
