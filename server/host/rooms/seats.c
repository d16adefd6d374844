#include "host/rooms/seats.h"

#include "base/number.h"

/* In the lobby's table by the holder's name. Names may repeat: any one of their rooms will do. */
struct absence {
    char key[NAME_KEY_SIZE];
    struct room *room;
    const struct identity *holder;
    UT_hash_handle hh;
};

int seats_find_open(const struct room *room)
{
    int found = SEAT_NONE;
    for (int i = 0; i < room->seat_count; i++) {
        if (seat_is_empty(&room->seats[i]))
            return i;
        if (found == SEAT_NONE && seat_is_open(room, &room->seats[i]))
            found = i;
    }
    return found;
}

/* Lets go of the session, absence or bot, but not of the holder's name. */
static void unseat(struct room *room, int index)
{
    struct seat *seat = &room->seats[index];
    if (seat->session)
        seat->session->seats &= ~(1U << index);
    if (seat->absence) {
        HASH_DEL(room->server->lobby.absences, seat->absence);
        free(seat->absence);
    }
    if (seat->bot) {
        room->server->lobby.bots--;
        if (room->creator)
            room->creator->bots--;
    }
    seat->session = NULL;
    seat->absence = NULL;
    seat->bot = NULL;
    seat->voted = false;
    seat->dropped_order = 0;
    room->changed = true;
    recorder_note_roster(room);
}

void seats_give_back(struct room *room, int seat, struct session *session)
{
    int prompted = room_pace(room) == PACE_TURNS ? room->match.view.prompt.seat : SEAT_NONE;
    bool had_clock = room_limits_time(room, prompted);
    unseat(room, seat);
    room->seats[seat].holder = session->identity;
    room->seats[seat].session = session;
    session->seats |= 1U << seat;
    /* A clock that this arrival starts has not been running; but nobody may rewind their own. */
    if (!had_clock && prompted != SEAT_NONE && !(session->seats >> prompted & 1U))
        room->prompted_at = server_now(room->server);
}

void seats_give(struct room *room, int seat, struct session *session)
{
    seats_clear(room, seat);
    seats_give_back(room, seat, session);
    /* Whoever sits down after a match is there for the next one. */
    room->seats[seat].voted = room->phase == PHASE_OVER || room->finishing;
}

static bool is_held_for(const struct seat *seat, const struct session *session)
{
    const struct identity *claimant = &session->identity;
    if (!seat_is_away(seat))
        return false;
    if (identity_same_token(&seat->holder, claimant))
        return true;
    return !seat->holder.guest && !claimant->guest && strcmp(seat->absence->key, session->key) == 0;
}

unsigned seats_held_for(const struct room *room, const struct session *session)
{
    unsigned held = 0;
    for (int i = 0; i < room->seat_count; i++)
        held |= (unsigned)is_held_for(&room->seats[i], session) << i;
    return held;
}

void seats_hold(struct room *room, int seat, const struct identity *holder)
{
    struct absence *absence = memory_new(1, sizeof *absence);
    name_key(holder->name, absence->key);
    absence->room = room;
    absence->holder = &room->seats[seat].holder;
    HASH_ADD_STR(room->server->lobby.absences, key, absence);
    unseat(room, seat);
    room->seats[seat].holder = *holder;
    room->seats[seat].absence = absence;
    room->seats[seat].away_since = server_now(room->server);
}

void seats_drop(struct room *room, int seat)
{
    int order = seats_next_left_order(room);
    seats_hold(room, seat, &room->seats[seat].session->identity);
    room->seats[seat].dropped_order = order;
}

struct room *seats_find_held(const struct session *session)
{
    struct absence *absence = NULL;
    HASH_FIND_STR(session->server->lobby.absences, session->key, absence);
    return absence && seats_held_for(absence->room, session) ? absence->room : NULL;
}

const struct identity *seats_find_absent(const struct server *server, const char *key)
{
    struct absence *absence = NULL;
    HASH_FIND_STR(server->lobby.absences, key, absence);
    return absence ? absence->holder : NULL;
}

bool seats_may_add_bot(const struct room *room, struct failure *why)
{
    const struct config *config = room->server->config;
    const struct visitor *creator = room->creator;
    if (room->server->lobby.bots >= config->bots)
        return failure_set(why, "the server is running all the bots it can: the limit is %d",
                           (int)config->bots);
    if (creator && !creator->trusted && creator->bots >= config->bots_per_address)
        return failure_set(why, "too many bots in rooms from this address: the limit is %d",
                           (int)config->bots_per_address);
    return true;
}

static bool is_name_seated(const struct room *room, const char *name)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (strcmp(room->seats[i].holder.name, name) == 0)
            return true;
    }
    return false;
}

void seats_add_bot(struct room *room, int seat, const struct strategy *strategy)
{
    char stem[NAME_SIZE];
    struct identity holder = {.bot = true};
    text_format(stem, sizeof stem, SERVER_BOT_PREFIX "%s", strategy->name);
    int number = 1;
    do
        name_numbered(stem, number++, holder.name);
    while (is_name_seated(room, holder.name));

    unseat(room, seat);
    room->seats[seat].holder = holder;
    room->seats[seat].bot = strategy;
    room->server->lobby.bots++;
    if (room->creator)
        room->creator->bots++;
}

int seats_next_left_order(const struct room *room)
{
    int latest = 0;
    for (int i = 0; i < room->seat_count; i++) {
        latest = MAX_OF(latest, room->seats[i].left_order);
        latest = MAX_OF(latest, room->seats[i].dropped_order);
    }
    return MIN_OF(latest + 1, SEATS_MAX);
}

void seats_forfeit(struct room *room, int seat, int order)
{
    struct seat *left = &room->seats[seat];
    if (room->ranked && room_is_live(room) && !room->finishing && left->left_order == 0 &&
        room->match.view.seats[seat].place == 0)
        left->left_order = left->dropped_order ? left->dropped_order : order;
}

void seats_clear(struct room *room, int seat)
{
    if (seat_is_empty(&room->seats[seat]))
        return;
    seats_forfeit(room, seat, seats_next_left_order(room));
    unseat(room, seat);
    room->seats[seat].holder = (struct identity){0};
    room->seats[seat].wins = 0;
    room->seats[seat].rating = (struct rating_change){0};
}
