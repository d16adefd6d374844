#include "host/ladder/ladder.h"

#include <assert.h>
#include <utlist.h>

#include "base/choices.h"
#include "host/ladder/pairing.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/membership.h"

enum {
    ROUND_MS = 500,           /* Between rounds of pairing. It also bounds the rate of matches. */
    PRACTICE_AFTER_MS = 3000, /* How long a bot that is alone waits for company. */
    FORGET_AFTER_MS = 10000,  /* How long others wait for a bot that asks for no further match. */
};

/* Every match must end by itself, and a slow bot must not hold up its opponent for long. */
const struct ladder ladders[] = {
    {"snake", "snake", NULL, "seconds=300 " BOT_TIME_OPTION "=500"},
    {"battlesnake", "snake", "battlesnake", ""},
    {"hunt", "hunt", "rivals", MOVE_CLOCK_OPTION "=5"},
    {NULL},
};

struct entry {
    struct climber climber;
    struct member *member;
    const struct ladder *ladder;
    int64_t since; /* When it began to wait or, if it is not waiting, was last seen in a match. */
    struct entry *prev, *next;
};

struct matchmaker {
    struct lobby *lobby;
    struct entry *entries; /* Those that wait are in the order in which they began to. */
    int count;
    int64_t last_id;
    struct timer timer;
};

const struct ladder *ladder_find(const char *name, struct failure *why)
{
    struct choices choices = {.typed = name};
    for (const struct ladder *each = ladders; each->name; each++) {
        if (choices_offer(&choices, each->name) ||
            (each->preset && text_is_word(name, each->preset)))
            return each;
    }
    choices_refuse(&choices, "ladder", why);
    return NULL;
}

void ladder_table_name(const struct ladder *ladder, char name[WORD_SIZE])
{
    text_format(name, WORD_SIZE, LADDER_TABLE_PREFIX "%s", ladder->name);
}

/* Starting matches */

static struct room *open_room(struct lobby *lobby, const struct ladder *ladder)
{
    /* A name is never used twice, or a bot that reconnects could land in someone else's match. */
    uint32_t bits;
    secret_random(&bits, sizeof bits);
    char name[NAME_SIZE];
    text_format(name, sizeof name, "ladder-%08x", bits);

    struct failure why;
    struct settings settings = {0};
    settings_put_words(&settings, ladder->settings);
    const struct game *game = game_find(ladder->game, &why);
    struct room *room = NULL;
    if (game && (!ladder->preset || game_apply_preset(game, ladder->preset, &settings, &why)))
        room = lifecycle_open(lobby, &(struct room_plan){name, game, &settings}, &why);
    settings_free(&settings);
    if (room)
        ladder_table_name(ladder, room->ladder_table);
    else
        log_line(LOG_ERROR, "cannot open a room for the ladder %s: %s", ladder->name, why.text);
    return room;
}

static void show_out(struct member *member)
{
    membership_exit(member, EXIT_LEFT);
    member_send(member, &(struct message){MESSAGE_LEFT});
}

static void start_match(struct lobby *lobby, struct entry *one, struct entry *other)
{
    struct room *room = open_room(lobby, one->ladder);
    if (!room)
        return;
    pairing_note_match(&one->climber, &other->climber);
    one->since = other->since = services_now(lobby->services);
    bool swaps = room->seed & 1; /* The seats are dealt at random. */
    membership_enter(room, (swaps ? other : one)->member, (struct seat_request){1, SEAT_NONE});
    membership_enter(room, (swaps ? one : other)->member, (struct seat_request){1, SEAT_NONE});
}

static void start_practice(struct lobby *lobby, struct entry *entry)
{
    struct room *room = open_room(lobby, entry->ladder);
    if (!room)
        return;
    entry->since = services_now(lobby->services);
    membership_enter(room, entry->member, (struct seat_request){1, SEAT_NONE, "normal"});
    /* It goes on waiting if the server has no bot to spare, but not beside an open seat. */
    entry->climber.is_free = !member_is_in_match(entry->member);
    if (entry->climber.is_free)
        show_out(entry->member);
    else
        member_notify(entry->member, false,
                      "no other bot is on this ladder, so this match is unranked practice");
}

/* A bot stays in its last room while it waits, so on a full server that room has to go first. */
static bool make_space(struct lobby *lobby, struct member *member)
{
    size_t limit = (size_t)lobby->services->config->rooms;
    if (lobby->count >= limit && member->room)
        show_out(member);
    return lobby->count < limit;
}

