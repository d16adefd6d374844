#include "link/route.h"

#include "proto/codec.h"

static void forget(struct entrance *entrance)
{
    bytes_free(&entrance->password);
    *entrance = (struct entrance){0};
}

static void forget_request(struct route *route)
{
    forget(&route->asked);
    bytes_free(&route->request);
}

static void send_request(struct route *route, struct bytes *out)
{
    bytes_append(out, route->request.data, route->request.size);
    route->answers_due++;
}

void route_join(struct route *route, const struct join *join, struct bytes *out)
{
    forget_request(route);
    struct entrance *asked = &route->asked;
    *asked = (struct entrance){.watch = join->watch, .seats = join->seats};
    struct slice room = text_trim(join->room);
    bool standing = room.size == 0 && (join->mode == JOIN_OR_CREATE || join->mode == JOIN_EXISTING);
    text_clean(asked->room, sizeof asked->room, standing ? slice_of_text(STANDING_ROOM) : room);
    text_copy(asked->side, sizeof asked->side, join->side);
    bytes_append(&asked->password, join->password.data, join->password.size);

    struct message message;
    message.type = MESSAGE_JOIN;
    message.join = *join;
    message_encode(&message, &route->request);
    if (out)
        send_request(route, out);
}

void route_note_request(struct route *route, enum message_type type)
{
    if (type == MESSAGE_LEAVE) {
        forget(&route->current);
        forget_request(route);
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
        route->asked.password = (struct bytes){0};
        forget_request(route);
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
        forget_request(route);
    else if (message->type == MESSAGE_SEATED && mirror->entered)
        note_seats(&route->current, mirror);
    else if (message->type == MESSAGE_LEFT)
        forget(&route->current);
    return false;
}

bool route_resume(struct route *route, struct bytes *out)
{
    const struct entrance *current = &route->current;
    route->answers_due = 0;
    route->returning = current->room[0] != '\0';
    if (route->returning) {
        struct message message;
        message.type = MESSAGE_JOIN;
        message.join = (struct join){.room = slice_of_text(current->room),
                                     .mode = JOIN_EXISTING,
                                     .watch = current->watch,
                                     .password = bytes_slice(&current->password),
                                     .seats = current->seats};
        text_copy(message.join.side, sizeof message.join.side, current->side);
        message_encode(&message, out);
    }
    if (route->request.size > 0)
        send_request(route, out);
    return route->returning;
}

void route_free(struct route *route)
{
    forget(&route->current);
    forget_request(route);
}
