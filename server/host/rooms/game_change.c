#include "host/rooms/game_change.h"

#include <assert.h>

#include "host/rooms/membership.h"
#include "host/rooms/queue.h"
#include "host/rooms/room_options.h"
#include "host/rooms/scoreboard.h"

/* A member who is moving from the old room to the new one. */
struct mover {
    struct member *member;
    int order;    /* Players come first in the order of their seats, and then the queue. */
    int64_t rank; /* The lowest get the seats. */
    bool plays;
};

struct movers {
    struct mover *items;
    int count;
};

static void add_mover(struct movers *movers, struct member *member, const struct room *next)
{
    const struct room *room = member->room;
    bool keeps_world = next->driver->has_keeper && member == room->party.owner;
    /* After a match, those who have waited go before those who have played. */
    bool has_played = room->status == ROOM_OVER && member->seats;
    int64_t rank = has_played ? room->seats[member_first_seat(member)].matches_in_a_row : 0;
    movers->items[movers->count] = (struct mover){member, movers->count, keeps_world ? -1 : rank,
                                                  keeps_world || member_came_to_play(member)};
    movers->count++;
}

static int compare_movers(const void *left, const void *right)
{
    const struct mover *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->order - b->order;
}

/* Lists everyone in the room, in the order in which they are to be offered a seat. */
static struct movers list_movers(const struct room *room, const struct room *next)
{
    struct movers movers = {
        memory_new(SEATS_MAX + (size_t)room->spectators.count, sizeof *movers.items)};
    for (int i = 0; i < room->seat_count; i++) {
        if (room_player_at(room, i))
            add_mover(&movers, room->seats[i].member, next);
    }
    for (struct member *each = room->party.queue; each; each = each->queue_next)
        add_mover(&movers, each, next);
    for (struct member *each = room->spectators.members; each; each = each->spectator_next) {
        if (!member_is_queued(each))
            add_mover(&movers, each, next);
    }
    qsort(movers.items, (size_t)movers.count, sizeof *movers.items, compare_movers);
    return movers;
}

/* The owner and the queue are left for the members' arrivals to set. */
static void inherit(struct room *next, struct room *room)
{
    next->match_number = room->match_number + 1;
    next->password = room->password;
    room->password = NULL;
    next->party = (struct party){.scoreboard = room->party.scoreboard,
                                 .arrivals = room->party.arrivals,
                                 .invitees = room->party.invitees,
                                 .invitee_count = room->party.invitee_count,
                                 .changed_game = true};
    room->party = (struct party){0};
    if (room_options_first_to(next->game, &next->options) !=
        room_options_first_to(room->game, &room->options))
        scoreboard_reset_series(&next->party.scoreboard);
}

/* A bot's program was written for one game, and would be shown states that it cannot read. */
static void send_bot_away(struct member *bot, const struct room *room)
{
    member_notify(bot, true, "the room %s has changed to %s, so its bots must leave", room->name,
                  room->game->title);
    member_send(bot, &(struct message){MESSAGE_LEFT});
}

static void move_in(struct room *room, const struct mover *mover, const char *choice)
{
    struct member *member = mover->member;
    int64_t arrival = member->arrival;
    bool has_seat = mover->plays && room_headcount(room).empty_seats > 0;
    membership_arrive(room, member, (struct seat_request){has_seat, SEAT_NONE});
    member->arrival = arrival;
    if (member->seats && member != room->party.owner && !member->identity.bot)
        room->seats[member_first_seat(member)].is_unasked = true;
    member_notify(member, false, "%s chose %s", room->party.owner->identity.name, choice);
    if (mover->plays && !has_seat && !queue_join(member))
        member_notify(member, false, "every seat is taken, so you are watching");
}

bool game_change(struct room *room, const struct room_plan *plan, const char *bots,
                 struct failure *why)
{
    assert(room_is_between_matches(room) && !room->match_is_busy);
    struct room *next = lifecycle_make(room->lobby, plan, why);
    if (!next)
        return false;
    struct member *owner = room->party.owner;
    bool is_same_game = next->game == room->game;
    struct movers movers = list_movers(room, next);
    room->party.owner = NULL;
    for (int i = 0; i < movers.count; i++)
        membership_depart(movers.items[i].member, EXIT_LEFT);
    inherit(next, room);
    char name[NAME_SIZE];
    memcpy(name, room->name, NAME_SIZE);
    lifecycle_close(room, "its owner changed the game");
    lifecycle_list(next, name);

    char choice[SETTINGS_TEXT_SIZE];
    room_options_describe(next->game, &next->options, choice, sizeof choice);
    next->party.owner = owner;
    for (int i = 0; i < movers.count; i++) {
        struct mover *mover = &movers.items[i];
        if (mover->member->identity.bot && mover->plays && !is_same_game && mover->member != owner)
            send_bot_away(mover->member, next);
        else
            move_in(next, mover, choice);
    }
    if (bots)
        membership_fill_with_bots(owner, bots);
    lifecycle_update(next);
    for (int i = 0; i < movers.count; i++) {
        if (movers.items[i].member->room)
            membership_refresh(movers.items[i].member);
    }
    free(movers.items);
    return true;
}
