/* Requests about who is where in a room. */
#include "host/requests/handlers.h"

#include "host/rooms/lifecycle.h"
#include "host/rooms/membership.h"
#include "host/rooms/seats.h"

bool handle_sit(struct session *session, const struct message *request)
{
    const struct room *room = session->member.room;
    int seat = request->seat == SEAT_NONE ? seats_find_open(room) : request->seat;
    if (seat == SEAT_NONE || seat >= room->seat_count || !seat_is_open(room, &room->seats[seat]))
        return session_refuse(session, CAUSE_OTHER,
                              seat == SEAT_NONE ? "every seat is taken" : "that seat is not free");
    membership_sit(&session->member, seat);
    return true;
}

bool handle_stand(struct session *session, const struct message *request)
{
    (void)request;
    membership_stand(&session->member);
    return true;
}

bool handle_add_bot(struct session *session, const struct message *request)
{
    struct room *room = session->member.room;
    const struct add_bot *wanted = &request->add_bot;
    struct failure why;
    if (!game_find_strategy(room->game, wanted->strategy, &why))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);

    int added = 0;
    bool within_limits = true;
    for (int i = 0; i < room->seat_count && within_limits; i++) {
        if ((wanted->seat != SEAT_NONE && wanted->seat != i) || !seat_is_empty(&room->seats[i]))
            continue;
        within_limits = seats_add_bot(room, i, wanted->strategy, &why);
        added += within_limits;
    }
    if (added == 0)
        return within_limits ? session_refuse(session, CAUSE_OTHER, "no such seat is empty")
                             : session_refuse(session, CAUSE_LIMIT, "%s", why.text);
    lifecycle_update(room);
    if (!within_limits)
        member_notify(&session->member, true, "%s", why.text);
    return true;
}
