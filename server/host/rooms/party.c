#include "host/rooms/party.h"

#include "host/rooms/room_options.h"
#include "host/rooms/scoreboard.h"

enum { INVITEES_MAX = 32 };

static void set_owner(struct room *room, struct member *member, bool is_handed_on)
{
    room->party.owner = member;
    room->party.is_handed_on = is_handed_on;
    /* Votes to end the match must not turn into votes to restart it. */
    if (room->party.wants_end)
        room_clear_votes(room);
    room->party.wants_end = false;
    room->needs_announcing = true;
    if (member)
        room_log(room, "%s is the owner", member->identity.name);
}

/* A bot or a spectator who was left with the room only looks after it for the people who play. */
static bool takes_over(const struct party *party, const struct member *newcomer)
{
    return party->is_handed_on && member_came_to_play(newcomer) && !newcomer->identity.bot &&
           (party->owner->identity.bot || !member_came_to_play(party->owner));
}

void party_note_arrival(struct member *member)
{
    struct room *room = member->room;
    member->arrival = ++room->party.arrivals;
    room->party.is_shown |= member->knows_parties;
    bool was_owner = false;
    for (int i = 0; i < room->seat_count; i++) {
        if (member_holds_seat(member, i)) {
            was_owner |= room->seats[i].held_for_owner;
            room->seats[i].held_for_owner = false;
        }
    }
    if (room_keeps_its_game(room))
        return;
    if (was_owner || !room->party.owner || takes_over(&room->party, member))
        set_owner(room, member, room->resumed && !was_owner);
}

/* Those who came to play go before those who watch, people before bots, and a client that can
 * change the game before one that cannot. Among equals, whoever has been here longest is chosen. */
static struct member *better_heir(struct member *heir, struct member *other)
{
    if (!heir || !other)
        return heir ? heir : other;
    int order = member_came_to_play(other) - member_came_to_play(heir);
    order = order ? order : heir->identity.bot - other->identity.bot;
    order = order ? order : other->knows_parties - heir->knows_parties;
    return (order ? order > 0 : other->arrival < heir->arrival) ? other : heir;
}

void party_note_departure(struct room *room, const struct member *member)
{
    if (room->party.owner != member)
        return;
    bool is_held = false; /* For an earlier owner, who keeps the better claim. */
    for (int i = 0; i < room->seat_count; i++)
        is_held |= room->seats[i].held_for_owner;
    struct member *heir = NULL;
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        heir = better_heir(heir, seat->member);
        if (!is_held && seat_is_away(seat) && identity_same_token(&seat->holder, &member->identity))
            seat->held_for_owner = true;
    }
    for (struct member *each = room->spectators.members; each; each = each->spectator_next)
        heir = better_heir(heir, each);
    set_owner(room, heir, true);
}

bool party_has_invited(const struct room *room, const struct member *member)
{
    const struct player_identity *asker = &member->identity;
    for (int i = 0; i < room->party.invitee_count; i++) {
        const struct player_identity *invitee = &room->party.invitees[i];
        if (identity_same_token(invitee, asker) ||
            (!invitee->guest && !asker->guest && strcmp(invitee->name, asker->name) == 0))
            return true;
    }
    return false;
}

void party_note_invitee(struct room *room, const struct member *member)
{
    struct party *party = &room->party;
    if (!room->password || party_has_invited(room, member))
        return;
    if (party->invitee_count == INVITEES_MAX)
        memmove(party->invitees, party->invitees + 1, (INVITEES_MAX - 1) * sizeof *party->invitees);
    else
        party->invitees =
            memory_resize(party->invitees, (size_t)++party->invitee_count, sizeof *party->invitees);
    party->invitees[party->invitee_count - 1] = member->identity;
}

/* The higher this is, the sooner the seat passes to the queue. A second seat goes before anyone's
 * only one. Between two people who have played equally long, the one who did worse goes. */
static int64_t leaving_priority(const struct room *room, int seat)
{
    if (!room_player_at(room, seat))
        return INT64_MAX;
    return room->seats[seat].matches_in_a_row * (SEATS_MAX + 1) +
           room->match.view.seats[seat].place;
}

/* A bot on the network keeps its seat, since it could not ask for it back. */
unsigned party_leaving_seats(const struct room *room)
{
    if (!room->party.queue || !room->driver->needs_players || room->status == ROOM_WAITING ||
        room->match.view.result.outcome == OUTCOME_STOPPED)
        return 0;
    int wanted = room->party.queue_length;
    for (int i = 0; i < room->seat_count; i++)
        wanted -= !room->seats[i].member;
    /* One player stays, or else four people would be two pairs who never meet. */
    wanted = MIN_OF(wanted, MAX_OF(room->seat_count - 1, 1));
    unsigned vacated = 0;
    for (; wanted > 0; wanted--) {
        int next = SEAT_NONE;
        for (int i = 0; i < room->seat_count; i++) {
            const struct member *player = room->seats[i].member;
            /* Someone who sat down after the match has not had their turn. */
            bool has_played = player && (room->seats[i].matches_in_a_row > 0 || room_is_live(room));
            if (has_played && !player->identity.bot && !(vacated >> i & 1U) &&
                (next == SEAT_NONE || leaving_priority(room, i) >= leaving_priority(room, next)))
                next = i;
        }
        vacated |= next == SEAT_NONE ? 0 : 1U << next;
    }
    return vacated;
}

void party_describe(const struct room *room, struct room_state *described)
{
    const struct party *party = &room->party;
    for (int i = 0; i < room->seat_count; i++)
        described->players[i].wins = scoreboard_wins(room, i);
    if (!party->is_shown)
        return;
    struct party_state *state = &described->party;
    *state = (struct party_state){.is_known = true,
                                  .wants_end = party->wants_end,
                                  .first_to = room_options_first_to(room->game, &room->options),
                                  .leaving_seats = party_leaving_seats(room),
                                  .score_count = party->scoreboard.count};
    text_copy(state->owner, NAME_SIZE, party->owner ? party->owner->identity.name : "");
    room_options_spell(room->game, &room->options, state->settings, sizeof state->settings);
    int place = 0;
    for (const struct member *each = party->queue; each; each = each->queue_next)
        memcpy(state->queue[place++], each->identity.name, NAME_SIZE);
    for (int i = 0; i < party->scoreboard.count; i++)
        state->scores[i] = party->scoreboard.scores[i];
}
