#include "host/rooms/lobby.h"

#include <assert.h>

#include "host/rooms/room_options.h"

enum { NUMBERS_IN_ORDER = 30, LARGEST_NUMBER = 1000000 };

void name_for_attempt(const char *wanted, int attempt, char name[NAME_SIZE])
{
    uint32_t number = (uint32_t)attempt;
    if (attempt > NUMBERS_IN_ORDER)
        secret_random(&number, sizeof number);
    name_numbered(wanted, (int)(number % LARGEST_NUMBER), name);
}

void name_for_game(const struct game *game, char name[NAME_SIZE])
{
    option_key(slice_of_text(game->title), name);
}

struct room *lobby_find(const struct lobby *lobby, const char *name)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    struct room *room = NULL;
    HASH_FIND_STR(lobby->by_name, key, room);
    return room;
}

struct room *lobby_find_waiting(const struct lobby *lobby, const struct game *game,
                                const struct options *options, int seats)
{
    struct room *unused = NULL;
    for (size_t i = lobby->count; i-- > 0;) {
        struct room *room = lobby->rooms[i];
        bool takes_players =
            room->status == ROOM_WAITING || (room_is_live(room) && game_is_drop_in(game));
        if (!takes_players || room->game != game || room->password || room->daily.day ||
            !room_options_equal(&room->options, options))
            continue;
        struct headcount count = room_headcount(room);
        if (count.empty_seats >= seats && count.players > 0)
            return room;
        if (count.empty_seats >= seats)
            unused = room;
    }
    return unused;
}

static int count_worlds_of(const struct lobby *lobby, const struct peer_address *creator)
{
    int count = 0;
    for (size_t i = 0; i < lobby->count; i++) {
        const struct room *room = lobby->rooms[i];
        count += room->driver->runs_off_loop && strcmp(room->address, creator->text) == 0;
    }
    return count;
}

static bool may_open_world(const struct lobby *lobby, const struct peer_address *creator,
                           struct failure *why)
{
    const struct config *config = lobby->services->config;
    if (lobby->worlds >= config->worlds)
        return failure_set(why, "the server is running all the worlds it can: the limit is %d",
                           (int)config->worlds);
    int limit = (int)MIN_OF(config->worlds_per_address, MAX_OF(config->worlds - 1, 1));
    return creator->trusted || count_worlds_of(lobby, creator) < limit ||
           failure_set(why, "too many worlds from your address: the limit is %d", limit);
}

static bool may_own_another(const struct config *config, const struct peer_address *creator,
                            struct failure *why)
{
    return creator->trusted || creator->rooms < config->rooms_per_address ||
           failure_set(why, "too many rooms from your address: the limit is %d",
                       (int)config->rooms_per_address);
}

bool lobby_may_open(const struct lobby *lobby, const struct peer_address *creator,
                    const struct game *game, struct failure *why)
{
    const struct config *config = lobby->services->config;
    if (lobby->services->draining)
        return failure_set(why, SERVER_IS_DRAINING);
    if (lobby->count >= (size_t)config->rooms)
        return failure_set(why, "the server has all the rooms it can: the limit is %d",
                           (int)config->rooms);
    return may_own_another(config, creator, why) &&
           (!driver_of(game)->runs_off_loop || may_open_world(lobby, creator, why));
}

bool lobby_may_replace(const struct room *room, const struct peer_address *creator,
                       const struct game *game, struct failure *why)
{
    bool is_own = room->creator == creator;
    if (!is_own && !may_own_another(room->services->config, creator, why))
        return false;
    return !driver_of(game)->runs_off_loop || (is_own && room->driver->runs_off_loop) ||
           may_open_world(room->lobby, creator, why);
}

static void count_room(struct room *room, int change)
{
    room->lobby->worlds += room->driver->runs_off_loop ? change : 0;
    if (room->creator)
        room->creator->rooms += change;
    lobby_note_change(room->lobby);
}

void lobby_add(struct lobby *lobby, struct room *room, const char *name)
{
    int attempt = 1;
    do
        name_for_attempt(name, attempt++, room->name);
    while (lobby_find(lobby, room->name));

    char key[NAME_KEY_SIZE];
    name_key(room->name, key);
    room->name_key = memory_copy_text(key);
    text_copy(room->address, sizeof room->address, room->creator ? room->creator->text : "");
    HASH_ADD_KEYPTR(hh, lobby->by_name, room->name_key, strlen(key), room);
    lobby->rooms = memory_reserve(lobby->rooms, &lobby->capacity, lobby->count + 1, sizeof room);
    lobby->rooms[lobby->count++] = room;
    count_room(room, 1);
}

void lobby_remove(struct room *room)
{
    struct lobby *lobby = room->lobby;
    HASH_DEL(lobby->by_name, room);
    size_t index = --lobby->count;
    while (lobby->rooms[index] != room)
        index--;
    memmove(lobby->rooms + index, lobby->rooms + index + 1, (lobby->count - index) * sizeof room);
    count_room(room, -1);
}

static void summarise(const struct room *room, struct room_summary *summary)
{
    struct headcount count = room_headcount(room);
    *summary = (struct room_summary){.phase = room_phase(room),
                                     .seat_count = room->seat_count,
                                     .open_seats = count.open_seats,
                                     .watchers = count.spectators,
                                     .locked = room->password != NULL};
    memcpy(summary->name, room->name, NAME_SIZE);
    memcpy(summary->game, room->game->schema->game, WORD_SIZE);
    text_copy(summary->variant, WORD_SIZE, game_variant(room->game, &room->match.view).name);
}

static void fill_page(const struct listing *listing, int page, struct message *message)
{
    const struct lobby *lobby = CONTAINER_OF(listing, struct lobby, listing);
    struct room_list *list = &message->rooms;
    message->type = MESSAGE_ROOMS;
    list->page = listing_page(page, lobby->count);
    for (int i = 0; i < list->page.count; i++)
        summarise(lobby->rooms[page * PAGE_SIZE_MAX + i], &list->items[i]);
}

void lobby_note_change(struct lobby *lobby)
{
    listing_note_change(&lobby->listing);
    listing_note_change(&lobby->people.listing);
}

void lobby_follow(struct lobby *lobby, struct member *member, int page)
{
    listing_follow(&lobby->listing, &member->follows_rooms, member->connection, page);
}

void lobby_init(struct lobby *lobby, struct services *services, struct recorder *recorder)
{
    *lobby = (struct lobby){.services = services,
                            .backlogs.services = services,
                            .recorder = recorder,
                            .fan_out.services = services};
    listing_init(&lobby->listing, services, fill_page);
    people_init(&lobby->people, services);
}

void lobby_free(struct lobby *lobby)
{
    assert(lobby->count == 0 && lobby->worlds == 0 && lobby->bots == 0 && !lobby->absences);
    listing_free(&lobby->listing);
    people_free(&lobby->people);
    timer_close(lobby->services, &lobby->fan_out.timer);
    match_scratch_free(&lobby->scratch);
    free(lobby->rooms);
}
