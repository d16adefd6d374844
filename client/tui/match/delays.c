/* Each player's delay, on the top line of a real-time match. */
#include "tui/match/state.h"

enum detail { DETAIL_NAMES, DETAIL_SEATS, DETAIL_FIGURES, DETAIL_COUNT };
enum { ENTRY_SIZE = NAME_SIZE + 16 };

/* Writes the seat's entry, which is empty if its delay is not known. */
static void describe(const struct room_state *room, int seat, enum detail detail,
                     char entry[ENTRY_SIZE])
{
    int delay = seat < room->delay_count ? room->delays_ms[seat] : 0;
    if (delay == 0)
        entry[0] = '\0';
    else if (detail == DETAIL_NAMES)
        text_format(entry, ENTRY_SIZE, "  %s %d ms", room->players[seat].name, delay);
    else if (detail == DETAIL_SEATS)
        text_format(entry, ENTRY_SIZE, " %d=%d", seat + 1, delay);
    else
        text_format(entry, ENTRY_SIZE, " %d", delay);
}

static const char *unit_of(enum detail detail)
{
    return detail == DETAIL_NAMES ? "" : " ms";
}

static int width_of(const struct room_state *room, enum detail detail)
{
    int width = draw_width(unit_of(detail));
    for (int seat = 0; seat < room->seat_count; seat++) {
        char entry[ENTRY_SIZE];
        describe(room, seat, detail, entry);
        width += draw_width(entry);
    }
    return width;
}

void match_draw_delays(const struct match_screen *match, struct area line)
{
    const struct room_state *room = &match->scene.mirror->room;
    enum detail detail = DETAIL_NAMES;
    while (detail + 1 < DETAIL_COUNT && width_of(room, detail) > line.width)
        detail++;
    line = area_take_right(&line, width_of(room, detail));
    for (int seat = 0; seat < room->seat_count; seat++) {
        char entry[ENTRY_SIZE];
        describe(room, seat, detail, entry);
        bool is_unfair = entry[0] && room->delays_ms[seat] > FAIR_DELAY_MAX_MS;
        draw_span(&line, is_unfair ? style_of(ROLE_BAD) : style_coloured(colour_of_seat(seat)),
                  "%s", entry);
    }
    draw_span(&line, style_of(ROLE_FAINT), "%s", unit_of(detail));
}
