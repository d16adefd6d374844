#include "link/rejoin.h"

#include "link/bot_levels.h"
#include "proto/codec.h"

static void forget(struct entrance *entrance)
{
    bytes_free(&entrance->request);
    *entrance = (struct entrance){0};
}

static void send_join(const struct rejoin *rejoin, struct message *join, struct bytes *out)
{
    if (!rejoin->server_knows_levels)
        bot_level_to_strategy(join);
    message_encode(join, out);
}

static void send_request(struct rejoin *rejoin, struct bytes *out)
{
    struct decoder *decoder = decoder_new();
    struct message message;
    if (message_read(decoder, bytes_slice(&rejoin->asked.request), &message, NULL))
        send_join(rejoin, &message, out);
    else /* The server will say what is wrong with it. */
        bytes_append(out, rejoin->asked.request.data, rejoin->asked.request.size);
    decoder_free(decoder);
    rejoin->answers_due++;
}

void rejoin_note_join(struct rejoin *rejoin, const struct join *join, struct bytes *out)
{
    forget(&rejoin->asked);
    struct entrance *asked = &rejoin->asked;
    *asked = (struct entrance){.watch = join->watch, .seats = join->seats};
    struct slice room = text_trim(join->room);
    bool standing = room.size == 0 && (join->mode == JOIN_OR_CREATE || join->mode == JOIN_EXISTING);
    text_clean(asked->room, sizeof asked->room, standing ? slice_of_text(STANDING_ROOM) : room);
    text_copy(asked->side, sizeof asked->side, join->side);

    struct message message;
    message.type = MESSAGE_JOIN;
    message.join = *join;
    message_encode(&message, &rejoin->asked.request);
    if (out)
        send_request(rejoin, out);
}

/* Whether an answer is to the latest join, rather than to an earlier one or to a load. */
static bool answers_request(struct rejoin *rejoin)
{
    return rejoin->answers_due > 0 && --rejoin->answers_due == 0;
}

/* The room has changed its game. Its password still opens it, and if a restart of the server takes
 * it away, it is made again for the new game. */
static void note_new_game(struct entrance *current, const char *game)
{
    struct decoder *decoder = decoder_new();
    struct message message;
    struct bytes request = {0};
    if (message_read(decoder, bytes_slice(&current->request), &message, NULL)) {
        message.join = (struct join){.mode = message.join.mode, .password = message.join.password};
        text_copy(message.join.game, WORD_SIZE, game);
        message_encode(&message, &request);
    }
    bytes_free(&current->request);
    current->request = request;
    decoder_free(decoder);
}

static void note_entered(struct rejoin *rejoin, const struct entered *entered)
{
    const char *room = entered->room;
    if (rejoin->answers_due == 0 && strcmp(room, rejoin->current.room) == 0) {
        note_new_game(&rejoin->current, entered->schema.game);
        return;
    }
    forget(&rejoin->current);
    if (answers_request(rejoin)) {
        rejoin->current = rejoin->asked;
        rejoin->asked = (struct entrance){0};
    }
    text_copy(rejoin->current.room, sizeof rejoin->current.room, room);
    text_copy(rejoin->first_side, sizeof rejoin->first_side, rejoin->current.side);
}

static void note_seats(struct entrance *current, const struct mirror *mirror)
{
    current->seats = __builtin_popcount(mirror->seats);
    current->watch = current->seats == 0;
    text_copy(current->side, sizeof current->side,
              current->seats == 1 ? mirror->entered->schema.sides[__builtin_ctz(mirror->seats)]
                                  : "");
}

bool rejoin_note_answer(struct rejoin *rejoin, const struct message *message,
                        const struct mirror *mirror)
{
    bool entered = message->type == MESSAGE_ENTERED;
    bool refused = message->type == MESSAGE_REFUSED && message->refusal.request == MESSAGE_JOIN;
    if (rejoin->returning && (entered || refused)) {
        rejoin->returning = false;
        if (refused)
            forget(&rejoin->current);
        return refused;
    }
    if (entered)
        note_entered(rejoin, &message->entered);
    else if (refused && answers_request(rejoin))
        forget(&rejoin->asked);
    else if (message->type == MESSAGE_SEATED && mirror->entered)
        note_seats(&rejoin->current, mirror);
    else if (message->type == MESSAGE_LEFT)
        forget(&rejoin->current);
    return false;
}

void rejoin_note_queue(struct rejoin *rejoin, const struct mirror *mirror, const char *own_name)
{
    rejoin->current.watch =
        !mirror->seats && party_place_in_queue(&mirror->room.party, own_name) == 0;
}

/* Repeats the original request, but for the room and seats that it led to. A room disappears when
 * its last member leaves or its server stops, so a player whose request could have created the room
 * may create it again. */
static void ask_again(const struct rejoin *rejoin, struct bytes *out)
{
    const struct entrance *current = &rejoin->current;
    struct decoder *decoder = decoder_new();
    struct message message = {MESSAGE_JOIN, .join.mode = JOIN_EXISTING};
    struct join *join = &message.join;
    if (current->request.size > 0)
        message_read(decoder, bytes_slice(&current->request), &message, NULL);
    join->room = slice_of_text(current->room);
    join->mode = join->mode == JOIN_EXISTING || current->watch ? JOIN_EXISTING : JOIN_OR_CREATE;
    join->watch = current->watch;
    join->seats = current->seats;
    text_copy(join->side, sizeof join->side, current->side);
    send_join(rejoin, &message, out);
    decoder_free(decoder);
}

bool rejoin_resume(struct rejoin *rejoin, struct bytes *out)
{
    rejoin->answers_due = 0;
    rejoin->returning = rejoin->current.room[0] != '\0';
    if (rejoin->returning)
        ask_again(rejoin, out);
    if (rejoin->asked.request.size > 0)
        send_request(rejoin, out);
    return rejoin->returning;
}

void rejoin_forget(struct rejoin *rejoin)
{
    forget(&rejoin->current);
    forget(&rejoin->asked);
}
