/* A bot's request for its next match on a ladder. */
#include "host/requests/handlers.h"

#include "host/ladder/ladder.h"
#include "host/rooms/seats.h"

struct pending_entry {
    struct session *session;
    const struct ladder *ladder;
};

/* A ladder's rooms count against no address, so a bot must not leave a trail of them waiting. */
static void give_up_held_match(struct lobby *lobby, const struct member *member)
{
    struct room *room = seats_find_held(lobby, member);
    if (!room || !room_is_on_ladder(room))
        return;
    seats_clear(room, seats_held_for(room, member));
    room_wake(room);
}

static void enter_ladder(struct session *session, const struct ladder *ladder, int rating)
{
    struct session_table *table = session->table;
    struct failure why;
    if (member_is_in_match(&session->member)) /* It asked twice, and has been given its match. */
        return;
    give_up_held_match(table->lobby, &session->member);
    if (!table->matchmaker)
        table->matchmaker = matchmaker_new(table->lobby);
    if (!matchmaker_add(table->matchmaker, &session->member, ladder, rating, &why))
        session_refuse(session, CAUSE_LIMIT, "%s", why.text);
}

/* A ladder plays on while the store is failing, since that may be over before anyone looks. */
static void on_rating_read(void *context, const struct store_reply *reply)
{
    struct pending_entry *pending = context;
    if (session_is_open(pending->session))
        enter_ladder(pending->session, pending->ladder, reply->ratings[0].rating);
    session_release(pending->session);
    free(pending);
}

bool handle_ladder(struct session *session, const struct message *request)
{
    const struct member *member = &session->member;
    struct failure why;
    struct pending_entry pending = {session, ladder_find(request->ladder, &why)};
    if (!pending.ladder)
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    if (!member->identity.bot)
        return session_refuse(session, CAUSE_OTHER, "a ladder is for bots");
    if (member->identity.guest)
        return session_refuse(session, CAUSE_NAME,
                              "a ladder rates names, and the server could not give you this one");
    if (member->room && !room_is_on_ladder(member->room))
        return session_refuse(session, CAUSE_OTHER, "leave the room %s first", member->room->name);

    char table[WORD_SIZE];
    ladder_table_name(pending.ladder, table);
    session_hold(session);
    store_get_bot_rating(
        session->services->store, table, member->identity.name,
        (struct store_callback){on_rating_read, memory_copy(&pending, sizeof pending)});
    return true;
}
