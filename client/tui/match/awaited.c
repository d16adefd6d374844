/* A match that is halted for players who are away: its box, and going on without them. */
#include "tui/match/state.h"
#include "tui/widgets/dialog.h"

enum { AWAY_WIDTH = 44 };

/* Writes their names, and returns false if the match is not waiting for any. */
static bool name_the_awaited(const struct match_screen *match, char names[REASON_SIZE])
{
    const struct room_state *room = &match->scene.mirror->room;
    struct bytes text = {0};
    for (int seat = 0; seat < room->seat_count; seat++) {
        const struct player *player = &room->players[seat];
        bool is_repeat = seat > 0 && strcmp(player->name, player[-1].name) == 0;
        if (player->name[0] && !player->connected && !player->bot && !is_repeat)
            bytes_printf(&text, "%s%s", text.size ? " and " : "", player->name);
    }
    text_clean(names, REASON_SIZE, bytes_slice(&text));
    bytes_free(&text);
    return names[0] && room->phase == PHASE_PAUSED && room->paused_by == SEAT_NONE &&
           match->scene.mirror->entered->schema.pace != PACE_FREE;
}

bool match_draw_awaited(const struct match_screen *match)
{
    char names[REASON_SIZE], text[FAILURE_SIZE];
    if (!name_the_awaited(match, names))
        return false;
    int seconds = match_seconds_left(match);
    if (seconds)
        text_format(text, sizeof text, "Waiting for %s. Play goes on in %d s.", names, seconds);
    else
        text_format(text, sizeof text, "Waiting for %s. Play goes on once everyone is here.",
                    names);
    struct hints hints = {0};
    if (match->scene.mirror->seats)
        hints_add_control(&hints, CONTROL_PAUSE, "go on with a bot");
    hints_add(&hints, "Tab", "hide this");
    int width = MIN_OF(AWAY_WIDTH, match->scene.panel_area.width - PANEL_MARGINS);
    struct area inside =
        scene_draw_panel(&match->scene, (struct size){width, draw_wrapped_rows(text, width) + 2},
                         colour_of(HUE_YELLOW), "Paused");
    hints_draw(&hints, area_take_bottom(&inside, 1));
    draw_wrapped(&inside, style_of(ROLE_TEXT), text);
    return true;
}

static void resume(void *context)
{
    struct match_screen *match = context;
    session_send(match->screen.session, &(struct message){MESSAGE_PAUSE, .yes = false});
}

bool match_ask_to_go_on(struct match_screen *match)
{
    char names[REASON_SIZE], text[FAILURE_SIZE];
    if (!match->scene.mirror->seats || !name_the_awaited(match, names))
        return false;
    text_format(text, sizeof text, "Let a bot play for %s? They get the seat back if they come.",
                names);
    dialog_confirm(match->screen.app, "Go on", text, resume, match);
    return true;
}
