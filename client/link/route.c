#include "link/route.h"

#include "proto/codec.h"

static void forget(struct entrance *entrance)
{
    bytes_free(&entrance->request);
    *entrance = (struct entrance){0};
}

static void send_request(struct route *route, struct bytes *out)
{
    bytes_append(out, route->asked.request.data, route->asked.request.size);
    route->answers_due++;
}

void route_join(struct route *route, const struct join *join, struct bytes *out)
{
    forget(&route->asked);
    struct entrance *asked = &route->asked;
    *asked = (struct entrance){.watch = join->watch, .seats = join->seats};
    struct slice room = text_trim(join->room);
    bool standing = room.size == 0 && (join->mode == JOIN_OR_CREATE || join->mode == JOIN_EXISTING);
    text_clean(asked->room, sizeof asked->room, standing ? slice_of_text(STANDING_ROOM) : room);
    text_copy(asked->side, sizeof asked->side, join->side);

    struct message message;
    message.type = MESSAGE_JOIN;
    message.join = *join;
    message_encode(&message, &route->asked.request);
    if (out)
        send_request(route, out);
}

void route_note_request(struct route *route, enum message_type type)
{
    if (type == MESSAGE_LEAVE) {
        forget(&route->current);
        forget(&route->asked);
    }
}

/* Whether an answer is to the latest join, rather than to an earlier one or to a load. */
static bool answers_request(struct route *route)
{
    return route->answers_due > 0 && --route->answers_due == 0;
}

static void note_entered(struct route *route, const char *room)
{
    forget(&route->current);
    if (answers_request(route)) {
        route->current = route->asked;
        route->asked = (struct entrance){0};
    }
    text_copy(route->current.room, sizeof route->current.room, room);
    text_copy(route->first_side, sizeof route->first_side, route->current.side);
}

static void note_seats(struct entrance *current, const struct mirror *mirror)
{
    current->seats = __builtin_popcount(mirror->seats);
    current->watch = current->seats == 0;
    text_copy(current->side, sizeof current->side,
              current->seats == 1 ? mirror->entered->schema.sides[__builtin_ctz(mirror->seats)]
                                  : "");
}

bool route_note_answer(struct route *route, const struct message *message,
                       const struct mirror *mirror)
{
    bool entered = message->type == MESSAGE_ENTERED;
    bool refused = message->type == MESSAGE_REFUSED && message->refusal.request == MESSAGE_JOIN;
    if (route->returning && (entered || refused)) {
        route->returning = false;
        if (refused)
            forget(&route->current);
        return refused;
    }
    if (entered)
        note_entered(route, message->entered.room);
    else if (refused && answers_request(route))
        forget(&route->asked);
    else if (message->type == MESSAGE_SEATED && mirror->entered)
        note_seats(&route->current, mirror);
    else if (message->type == MESSAGE_LEFT)
        forget(&route->current);
    return false;
}

/* The first request again, but for the room and seats that it led to. A room goes away with its
 * last member, or with its server, so a player who could have made it may make it again. */
static void ask_again(const struct entrance *current, struct bytes *out)
{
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
    message_encode(&message, out);
    decoder_free(decoder);
}

bool route_resume(struct route *route, struct bytes *out)
{
    route->answers_due = 0;
    route->returning = route->current.room[0] != '\0';
    if (route->returning)
        ask_again(&route->current, out);
    if (route->asked.request.size > 0)
        send_request(route, out);
    return route->returning;
}

void route_free(struct route *route)
{
    forget(&route->current);
    forget(&route->asked);
}
