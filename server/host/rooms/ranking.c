#include "host/rooms/ranking.h"

#include "host/rooms/absence.h"
#include "host/rooms/broadcast.h"
#include "host/rooms/recorder.h"
#include "host/rooms/saved_room.h"

static enum ranking ranking_of(const struct room *room)
{
    return room->daily.day ? RANKING_FEWEST_TURNS
                           : game_ranking(room->game, &room->options, room->seat_count);
}

/* Which matches are ranked */

/* Why the match that is starting cannot be ranked, or NULL. */
static const char *reason_not_to_rank(const struct room *room)
{
    bool anyone_entered = false;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        anyone_entered |= seat->entrant.name[0] && !seat->bot;
        if (ranking_of(room) == RANKING_RATING && seat->member && !room_player_at(room, i))
            return "one player has several seats";
    }
    if (ranking_of(room) == RANKING_NONE)
        return "the game has no ranking for it";
    if (!anyone_entered)
        return "no player has a name of their own";
    if (room_is_on_ladder(room))
        return room->match_number == 1 && room_headcount(room).players == room->seat_count
                   ? NULL
                   : "it is practice";
    if (room_bot_time_ms(room) > 0)
        return "it waits for bots, which could give a person time to think";
    if (room->daily.day)
        return room->offers_attempt && room->match_number == 1 ? NULL : "it is practice";
    if (room->has_seed || room->resumed)
        return "its seed was chosen, or it goes on from a save or a replay";
    return game_is_standard(room->game, &room->options) ? NULL : "its options were changed";
}

/* A guest has no name in the rankings. One of the server's bots is rated under its strategy's name,
 * whatever it is called, since a level may come to mean another strategy. */
static void write_rated_name(const struct room *room, int seat, char name[NAME_SIZE])
{
    const struct seat *rated = &room->seats[seat];
    if (!rated->bot) {
        text_copy(name, NAME_SIZE, rated->holder.guest ? "" : rated->holder.name);
        return;
    }
    int number = 1;
    for (int i = 0; i < seat; i++)
        number += room->seats[i].bot == rated->bot;
    char stem[NAME_SIZE];
    text_format(stem, sizeof stem, SERVER_BOT_PREFIX "%s", rated->bot->name);
    name_for_attempt(stem, number, name);
}

void ranking_begin(struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        seat->entrant = (struct seat_entrant){.bot = seat->holder.bot};
        write_rated_name(room, i, seat->entrant.name);
        seat->rating = (struct rating_change){0};
    }
    const char *reason = reason_not_to_rank(room);
    room->ranked = !reason;
    room->cut_off = false;
    room_log(room, "match %lld of %s is %s%s", (long long)room->match_number, room->game->title,
             reason ? "not ranked: " : "ranked", reason ? reason : "");
}

static void note_change(struct room *room)
{
    room->needs_announcing = room->needs_storing = true;
}

void ranking_call_off(struct room *room, const char *reason)
{
    if (!room->ranked)
        return;
    room->ranked = false;
    note_change(room);
    broadcast_notice(room, "this match is not ranked: %s", reason);
}

/* Once its day is over, a daily board's seed and everyone's moves are there to be copied. */
static void call_off_if_day_is_over(struct room *room)
{
    if (room->daily.day && room->daily.day < services_today(room->services))
        ranking_call_off(room, "its day is over");
}

/* Whether the end of the match will give the seat's entrant anything to record. */
static bool awaits_result(const struct room *room, int seat)
{
    const struct seat_entrant *entrant = &room->seats[seat].entrant;
    return room->ranked && entrant->name[0] && !entrant->closed;
}

/* Once no player awaits the result, the match goes on as any unranked one does. */
static void unrank_if_nobody_is_left(struct room *room)
{
    bool anyone = false;
    for (int i = 0; i < room->seat_count; i++)
        anyone |= awaits_result(room, i) && !(room->seats[i].bot && room->seats[i].entrant.bot);
    room->ranked = anyone;
    note_change(room);
}

