/* The questions that the match screen asks about its room. */
#include "tui/match/state.h"

int match_open_seats(const struct match_screen *match)
{
    const struct room_state *room = &match->scene.mirror->room;
    int count = 0;
    for (int seat = 0; seat < room->seat_count; seat++)
        count += room->players[seat].open;
    return count;
}

bool match_has_other_people(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *player = &mirror->room.players[seat];
        if (player->connected && !player->bot && !mirror_holds_seat(mirror, seat))
            return true;
    }
    return false;
}

bool match_has_voted(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        if (mirror_holds_seat(mirror, seat) && mirror->room.players[seat].voted)
            return true;
    }
    return false;
}

bool match_is_board_moving(const struct match_screen *match)
{
    const struct scene *scene = &match->scene;
    return scene->mirror->has_view && scene_schema(scene)->pace == PACE_TICKS &&
           scene->mirror->room.phase == PHASE_PLAYING;
}

bool match_may_undo(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    return mirror->seats && mirror->room.allows_undo &&
           (mirror->room.phase == PHASE_PLAYING || mirror->view.result.outcome == OUTCOME_LOST);
}

int match_seconds_left(const struct match_screen *match)
{
    uint64_t now_ms = draw_now_ms();
    if (now_ms >= match->wait_ends_ms)
        return 0;
    uint64_t left_ms = match->wait_ends_ms - now_ms;
    draw_again_in((int)((left_ms - 1) % 1000) + 1);
    return (int)((left_ms + 999) / 1000);
}
