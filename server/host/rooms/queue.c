#include "host/rooms/queue.h"

#include <utlist.h>

#include "host/rooms/broadcast.h"
#include "host/rooms/seats.h"

void queue_note_seeker(struct member *member)
{
    struct room *room = member->room;
    if (member->seeks_seat || !room_is_standing(room) || !room->driver->needs_players)
        return;
    /* If this starts the move clock, the prompted player gets the whole of it. */
    if (!room_limits_time(room, SEAT_NONE) && room->driver->takes_turns)
        room->prompted_at = room_now(room);
    member->seeks_seat = true;
    room->seat_seekers++;
}

bool queue_join(struct member *member)
{
    struct party *party = &member->room->party;
    if (member_is_queued(member))
        return true;
    if (party->queue_length == QUEUE_MAX || member->identity.bot)
        return false;
    DL_APPEND2(party->queue, member, queue_prev, queue_next);
    party->queue_length++;
    member->room->needs_announcing = true;
    queue_note_seeker(member);
    return true;
}

void queue_leave(struct member *member)
{
    struct room *room = member->room;
    room->seat_seekers -= member->seeks_seat;
    member->seeks_seat = false;
    if (!member_is_queued(member))
        return;
    DL_DELETE2(room->party.queue, member, queue_prev, queue_next);
    member->queue_prev = member->queue_next = NULL;
    room->party.queue_length--;
    room->needs_announcing = true;
}

static void seat_the_first(struct room *room, int seat)
{
    struct member *first = room->party.queue;
    queue_leave(first);
    spectators_remove(&room->spectators, first);
    seats_give(room, seat, first);
    member_send(first, &(struct message){MESSAGE_SEATED, .seats = first->seats});
}

bool queue_fill_seats(struct room *room)
{
    int length = room->party.queue_length;
    for (int seat; room->party.queue && (seat = seats_find_open(room)) != SEAT_NONE;)
        seat_the_first(room, seat);
    return room->party.queue_length < length;
}

void queue_unseat(struct member *player, unsigned seats)
{
    seats_clear(player->room, seats);
    if (!player->seats)
        spectators_add(&player->room->spectators, player);
    member_send(player, &(struct message){MESSAGE_SEATED, .seats = player->seats});
}

void queue_rotate(struct room *room, unsigned vacated_seats)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (!(vacated_seats >> i & 1U))
            continue;
        struct member *player = room->seats[i].member;
        broadcast_notice(room, "%s takes %s's seat", room->party.queue->identity.name,
                         player->identity.name);
        queue_unseat(player, 1U << i);
        seat_the_first(room, i);
        if (!player->seats)
            queue_join(player);
    }
}