/* What a seat's result is */

bool ranking_is_at_stake(const struct member *member)
{
    bool has_stake = false;
    for (int i = 0; i < member->room->seat_count; i++)
        has_stake |= member_holds_seat(member, i) && room_seat_has_stake(member->room, i);
    return has_stake;
}

static struct entrant judge_seat(const struct room *room, int index)
{
    const struct seat *seat = &room->seats[index];
    const struct view_seat *shown = &room->match.view.seats[index];
    int left_order = seat->entrant.left_order;
    /* A player who is still away gets no credit for what their stand-in did. */
    bool is_away = seat_is_away(seat) ||
                   (seat_is_stalled(seat) && seat->member->timing->silent_ms > STALL_FORGIVEN_MS);
    bool left = left_order > 0 || (is_away && seat->stand_in);
    struct entrant entrant = {.bot = seat->entrant.bot,
                              .left = left,
                              .won = !left && view_seat_won(&room->match.view, index),
                              .place = MAX_OF(shown->place, 1),
                              .score = shown->score};
    memcpy(entrant.name, seat->entrant.name, NAME_SIZE);
    /* Leavers come after everyone who stayed, and the first to leave comes last. */
    if (left)
        entrant.place = SEATS_MAX + 1 + (left_order ? SEATS_MAX + 1 - left_order : 0);
    return entrant;
}

/* Every result that reaches the rankings is made here, for the entrants of that set of seats. */
static void describe_outcome(const struct room *room, unsigned seats, struct match_outcome *outcome)
{
    outcome->day = room->daily.day;
    memcpy(outcome->ladder_table, room->ladder_table, WORD_SIZE);
    for (int i = 0; i < room->seat_count; i++) {
        if ((seats >> i & 1U) && awaits_result(room, i)) {
            outcome->ranking = ranking_of(room);
            outcome->entrants[i] = judge_seat(room, i);
        }
    }
}

/* Void stakes */

static void excuse(struct room *room, unsigned seats)
{
    int entrants = 0;
    for (int i = 0; i < room->seat_count; i++) {
        if ((seats >> i & 1U) && room_seat_has_stake(room, i)) {
            room_log(room, "the match does not count for seat %d", i);
            room->seats[i].entrant.closed = true;
        }
        entrants += awaits_result(room, i);
    }
    unrank_if_nobody_is_left(room);
    if (entrants == 1 && ranking_of(room) == RANKING_RATING)
        ranking_call_off(room, "no opponent is left for whom it counts");
}

void ranking_excuse(struct member *member)
{
    if (member->room && room_is_live(member->room))
        excuse(member->room, member->seats);
}

void ranking_cut_off(struct room *room)
{
    room->cut_off = true;
}

/* Someone who comes back later finds that a stand-in has played for them, so they stay excused. */
void ranking_note_play(struct room *room)
{
    call_off_if_day_is_over(room);
    if (!room->cut_off)
        return;
    room->cut_off = false;
    unsigned missing = 0;
    for (int i = 0; i < room->seat_count; i++)
        missing |= (unsigned)!(room->seats[i].member || room->seats[i].bot) << i;
    excuse(room, missing);
}

/* Lost stakes */

int ranking_next_left_order(const struct room *room)
{
    int latest = 0;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat_entrant *entrant = &room->seats[i].entrant;
        latest = MAX_OF(latest, MAX_OF(entrant->left_order, entrant->dropped_order));
    }
    return MIN_OF(latest + 1, SEATS_MAX);
}

static void forfeit(struct room *room, unsigned seats)
{
    int order = ranking_next_left_order(room);
    for (int i = 0; i < room->seat_count; i++) {
        struct seat_entrant *entrant = &room->seats[i].entrant;
        /* Someone who is out already keeps the place that they earned. */
        if ((seats >> i & 1U) && room_seat_has_stake(room, i) &&
            room->match.view.seats[i].place == 0)
            entrant->left_order = entrant->dropped_order ? entrant->dropped_order : order;
    }
}

