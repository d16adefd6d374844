/* The driver of a game in turns, which moves on only when the prompted seat does. */
#include "host/rooms/bots.h"
#include "host/rooms/play.h"

/* Moves that come closer together than this are a bot's quick run. */
enum { QUICK_RUN_MS = 10 };

/* A bot of the server's waits a moment, so that people can follow its moves. For anyone else a bot
 * moves when the move clock runs out. */
static void run(struct room *room)
{
    int seat = room->match.view.prompt.seat;
    if (room->status != ROOM_PLAYING || seat == SEAT_NONE)
        return;
    bool server_steers = seat_is_steered_by_server(&room->seats[seat]);
    int64_t wait =
        server_steers ? room->services->config->bot_delay_ms : room_move_clock_ms(room, seat);
    if ((server_steers || wait > 0) && room_is_due(room, room->prompted_at + wait))
        bots_decide(room, seat);
}

/* When a bot moves several pieces in a quick run, the other players need only see it by the end of
 * the run. A write costs far more than a move, and this saves a third of the writes. */
static void show_intent(struct room *room, const struct intent *intent)
{
    struct slice diff = play_publish(room, true);
    bool run_goes_on = room_now(room) - room->prompted_at < QUICK_RUN_MS &&
                       intent->seat != SEAT_NONE && room->match.view.prompt.seat == intent->seat;
    play_show(room, diff, run_goes_on ? 1U << intent->seat : EVERY_SEAT);

    /* Clients take each diff to start a whole clock, so they must be told of a short one. */
    int next = room->match.view.prompt.seat;
    room->needs_announcing |= next != SEAT_NONE && room->seats[next].timed_out;
}

const struct driver turn_driver = {
    .takes_turns = true, .needs_players = true, .run = run, .show_intent = show_intent};
