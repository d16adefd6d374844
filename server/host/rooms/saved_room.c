#include "host/rooms/saved_room.h"

#include <assert.h>
#include <time.h>

#include "host/rooms/room_options.h"
#include "host/rooms/scoreboard.h"
#include "host/rooms/seats.h"

static struct saved_seat save_seat(const struct room *room, int index)
{
    const struct seat *seat = &room->seats[index];
    struct saved_seat saved = {.token_hash = {seat->holder.token_hash, SECRET_HASH_SIZE},
                               .guest = seat->holder.guest,
                               .bot = seat->holder.bot,
                               .wins = scoreboard_wins(room, index),
                               .entrant_bot = seat->entrant.bot,
                               .left_order = seat->entrant.left_order,
                               .closed = seat->entrant.closed,
                               .pauses = seat->pauses};
    memcpy(saved.name, seat->holder.name, NAME_SIZE);
    memcpy(saved.entrant, seat->entrant.name, NAME_SIZE);
    text_copy(saved.strategy, WORD_SIZE, seat->bot ? seat->bot->name : "");
    return saved;
}

void saved_room_encode(const struct room *room, struct bytes *out)
{
    struct message message;
    struct saved_room *saved = &message.saved_room;
    message.type = MESSAGE_SAVED_ROOM;
    *saved = (struct saved_room){.seat_count = room->seat_count,
                                 .ranked = room->ranked,
                                 .day = room->daily.day,
                                 .has_seed = room->has_seed,
                                 .seed = room->seed,
                                 .interval_ms = room->interval_ms,
                                 .paused = room->status == ROOM_PAUSED,
                                 .paused_by = room->paused_by,
                                 .stars_forgone = room->stars_forgone};
    memcpy(saved->name, room->name, NAME_SIZE);
    memcpy(saved->game, room->game->schema->game, WORD_SIZE);
    memcpy(saved->ladder_table, room->ladder_table, WORD_SIZE);
    memcpy(saved->address, room->address, IP_TEXT_SIZE);
    if (room->password)
        saved->password_hash = password_stored(room->password);
    for (int i = 0; i < room->seat_count; i++)
        saved->seats[i] = save_seat(room, i);
    for (; saved->score_count < room->party.scoreboard.count; saved->score_count++)
        saved->scores[saved->score_count] = room->party.scoreboard.scores[saved->score_count];
    struct option_spec specs[OPTIONS_MAX];
    options_to_settings(room_options_table(room->game, specs), &room->options, &saved->settings);
    message_encode(&message, out);
    settings_free(&saved->settings);
}

const struct game *saved_room_decode(struct decoder *decoder, struct slice frame,
                                     struct message *message, struct failure *why)
{
    if (message_read(decoder, frame, message, NULL) && message->type == MESSAGE_SAVED_ROOM)
        return game_for_settings(game_find(message->saved_room.game, why),
                                 &message->saved_room.settings);
    failure_set(why, "its description is damaged");
    return NULL;
}

static void restore_seat(struct room *room, int index, const struct saved_seat *saved)
{
    if (saved->strategy[0]) {
        /* A bot that is unknown, or past a limit, leaves its seat to a stand-in. */
        if (seats_add_bot(room, index, saved->strategy, NULL) && saved->name[0])
            memcpy(room->seats[index].holder.name, saved->name, NAME_SIZE);
    } else if (saved->name[0] && saved->token_hash.size == SECRET_HASH_SIZE) {
        struct player_identity holder = {.guest = saved->guest, .bot = saved->bot};
        memcpy(holder.name, saved->name, NAME_SIZE);
        memcpy(holder.token_hash, saved->token_hash.data, SECRET_HASH_SIZE);
        seats_hold(room, index, &holder);
    }
    struct seat *seat = &room->seats[index];
    seat->pauses = saved->pauses;
    seat->entrant = (struct seat_entrant){
        .bot = saved->entrant_bot, .left_order = saved->left_order, .closed = saved->closed};
    memcpy(seat->entrant.name, saved->entrant, NAME_SIZE);
}

void saved_room_restore_seats(struct room *room, const struct saved_room *saved)
{
    for (int i = 0; i < room->seat_count && i < saved->seat_count; i++)
        restore_seat(room, i, &saved->seats[i]);
    scoreboard_restore(room, saved);
}

static const char *player_of(const struct seat *seat)
{
    return seat_is_empty(seat) ? seat->entrant.name : seat->holder.name;
}

/* Writes what tells the match from a standard one in a list, such as " (level 3)". */
static void describe_mode(const struct room *room, char mode[NAME_SIZE])
{
    const char *name = room->daily.day ? "daily" : game_variant(room->game, &room->match.view).name;
    if (room->level)
        text_format(mode, NAME_SIZE, " (level %d)", room->level);
    else if (name[0])
        text_format(mode, NAME_SIZE, " (%s)", name);
    else
        mode[0] = '\0';
}

void saved_room_summarise(const struct room *room, struct record_summary *summary)
{
    const struct view *view = &room->match.view;
    *summary = (struct record_summary){.time = time(NULL), .turn = view->turn};
    memcpy(summary->name, room->name, NAME_SIZE);
    memcpy(summary->game, room->game->schema->game, WORD_SIZE);

    struct bytes names = {0};
    for (int i = 0; i < room->seat_count; i++) {
        const char *name = player_of(&room->seats[i]);
        int first = 0;
        while (strcmp(player_of(&room->seats[first]), name) != 0)
            first++;
        if (name[0] && first == i)
            bytes_printf(&names, "%s%s", names.size ? ", " : "", name);
    }
    text_clean(summary->players, sizeof summary->players, bytes_slice(&names));
    bytes_free(&names);

    const struct result *result = &view->result;
    const char *winner = result->winner == SEAT_NONE ? "" : room->seats[result->winner].holder.name;
    char mode[NAME_SIZE];
    describe_mode(room, mode);
    if (view_is_over(view))
        text_format(summary->result, sizeof summary->result, "%s%s%s: %s%s", winner,
                    winner[0] ? " " : "", outcome_name(result->outcome), result->reason, mode);
}

struct save_players saved_room_players(const struct room *room)
{
    struct save_players players = {0};
    for (int i = 0; i < room->seat_count; i++) {
        const struct player_identity *holder = &room->seats[i].holder;
        if (holder->name[0] && !holder->guest && !holder->bot)
            memcpy(players.names[players.count++], holder->name, NAME_SIZE);
    }
    return players;
}

void saved_room_store(const struct room *room, const char *owner, const char *address,
                      const char *name, bool overwrite, struct store_callback callback)
{
    assert(!room->match_is_busy);
    room_log(room, "%s saves the match as '%s'", owner, name);
    struct bytes frame = {0};
    struct bytes state = {0};
    saved_room_encode(room, &frame);
    room->game->save(room->match.state, &state);
    struct save save = {owner,
                        .room = bytes_slice(&frame),
                        .state = bytes_slice(&state),
                        .overwrite = overwrite,
                        .address = address,
                        .players = saved_room_players(room)};
    saved_room_summarise(room, &save.summary);
    text_copy(save.summary.name, NAME_SIZE, name);
    store_save(room->services->store, &save, callback);
    bytes_free(&frame);
    bytes_free(&state);
}
