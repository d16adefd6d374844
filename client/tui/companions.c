#include "tui/companions.h"

bool companions_include(const struct companions *companions, const char *name)
{
    for (int i = 0; i < companions->count; i++) {
        if (strcmp(name, companions->names[i]) == 0)
            return true;
    }
    return false;
}

static void add(struct companions *companions, const char *name, const char *own_name)
{
    if (name[0] && strcmp(name, own_name) != 0 && companions->count < SEATS_MAX &&
        !companions_include(companions, name))
        memcpy(companions->names[companions->count++], name, NAME_SIZE);
}

struct companions companions_find(const struct link *link)
{
    const struct room_state *room = &link_mirror(link)->room;
    const char *own_name = link_welcome(link)->name;
    struct companions companions = {0};
    for (int seat = 0; seat < room->seat_count; seat++) {
        if (room->players[seat].connected && !room->players[seat].bot)
            add(&companions, room->players[seat].name, own_name);
    }
    for (int i = 0; i < QUEUE_MAX; i++)
        add(&companions, room->party.queue[i], own_name);
    return companions;
}