static unsigned seats_entered_by(const struct room *room, const char *name)
{
    char key[NAME_KEY_SIZE], other[NAME_KEY_SIZE];
    name_key(name, key);
    unsigned seats = 0;
    for (int i = 0; i < room->seat_count; i++) {
        name_key(room->seats[i].entrant.name, other);
        seats |= (unsigned)(strcmp(key, other) == 0) << i;
    }
    return seats;
}

/* A rating needs everyone's place, so it waits for the end of the match. Any other loss is recorded
 * now, or it would end whatever streak its player had built up by then. */
static void give_up(struct room *room, int seat)
{
    call_off_if_day_is_over(room);
    if (!room_is_live(room) || !room_seat_has_stake(room, seat))
        return;
    unsigned seats = seats_entered_by(room, room->seats[seat].entrant.name);
    forfeit(room, seats);
    note_change(room);
    if (ranking_of(room) == RANKING_RATING || room->seats[seat].entrant.left_order == 0)
        return;

    struct match_outcome loss = {0};
    saved_room_summarise(room, &loss.summary);
    describe_outcome(room, seats, &loss);
    for (int i = 0; i < room->seat_count; i++)
        room->seats[i].entrant.closed |= seats >> i & 1U;
    unrank_if_nobody_is_left(room);
    /* The room is written first, so that a crash cannot make the match count a second time. */
    recorder_flush(room);
    store_match_finish(store_match_begin(room->services->store), (struct slice){0}, &loss,
                       (struct store_callback){0});
}

void ranking_give_up(struct member *member)
{
    for (int i = 0; i < member->room->seat_count; i++) {
        if (member_holds_seat(member, i))
            give_up(member->room, i);
    }
}

void ranking_leave(struct room *room, int seat)
{
    /* Someone who opens a local game and quits at once has only looked at it. */
    bool only_looked = room->services->config->private_server && room->match.step == 0;
    if (!room->ranked || !room_is_live(room))
        return;
    if (room->cut_off || only_looked)
        excuse(room, 1U << seat);
    else
        give_up(room, seat);
}

void ranking_stop(struct room *room)
{
    if (room->cut_off) {
        excuse(room, EVERY_SEAT);
        return;
    }
    unsigned had_a_say = 0;
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        had_a_say |= (unsigned)!(seat->bot || (seat->member && seat->holder.bot)) << i;
    }
    forfeit(room, had_a_say);
    /* Whoever had no say beats those who gave up, but has nothing to win if they were partners. */
    if (ranking_of(room) != RANKING_RATING)
        excuse(room, ~had_a_say);
}

/* The end of a match */

/* A streak needs its results in the order in which they were played. So before a win joins one, any
 * match for the same table that the winner has dropped out of is given up. */
static void give_up_earlier_matches(const struct room *room, const char *key)
{
    for (size_t i = 0; i < room->lobby->count; i++) {
        struct room *other = room->lobby->rooms[i];
        if (other == room || !other->ranked || other->cut_off || other->game != room->game ||
            ranking_of(other) != ranking_of(room) || other->daily.day != room->daily.day)
            continue;
        for (int seat = 0; seat < other->seat_count; seat++) {
            if (seat_is_held_under(&other->seats[seat], key)) {
                give_up(other, seat);
                timer_set(other->services, &other->timer, 0);
            }
        }
    }
}

void ranking_judge(struct room *room, struct match_outcome *outcome)
{
    call_off_if_day_is_over(room);
    describe_outcome(room, EVERY_SEAT, outcome);
    if (outcome->ranking != RANKING_FEWEST_TURNS)
        return;
    for (int i = 0; i < room->seat_count; i++) {
        char key[NAME_KEY_SIZE];
        name_key(outcome->entrants[i].name, key);
        if (outcome->entrants[i].won && absence_find(room->lobby, key))
            give_up_earlier_matches(room, key);
    }
}
