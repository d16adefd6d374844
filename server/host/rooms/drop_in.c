#include "host/rooms/drop_in.h"

#include "host/rooms/play.h"

void drop_in_update(struct room *room)
{
    const struct game *game = room->game;
    if (!game_is_drop_in(game) || !room_is_live(room))
        return;
    int field = schema_seat_field(game->schema, PLAYING_FIELD);
    bool changed = false;
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        bool is_playing = room->match.view.seats[i].fields[field];
        if (is_playing && (seat->was_given_up || seat_is_empty(seat))) {
            changed |= match_apply(&room->match, &(struct intent){i, game->leave_action}, NULL);
            is_playing = false;
        }
        if (!is_playing && !seat_is_empty(seat))
            changed |= match_apply(&room->match, &(struct intent){i, game->join_action}, NULL);
        seat->was_given_up = false;
    }
    if (changed)
        play_show(room, play_publish(room, false), EVERY_SEAT);
}
