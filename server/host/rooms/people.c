#include "host/rooms/people.h"

#include "proto/codec.h"

static void describe(const struct member *member, struct person *person)
{
    *person = (struct person){.seated = member->seats != 0};
    memcpy(person->name, member->identity.name, NAME_SIZE);
    if (member->room)
        memcpy(person->room, member->room->name, NAME_SIZE);
}

static void fill_page(const struct listing *listing, int page, struct message *message)
{
    const struct people *people = CONTAINER_OF(listing, struct people, listing);
    struct people_list *list = &message->people;
    message->type = MESSAGE_PEOPLE;
    list->page = listing_page(page, people->count);
    for (int i = 0; i < list->page.count; i++)
        describe(people->members[page * PAGE_SIZE_MAX + i], &list->items[i]);
}

void people_init(struct people *people, struct services *services)
{
    *people = (struct people){0};
    listing_init(&people->listing, services, fill_page);
}

void people_free(struct people *people)
{
    listing_free(&people->listing);
    free(people->members);
}

void people_add(struct people *people, struct member *member)
{
    if (member->identity.bot)
        return;
    people->members =
        memory_reserve(people->members, &people->capacity, people->count + 1, sizeof member);
    member->people_index = people->count;
    people->members[people->count++] = member;
    listing_note_change(&people->listing);
}

void people_remove(struct people *people, struct member *member)
{
    listing_follow(&people->listing, &member->follows_people, NULL, -1);
    if (member->identity.bot)
        return;
    struct member *last = people->members[--people->count];
    last->people_index = member->people_index;
    people->members[last->people_index] = last;
    listing_note_change(&people->listing);
}

/* A reader that lags misses the line, so that chat cannot pile up in the server. */
void people_tell_lobby(const struct people *people, const struct message *message)
{
    struct bytes frame = {0};
    message_encode(message, &frame);
    for (const struct follower *each = people->listing.followers; each; each = each->next) {
        if (member_is_in_lobby(CONTAINER_OF(each, struct member, follows_people)) &&
            connection_backlog(each->connection) <= CONNECTION_LAG_BYTES)
            connection_send(each->connection, bytes_slice(&frame));
    }
    bytes_free(&frame);
}

void people_point_to_others(const struct people *people, struct member *member)
{
    struct headcount count = room_headcount(member->room);
    if (count.people + count.spectators != 1)
        return;
    for (size_t i = 0; i < people->count; i++) {
        const struct member *other = people->members[i];
        if (other->room && other->room != member->room) {
            member_notify(member, true, "%s is in the room %s; join with --room to go there",
                          other->identity.name, other->room->name);
            return;
        }
    }
}

void people_invite(struct member *member, const char *from, const struct room *room)
{
    if (connection_backlog(member->connection) > CONNECTION_LAG_BYTES)
        return;
    struct message message = {MESSAGE_INVITED, .invited.is_save = room->awaits_friends};
    text_copy(message.invited.from, NAME_SIZE, from);
    memcpy(message.invited.room, room->name, NAME_SIZE);
    memcpy(message.invited.game, room->game->schema->game, WORD_SIZE);
    if (member->knows_parties)
        member_send(member, &message);
    else
        member_notify(member, true, "%s invites you to the room %s", from, room->name);
}
