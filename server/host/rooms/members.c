#include "host/rooms/members.h"

#include "host/rooms/runner.h"
#include "host/rooms/seats.h"
#include "proto/changes.h"

static void send_seats(struct session *session)
{
    session_send(session, &(struct message){MESSAGE_SEATED, .seats = session->seats});
}

/* Starts the server's working frame with the room's state. */
static struct bytes *describe(struct room *room)
{
    struct bytes *frames = &room->server->frame;
    struct message message;
    message.type = MESSAGE_ROOM;
    room_describe(room, &message.room);
    frames->size = 0;
    message_encode(&message, frames);
    return frames;
}

static void add_snapshot(struct room *room, struct bytes *frames)
{
    room->server->counters.snapshots_encoded++;
    changes_encode_snapshot(&room->match.view, room->match.step, frames);
}

void members_announce(struct room *room, bool with_snapshot)
{
    struct bytes *frames = describe(room);
    if (with_snapshot)
        add_snapshot(room, frames);
    audience_broadcast(room, bytes_slice(frames), EVERY_SEAT);
    room->changed = false;
    room->announce_at = 0;
    lobby_note_change(room->server);
}

void members_bring_up_to_date(struct session *session)
{
    struct room *room = session->room;
    if (room->runner) {
        runner_want_snapshot(room);
        room_review(room);
        return;
    }
    struct bytes *frames = describe(room);
    add_snapshot(room, frames);
    audience_refresh(session, bytes_slice(frames));
}

static void refresh_if_stale(struct session *session, void *frames)
{
    if (session->stale && stream_backlog(&session->stream) == 0)
        audience_refresh(session, bytes_slice(frames));
}

void members_refresh_stale(struct room *room, struct slice snapshot)
{
    struct bytes frames = {0};
    const struct bytes *state = describe(room);
    bytes_append(&frames, state->data, state->size);
    bytes_append(&frames, snapshot.data, snapshot.size);
    audience_visit(room, refresh_if_stale, &frames);
    bytes_free(&frames);
}

static void grant_wish(struct room *room, struct session *session, struct seat_wish wish)
{
    for (int i = 0; i < wish.count; i++) {
        bool chosen =
            i == 0 && wish.seat != SEAT_NONE && seat_is_open(room, &room->seats[wish.seat]);
        int seat = chosen ? wish.seat : seats_find_open(room);
        if (seat != SEAT_NONE)
            seats_give(room, seat, session);
    }
    if (wish.count > 0 && !session->seats)
        session_notify(session, false, "every seat is taken, so you are watching");
    else if (wish.count > 0 && wish.seat != SEAT_NONE && !(session->seats >> wish.seat & 1U))
        session_notify(session, false, "the %s are taken, so you have the %s",
                       room->game->schema->sides[wish.seat],
                       room->game->schema->sides[seats_first_of(session)]);

    struct failure why;
    for (int i = 0; wish.bots && i < room->seat_count; i++) {
        if (!seat_is_empty(&room->seats[i]))
            continue;
        if (!seats_may_add_bot(room, &why)) {
            session_notify(session, true, "%s", why.text);
            break;
        }
        seats_add_bot(room, i, wish.bots);
    }
}

void members_enter(struct room *room, struct session *session, struct seat_wish wish)
{
    lobby_follow(session, -1);
    session->room = room;
    session->stale = true; /* Until it has been shown the room as its arrival leaves it. */
    room->visited = true;
    struct message entered = {MESSAGE_ENTERED, .entered.schema = *room->game->schema};
    memcpy(entered.entered.room, room->name, NAME_SIZE);
    session_send(session, &entered);

    unsigned held = wish.count > 0 ? seats_held_for(room, session) : 0;
    for (int i = 0; i < room->seat_count; i++) {
        if (held >> i & 1U)
            seats_give_back(room, i, session);
    }
    if (!held)
        grant_wish(room, session, wish);
    if (!session->seats)
        audience_add(room, session);
    send_seats(session);
    room_review(room);
    members_bring_up_to_date(session);
}

static void give_up_seats(struct session *session, bool hold)
{
    struct room *room = session->room;
    while (session->seats) {
        if (hold)
            seats_drop(room, seats_first_of(session));
        else
            seats_clear(room, seats_first_of(session));
    }
}

void members_exit(struct session *session, enum exit_kind kind)
{
    struct room *room = session->room;
    if (!room)
        return;
    bool was_playing = session->seats && room_is_live(room) && !room->finishing;
    if (session->seats)
        give_up_seats(session, kind == EXIT_DROPPED && room_is_live(room));
    else
        audience_remove(room, session);
    session->room = NULL;
    if (was_playing && !room->server->stopping)
        audience_notify(room, kind == EXIT_LEFT ? "%s left" : "%s lost the connection",
                        session->identity.name);
    room_review(room);
}

void members_sit(struct session *session, int seat)
{
    if (!session->seats)
        audience_remove(session->room, session);
    seats_give(session->room, seat, session);
    send_seats(session);
    room_review(session->room);
}

void members_stand(struct session *session)
{
    give_up_seats(session, false);
    audience_add(session->room, session);
    send_seats(session);
    room_review(session->room);
}
