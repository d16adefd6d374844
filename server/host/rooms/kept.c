#include "host/rooms/kept.h"

#include "host/rooms/room_options.h"
#include "host/rooms/seats.h"

void kept_encode(const struct room *room, struct bytes *out)
{
    struct message message;
    struct kept_room *kept = &message.kept;
    message.type = MESSAGE_KEPT_ROOM;
    *kept = (struct kept_room){.seat_count = room->seat_count,
                               .ranked = room->ranked,
                               .has_seed = room->has_seed,
                               .seed = room->seed,
                               .interval_ms = room->interval_ms,
                               .paused = room->paused_by != SEAT_NONE};
    memcpy(kept->name, room->name, NAME_SIZE);
    memcpy(kept->game, room->game->schema->game, WORD_SIZE);
    if (room->password)
        kept->password_hash =
            (struct slice){(const uint8_t *)room->password, sizeof *room->password};
    for (int i = 0; i < room->seat_count; i++) {
        const struct seat *seat = &room->seats[i];
        struct kept_seat *copy = &kept->seats[i];
        *copy = (struct kept_seat){.token_hash = {seat->holder.token_hash, SECRET_HASH_SIZE},
                                   .guest = seat->holder.guest,
                                   .bot = seat->holder.bot,
                                   .wins = seat->wins,
                                   .entrant_bot = seat->entrant_bot,
                                   .left_order = seat->left_order};
        memcpy(copy->name, seat->holder.name, NAME_SIZE);
        memcpy(copy->entrant, seat->entrant, NAME_SIZE);
        text_copy(copy->strategy, WORD_SIZE, seat->bot ? seat->bot->name : "");
    }
    struct option_spec specs[OPTIONS_MAX];
    options_to_settings(room_options_table(room->game, specs), &room->options, &kept->settings);
    message_encode(&message, out);
    settings_free(&kept->settings);
}

const struct game *kept_decode(struct server *server, struct slice frame, struct message *message,
                               struct failure *why)
{
    if (!message_read(server->decoder, frame, message, NULL) ||
        message->type != MESSAGE_KEPT_ROOM) {
        failure_set(why, "its description is damaged");
        return NULL;
    }
    return game_find(message->kept.game, why);
}

static void restore_seat(struct room *room, int index, const struct kept_seat *kept)
{
    const struct strategy *strategy =
        kept->strategy[0] ? game_find_strategy(room->game, kept->strategy, NULL) : NULL;
    /* A bot past the limit leaves its seat to a stand-in. */
    if (strategy && seats_may_add_bot(room, NULL)) {
        seats_add_bot(room, index, strategy);
    } else if (!kept->strategy[0] && kept->name[0] && kept->token_hash.size == SECRET_HASH_SIZE) {
        struct identity holder = {.guest = kept->guest, .bot = kept->bot};
        memcpy(holder.name, kept->name, NAME_SIZE);
        memcpy(holder.token_hash, kept->token_hash.data, SECRET_HASH_SIZE);
        seats_hold(room, index, &holder);
    }
    struct seat *seat = &room->seats[index];
    seat->wins = kept->wins;
    memcpy(seat->entrant, kept->entrant, NAME_SIZE);
    seat->entrant_bot = kept->entrant_bot;
    seat->left_order = kept->left_order;
}

struct room *kept_reopen(struct server *server, const struct kept_room *kept, const char *name,
                         struct match *match, struct visitor *creator, struct failure *why)
{
    bool is_locked = kept->password_hash.size == sizeof(struct password_hash);
    struct room_plan plan = {.name = name,
                             .game = match->game,
                             .settings = &kept->settings,
                             .has_seed = kept->has_seed,
                             .seed = kept->seed,
                             .match = match,
                             .password = is_locked ? (const void *)kept->password_hash.data : NULL,
                             .creator = creator};
    struct room *room = room_open(server, &plan, why);
    if (!room)
        return NULL;
    if (room->runner)
        room->interval_ms = kept->interval_ms;
    for (int i = 0; i < room->seat_count && i < kept->seat_count; i++)
        restore_seat(room, i, &kept->seats[i]);
    return room;
}
