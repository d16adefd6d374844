#include "host/rooms/seats.h"

#include <assert.h>

#include "host/rooms/absence.h"
#include "host/rooms/ranking.h"

int seats_find_open(const struct room *room)
{
    int found = SEAT_NONE;
    for (int i = 0; i < room->seat_count; i++) {
        if (!seat_is_open(room, &room->seats[i]))
            continue;
        if (seat_is_empty(&room->seats[i]))
            return i;
        if (found == SEAT_NONE)
            found = i;
    }
    return found;
}

static void count_bot(struct room *room, int change)
{
    room->lobby->bots += change;
    if (room->creator)
        room->creator->bots += change;
}

/* Lets go of the seat's member, absence or bot, and records its next holder. */
static struct seat *change_holder(struct room *room, int index, struct player_identity holder)
{
    struct seat *seat = &room->seats[index];
    if (seat->member)
        seat->member->seats &= ~(1U << index);
    if (seat->absence) {
        HASH_DEL(room->lobby->absences, seat->absence);
        free(seat->absence);
    }
    if (seat->bot)
        count_bot(room, -1);
    seat->holder = holder;
    seat->member = NULL;
    seat->absence = NULL;
    seat->bot = NULL;
    seat->voted = false;
    seat->entrant.dropped_order = 0;
    room->needs_announcing = room->needs_storing = true;
    return seat;
}

void seats_give_back(struct room *room, int seat, struct member *member)
{
    int prompted = room->driver->takes_turns ? room->match.view.prompt.seat : SEAT_NONE;
    bool had_clock = room_limits_time(room, prompted);
    room_log(room, "%s %s seat %d", member->identity.name,
             seat_is_away(&room->seats[seat]) ? "is back in" : "takes", seat);
    change_holder(room, seat, member->identity)->member = member;
    member->seats |= 1U << seat;
    /* If this arrival starts the move clock, the prompted player gets the whole of it. Nobody can
     * reset their own clock by reconnecting. */
    if (!had_clock && prompted != SEAT_NONE && !member_holds_seat(member, prompted))
        room->prompted_at = room_now(room);
}

void seats_give(struct room *room, int seat, struct member *member)
{
    assert(seat_is_open(room, &room->seats[seat]));
    seats_clear(room, 1U << seat);
    seats_give_back(room, seat, member);
    /* Whoever sits down after a match has come for the next one. A person is still asked, if their
     * client can do that, or else their own vote would arrive as one to restart the next match. */
    room->seats[seat].voted =
        !member->knows_parties && (room->status == ROOM_FINISHING || room->status == ROOM_OVER);
}

static bool is_held_for(const struct seat *seat, const struct member *member)
{
    if (!seat_is_away(seat))
        return false;
    if (identity_same_token(&seat->holder, &member->identity))
        return true;
    return !seat->holder.guest && !member->identity.guest &&
           seat_is_held_under(seat, member->name_key);
}

unsigned seats_held_for(const struct room *room, const struct member *member)
{
    unsigned held = 0;
    for (int i = 0; i < room->seat_count; i++)
        held |= (unsigned)is_held_for(&room->seats[i], member) << i;
    return held;
}

void seats_hold(struct room *room, int seat, const struct player_identity *holder)
{
    room_log(room, "seat %d is held for %s", seat, holder->name);
    struct seat *held = change_holder(room, seat, *holder);
    held->away_since = room_now(room);
    held->absence = memory_new(1, sizeof *held->absence);
    *held->absence = (struct absence){.room = room, .holder = &held->holder};
    name_key(holder->name, held->absence->name_key);
    HASH_ADD_STR(room->lobby->absences, name_key, held->absence);
}

void seats_drop(struct room *room, int seat)
{
    int order = ranking_next_left_order(room);
    seats_hold(room, seat, &room->seats[seat].member->identity);
    room->seats[seat].entrant.dropped_order = order;
}

struct room *seats_find_held(const struct lobby *lobby, const struct member *member)
{
    const struct absence *absence = absence_find(lobby, member->name_key);
    return absence && seats_held_for(absence->room, member) ? absence->room : NULL;
}

const struct player_identity *seats_find_absent(const struct lobby *lobby, const char *name_key)
{
    const struct absence *absence = absence_find(lobby, name_key);
    return absence ? absence->holder : NULL;
}

static bool is_name_seated(const struct room *room, const char *name)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (strcmp(room->seats[i].holder.name, name) == 0)
            return true;
    }
    return false;
}

bool seats_add_bot(struct room *room, int seat, const char *word, struct failure *why)
{
    const struct strategy *strategy =
        game_find_strategy_for(room->game, &room->match.view, word, why);
    if (!strategy)
        return false;
    const struct config *config = room->services->config;
    const struct peer_address *creator = room->creator;
    assert(seat_is_empty(&room->seats[seat]));
    if (room->lobby->bots >= config->bots)
        return failure_set(why, "the server is running all the bots it can: the limit is %d",
                           (int)config->bots);
    if (creator && !creator->trusted && creator->bots >= config->bots_per_address)
        return failure_set(why, "too many bots in rooms from this address: the limit is %d",
                           (int)config->bots_per_address);

    char called[NAME_SIZE], stem[NAME_SIZE];
    struct player_identity holder = {.bot = true};
    option_key(slice_of_text(word), called);
    text_format(stem, sizeof stem, SERVER_BOT_PREFIX "%s", called);
    int attempt = 1;
    do
        name_for_attempt(stem, attempt++, holder.name);
    while (is_name_seated(room, holder.name));

    room_log(room, "%s takes seat %d", holder.name, seat);
    change_holder(room, seat, holder)->bot = strategy;
    count_bot(room, 1);
    return true;
}

void seats_clear(struct room *room, unsigned seats)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (!(seats >> i & 1U) || seat_is_empty(&room->seats[i]))
            continue;
        room_log(room, "%s no longer has seat %d", room->seats[i].holder.name, i);
        ranking_leave(room, i);
        struct seat *seat = change_holder(room, i, (struct player_identity){0});
        seat->held_for_owner = seat->is_unasked = false;
        seat->matches_in_a_row = 0;
        seat->was_given_up = room_is_live(room);
        seat->rating = (struct rating_change){0};
    }
}
