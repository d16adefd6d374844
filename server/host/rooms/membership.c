#include "host/rooms/membership.h"

#include "host/rooms/broadcast.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/party.h"
#include "host/rooms/queue.h"
#include "host/rooms/seats.h"
#include "host/rooms/timing.h"
#include "host/rooms/world_job.h"

enum { CROWD_ANNOUNCE_MS = 1000 };

/* In a crowd, telling everyone of each arrival would cost the square of its size. */
static void note_spectator_count(struct room *room)
{
    bool is_crowd = room->spectators.count > SPECTATORS_HANDFUL;
    room_announce_within(room, is_crowd ? CROWD_ANNOUNCE_MS : 0);
}

static void start_watching(struct member *member)
{
    room_log(member->room, "%s is watching", member->identity.name);
    spectators_add(&member->room->spectators, member);
    note_spectator_count(member->room);
}

static void stop_watching(struct member *member)
{
    queue_leave(member);
    spectators_remove(&member->room->spectators, member);
    note_spectator_count(member->room);
}

static void confirm_seats(struct member *member)
{
    member_send(member, &(struct message){MESSAGE_SEATED, .seats = member->seats});
    lifecycle_update(member->room);
}

void membership_refresh(struct member *member)
{
    struct room *room = member->room;
    if (room->driver->runs_off_loop) {
        world_job_want_snapshot(room);
        lifecycle_update(room);
    } else {
        broadcast_refresh(member);
    }
}

/* An open seat on the same side as `wanted`, or else any open seat. */
static int find_seat_beside(const struct room *room, int wanted)
{
    for (int i = 0; wanted != SEAT_NONE && i < room->seat_count; i++) {
        if (schema_same_side(room->game->schema, i, wanted) && seat_is_open(room, &room->seats[i]))
            return i;
    }
    return seats_find_open(room);
}

static bool is_on_side(const struct member *member, int wanted)
{
    bool found = false;
    for (int i = 0; i < member->room->seat_count; i++)
        found |=
            member_holds_seat(member, i) && schema_same_side(member->room->game->schema, i, wanted);
    return found;
}

void membership_fill_with_bots(struct member *member, const char *strategy)
{
    struct room *room = member->room;
    struct failure why;
    for (int i = 0; i < room->seat_count; i++) {
        if (seat_is_empty(&room->seats[i]) && !seats_add_bot(room, i, strategy, &why)) {
            member_notify(member, true, "%s", why.text);
            break;
        }
    }
}

static void grant_seats(struct room *room, struct member *member, struct seat_request request)
{
    for (int i = 0; i < request.count; i++) {
        int seat = find_seat_beside(room, i == 0 ? request.seat : SEAT_NONE);
        if (seat != SEAT_NONE)
            seats_give(room, seat, member);
    }
    if (member->seats && request.seat != SEAT_NONE && !is_on_side(member, request.seat))
        member_notify(member, false, "the %s are taken, so you have the %s",
                      room->game->schema->sides[request.seat],
                      room->game->schema->sides[member_first_seat(member)]);
    if (request.bots)
        membership_fill_with_bots(member, request.bots);
}

/* A program that knows of no queue would not expect a seat to come to it later. */
static void wait_for_seat(struct member *member)
{
    queue_note_seeker(member);
    if (room_is_on_ladder(member->room))
        member_notify(member, false, "the ladder chooses this room's players, so you are watching");
    else if (member->knows_parties && queue_join(member))
        member_notify(member, false, "every seat is taken, so you are in the queue");
    else
        member_notify(member, false, "every seat is taken, so you are watching");
}

static void warn_of_variant(struct member *member)
{
    const char *warning =
        game_variant(member->room->game, &member->room->match.view).old_client_warning;
    if (warning && !member->knows_variants)
        member_notify(member, true, "this room's rules are newer than your Terrarium: %s", warning);
}

void membership_arrive(struct room *room, struct member *member, struct seat_request request)
{
    member->room = room;
    member->gate = world_job_gate(room->world_job);
    member->stale = true; /* It gets one snapshot, after everything that its arrival sets off. */
    room->visited = true;
    struct message entered = {MESSAGE_ENTERED, .entered.schema = *room->game->schema};
    memcpy(entered.entered.room, room->name, NAME_SIZE);
    entered.entered.locked = room->password != NULL;
    member_send(member, &entered);
    warn_of_variant(member);

    unsigned held = request.count > 0 ? seats_held_for(room, member) : 0;
    for (int i = 0; i < room->seat_count; i++) {
        if (held >> i & 1U)
            seats_give_back(room, i, member);
    }
    if (!held)
        grant_seats(room, member, request);
    if (!member->seats)
        start_watching(member);
    if (!member->seats && request.count > 0)
        wait_for_seat(member);
    party_note_arrival(member);
    member_send(member, &(struct message){MESSAGE_SEATED, .seats = member->seats});
}

void membership_enter(struct room *room, struct member *member, struct seat_request request)
{
    membership_exit(member, EXIT_LEFT);
    lobby_follow(room->lobby, member, -1);
    membership_arrive(room, member, request);
    lifecycle_update(room);
    membership_refresh(member);
}

void membership_depart(struct member *member, enum exit_kind kind)
{
    struct room *room = member->room;
    room_log(room, "%s %s", member->identity.name, kind == EXIT_LEFT ? "leaves" : "drops");
    timing_leave(member);
    if (!member->seats)
        stop_watching(member);
    while (member->seats && kind == EXIT_DROPPED && !room_is_between_matches(room))
        seats_drop(room, member_first_seat(member));
    seats_clear(room, member->seats);
    member->room = NULL;
    party_note_departure(room, member);
}

void membership_exit(struct member *member, enum exit_kind kind)
{
    struct room *room = member->room;
    if (!room)
        return;
    bool was_playing = member->seats && room_is_live(room);
    membership_depart(member, kind);
    if (was_playing && !room->services->stopping)
        broadcast_notice(room, kind == EXIT_LEFT ? "%s left" : "%s lost the connection",
                         member->identity.name);
    lifecycle_update(room);
}

void membership_sit(struct member *member, int seat)
{
    if (!member->seats)
        stop_watching(member);
    seats_give(member->room, seat, member);
    confirm_seats(member);
}

void membership_stand(struct member *member)
{
    timing_leave(member);
    seats_clear(member->room, member->seats);
    start_watching(member);
    confirm_seats(member);
}