static void pair_off(struct matchmaker *matchmaker, const struct ladder *ladder)
{
    struct lobby *lobby = matchmaker->lobby;
    struct climber *all[LADDER_BOTS_MAX];
    int count = 0;
    for (struct entry *each = matchmaker->entries; each; each = each->next) {
        if (each->ladder == ladder)
            all[count++] = &each->climber;
    }
    for (int i = 0; i < count; i++) {
        struct entry *entry = CONTAINER_OF(all[i], struct entry, climber);
        if (!all[i]->is_free || !make_space(lobby, entry->member))
            continue;
        int64_t waited_ms = services_now(lobby->services) - entry->since;
        int chosen = pairing_choose(all, count, i, waited_ms);
        if (chosen >= 0)
            start_match(lobby, entry, CONTAINER_OF(all[chosen], struct entry, climber));
        else if (count == 1 && waited_ms >= PRACTICE_AFTER_MS)
            start_practice(lobby, entry);
    }
}

/* Who is on a ladder */

static void forget(struct matchmaker *matchmaker, struct entry *entry)
{
    DL_DELETE(matchmaker->entries, entry);
    matchmaker->count--;
    free(entry);
}

static bool has_gone(struct entry *entry, int64_t now)
{
    const struct member *member = entry->member;
    if (member->room && !room_is_on_ladder(member->room))
        return true;
    if (member_is_in_match(member)) {
        entry->climber.is_free = false;
        entry->since = now;
    }
    return !entry->climber.is_free && now - entry->since >= FORGET_AFTER_MS;
}

static void play_round(struct timer *timer)
{
    struct matchmaker *matchmaker = CONTAINER_OF(timer, struct matchmaker, timer);
    struct services *services = matchmaker->lobby->services;
    for (struct entry *each = matchmaker->entries, *next; each; each = next) {
        next = each->next;
        if (has_gone(each, services_now(services)))
            forget(matchmaker, each);
    }
    for (const struct ladder *each = ladders; each->name && !services->draining; each++)
        pair_off(matchmaker, each);
    if (matchmaker->entries)
        timer_set(services, timer, ROUND_MS);
}

static struct entry *find_entry(const struct matchmaker *matchmaker, const struct member *member)
{
    struct entry *entry = matchmaker->entries;
    while (entry && entry->member != member)
        entry = entry->next;
    return entry;
}

bool matchmaker_add(struct matchmaker *matchmaker, struct member *member,
                    const struct ladder *ladder, int rating, struct failure *why)
{
    struct services *services = matchmaker->lobby->services;
    struct entry *entry = find_entry(matchmaker, member);
    if (entry && entry->climber.is_free && entry->ladder == ladder)
        return true;
    if (entry) {
        DL_DELETE(matchmaker->entries, entry);
    } else if (matchmaker->count == LADDER_BOTS_MAX) {
        return failure_set(why, "the ladders are full: the limit is %d bots", LADDER_BOTS_MAX);
    } else {
        entry = memory_new(1, sizeof *entry);
        *entry = (struct entry){.climber.id = ++matchmaker->last_id, .member = member};
        matchmaker->count++;
    }
    if (entry->ladder != ladder)
        member_notify(member, false, "%s is on the ladder %s, rated %d", member->identity.name,
                      ladder->name, rating);
    entry->ladder = ladder;
    entry->climber.rating = rating;
    entry->climber.is_free = true;
    entry->since = services_now(services);
    DL_APPEND(matchmaker->entries, entry);
    if (!timer_is_set(&matchmaker->timer))
        timer_set(services, &matchmaker->timer, ROUND_MS);
    return true;
}

void matchmaker_withdraw(struct matchmaker *matchmaker, const struct member *member)
{
    struct entry *entry = matchmaker ? find_entry(matchmaker, member) : NULL;
    if (entry)
        forget(matchmaker, entry);
}

struct matchmaker *matchmaker_new(struct lobby *lobby)
{
    struct matchmaker *matchmaker = memory_new(1, sizeof *matchmaker);
    *matchmaker = (struct matchmaker){.lobby = lobby, .timer.fire = play_round};
    return matchmaker;
}

void matchmaker_free(struct matchmaker *matchmaker)
{
    if (!matchmaker)
        return;
    assert(!matchmaker->entries);
    timer_close(matchmaker->lobby->services, &matchmaker->timer);
    free(matchmaker);
}
