#include "host/rooms/lobby.h"

#include <utlist.h>

#include "host/rooms/room.h"
#include "host/rooms/room_options.h"

enum { REFRESH_AFTER_MS = 200, TRIES_IN_ORDER = 20, LARGEST_NUMBER = 1000000 };

void lobby_init(struct server *server)
{
    server_init_timer(server, &server->lobby.refresh, server);
}

void lobby_close(struct server *server)
{
    struct lobby *lobby = &server->lobby;
    while (lobby->count > 0)
        room_close(lobby->rooms[lobby->count - 1]);
    free(lobby->rooms);
    uv_close((uv_handle_t *)&lobby->refresh, NULL);
}

bool lobby_open_standing_room(struct server *server, struct failure *why)
{
    const struct config *config = server->config;
    struct room_plan plan = {STANDING_ROOM, config->game, &config->settings, config->has_seed,
                             config->seed};
    return lobby_find(server, STANDING_ROOM) || room_open(server, &plan, why);
}

struct room *lobby_find(const struct server *server, const char *name)
{
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    struct room *room = NULL;
    HASH_FIND_STR(server->lobby.by_key, key, room);
    return room;
}

struct room *lobby_find_waiting(const struct server *server, const struct game *game,
                                const struct options *options, int seats)
{
    struct room *unused = NULL;
    for (size_t i = server->lobby.count; i-- > 0;) {
        struct room *room = server->lobby.rooms[i];
        if (room->phase != PHASE_WAITING || room->game != game || room->password ||
            !room_options_equal(&room->options, options))
            continue;
        struct census census = room_census(room);
        if (census.empty_seats >= seats && census.connected > 0)
            return room;
        if (census.empty_seats >= seats)
            unused = room;
    }
    return unused;
}

bool lobby_may_open(const struct session *session, const struct game *game, struct failure *why)
{
    const struct server *server = session->server;
    const struct config *config = server->config;
    if (server->draining)
        return failure_set(why, "the server is about to stop, so no new match can start");
    if (server->lobby.count >= (size_t)config->rooms)
        return failure_set(why, "the server has all the rooms it can: the limit is %d",
                           (int)config->rooms);
    if (!session->visitor->trusted && session->visitor->rooms >= config->rooms_per_address)
        return failure_set(why, "too many rooms from your address: the limit is %d",
                           (int)config->rooms_per_address);
    if (game->schema->pace == PACE_FREE && server->lobby.worlds >= config->worlds)
        return failure_set(why, "the server is running all the worlds it can: the limit is %d",
                           (int)config->worlds);
    return true;
}

void lobby_close_room(struct room *room)
{
    struct server *server = room->server;
    bool is_standing = strcmp(room->key, STANDING_ROOM) == 0;
    room_close(room);
    struct failure why;
    if (is_standing && !lobby_open_standing_room(server, &why))
        log_line(LOG_ERROR, "cannot open the room " STANDING_ROOM " again: %s", why.text);
}

void lobby_add(struct room *room, const char *name)
{
    struct server *server = room->server;
    struct lobby *lobby = &server->lobby;
    struct rng rng = rng_seeded(uv_hrtime());
    int tries = 1;
    do {
        int number = tries <= TRIES_IN_ORDER ? tries : (int)rng_below(&rng, LARGEST_NUMBER);
        name_numbered(name, number, room->name);
        tries++;
    } while (lobby_find(server, room->name));

    char key[NAME_KEY_SIZE];
    name_key(room->name, key);
    room->key = memory_copy_text(key);
    HASH_ADD_KEYPTR(hh, lobby->by_key, room->key, strlen(key), room);
    lobby->rooms = memory_reserve(lobby->rooms, &lobby->capacity, lobby->count + 1, sizeof room);
    lobby->rooms[lobby->count++] = room;
    lobby->worlds += room->runner != NULL;
    if (room->creator)
        room->creator->rooms++;
    lobby_note_change(server);
}

void lobby_remove(struct room *room)
{
    struct lobby *lobby = &room->server->lobby;
    HASH_DEL(lobby->by_key, room);
    size_t index = --lobby->count;
    while (lobby->rooms[index] != room)
        index--;
    memmove(lobby->rooms + index, lobby->rooms + index + 1, (lobby->count - index) * sizeof room);
    lobby->worlds -= room->runner != NULL;
    if (room->creator)
        room->creator->rooms--;
    lobby_note_change(room->server);
}

static void summarise(const struct room *room, struct room_summary *summary)
{
    struct census census = room_census(room);
    *summary = (struct room_summary){.phase = room->phase,
                                     .seat_count = room->seat_count,
                                     .open_seats = census.open_seats,
                                     .watchers = census.watchers,
                                     .locked = room->password != NULL};
    memcpy(summary->name, room->name, NAME_SIZE);
    memcpy(summary->game, room->game->schema->game, WORD_SIZE);
}

static void send_page_if_changed(struct session *session)
{
    struct server *server = session->server;
    struct message message;
    struct room_list *list = &message.rooms;
    message.type = MESSAGE_ROOMS;
    list->page = (struct page){session->lobby_page, (int)server->lobby.count};
    for (size_t i = (size_t)session->lobby_page * PAGE_SIZE_MAX;
         i < server->lobby.count && list->page.count < PAGE_SIZE_MAX; i++)
        summarise(server->lobby.rooms[i], &list->items[list->page.count++]);

    server->frame.size = 0;
    message_encode(&message, &server->frame);
    uint64_t hash = 1;
    for (size_t i = 0; i < server->frame.size; i++)
        hash = rng_mix(hash + server->frame.data[i]);
    if (hash != session->lobby_hash)
        stream_write(&session->stream, bytes_slice(&server->frame));
    session->lobby_hash = hash;
}

static void refresh_followers(uv_timer_t *timer)
{
    struct server *server = timer->data;
    struct session *session;
    DL_FOREACH2(server->lobby.followers, session, lobby_next) {
        if (stream_backlog(&session->stream) == 0)
            send_page_if_changed(session);
        else
            lobby_note_change(server);
    }
}

void lobby_note_change(struct server *server)
{
    struct lobby *lobby = &server->lobby;
    if (lobby->followers && !uv_is_active((uv_handle_t *)&lobby->refresh))
        uv_timer_start(&lobby->refresh, refresh_followers, REFRESH_AFTER_MS, 0);
}

void lobby_follow(struct session *session, int page)
{
    struct lobby *lobby = &session->server->lobby;
    if (session->lobby_page >= 0)
        DL_DELETE2(lobby->followers, session, lobby_prev, lobby_next);
    session->lobby_page = page;
    session->lobby_hash = 0;
    if (page < 0)
        return;
    DL_APPEND2(lobby->followers, session, lobby_prev, lobby_next);
    send_page_if_changed(session);
}
